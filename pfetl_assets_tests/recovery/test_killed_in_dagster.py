"""A killed run must not stay STARTED, where it would block Dagster's queue."""

import os
from unittest.mock import patch

import dagster as dg
import pytest

from pfetl_assets import api
from pfetl_assets.orchestration import launch
from pfetl_assets.orchestration.instance import fail_dead_runs, open_instance
from pfetl_assets.orchestration.location import PUBLISH, build_definitions
from pfetl_assets_tests import homes, tiny
from pfetl_assets_tests.recovery import faults

pytestmark = [pytest.mark.slow, pytest.mark.skipif(os.name == "nt", reason="needs fork")]
BETWEEN_COMMITS = "pfetl_assets.control.runs.Runs.keep_receipts"
WHILE_REPORTING = "pfetl_assets.orchestration.warehouse_assets.results"


def _command(home):
    with patch.object(launch, "home_registry", lambda home: tiny.TINY):
        api.run(home.path)


def _ui(home):
    with open_instance(home) as instance:
        build_definitions(home, tiny.TINY).resolve_job_def(PUBLISH).execute_in_process(instance=instance)


def _die_in(function, launcher, home):
    with patch(function, lambda *_: faults.die()):
        launcher(home)


def _statuses(home):
    with open_instance(home) as instance:
        return [run.status.name for run in instance.get_runs(ascending=True)]


@pytest.mark.parametrize(
    ("launcher", "function", "states", "statuses"),
    [
        (_ui, BETWEEN_COMMITS, ["CONVERGED", "FULLY_COMMITTED"], ["FAILURE", "SUCCESS"]),
        (_command, WHILE_REPORTING, ["FULLY_COMMITTED"], ["SUCCESS"]),
    ],
)
def test_the_next_command_ends_a_killed_run_as_it_stood(tiny_home, launcher, function, states, statuses):
    homes.put(tiny_home, tiny.trades_file(10, 5))
    assert faults.in_child(_die_in, function, launcher, tiny_home) < 0
    assert _statuses(tiny_home) == ["STARTED"]
    homes.pfetl_json(tiny_home, "run")
    assert _statuses(tiny_home) == statuses
    assert homes.run_states(tiny_home)[1:] == states


def test_a_run_that_the_ui_has_just_made_is_left_alone(tiny_home):
    with open_instance(tiny_home) as instance:
        run = instance.add_run(dg.DagsterRun(job_name=PUBLISH))
        fail_dead_runs(instance, tiny_home)
        assert instance.get_run_by_id(run.run_id).status == dg.DagsterRunStatus.NOT_STARTED
