"""The schedules that keep the warehouse current."""

from contextlib import suppress
from datetime import timedelta

import dagster as dg

from pfetl_assets.errors import PfetlError
from pfetl_assets.home import Home
from pfetl_assets.orchestration.market_assets import TIME_ZONE, month_range
from pfetl_assets.warehouse.watching import NO_EVIDENCE, has_nothing_yet

_LOOK_BACK = timedelta(days=31)  # a machine that was off catches up by itself for this long
_RUNNING = dg.DefaultScheduleStatus.RUNNING


def daily_publish(home: Home, publish: str) -> dg.ScheduleDefinition:
    @dg.schedule(
        "0 7 * * *",
        name="daily_publish",
        job_name=publish,
        execution_timezone=TIME_ZONE,
        default_status=_RUNNING,
        description="Publishes each morning.",
    )
    def morning() -> dg.RunRequest | dg.SkipReason:
        with suppress(PfetlError):  # the run fails with the reason
            if has_nothing_yet(home):
                return dg.SkipReason(NO_EVIDENCE)
        return dg.RunRequest()

    return morning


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
