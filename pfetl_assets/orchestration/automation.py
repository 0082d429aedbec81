"""The sensor and the schedules that keep the warehouse current."""

import json
import time
from contextlib import suppress
from datetime import timedelta

import dagster as dg

from pfetl_assets.errors import InUse, PfetlError
from pfetl_assets.home import Home
from pfetl_assets.orchestration.instance import LIVE, fail_dead_runs
from pfetl_assets.orchestration.market_assets import TIME_ZONE, month_range
from pfetl_assets.privacy import masked
from pfetl_assets.warehouse.watching import home_state, reason_not_to_run

SETTLE_SECONDS = 5
_LOOK_BACK = timedelta(days=31)  # a machine that was off catches up by itself for this long
_RUNNING = dg.DefaultScheduleStatus.RUNNING


def inbox_sensor(home: Home, publish: str) -> dg.SensorDefinition:
    @dg.sensor(
        name="inbox",
        job_name=publish,
        minimum_interval_seconds=10,
        default_status=dg.DefaultSensorStatus.RUNNING,
        description="Publishes once for each settled change to the inbox, the settings or the market history.",
    )
    def inbox(context: dg.SensorEvaluationContext) -> dg.RunRequest | dg.SkipReason:
        try:
            fail_dead_runs(context.instance, home.existing())
            if context.instance.get_runs(
                dg.RunsFilter(statuses=[dg.DagsterRunStatus.QUEUED, *LIVE]), limit=1
            ):
                return dg.SkipReason("A run is queued or in progress.")
            with home.lock(0):
                return _decide(context, home, publish)
        except InUse:
            return dg.SkipReason("Another program is using the home or the warehouse.")
        except PfetlError as error:
            return dg.SkipReason(masked(str(error)))

    return inbox


def _decide(context: dg.SensorEvaluationContext, home: Home, publish: str) -> dg.RunRequest | dg.SkipReason:
    """The cursor has the state last seen, since when, and what was decided about it."""
    state, cursor = home_state(home), json.loads(context.cursor or "{}")
    if cursor.get("state") != state:
        cursor = {"state": state, "since": time.time()}
        context.update_cursor(json.dumps(cursor))
    if time.time() - cursor["since"] < SETTLE_SECONDS:
        return dg.SkipReason("Something changed. Waiting for it to settle.")
    if reason := cursor.get("skipped"):
        return dg.SkipReason(reason)
    if cursor.get("is_launched"):
        runs = context.instance.get_runs(dg.RunsFilter(job_name=publish), limit=1)
        has_failed = bool(runs) and runs[0].status == dg.DagsterRunStatus.FAILURE
        return dg.SkipReason(
            f"Nothing has changed since the last run{', which failed' if has_failed else ''}."
        )
    reason = reason_not_to_run(home)
    context.update_cursor(json.dumps(cursor | {"skipped": reason, "is_launched": not reason}))
    return dg.SkipReason(reason) if reason else dg.RunRequest(run_key=f"{state} {cursor['since']}")


def daily_publish(publish: str) -> dg.ScheduleDefinition:
    return dg.ScheduleDefinition(
        name="daily_publish",
        job_name=publish,
        cron_schedule="0 7 * * *",
        execution_timezone=TIME_ZONE,
        default_status=_RUNNING,
        description="Publishes each morning.",
    )


def daily_market(home: Home, backfill: str) -> dg.ScheduleDefinition:
    def is_allowed() -> bool:
        with suppress(PfetlError):
            return home.settings().market.fetch_daily
        return False

    @dg.schedule(
        "30 6 * * *",
        name="daily_market",
        job_name=backfill,
        execution_timezone=TIME_ZONE,
        default_status=_RUNNING if is_allowed() else dg.DefaultScheduleStatus.STOPPED,
        description="Fetches the latest prices, if market.fetch_daily allows. Providers learn what you hold.",
    )
    def fetch(context: dg.ScheduleEvaluationContext) -> dg.RunRequest | dg.SkipReason:
        if not is_allowed():
            return dg.SkipReason("Set fetch_daily = true under [market] in pfetl.toml to allow it.")
        today = context.scheduled_execution_time.date()
        return dg.RunRequest(tags=month_range(today - _LOOK_BACK, today))

    return fetch
