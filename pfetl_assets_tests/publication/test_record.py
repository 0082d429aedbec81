"""Dagster's record and the report agree with what was committed, and the record stays small."""

import shutil
import signal
from contextlib import suppress
from itertools import islice

import dagster as dg
import pytest
from dagster._core.definitions.data_version import CachingStaleStatusResolver, StaleStatus
from dagster._core.loader import LoadingContextForTest

from pfetl_assets.orchestration import retention, warehouse_assets
from pfetl_assets.orchestration.catch_up import catch_up
from pfetl_assets.orchestration.instance import open_instance
from pfetl_assets.orchestration.location import PUBLISH, QUIET, build_definitions
from pfetl_assets.orchestration.outputs import REPORT
from pfetl_assets.orchestration.results import results
from pfetl_assets.orchestration.specs import asset_key, check_specs
from pfetl_assets.orchestration.stale_outputs import is_report_of
from pfetl_assets.warehouse.transaction import Transaction
from pfetl_assets_tests.homes import contents, pfetl_json, publish, put, run_states
from pfetl_assets_tests.tiny import TINY, trades_file

UNITS = asset_key(TINY["gold.Units"])


def from_the_ui(home, instance, *selection):
    job = build_definitions(home, TINY).resolve_job_def(PUBLISH)
    job.execute_in_process(QUIET, instance, asset_selection=selection or None, raise_on_error=False)
    return instance.get_runs(limit=1)[0]


def shown(instance):
    """As `contents` gives the warehouse's tables."""
    events = instance.get_latest_materialization_events([asset_key(each) for each in TINY])
    latest = {each.table: events[asset_key(each)] for each in TINY if events.get(asset_key(each))}
    return {
        table: tuple(
            event.asset_materialization.metadata[name].value for name in ("dagster/row_count", "fingerprint")
        )
        for table, event in latest.items()
    }


def out_of_sync(home, instance):
    graph = build_definitions(home, TINY).resolve_asset_graph()
    resolver = CachingStaleStatusResolver(instance, graph, LoadingContextForTest(instance))
    keys = (*map(asset_key, TINY), REPORT)
    return {
        key: resolver.get_stale_causes(key) for key in keys if resolver.get_status(key) != StaleStatus.FRESH
    }


def stop_while_reporting(patch):
    def some_results(*arguments):
        yield from islice(results(*arguments), 5)
        signal.raise_signal(signal.SIGINT)

    patch.setattr(warehouse_assets, "results", some_results)


def stop_between_the_commits(patch):
    commit = Transaction.commit
    patch.setattr(Transaction, "commit", lambda *each: (commit(*each), signal.raise_signal(signal.SIGINT)))


@pytest.mark.parametrize("stop", [stop_while_reporting, stop_between_the_commits])
def test_a_run_that_was_stopped_once_it_had_committed_is_completed(tiny_home, monkeypatch, stop):
    put(tiny_home, trades_file(10, 5))
    with open_instance(tiny_home) as instance:
        with monkeypatch.context() as patch, suppress(KeyboardInterrupt):
            stop(patch)
            from_the_ui(tiny_home, instance)
        (run,) = instance.get_runs()
        assert not run.is_success
        assert len(shown(instance)) < len(TINY)

        assert pfetl_json(tiny_home, "run")["run_id"] == run.run_id
        assert [each.is_success for each in instance.get_runs()] == [True]
        assert run_states(tiny_home) == ["FULLY_COMMITTED"] * 2
        assert shown(instance) == contents(tiny_home)
        assert out_of_sync(tiny_home, instance) == {}
        checks = instance.all_logs(run.run_id, dg.DagsterEventType.ASSET_CHECK_EVALUATION)
    assert len(checks) == sum(len(check_specs(contract)) for contract in TINY)
    assert is_report_of(tiny_home, run.run_id)


