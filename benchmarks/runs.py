"""Times whole `pfetl run` processes on the demo's generator: eight years of a household, then ten times the data."""

import argparse
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from datetime import date
from pathlib import Path

import psutil

from pfetl_assets.demo.household import write_household

PFETL = Path(sys.executable).with_name("pfetl")


def timed(home, *arguments):
    """Seconds, and peak megabytes over all its processes."""
    started, peak = time.perf_counter(), 0
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    process = psutil.Popen([PFETL, "--home", home, *arguments], **quiet)
    while process.poll() is None:
        with suppress(psutil.Error):
            peak = max(peak, sum(p.memory_info().rss for p in (process, *process.children(recursive=True))))
        time.sleep(0.02)
    if process.returncode:
        sys.exit(f"pfetl {' '.join(arguments)} exited with {process.returncode}.")
    return time.perf_counter() - started, peak >> 20


def cases(scale):
    with tempfile.TemporaryDirectory() as folder:
        home = Path(folder)
        write_household(home / "inbox", until=date(2026, 9, 30), months=96, scale=scale)
        statement = max((home / "inbox/groww/holdings").iterdir(), key=lambda path: path.stat().st_mtime_ns)
        held_back = statement.rename(home / statement.name)
        yield "first run", timed(home, "run")
        held_back.rename(statement)
        yield "one new statement", timed(home, "run")
        yield "nothing changed", timed(home, "run")
        yield "sql", timed(home, "sql", "SELECT count(*) FROM Core_Monthly_Fact")
        yield "--help", timed(home, "--help")


parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("--repeats", type=int, default=3)
parser.add_argument("--scales", type=int, nargs="+", default=[1, 10])
options = parser.parse_args()
for scale in options.scales:
    rounds = [dict(cases(scale)) for _ in range(options.repeats)]
    for case in rounds[0]:
        seconds, peaks = zip(*(found[case] for found in rounds), strict=True)
        print(f"scale {scale:<3}{case:<19}{statistics.median(seconds):6.2f} s {max(peaks):6} MB")
