"""Market history as monthly partitions. A range of them is one run, and its replies wait for `publish`."""

from collections.abc import Iterator
from datetime import date, timedelta
from typing import Any

import dagster as dg
from pydantic import Field

from pfetl_assets.errors import PfetlError
from pfetl_assets.orchestration.io_manager import ControlPlaneResource
from pfetl_assets.orchestration.op_support import NOTHING, configured_date, logging_to
from pfetl_assets.orchestration.specs import market_key
from pfetl_assets.privacy import masked

TIME_ZONE = "Asia/Kolkata"
FIRST_MONTH = date(2006, 4, 1)  # AMFI's history begins here
MONTHS = dg.MonthlyPartitionsDefinition(start_date=str(FIRST_MONTH), timezone=TIME_ZONE, end_offset=1)
_DESCRIPTIONS = {
    "navs": "Daily NAVs of the funds held, from mfapi or AMFI.",
    "shares": "Daily closes of the Indian and US shares and ETFs held, from Yahoo Finance.",
    "benchmarks": "Daily closes of the holdings' benchmarks, from Yahoo Finance.",
    "fx": "Daily exchange rates from Yahoo Finance, and SBI's TT buying rates for tax.",
}


class FetchConfig(dg.Config):
    first: str | None = Field(
        default=None, description="YYYY-MM-DD. By default, from when each series is needed."
    )
    last: str | None = Field(default=None, description="YYYY-MM-DD. By default, to when it is needed.")


def month_range(first: date, last: date) -> dict[str, str]:
    """The tags that make one run cover these months' partitions."""
    start, end = (str(max(day, FIRST_MONTH).replace(day=1)) for day in (first, last))
    return {"dagster/asset_partition_range_start": start, "dagster/asset_partition_range_end": end}


def market_assets() -> list[dg.AssetsDefinition]:
    return [_market_asset(name, description) for name, description in _DESCRIPTIONS.items()]


def _market_asset(name: str, description: str) -> dg.AssetsDefinition:
    @dg.asset(
        key=market_key(name),
        description=f"{description} Only missing and failed days are asked for.",
        group_name="market_history",
        kinds={"sqlite"},
        dagster_type=NOTHING,
        partitions_def=MONTHS,
        backfill_policy=dg.BackfillPolicy.single_run(),
    )
    def fetch(
        context: dg.AssetExecutionContext, config: FetchConfig, control: ControlPlaneResource
    ) -> Iterator[Any]:
        try:
            with logging_to(context):
                counts, failed = _fetch(name, context, config, control)
        except PfetlError as error:
            raise dg.Failure(masked(str(error)), allow_retries=False) from None
        yield dg.AssetObservation(market_key(name), metadata=counts)  # so that a failure has counts too
        if failed:
            raise dg.Failure(
                "\n".join(f"{series}: {why}" for series, why in failed.items()), allow_retries=False
            )
        yield dg.MaterializeResult(metadata=counts)

    return fetch


def _fetch(
    name: str, context: dg.AssetExecutionContext, config: FetchConfig, resource: ControlPlaneResource
) -> tuple[dict[str, int], dict[str, str]]:
    from pfetl_assets.market.backfill import Backfill  # a run of `publish` need not import it
    from pfetl_assets.market.wanted import period_of, published_series

    window, today, home = context.partition_time_window, date.today(), resource.place.existing()
    months = window.start.date(), window.end.date() - timedelta(1)
    first, last = configured_date("first", config.first), configured_date("last", config.last)
    with home.lock(), resource.open() as control:
        series, priced = published_series(home, control)
        periods = {each: period_of(each, months, first, last, today) for each in series if each.asset == name}
        tally = Backfill(control, home.settings().market, context.run.run_id, today).run(periods, priced)
    return {
        "fetched": len(tally.fetched),
        "failed": len(tally.failed),
        "skipped": len(tally.skipped),
    }, tally.failed