def test_a_quiet_run_writes_a_report_that_is_of_another_run(published):
    report = published.reports / "report.html"
    right, run_id = report.read_bytes(), pfetl_json(published, "status")["runs"][0]["run_id"]
    assert is_report_of(published, run_id)
    report.write_bytes(right.replace(run_id[:8].encode(), b"00000000"))
    assert pfetl_json(published, "run")["state"] == "UNCHANGED"
    assert is_report_of(published, run_id)


def test_dagster_and_the_report_follow_older_stores_that_were_put_back(tiny_home, tmp_path):
    older, older_id = (
        shutil.copytree(tiny_home.path, tmp_path / "older", ignore=shutil.ignore_patterns("dagster")),
        pfetl_json(tiny_home, "run")["run_id"],
    )
    put(tiny_home, trades_file(10, 5))
    pfetl_json(tiny_home, "run")
    shutil.copytree(older, tiny_home.path, dirs_exist_ok=True)
    assert pfetl_json(tiny_home, "run")["run_id"] == older_id
    assert is_report_of(tiny_home, older_id)
    with open_instance(tiny_home) as instance:
        assert shown(instance) == contents(tiny_home)


def test_tables_that_are_republished_with_a_selected_one_are_in_sync(tiny_home):
    with dg.DagsterInstance.ephemeral() as instance:
        catch_up(instance, tiny_home, TINY)
        put(tiny_home, trades_file(10, 5))
        # Between the two lie tables that are republished, and that Dagster does not know to be.
        run = from_the_ui(tiny_home, instance, asset_key(TINY["bronze.r_Manual_Trades"]), UNITS)
        assert list(out_of_sync(tiny_home, instance)) == [REPORT]
        catch_up(instance, tiny_home, TINY)
        assert out_of_sync(tiny_home, instance) == {}
        metadata = instance.get_latest_materialization_event(UNITS).asset_materialization.metadata
    assert metadata["as_of"].value == "2025-06-02"
    assert is_report_of(tiny_home, run.run_id)


def test_catching_up_does_not_hide_a_later_failure(tiny_home):
    put(tiny_home, trades_file("1.5"))
    assert publish(tiny_home, TINY).failures
    with dg.DagsterInstance.ephemeral() as instance:
        catch_up(instance, tiny_home, TINY)
        assert shown(instance) == {}


def test_older_runs_keep_their_outcome_and_lose_their_bulk(tiny_home, monkeypatch):
    monkeypatch.setattr(retention, "WHOLE_RUNS", 1)
    with open_instance(tiny_home) as instance:
        good = from_the_ui(tiny_home, instance)
        put(tiny_home, trades_file("1.5"))
        bad = from_the_ui(tiny_home, instance)
        assert shown(instance) == contents(tiny_home)  # the latest stay, however old
        put(tiny_home, trades_file(7))
        last = from_the_ui(tiny_home, instance)
        instance.report_run_failed(instance.add_run(dg.DagsterRun(PUBLISH)))
        retention.condense_history(instance)

    assert not list(tiny_home.dagster.rglob(f"{good.run_id}.db*"))
    with open_instance(tiny_home) as instance:
        assert [run.is_success for run in instance.get_runs(ascending=True)] == [True, False, True, False]
        assert shown(instance) == contents(tiny_home)
        assert out_of_sync(tiny_home, instance) == {}
        assert [each.run_id for each in instance.fetch_materializations(UNITS, 9).records] == [last.run_id]
        publications = instance.fetch_materializations(asset_key(TINY["meta.m_Publication"]), 9).records
        assert [each.run_id for each in publications] == [last.run_id, good.run_id]
        events = [entry.dagster_event for entry in instance.all_logs(bad.run_id) if entry.dagster_event]
    (check,) = (event.event_specific_data for event in events if "CHECK" in event.event_type_value)
    assert (check.asset_key.path, check.passed) == (["silver", "f_trades"], False)
    (failure,) = (event.step_failure_data for event in events if event.is_step_failure)
    assert "rejected 1 row" in failure.error.message
    assert sum("condensed" in (event.message or "") for event in events) == 1
