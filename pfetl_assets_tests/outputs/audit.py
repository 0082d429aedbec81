"""Beancount's own checker, as a user would run it."""

import subprocess
import sys

from pfetl_assets_tests.homes import pfetl


def exported(home):
    pfetl(home, "export", "--format", "beancount")
    return home.exports / "pfetl.beancount"


def bean_check(path):
    """Its exit status and complaints."""
    command = [sys.executable, "-m", "beancount.scripts.check", "--no-cache", path]
    done = subprocess.run(command, capture_output=True, text=True)
    return done.returncode, done.stdout + done.stderr
