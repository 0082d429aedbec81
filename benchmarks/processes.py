"""Measures a whole `pfetl` process."""

import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import psutil

PFETL = Path(sys.executable).with_name("pfetl")


def timed(home, *arguments, most_megabytes=None):
    """Seconds, and peak megabytes over all its processes. Beyond `most_megabytes` it is stopped."""
    started, peak = time.perf_counter(), 0
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    process = psutil.Popen([PFETL, "--home", home, *arguments], **quiet)
    while process.poll() is None:
        family = [process]
        with suppress(psutil.Error):
            family += process.children(recursive=True)
            peak = max(peak, sum(member.memory_info().rss for member in family) >> 20)
        if most_megabytes and peak > most_megabytes:
            for member in family:
                with suppress(psutil.Error):
                    member.kill()
            process.wait()
            sys.exit(f"pfetl {' '.join(arguments)} was stopped at {peak} MB, above {most_megabytes} MB.")
        time.sleep(0.02)
    if process.returncode:
        sys.exit(f"pfetl {' '.join(arguments)} exited with {process.returncode}.")
    return time.perf_counter() - started, peak
