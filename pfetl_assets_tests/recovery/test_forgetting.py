"""`forget` leaves nothing of a file in either store."""

from datetime import date

import pytest

from pfetl_assets.control.plane import open_control
from pfetl_assets.control.quarantine import QuarantinedRow
from pfetl_assets.demo.layouts.files import workbook
from pfetl_assets.demo.layouts.money_manager import Entry, backup
from pfetl_assets.warehouse.stored_files import forget_named
from pfetl_assets_tests.homes import file_states, make_home, pfetl, pfetl_json, publish, put, query
from pfetl_assets_tests.tiny import SHARE, TINY, trades_file

MARKER = "QZXJKWVY"  # short, so that DuckDB stores it uncompressed
UNITS = "SELECT quantity FROM gold.Units"


def secret(*rows):
    return {"secret.csv": "date,isin,side,quantity,price,account\n" + "".join(f"{row}\n" for row in rows)}


MARKED = secret(f"2025-06-02,{SHARE},buy,5,100,{MARKER}")


def holders(home):
    stores = (*home.path.glob("control.sqlite*"), *home.path.glob("warehouse.duckdb*"))
    return {path.name for path in stores if MARKER.lower().encode() in path.read_bytes().lower()}


def test_every_version_and_copy_goes_and_only_undo_brings_it_back(tiny_home):
    put(tiny_home, MARKED)
    publish(tiny_home, TINY)
    assert holders(tiny_home) == {"control.sqlite", "warehouse.duckdb"}
    edited = secret(f"2025-06-02,{SHARE},buy,6,100,{MARKER}")
    put(tiny_home, edited | {"a/copy.csv": edited["secret.csv"]})
    publish(tiny_home, TINY)

    said = pfetl(tiny_home, "forget", str(tiny_home.inbox / "secret.csv")).stdout
    assert "secret.csv, a/copy.csv (2 versions)" in said
    assert not publish(tiny_home, TINY, rebuild=True).failures
    assert holders(tiny_home) == set()
    assert query(tiny_home, UNITS) == [(10,)]
    assert file_states(tiny_home).keys() == {"trades.csv", "prices.csv"}
    pfetl(tiny_home, "verify")

    pfetl(tiny_home, "forget", "--undo", "secret.csv")
    pfetl_json(tiny_home, "run")
    assert query(tiny_home, UNITS) == [(16,)]


@pytest.mark.parametrize("fate", ["accepted", "mended"])
def test_a_quarantined_row_goes_with_the_failure_that_quoted_it(tiny_home, fate):
    put(tiny_home, secret(f"2025-06-02,{SHARE},buy,{MARKER},100,"))
    assert MARKER in publish(tiny_home, TINY).failures[0].message
    if fate == "accepted":
        pfetl(tiny_home, "accept", pfetl_json(tiny_home, "quarantine")[0]["id"], "--reason", f"Not {MARKER}")
    else:
        put(tiny_home, secret(f"2025-06-02,{SHARE},buy,1,100,"))
    publish(tiny_home, TINY)
    pfetl(tiny_home, "forget", "secret.csv")
    assert holders(tiny_home) == set()
    assert query(tiny_home, UNITS) == [(10,)]


def test_what_quotes_a_file_without_naming_it_goes_too(tiny_home, monkeypatch):
    def refuse(f_trades):
        raise ValueError(f"cannot use {MARKER}")

    put(tiny_home, MARKED)
    with monkeypatch.context() as patch:
        patch.setattr("pfetl_assets_tests.tiny.units", refuse)
        failed = publish(tiny_home, TINY)
    assert MARKER in failed.failures[0].message
    with open_control(tiny_home) as control:  # a total, which comes from no single row
        total = QuarantinedRow("total", "gold.Units", None, None, {"isin": MARKER}, ["Too large."])
        control.quarantine.replace(failed.run_id, total.table, [total])
    pfetl(tiny_home, "accept", "total", "--reason", "Known")
    pfetl(tiny_home, "forget", "secret.csv")
    assert holders(tiny_home) == set()


def test_a_readers_warning_goes(tiny_home):
    trades = [line.split(",") for line in trades_file(5)["trades.csv"].splitlines()]
    put(tiny_home, {"secret.xlsx": workbook({"Trades": trades, MARKER: [["a note"]]})})
    publish(tiny_home, TINY)
    assert MARKER in pfetl(tiny_home, "status").stdout
    pfetl(tiny_home, "forget", "secret.xlsx")
    assert holders(tiny_home) == set()


@pytest.mark.slow
def test_the_shipped_tables_keep_no_warning_rule_or_account_name_of_it(tmp_path):
    entries = [Entry(date(2025, 6, 2), "expense", 5, account=MARKER, category=MARKER, note=MARKER)]
    stale = f"date,account,balance\n2022-01-31,{MARKER} deposit,100\n"
    home = make_home(tmp_path, {"ledger.mmbak": backup(entries), "balances.csv": stale})
    assert not publish(home).failures
    assert query(home, f"FROM meta.m_Attention WHERE message LIKE '%{MARKER}%'")
    assert query(home, f"FROM meta.m_Financial_Rules r WHERE r::VARCHAR LIKE '%{MARKER}%'")
    with open_control(home) as control:  # so that one run serves for both
        forget_named(control, "balances.csv")
    pfetl(home, "forget", "ledger.mmbak")
    assert holders(home) == set()
    pfetl(home, "verify")


def test_it_lists_only_the_copies_that_may_hold_the_file(tiny_home, tmp_path):
    pfetl(tiny_home, "snapshot", "--to", str(tmp_path / "before"))
    put(tiny_home, MARKED)
    publish(tiny_home, TINY)
    for folder in (tiny_home.snapshots, tmp_path / "unplugged"):
        pfetl(tiny_home, "snapshot", "--to", str(folder))
    (tmp_path / "unplugged").rename(tmp_path / "in a drawer")
    for folder in (tiny_home.reports, tiny_home.exports):
        folder.mkdir()
        (folder / "june").write_text(MARKER)

    listed = pfetl(tiny_home, "forget", "secret.csv").stdout.partition("may still hold")[2]
    for place in (tiny_home.snapshots, tmp_path / "unplugged", tiny_home.reports, tiny_home.exports):
        assert str(place) in listed
    assert str(tmp_path / "before") not in listed


def test_the_warehouse_goes_if_the_rest_cannot_be_published(tiny_home):
    put(tiny_home, MARKED)
    publish(tiny_home, TINY)
    put(tiny_home, trades_file("ten"))
    assert "removed until" in pfetl(tiny_home, "forget", "secret.csv").stderr
    assert not tiny_home.warehouse.exists()
    assert holders(tiny_home) == set()

    put(tiny_home, trades_file(9))
    publish(tiny_home, TINY)
    assert query(tiny_home, UNITS) == [(9,)]
    pfetl(tiny_home, "verify")


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["trade.csv"], "trades.csv"),
        (["same.csv"], "a/same.csv or b/same.csv"),
        (["--undo", "trades.csv"], "not a forgotten file"),
    ],
)
def test_a_wrong_name_forgets_nothing(tiny_home, arguments, said):
    put(tiny_home, {"a/same.csv": "one", "b/same.csv": "two"})
    publish(tiny_home, TINY)
    assert said in pfetl(tiny_home, "forget", *arguments, status=2).stderr
    assert len(file_states(tiny_home)) == 4
