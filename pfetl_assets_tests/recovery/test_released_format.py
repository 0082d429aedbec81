"""Every released format's snapshot must open, for ever."""

import re
import zipfile
from decimal import Decimal

import pytest

from pfetl_assets.control.migrations import STEPS
from pfetl_assets.home import Home
from pfetl_assets_tests.homes import pfetl, pfetl_json, query
from pfetl_assets_tests.recovery.released.make import FOLDER

SNAPSHOTS = sorted(FOLDER.glob("*.zip"))
each_snapshot = pytest.mark.parametrize("snapshot", SNAPSHOTS, ids=lambda path: path.stem)


def test_the_present_format_has_a_snapshot():
    assert FOLDER / f"format-{len(STEPS)}.zip" in SNAPSHOTS


@each_snapshot
def test_it_is_small_and_holds_no_path_of_its_maker(snapshot):
    assert snapshot.stat().st_size < 600_000
    with zipfile.ZipFile(snapshot) as archive:
        for name in archive.namelist():
            assert not re.search(rb"/(tmp|home|Users)/|\.py\b", archive.read(name))


@each_snapshot
@pytest.mark.slow
def test_it_restores_and_gives_its_figures_from_an_empty_inbox(snapshot, tmp_path):
    home = Home(tmp_path)
    pfetl(home, "restore", str(snapshot))
    pfetl(home, "verify")
    assert pfetl_json(home, "run")["state"] == "FULLY_COMMITTED"
    pfetl(home, "verify")

    # The bank holds 90,000 - 25,000 - 1,234.50. Of ten shares bought at 100, four went at 150; six are at 160.
    totals = """SELECT sum(income), sum(expense), arg_max(net_worth_book, month), arg_max(net_worth_market, month)
        FROM gold.Core_Monthly_Fact"""
    assert query(home, totals) == [tuple(map(Decimal, ("90000", "26234.50", "64365.50", "64725.50")))]
    assert query(home, "SELECT gain FROM silver.f_Investment_Realized_Events") == [(200,)]
    assert query(home, "SELECT accepted_reason FROM meta.m_Quarantine") == [("Never placed",)]
    versions = [row["state"] for row in pfetl_json(home, "files") if row["path"] == "trades.csv"]
    assert versions == ["SUPERSEDED", "SYNCED"]
    assert home.settings().fire.paths == 100
