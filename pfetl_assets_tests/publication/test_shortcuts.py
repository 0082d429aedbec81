"""What makes a run quick must leave its result as a plain rebuild would."""

import shutil
from contextlib import suppress
from datetime import date

import pytest

from pfetl_assets.control.plane import open_control
from pfetl_assets.warehouse.seal import is_sealed
from pfetl_assets.warehouse.transaction import Transaction
from pfetl_assets_tests.homes import contents, pfetl_json, publish, put, query, tamper
from pfetl_assets_tests.tiny import TINY, prices_file, trades_file

LAYERS = ("bronze", "silver", "gold")


@pytest.fixture
def written(monkeypatch):
    tables, replace = set(), Transaction.replace

    def recorded(self, contract, frame):
        tables.update([contract.dataset] if contract.layer != "meta" else [])
        return replace(self, contract, frame)

    monkeypatch.setattr(Transaction, "replace", recorded)
    return tables


def test_only_tables_that_change_are_written_again(tiny_home, written):
    put(tiny_home, prices_file(120))
    assert publish(tiny_home, TINY).receipts.keys() == {contract.table for contract in TINY}
    assert written == {"f_Prices", "Last_Price"}
    assert query(tiny_home, "SELECT price FROM gold.Last_Price") == [(120,)]


def test_a_new_date_reaches_the_producers_that_ask_for_it(tiny_home, written):
    publish(tiny_home, TINY, as_of=date(2025, 6, 1))
    assert written == {"f_Trades", "Units"}


def test_a_table_that_was_tampered_with_is_not_reused(tiny_home):
    tamper(tiny_home, "UPDATE silver.f_Trades SET quantity = 7")
    publish(tiny_home, TINY)
    assert query(tiny_home, "SELECT quantity FROM silver.f_Trades") == [(10,)]


def test_an_undone_edit_leaves_nothing_in_quarantine(tiny_home):
    put(tiny_home, trades_file("many"))
    assert publish(tiny_home, TINY).failures
    put(tiny_home, trades_file(10))
    assert not publish(tiny_home, TINY).failures
    assert pfetl_json(tiny_home, "quarantine") == []


@pytest.mark.parametrize("error", [OSError("disk full"), KeyboardInterrupt()])
def test_a_write_that_fails_rolls_back_and_names_its_table(tiny_home, monkeypatch, error):
    before, replace = contents(tiny_home), Transaction.replace

    def failing(self, contract, frame):
        fingerprint = replace(self, contract, frame)
        if contract.dataset == "f_Prices":
            raise error
        return fingerprint

    monkeypatch.setattr(Transaction, "replace", failing)
    put(tiny_home, prices_file(120) | trades_file(3))
    with suppress(KeyboardInterrupt):
        publish(tiny_home, TINY)
    with open_control(tiny_home) as control:
        (run,) = control.runs.recent(1)
        (failure,) = control.runs.failures(run.run_id)
    assert (run.state, failure.stage) == ("ROLLED_BACK", "silver.f_Prices")
    assert contents(tiny_home) == before


@pytest.mark.slow
def test_a_household_that_grows_equals_its_rebuild(published):
    ((isin,),) = query(published, "SELECT min(isin) FROM silver.d_Investment_Master WHERE currency = 'INR'")
    put(published, {"more.csv": f"date,isin,side,quantity,price\n2025-07-10,{isin},buy,3,100\n"})
    assert not publish(published).failures
    grown = contents(published, *LAYERS)
    assert not publish(published, rebuild=True).failures
    assert contents(published, *LAYERS) == grown


def test_each_table_that_is_made_has_its_duration(tiny_home):
    assert all(receipt.seconds > 0 for receipt in publish(tiny_home, TINY, rebuild=True).receipts.values())


def test_a_seal_holds_until_the_warehouse_changes(tiny_home):
    run_id = publish(tiny_home, TINY).run_id
    tamper(tiny_home, "SELECT 1")  # opening it to write changes nothing
    assert is_sealed(tiny_home, run_id)
    assert not is_sealed(tiny_home, "another run")
    tamper(tiny_home, "UPDATE silver.f_Trades SET quantity = 7")
    assert not is_sealed(tiny_home, run_id)


def test_a_quiet_run_needs_no_seal(tiny_home):
    shutil.rmtree(tiny_home.cache)
    assert pfetl_json(tiny_home, "run")["state"] == "UNCHANGED"
