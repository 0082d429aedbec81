"""Measures what a year of daily runs adds to a home, from a run for each of some days of new prices."""

import argparse
import tempfile
from datetime import date, timedelta
from pathlib import Path

from pfetl_assets import api
from pfetl_assets.demo.household import write_household
from pfetl_assets.orchestration.retention import WHOLE_RUNS

LAST = date(2026, 9, 30)

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("--runs", type=int, default=10, help="to measure, once older runs are being condensed")
measured = parser.parse_args().runs
with tempfile.TemporaryDirectory() as folder:
    home, sizes = Path(folder), []
    isin = next(iter(write_household(home / "inbox", until=LAST, months=12).holdings))
    for day in (LAST + timedelta(days) for days in range(1, WHOLE_RUNS + measured + 3)):
        (home / "inbox" / f"{day}.csv").write_text(f"date,isin,price\n{day},{isin},100\n")
        api.run(home)
        sizes.append(sum(path.stat().st_size for path in home.rglob("*") if path.is_file()) / 1e6)
each = (sizes[-1] - sizes[-1 - measured]) / measured
print(
    f"{sizes[-1]:.0f} MB after {len(sizes)} runs, {each:.2f} MB a run, "
    f"{sizes[-1] + each * (365 - len(sizes)):.0f} MB in a year"
)
