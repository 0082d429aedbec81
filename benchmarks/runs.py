"""Times whole `pfetl run` processes on the demo's generator: eight years of a household, then ten times the data."""

import argparse
import statistics
import tempfile
from datetime import date
from pathlib import Path

from processes import timed

from pfetl_assets.demo.household import write_household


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
parser.add_argument("--repeats", type=int, default=1)
parser.add_argument("--scales", type=int, nargs="+", default=[1, 10])
options = parser.parse_args()
for scale in options.scales:
    rounds = [dict(cases(scale)) for _ in range(options.repeats)]
    for case in rounds[0]:
        seconds, peaks = zip(*(found[case] for found in rounds), strict=True)
        print(f"scale {scale:<3}{case:<19}{statistics.median(seconds):6.2f} s {max(peaks):6} MB")
