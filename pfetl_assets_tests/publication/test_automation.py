"""The sensor and the schedules, ticked by hand on a clock that the test moves."""

import time
from datetime import date, datetime, timedelta
from types import SimpleNamespace
from zoneinfo import ZoneInfo

import dagster as dg
import pytest

from pfetl_assets.control.market import Request
from pfetl_assets.control.plane import open_control
from pfetl_assets.errors import InUse
from pfetl_assets.home import Home
from pfetl_assets.orchestration import automation
from pfetl_assets.orchestration.instance import LOCK_HOLDER
from pfetl_assets.orchestration.location import build_definitions
from pfetl_assets.orchestration.market_assets import MONTHS
from pfetl_assets_tests.homes import make_home, publish, put
from pfetl_assets_tests.tiny import TINY, trades_file

LAUNCH = "a run"
SETTLING = "Something changed. Waiting for it to settle."
UNCHANGED = "Nothing has changed since the last run."
INDIA = ZoneInfo("Asia/Kolkata")


class Daemon:
    """Keeps the sensor's cursor between ticks, and the keys of the runs that it asked for."""

    def __init__(self, home, instance):
        self.sensor = automation.inbox_sensor(home, "publish")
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
        monkeypatch.setattr(automation, "time", SimpleNamespace(time=lambda: daemon.now))
        return daemon

    with dg.DagsterInstance.ephemeral() as instance:
        yield watch


@pytest.fixture
def daemon(watch, tiny_home):
    return watch(tiny_home)


def allow_fetching(home, is_allowed):
    home.settings_file.write_text(f"[market]\nfetch_daily = {str(is_allowed).lower()}\n")


def test_the_sensor_waits_until_a_file_stops_growing(daemon, tiny_home):
    for rows in (1, 2, 3):
        put(tiny_home, trades_file(*[5] * rows))
        assert daemon.tick() == SETTLING
    assert daemon.tick(after=automation.SETTLE_SECONDS - 1) == SETTLING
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
        assert [daemon.tick(), daemon.tick()] == [UNCHANGED] * 2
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
    assert daemon.tick() == "Nothing has changed since the last run, which failed."

    afresh = watch(tiny_home)
    assert "failed on these very files" in afresh.settle()
    assert "failed on these very files" in afresh.tick()
    put(tiny_home, trades_file(2))
    assert afresh.settle() == LAUNCH


def test_a_new_home_waits_for_its_first_file(watch, tmp_path):
    home = make_home(tmp_path)
    daemon = watch(home)
    assert [daemon.settle(), daemon.tick()] == ["The inbox is empty."] * 2
    put(home, trades_file(1))
    assert daemon.settle() == LAUNCH


def test_broken_settings_and_a_missing_home_are_explained(watch, tiny_home, tmp_path):
    tiny_home.settings_file.write_text("colour = 1")
    assert "colour" in watch(tiny_home).settle()
    assert "pfetl init" in watch(Home(tmp_path / "mistyped")).tick()


def test_a_change_is_kept_for_later_while_the_warehouse_is_in_use(daemon, tiny_home, monkeypatch):
    def refuse(*_):
        raise InUse("The warehouse is open elsewhere.")

    change_a_file(tiny_home)
    with monkeypatch.context() as patch:
        patch.setattr("pfetl_assets.warehouse.watching.current_run", refuse)
        assert "Another program" in daemon.settle()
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


def test_daily_publish_is_at_seven_in_india():
    schedule = automation.daily_publish("publish")
    assert (schedule.cron_schedule, schedule.execution_timezone) == ("0 7 * * *", "Asia/Kolkata")
    assert schedule.default_status == dg.DefaultScheduleStatus.RUNNING


def test_daily_market_is_on_only_while_the_settings_allow(tmp_path):
    home, status = make_home(tmp_path), dg.DefaultScheduleStatus
    assert automation.daily_market(home, "job").default_status == status.STOPPED
    allow_fetching(home, True)
    schedule = automation.daily_market(home, "job")
    assert schedule.default_status == status.RUNNING
    allow_fetching(home, False)
    assert "fetch_daily = true" in schedule(dg.build_schedule_context()).skip_message
    home.settings_file.write_text("[market")
    assert automation.daily_market(home, "job").default_status == status.STOPPED


@pytest.mark.parametrize(
    ("day", "months"),
    [
        (date(2025, 6, 15), {"2025-05-01", "2025-06-01"}),
        (date(2025, 3, 1), {"2025-01-01", "2025-02-01", "2025-03-01"}),
    ],
)
def test_daily_market_fills_the_months_of_the_last_31_days_in_one_run(tmp_path, day, months):
    home = make_home(tmp_path)  # with no holdings, so there is nothing to ask a provider for
    allow_fetching(home, True)
    repository = build_definitions(home, TINY).get_repository_def()
    morning = datetime(day.year, day.month, day.day, 6, 30, tzinfo=INDIA)
    context = dg.build_schedule_context(scheduled_execution_time=morning, repository_def=repository)
    (request,) = repository.get_schedule_def("daily_market").evaluate_tick(context).run_requests
    result = repository.get_job("market_backfill").execute_in_process(tags=request.tags)
    events = result.get_asset_materialization_events()
    assert {(event.asset_key.path[1], event.partition) for event in events} == {
        (asset, month) for asset in ("navs", "shares", "benchmarks", "fx") for month in months
    }


def test_the_month_under_way_has_a_partition():
    assert MONTHS.get_first_partition_key() == "2006-04-01"
    assert MONTHS.get_partition_keys(datetime(2025, 3, 1, 6, 30, tzinfo=INDIA))[-1] == "2025-03-01"


def test_the_public_names_and_golds_freshness(tmp_path):
    repository = build_definitions(make_home(tmp_path), TINY).get_repository_def()
    assert {name for name in repository.job_names if not name.startswith("__")} == {
        "publish",
        "market_backfill",
    }
    assert {each.name: each.job_name for each in (*repository.sensor_defs, *repository.schedule_defs)} == {
        "inbox": "publish",
        "daily_publish": "publish",
        "daily_market": "market_backfill",
    }
    assert repository.get_sensor_def("inbox").default_status == dg.DefaultSensorStatus.RUNNING
    nodes = {node.key.to_user_string(): node for node in repository.asset_graph.asset_nodes}
    monthly = {name for name, node in nodes.items() if node.partitions_def == MONTHS}
    assert monthly == {"market/navs", "market/shares", "market/benchmarks", "market/fx"}
    policies = {name: node.freshness_policy for name, node in nodes.items() if node.freshness_policy}
    daily = dg.FreshnessPolicy.time_window(warn_window=timedelta(hours=36), fail_window=timedelta(days=7))
    assert policies == {"gold/units": daily, "gold/last_price": daily}
