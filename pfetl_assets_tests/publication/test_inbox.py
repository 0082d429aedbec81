"""Files that are bad, unknown, repeated or gone, and rows that the gate rejects."""

from pfetl_assets.registry.catalog import Registry
from pfetl_assets_tests.homes import contents, file_states, pfetl, pfetl_json, publish, put, query
from pfetl_assets_tests.publication.runs import DagsterRun
from pfetl_assets_tests.tiny import TINY, prices_file, trades_file

UNITS = "SELECT quantity FROM gold.Units"


def test_one_run_reports_every_bad_row_and_they_survive_its_rollback(tiny_home):
    before = contents(tiny_home)
    put(tiny_home, trades_file(10, "five", 1) | prices_file("dear"))
    run = DagsterRun(tiny_home)

    assert run.materialized == {}
    assert contents(tiny_home) == before
    assert run.red == {("silver/f_trades", "contract"), ("silver/f_prices", "contract")}
    for part in ("trades.csv row 3", "five", "prices.csv row 2", "dear", "pfetl accept"):
        assert part in run.failure
    shown = run.checks["silver/f_trades", "contract"].metadata
    assert [shown[count].value for count in ("source", "good", "quarantined")] == [3, 2, 1]
    assert [record.data["where"] for record in shown["offending_rows"].records] == ["trades.csv row 3"]
    price, trade = pfetl_json(tiny_home, "quarantine")
    assert (price["file"], price["row"], price["values"]["price"]) == ("prices.csv", 2, "dear")
    assert (trade["file"], trade["row"], trade["values"]["quantity"]) == ("trades.csv", 3, "five")


def test_a_mended_row_leaves_quarantine(tiny_home):
    put(tiny_home, trades_file(10, "five"))
    assert publish(tiny_home, TINY).state == "ROLLED_BACK"
    put(tiny_home, trades_file(10, 5))
    assert publish(tiny_home, TINY).state == "FULLY_COMMITTED"
    assert pfetl_json(tiny_home, "quarantine") == []
    assert query(tiny_home, "FROM meta.m_Quarantine") == []
    assert query(tiny_home, UNITS) == [(15,)]


def test_an_acceptance_follows_its_row_through_edits_and_covers_no_other(tiny_home):
    put(tiny_home, trades_file("five", 10))
    publish(tiny_home, TINY)
    (row,) = pfetl_json(tiny_home, "quarantine")
    pfetl(tiny_home, "accept", row["id"], "--reason", "Never placed")

    put(tiny_home, trades_file(2, "five", 10))
    run = DagsterRun(tiny_home)
    assert run.success
    assert run.red == set()
    assert query(tiny_home, UNITS) == [(12,)]
    assert query(tiny_home, "SELECT _source_row, accepted_reason FROM meta.m_Quarantine") == [
        (3, "Never placed")
    ]

    put(tiny_home, trades_file(2, "five", 10, "six"))
    assert publish(tiny_home, TINY).state == "ROLLED_BACK"
    assert [row["values"]["quantity"] for row in pfetl_json(tiny_home, "quarantine")] == ["six"]


def test_an_unknown_file_is_listed_and_litter_is_not(tiny_home):
    put(tiny_home, {"old/recipe.csv": "flour,sugar\n2,1\n", ".DS_Store": "x", "orders.xlsx.crdownload": "x"})
    assert not publish(tiny_home, TINY).failures
    expected = {"old/recipe.csv": "UNRECOGNISED", "prices.csv": "SYNCED", "trades.csv": "SYNCED"}
    assert file_states(tiny_home) == expected
    assert dict(query(tiny_home, "SELECT path, state FROM meta.m_File_Registry")) == expected


def test_copying_renaming_and_removing_a_file_change_no_row(tiny_home):
    before = contents(tiny_home, "silver", "gold")
    put(tiny_home, {"trades (1).csv": trades_file(10)["trades.csv"]})
    (tiny_home.inbox / "prices.csv").rename(tiny_home.inbox / "quotes.csv")
    assert not publish(tiny_home, TINY).failures
    assert file_states(tiny_home) == {
        "trades.csv": "SYNCED",
        "trades (1).csv": "DUPLICATE",
        "quotes.csv": "SYNCED",
    }
    assert contents(tiny_home, "silver", "gold") == before

    for path in tiny_home.inbox.iterdir():
        path.unlink()
    assert not publish(tiny_home, TINY, rebuild=True).failures
    assert contents(tiny_home, "silver", "gold") == before


def test_a_table_whose_contract_is_gone_is_dropped(tiny_home):
    publish(tiny_home, Registry(contract for contract in TINY if contract.dataset != "Units"))
    assert contents(tiny_home, "gold").keys() == {"gold.Last_Price"}
