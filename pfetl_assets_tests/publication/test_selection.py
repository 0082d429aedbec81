"""Whatever is selected, the run commits once and leaves Gold consistent with Silver."""

from datetime import date

import pytest

from pfetl_assets.warehouse.transaction import Transaction
from pfetl_assets_tests.homes import contents, file_states, make_home, publish, put, query, tamper
from pfetl_assets_tests.publication.runs import DagsterRun
from pfetl_assets_tests.tiny import TINY, prices_file, trades_file

EVERY_TABLE = {contract.table for contract in TINY}


def units_by_layer(home):
    sums = (
        f"(SELECT sum(quantity::INT) FROM {table})"
        for table in ("bronze.r_Manual_Trades", "silver.f_Trades", "gold.Units")
    )
    return query(home, f"SELECT {', '.join(sums)}")[0]


def test_a_selection_commits_once_with_all_that_is_downstream(tiny_home, monkeypatch):
    commits, commit = [], Transaction.commit
    monkeypatch.setattr(Transaction, "commit", lambda self, id_: (commits.append(id_), commit(self, id_)))
    put(tiny_home, trades_file(10, 5) | prices_file(120))
    run = DagsterRun(tiny_home, select=["bronze.r_Manual_Trades"])

    assert run.success
    assert commits == [run.id]
    assert units_by_layer(tiny_home) == (15, 15, 15)
    assert {"bronze/r_manual_trades", "silver/f_trades", "gold/units"} < run.materialized.keys()
    assert run.materialized["silver/f_trades"].metadata["dagster/row_count"].value == 2
    assert run.checks["gold/units", "contract"].passed

    assert "gold/last_price" not in run.materialized
    assert query(tiny_home, "SELECT price FROM gold.Last_Price") == [(100,)]
    assert file_states(tiny_home) == {"trades.csv": "SYNCED", "prices.csv": "PENDING"}
    counted = query(tiny_home, "SELECT table_name, row_count, fingerprint FROM meta.m_Table_Row_Counts")
    assert {row[0]: row[1:] for row in counted} == contents(tiny_home, "bronze", "silver", "gold")


@pytest.mark.parametrize("table", ["silver.f_Trades", "gold.Units", "meta.m_Publication"])
def test_a_selection_above_bronze_leaves_new_files_for_a_later_run(tiny_home, table):
    put(tiny_home, trades_file(10, 5))
    assert not publish(tiny_home, TINY, select=[table]).failures
    assert units_by_layer(tiny_home) == (10, 10, 10)
    publish(tiny_home, TINY)
    assert units_by_layer(tiny_home) == (15, 15, 15)


def test_a_selection_publishes_everything_if_nothing_is_published(tmp_path):
    home = make_home(tmp_path, trades_file(3))
    assert publish(home, TINY, select=["gold.Last_Price"]).receipts.keys() == EVERY_TABLE
    assert units_by_layer(home) == (3, 3, 3)


def test_a_selection_publishes_everything_for_another_date(tiny_home):
    publish(tiny_home, TINY, select=["gold.Last_Price"], as_of=date(2025, 6, 1))
    assert units_by_layer(tiny_home) == (10, None, None)


def test_a_selection_publishes_everything_under_other_settings(tiny_home):
    tiny_home.settings_file.write_text('base_currency = "USD"')
    assert publish(tiny_home, TINY, select=["gold.Last_Price"]).receipts.keys() == EVERY_TABLE


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE bronze.r_Manual_Trades SET quantity = '99'",
        "DELETE FROM silver.f_Trades",
        "DROP TABLE gold.Units",
    ],
)
def test_a_selection_mends_tables_that_were_changed_by_hand(tiny_home, damage):
    tamper(tiny_home, damage)
    publish(tiny_home, TINY, select=["gold.Last_Price"])
    assert units_by_layer(tiny_home) == (10, 10, 10)
