"""A command that publishes by itself leaves the record in Dagster that the job would have left."""

import logging
import subprocess
import sys
import time

import dagster as dg
import pytest

from pfetl_assets.orchestration.instance import open_instance
from pfetl_assets.orchestration.relay import publish_and_relay
from pfetl_assets.orchestration.stale_outputs import is_dagster_behind, is_report_of
from pfetl_assets_tests.homes import contents, pfetl_json, put, query, run_states
from pfetl_assets_tests.publication.test_record import out_of_sync, shown, stop_between_the_commits
from pfetl_assets_tests.tiny import TINY, trades_file


@pytest.fixture
def home(tiny_home, monkeypatch):
    monkeypatch.setattr("pfetl_assets.datasets.registry.home_registry", lambda home: TINY)
    put(tiny_home, trades_file(10, 5))
    return tiny_home


def relay(home):
    with home.lock():
        return publish_and_relay(home, as_of=None, rebuild=False)


def statuses(home):
    with open_instance(home) as instance:
        return [run.status.name for run in instance.get_runs(ascending=True)]


def test_dagster_has_the_run_its_tables_and_its_log(home):
    put(home, {"more.csv": "nothing"})
    run_id, fault = relay(home)
    assert (fault, query(home, "SELECT quantity FROM gold.Units")) == (None, [(15,)])
    assert is_report_of(home, run_id)
    assert not is_dagster_behind(home)
    with open_instance(home) as instance:
        assert instance.get_run_by_id(run_id).is_success
        assert shown(instance) == contents(home)
        assert out_of_sync(home, instance) == {}
        assert "Reading 2 files" in [entry.user_message for entry in instance.all_logs(run_id)]


def test_a_failed_gate_is_red_and_materializes_nothing(home):
    put(home, trades_file("1.5"))
    run_id, fault = relay(home)
    assert "trades.csv row 2" in fault
    with open_instance(home) as instance:
        assert (instance.get_run_by_id(run_id).is_failure, shown(instance)) == (True, {})
        entries = instance.all_logs(run_id, dg.DagsterEventType.ASSET_CHECK_EVALUATION)
    checks = [entry.dagster_event.asset_check_evaluation_data for entry in entries]
    assert [check.asset_key.path[-1] for check in checks if not check.passed] == ["f_trades"]


@pytest.mark.slow
def test_a_report_that_cannot_be_written_fails_only_its_step(home, monkeypatch):
    monkeypatch.setattr("pfetl_assets.report.render.write_report", lambda home: 1 / 0)
    run_id, fault = relay(home)
    assert (fault, run_states(home)[-1]) == (None, "FULLY_COMMITTED")
    with open_instance(home) as instance:
        failed = instance.all_logs(run_id, dg.DagsterEventType.STEP_FAILURE)
        assert [entry.step_key for entry in failed] == ["outputs__report"]
        assert any("division by zero" in entry.user_message for entry in instance.all_logs(run_id))


@pytest.mark.slow
def test_an_interrupted_command_ends_its_run_which_the_next_completes(home, monkeypatch):
    with monkeypatch.context() as patch:
        stop_between_the_commits(patch)
        with pytest.raises(KeyboardInterrupt):
            relay(home)
    assert statuses(home) in (["FAILURE"], ["CANCELED"])
    assert pfetl_json(home, "run")["state"] == "UNCHANGED"
    assert statuses(home) == ["SUCCESS"]
    with open_instance(home) as instance:
        assert shown(instance) == contents(home)


@pytest.mark.slow
def test_a_killed_commands_run_does_not_stay_in_dagsters_queue(home):
    script = """import os, sys
from pfetl_assets import api
from pfetl_assets.datasets import registry
from pfetl_assets.orchestration import relay
from pfetl_assets_tests.tiny import TINY
registry.home_registry = lambda home: TINY
def die(home):
    from time import sleep
    while not list((home.dagster / "history" / "runs").glob("*-*.db")):
        sleep(0.05)
    os._exit(9 if "dagster" not in sys.modules else 1)
relay.rewrite_outputs = die
api.run(sys.argv[1])"""
    assert subprocess.run([sys.executable, "-c", script, home.path], timeout=120).returncode == 9
    deadline = time.monotonic() + 120
    while statuses(home) not in (["FAILURE"], ["CANCELED"]) and time.monotonic() < deadline:
        time.sleep(0.1)
    assert statuses(home) in (["FAILURE"], ["CANCELED"])
    run_id = pfetl_json(home, "run")["run_id"]
    assert (statuses(home), is_report_of(home, run_id)) == (["SUCCESS"], True)


@pytest.mark.slow
def test_a_record_that_cannot_be_kept_is_told_and_the_publication_stands(home, caplog):
    (home.dagster / "history" / "runs.db").write_text("not a database" * 100)
    with caplog.at_level(logging.WARNING, "pfetl"):
        assert relay(home)[1] is None
    assert query(home, "SELECT quantity FROM gold.Units") == [(15,)]
    assert f"Dagster has no whole record of this run: {home.dagster}" in caplog.text
