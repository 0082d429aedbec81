"""The schedules, and the names and policies that the UI shows."""

from datetime import date, datetime, timedelta
from zoneinfo import ZoneInfo

import dagster as dg
import pytest

from pfetl_assets.home import Home
from pfetl_assets.orchestration import location
from pfetl_assets.orchestration.location import build_definitions
from pfetl_assets.orchestration.market_assets import MONTHS
from pfetl_assets_tests.homes import make_home
from pfetl_assets_tests.tiny import TINY

INDIA = ZoneInfo("Asia/Kolkata")


def allow_fetching(home, is_allowed):
    home.settings_file.write_text(f"[market]\nfetch_daily = {str(is_allowed).lower()}\n")


def test_daily_publish_is_at_seven_in_india(tmp_path):
    schedule = location.daily_publish(Home(tmp_path), "publish")
    assert (schedule.cron_schedule, schedule.execution_timezone) == ("0 7 * * *", "Asia/Kolkata")
    assert schedule.default_status == dg.DefaultScheduleStatus.RUNNING


def test_daily_market_is_on_only_while_the_settings_allow(tmp_path):
    home, status = make_home(tmp_path), dg.DefaultScheduleStatus
    assert location.daily_market(home, "job").default_status == status.STOPPED
    allow_fetching(home, True)
    schedule = location.daily_market(home, "job")
    assert schedule.default_status == status.RUNNING
    allow_fetching(home, False)
    assert "fetch_daily = true" in schedule(dg.build_schedule_context()).skip_message
    home.settings_file.write_text("[market")
    assert location.daily_market(home, "job").default_status == status.STOPPED


@pytest.mark.parametrize(
    ("day", "months"),
    [
        (date(2025, 6, 15), {"2025-05-01", "2025-06-01"}),
        (date(2025, 3, 1), {"2025-01-01", "2025-02-01", "2025-03-01"}),
    ],
)
def test_daily_market_fills_the_months_of_the_last_31_days_in_one_run(tiny_home, day, months):
    home = tiny_home  # with no market series, so there is nothing to ask a provider for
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
