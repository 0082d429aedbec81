"""Moves a kill, and then a failure, through the writes of each command.

With PFETL_TEST_EVERY_WRITE=1, every write of every scenario has both, and has them again during recovery.
That takes about a quarter of an hour. Otherwise one write stands for all those between two changes to the
disk, since they leave the same files, and only in the first scenario to reach it; failures are
sampled further.
"""

import os
from functools import partial
from itertools import groupby

import pytest

from pfetl_assets_tests.recovery import faults
from pfetl_assets_tests.recovery.scenarios import SCENARIOS
from pfetl_assets_tests.recovery.trial import Trial

pytestmark = [pytest.mark.slow, pytest.mark.skipif(os.name == "nt", reason="needs fork")]
EVERY_WRITE = bool(os.environ.get("PFETL_TEST_EVERY_WRITE"))
ORDINARY = "edited file"
KILOBYTES = (0, 4, 8, 16, 32, 64, 96, 128, 200, 300, 600, 1100, 1500, 2500)


@pytest.fixture(scope="module")
def trials(tmp_path_factory):
    return {name: Trial(name, tmp_path_factory.mktemp("crash")) for name in SCENARIOS}


def _line(point):
    return tuple(point.site.split(" < ")[:3])


def _points(trials, name):
    """The last write before each change to the disk, which has the most work in flight."""
    disks = trials[name].points
    if EVERY_WRITE:
        return list(disks)
    earlier = list(trials)[: list(trials).index(name)]
    tried = {_line(point) for other in earlier for point in trials[other].points}
    points = [list(same)[-1] for _, same in groupby(disks, disks.get)]
    # With no warehouse to fall back on, DuckDB's commit is a different matter in each scenario.
    points = [point for point in points if _line(point) not in tried or point.store == "duckdb"]
    assert points
    return points


def _is_repeated(name, point):
    return EVERY_WRITE or (name == ORDINARY and "_commit:" in point.site)


def _may_leave(trial, point):
    """`forget` removes a warehouse that it cannot purge."""
    return {"new" if trial.is_past_commit(point) else "old", *(["none"] if trial.name == "forget" else [])}


def _is_finished(name, ending):
    """Whether recovery did the scenario's own work."""
    if name == "forget":
        return not ending.has_secret
    return ending.is_set_aside or name not in ("corrupt warehouse", "older control plane")


@pytest.mark.parametrize("name", SCENARIOS)
def test_a_kill_at_any_write(trials, name):
    for point in _points(trials, name):
        ending = trials[name].suffer(faults.kill, point, again=_is_repeated(name, point))
        assert ending.left in _may_leave(trials[name], point), point
        assert _is_finished(name, ending), point


@pytest.mark.parametrize("name", SCENARIOS)
def test_a_failure_of_any_write(trials, name):
    points = _points(trials, name)
    if not EVERY_WRITE and name != ORDINARY:
        points = {point.site.split(" < ")[0]: point for point in points}.values()  # one of each kind
    for point in points:
        ending = trials[name].suffer(faults.fail, point, again=_is_repeated(name, point))
        # A command may go on without a write that it can spare, such as making a folder that is there.
        assert ending.left in _may_leave(trials[name], point) | (
            {"new"} if point.store == "files" else set()
        ), point
        assert _is_finished(name, ending), point


def test_a_control_plane_that_cannot_even_record_its_failure(trials):
    points = [point for point in _points(trials, ORDINARY) if point.store == "sqlite"]
    for point in points if EVERY_WRITE else points[-2:]:
        ending = trials[ORDINARY].suffer(partial(faults.fail, for_good=True), point)
        assert ending.left in _may_leave(trials[ORDINARY], point), point
        assert ("CONVERGED" in ending.states) == (ending.left == "new"), point
        assert ending.states[-1] == "FULLY_COMMITTED", point


@pytest.mark.parametrize("name", SCENARIOS if EVERY_WRITE else ["first run", "forget"])
def test_a_full_disk(trials, name):
    # 200 kB holds a small commit in DuckDB's log, but not the checkpoint that forgetting needs.
    too_small = 200 if name == "forget" else 96
    for kilobytes in KILOBYTES if EVERY_WRITE else [96, 200]:
        ending = trials[name].suffer(faults.fill_disk, kilobytes * 1024)
        assert ending.left != "new" or kilobytes > too_small, kilobytes
        assert _is_finished(name, ending), kilobytes
