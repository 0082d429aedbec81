"""The sensor, ticked by hand on a clock that the test moves."""

import time
from datetime import date
from types import SimpleNamespace

import dagster as dg
import pytest

from pfetl_assets.control.market import Request
from pfetl_assets.control.plane import open_control
from pfetl_assets.control.runs import State
from pfetl_assets.home import Home
from pfetl_assets.orchestration import location, sensor
from pfetl_assets.orchestration.instance import LOCK_HOLDER
from pfetl_assets.warehouse.connection import reading
from pfetl_assets.warehouse.inbox_changes import NO_EVIDENCE, UP_TO_DATE
from pfetl_assets_tests.homes import pfetl, publish, put
from pfetl_assets_tests.tiny import TINY, trades_file

LAUNCH = "a run"
SETTLING = "Something changed. Waiting for it to settle."


class Daemon:
    """Keeps the sensor's cursor between ticks, and the keys of the runs that it asked for."""

    def __init__(self, home, instance):
        self.sensor = sensor.inbox_sensor(home, TINY, "publish")
        self.instance, self.now, self.cursor, self.keys = instance, 0, None, []

    def tick(self, after=10):
        self.now += after
        context = dg.build_sensor_context(self.instance, cursor=self.cursor)
        answer = self.sensor(context)
        self.cursor = context.cursor
        if isinstance(answer, dg.SkipReason):
            return answer.skip_message
        self.keys.append(answer.run_key)
        return LAUNCH

    def settle(self):
        assert self.tick() == SETTLING
        return self.tick()

    def add_run(self, status, tags=None, job="publish"):
        run = dg.DagsterRun(job, status=dg.DagsterRunStatus[status], tags=tags)
        return self.instance.add_run(run).run_id


@pytest.fixture
def watch(monkeypatch):
    def watch(home):
        daemon = Daemon(home, instance)
        monkeypatch.setattr(sensor, "time", SimpleNamespace(time=lambda: daemon.now))
        return daemon

    with dg.DagsterInstance.ephemeral() as instance:
        yield watch


@pytest.fixture
def daemon(watch, tiny_home):
    return watch(tiny_home)


def test_the_sensor_waits_until_a_file_stops_growing(daemon, tiny_home):
    for rows in (1, 2, 3):
        put(tiny_home, trades_file(*[5] * rows))
        assert daemon.tick() == SETTLING
    assert daemon.tick(after=sensor.SETTLE_SECONDS - 1) == SETTLING
    assert daemon.tick(after=1) == LAUNCH


def change_a_file(home):
    put(home, trades_file(10, 5))


def change_a_setting(home):
    home.settings_file.write_text("[tax]\nslab_rate = 0.2\n")


def hear_from_a_provider(home):
    day = date(2025, 6, 2)
    with open_control(home) as control:
        control.market.record(Request("a backfill", "mfapi", "900001", day, day, 1, None), b"{}")


def test_each_change_launches_one_run(daemon, tiny_home):
    assert daemon.settle() == "The warehouse is up to date."
    for change in (change_a_file, change_a_setting, hear_from_a_provider):
        change(tiny_home)
        assert daemon.settle() == LAUNCH
        assert not publish(tiny_home, TINY).failures
        assert [daemon.tick(), daemon.tick()] == [UP_TO_DATE] * 2
    assert len(set(daemon.keys)) == 3  # or Dagster would drop one as a repeat


def test_a_change_that_was_published_by_hand_launches_nothing(daemon, tiny_home):
    change_a_file(tiny_home)
    publish(tiny_home, TINY)
    assert daemon.settle() == "The warehouse is up to date."


def test_a_failed_run_is_not_tried_again_until_its_input_changes(daemon, watch, tiny_home):
    put(tiny_home, trades_file("1.5"))
    assert daemon.settle() == LAUNCH
    assert publish(tiny_home, TINY).failures
    daemon.add_run("FAILURE")
    daemon.add_run("SUCCESS", job="market_backfill")
    assert daemon.tick(after=3600).endswith("See its checks, or `pfetl status`. Waiting: trades.csv.")

    afresh = watch(tiny_home)
    assert "failed on these very files" in afresh.settle()
    assert "failed on these very files" in afresh.tick()
    put(tiny_home, trades_file(2))
    assert afresh.settle() == LAUNCH


def test_a_new_home_waits_for_its_first_real_file(watch, tmp_path):
    home = Home(tmp_path / "new")
    pfetl(home, "init")
    assert any(home.inbox.rglob("*.csv"))
    daemon, morning = watch(home), location.daily_publish(home, "publish")
    assert [daemon.settle(), daemon.tick()] == [NO_EVIDENCE] * 2
    assert morning(dg.build_schedule_context()).skip_message == NO_EVIDENCE
    put(home, trades_file(1))
    assert daemon.settle() == LAUNCH
    assert isinstance(morning(dg.build_schedule_context()), dg.RunRequest)


def test_runs_that_do_not_publish_are_tried_again_a_bounded_number_of_times(daemon, tiny_home):
    change_a_file(tiny_home)
    assert daemon.settle() == LAUNCH
    for attempt, pause in enumerate(sensor.RETRY_SECONDS, start=2):
        said = daemon.tick(after=pause - 1)
        assert said == f"The last run did not publish. Attempt {attempt} of 4 follows. Waiting: trades.csv."
        assert daemon.tick(after=1) == LAUNCH
    said = daemon.tick(after=86_400)
    assert said.startswith("Gave up after 4 runs")
    assert said.endswith("Waiting: trades.csv.")
    assert len(set(daemon.keys)) == 4
    publish(tiny_home, TINY)
    assert daemon.tick() == UP_TO_DATE


@pytest.mark.parametrize(("state", "answer"), [(State.COMMITTING, LAUNCH), (State.ROLLED_BACK, UP_TO_DATE)])
def test_a_stopped_run_with_nothing_new_is_repeated_only_if_it_may_have_split_the_stores(
    daemon, tiny_home, state, answer
):
    assert daemon.settle() == UP_TO_DATE
    with open_control(tiny_home) as control:
        control.runs.start("by hand", inputs="", registry="", settings="{}")
        control.runs.mark("by hand", state)
    assert daemon.tick() == answer


def test_broken_settings_and_a_missing_home_are_explained(watch, tiny_home, tmp_path):
    tiny_home.settings_file.write_text("colour = 1")
    assert "colour" in watch(tiny_home).settle()
    assert "pfetl init" in watch(Home(tmp_path / "mistyped")).tick()


def test_a_change_waits_for_as_long_as_the_warehouse_is_in_use(daemon, tiny_home):
    change_a_file(tiny_home)
    with reading(tiny_home):
        said = {daemon.settle(), *(daemon.tick(after=3600) for _ in range(5))}
    assert said == {"Another program is using the home or the warehouse. Waiting: trades.csv."}
    assert daemon.tick() == LAUNCH


def test_a_live_run_is_waited_for_until_it_has_long_been_silent(daemon, tiny_home, monkeypatch):
    change_a_file(tiny_home)
    run_id = daemon.add_run("STARTED")
    assert daemon.tick() == "A run is queued or in progress."
    later = SimpleNamespace(time=lambda: time.time() + 3600)
    monkeypatch.setattr("pfetl_assets.orchestration.instance.time", later)
    assert daemon.settle() == LAUNCH
    assert daemon.instance.get_run_by_id(run_id).is_failure


def test_a_killed_commands_run_is_failed_at_once(daemon):
    run_id = daemon.add_run("STARTED", LOCK_HOLDER)
    assert daemon.tick() == SETTLING
    assert daemon.instance.get_run_by_id(run_id).is_failure
