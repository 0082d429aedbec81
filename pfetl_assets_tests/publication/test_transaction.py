"""A run publishes everything or nothing, and Dagster hears only of what was committed."""

from contextlib import suppress

import duckdb
import pytest

from pfetl_assets.control.plane import open_control
from pfetl_assets.control.runs import State
from pfetl_assets.registry.contract import LAYERS
from pfetl_assets.warehouse.transaction import Transaction
from pfetl_assets_tests.homes import contents, file_states, make_home, publish, put, query, run_states
from pfetl_assets_tests.publication.runs import DagsterRun
from pfetl_assets_tests.tiny import TINY, prices_file, trades_file

UNITS = "SELECT quantity FROM gold.Units"


def fail_after_writing(monkeypatch, table, error):
    append = Transaction.append

    def failing(self, contract, frame, **expected):
        fingerprint = append(self, contract, frame, **expected)
        if contract.table == table:
            raise error
        return fingerprint

    monkeypatch.setattr(Transaction, "append", failing)


@pytest.mark.parametrize(
    "table", ["bronze.r_Manual_Trades", "silver.f_Trades", "gold.Units", "meta.m_Publication"]
)
def test_a_failure_in_any_layer_rolls_back_all_four(tiny_home, monkeypatch, table):
    before = contents(tiny_home)
    put(tiny_home, trades_file(10, 5) | prices_file(120))
    with monkeypatch.context() as patch:
        fail_after_writing(patch, table, duckdb.IOException("Input/output error"))
        run = DagsterRun(tiny_home)

    assert not run.success
    assert f"failed at {table}" in run.failure
    assert run.materialized == {}
    assert contents(tiny_home) == before
    assert run_states(tiny_home) == ["FULLY_COMMITTED", "ROLLED_BACK"]
    assert set(file_states(tiny_home).values()) == {"PENDING"}

    # Without the fault the same run changes every layer, so there was something to roll back in each.
    publish(tiny_home, TINY)
    changed = contents(tiny_home).items() - before.items()
    assert {name.split(".")[0] for name, _ in changed} == set(LAYERS)
    assert query(tiny_home, UNITS) == [(15,)]


def test_a_failed_first_run_leaves_no_table_but_keeps_the_evidence(tmp_path, monkeypatch):
    home = make_home(tmp_path, trades_file(7))
    with monkeypatch.context() as patch:
        fail_after_writing(patch, "meta.m_Publication", ZeroDivisionError())
        assert [failure.domain for failure in publish(home, TINY).failures] == ["code"]
    assert contents(home) == {}

    (home.inbox / "trades.csv").unlink()
    publish(home, TINY)
    assert query(home, UNITS) == [(7,)]


def test_an_interrupted_run_is_rolled_back(tiny_home, monkeypatch):
    before = contents(tiny_home)
    put(tiny_home, trades_file(15))
    fail_after_writing(monkeypatch, "gold.Units", KeyboardInterrupt())
    with pytest.raises(KeyboardInterrupt):
        publish(tiny_home, TINY)
    assert contents(tiny_home) == before
    assert run_states(tiny_home)[-1] == "ROLLED_BACK"


def test_a_commit_that_saves_nothing_fails_the_run(tiny_home, monkeypatch):
    """DuckDB's COMMIT returns normally after an error has aborted the transaction."""
    commit = Transaction.commit

    def aborted(self, run_id):
        with suppress(duckdb.ConstraintException):
            self.connection.execute("INSERT INTO meta.m_Publication FROM meta.m_Publication")
        commit(self, run_id)

    before = contents(tiny_home)
    put(tiny_home, trades_file(15))
    monkeypatch.setattr(Transaction, "commit", aborted)
    run = DagsterRun(tiny_home)

    assert not run.success
    assert "did not keep the transaction" in run.failure
    assert run.materialized == {}
    assert contents(tiny_home) == before
    assert run_states(tiny_home)[-1] == "ROLLED_BACK"


def test_a_commit_that_only_duckdb_kept_fails_the_run_and_the_next_repairs_it(tiny_home):
    put(tiny_home, trades_file(10, 5))
    with open_control(tiny_home) as control:
        control.database.write(
            "CREATE TRIGGER broken BEFORE INSERT ON receipts BEGIN SELECT RAISE(ABORT, 'disk full'); END"
        )
        run = DagsterRun(tiny_home)
        control.database.write("DROP TRIGGER broken")

    assert not run.success
    assert "gold/units" in run.materialized
    assert run_states(tiny_home)[-1] == "RECOVERY_REQUIRED"

    publish(tiny_home, TINY, select=["gold.Last_Price"])
    assert run_states(tiny_home)[-2:] == ["CONVERGED", "FULLY_COMMITTED"]
    assert query(tiny_home, UNITS) == [(15,)]
    assert set(file_states(tiny_home).values()) == {"SYNCED"}


@pytest.mark.parametrize(("is_in_warehouse", "closed_as"), [(False, "ROLLED_BACK"), (True, "CONVERGED")])
def test_a_run_killed_while_committing_is_closed_by_the_next(tiny_home, is_in_warehouse, closed_as):
    with open_control(tiny_home) as control:
        if not is_in_warehouse:
            control.runs.start("killed", inputs="", registry="", settings="{}")
        control.runs.mark(control.runs.recent()[0].run_id, State.COMMITTING)
    publish(tiny_home, TINY)
    assert run_states(tiny_home)[-2:] == [closed_as, "FULLY_COMMITTED"]
    assert query(tiny_home, UNITS) == [(10,)]
