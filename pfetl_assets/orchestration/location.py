"""Assembles the assets, jobs, schedules and resources of one home."""

import warnings
from contextlib import suppress
from datetime import timedelta
from typing import Any

import dagster as dg

from pfetl_assets.datasets.registry import home_registry
from pfetl_assets.errors import PfetlError
from pfetl_assets.home import Home
from pfetl_assets.orchestration.io_manager import warehouse_of
from pfetl_assets.orchestration.market_assets import TIME_ZONE, market_assets, month_range
from pfetl_assets.orchestration.outputs import EXPORTS, REPORT, output_assets
from pfetl_assets.orchestration.relayed import Relayed
from pfetl_assets.orchestration.sensor import inbox_sensor
from pfetl_assets.orchestration.specs import IO_MANAGER
from pfetl_assets.orchestration.warehouse_assets import warehouse_assets
from pfetl_assets.registry.catalog import Registry
from pfetl_assets.registry.loading import shipped_registry
from pfetl_assets.warehouse.inbox_changes import NO_EVIDENCE, has_nothing_yet

PUBLISH, BACKFILL = "publish", "market_backfill"
# The UI has the log. A logger is configured only through a run's config, so each launch passes this on.
QUIET: dict[str, Any] = {"loggers": {"console": {"config": {"log_level": "CRITICAL"}}}}
_LOOK_BACK = timedelta(days=31)  # a machine that was off catches up by itself for this long
_RUNNING = dg.DefaultScheduleStatus.RUNNING


def build_definitions(
    home: Home, registry: Registry | None = None, relayed: Relayed | None = None
) -> dg.Definitions:
    """If the home's contracts are faulty, pfetl's own graph still loads, and its runs fail with the reason."""
    fault = None
    try:
        registry = registry or home_registry(home)
    except PfetlError as error:
        registry, fault = shipped_registry(), error
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", dg.BetaWarning)  # about backfill policies and code references
        return _definitions(home, registry, fault, relayed)


def _definitions(
    home: Home, registry: Registry, fault: PfetlError | None, relayed: Relayed | None
) -> dg.Definitions:
    warehouse = warehouse_assets(registry, fault, relayed)
    outputs = dg.with_source_code_references(output_assets(registry, relayed))
    publish = dg.define_asset_job(
        PUBLISH,
        config=QUIET,
        selection=dg.AssetSelection.assets(warehouse, REPORT, EXPORTS),
        description="Captures the inbox and publishes Bronze, Silver, Gold and Meta in one transaction.",
    )
    market = market_assets()
    backfill = dg.define_asset_job(
        BACKFILL,
        config=QUIET,
        selection=dg.AssetSelection.assets(*market),
        description="Fetches missing market history. The inbox sensor then publishes it.",
    )
    io_manager = warehouse_of(home)
    return dg.Definitions(
        assets=[*dg.with_source_code_references(market), warehouse, *outputs],
        jobs=[publish, backfill],
        sensors=[inbox_sensor(home, registry, PUBLISH)],
        schedules=[daily_publish(home, PUBLISH), daily_market(home, BACKFILL)],
        resources={IO_MANAGER: io_manager, "control": io_manager.control},
        executor=dg.in_process_executor,
    )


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
