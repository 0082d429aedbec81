"""Writes the snapshot that later versions must open: `python -m pfetl_assets_tests.recovery.released.make`.

A released format's snapshot is never made again. A new format gets a file of its own.
"""

import shutil
import tempfile
from datetime import date
from pathlib import Path

from pfetl_assets.control.migrations import STEPS
from pfetl_assets.control.plane import open_control
from pfetl_assets.demo.layouts.money_manager import Entry, backup
from pfetl_assets.home import Home
from pfetl_assets.warehouse.recovery import compact_warehouse
from pfetl_assets_tests.homes import make_home, pfetl, pfetl_json, put

FOLDER = Path(__file__).parent
SHARE = "INEZ00101010"
SETTINGS = "lock_timeout_seconds = 7\n\n[fire]\npaths = 100\n"
LEDGER = [
    Entry(date(2025, 4, 1), "income", 90_000, category="Salary"),
    Entry(date(2025, 4, 5), "expense", 25_000, category="Rent"),
    Entry(date(2025, 6, 30), "expense", "1234.50", category="Food"),
]


def trades(bought: int) -> str:
    return (
        "date,isin,side,quantity,price\n"
        f"2025-04-02,{SHARE},buy,{bought},100\n"
        f"2025-05-02,{SHARE},sell,4,150\n"
        f"2025-05-05,{SHARE},buy,some,100\n"
    )


def fill(home: Home) -> None:
    home.settings_file.write_text(SETTINGS)
    put(
        home,
        {
            "ledger.mmbak": backup(LEDGER),
            "instruments.csv": f"isin,name\n{SHARE},Tamraparni Bank\n",
            "prices.csv": f"date,isin,price\n2025-06-30,{SHARE},160\n",
            "trades.csv": trades(bought=100),
        },
    )
    pfetl(home, "run", status=1)
    (row,) = pfetl_json(home, "quarantine")
    pfetl(home, "accept", row["id"], "--reason", "Never placed")
    put(home, {"trades.csv": trades(bought=10)})
    pfetl(home, "run")


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        home = make_home(Path(folder).resolve())
        fill(home)
        with open_control(home) as control:  # tracebacks hold paths
            control.database.write("UPDATE failures SET traceback = NULL")
        compact_warehouse(home)
        pfetl(home, "snapshot")
        (snapshot,) = home.snapshots.iterdir()
        shutil.copyfile(snapshot, FOLDER / f"format-{len(STEPS)}.zip")


if __name__ == "__main__":
    main()
