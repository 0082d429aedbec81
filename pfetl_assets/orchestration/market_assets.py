"""Market history as monthly partitions. A range of them is one run, and its replies wait for `publish`."""

from collections.abc import Iterator
from datetime import date, timedelta
from typing import TYPE_CHECKING, Any

import dagster as dg
from pydantic import Field

from pfetl_assets.errors import PfetlError
from pfetl_assets.orchestration.io_manager import ControlPlaneResource
from pfetl_assets.orchestration.log import logging_to
from pfetl_assets.orchestration.op_support import NOTHING, configured_date
from pfetl_assets.orchestration.specs import market_key
from pfetl_assets.privacy import masked

if TYPE_CHECKING:
    from pfetl_assets.market.gaps import Gap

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
        output_required=False,
        partitions_def=MONTHS,
        backfill_policy=dg.BackfillPolicy.single_run(),
    )
    def fetch(
        context: dg.AssetExecutionContext, config: FetchConfig, control: ControlPlaneResource
    ) -> Iterator[Any]:
        try:
            with logging_to(context.log.log):
                counts, gaps = _fetch(name, context, config, control)
        except PfetlError as error:
            raise dg.Failure(masked(str(error)), allow_retries=False) from None
        yield from _results(context, counts, gaps)

    return fetch


def _results(
    context: dg.AssetExecutionContext, counts: dict[str, int], gaps: "list[Gap] | None"
) -> Iterator[Any]:
    """Only a month with no gap is materialized. If the step then fails, Dagster shows the others as failed."""
    from pfetl_assets.market.gaps import NOT_ASKED, described

    key = context.asset_key
    if gaps is None:
        context.log.warning("Nothing is published yet, so it is not known what these months need.")
    lacking = set(context.partition_keys) if gaps is None else {gap.month for gap in gaps}
    failed = masked("\n".join(described(gap for gap in gaps or () if gap.has_failed)))
    unasked = [gap for gap in gaps or () if not gap.has_failed]
    for line in described(unasked):
        context.log.warning(masked(line))
    unserved = masked("\n".join(described(gap for gap in unasked if gap.reason != NOT_ASKED)))
    yield dg.AssetObservation(key, metadata=counts | ({"unserved": unserved} if unserved else {}))
    for month in context.partition_keys:
        if month not in lacking:
            yield dg.AssetMaterialization(key, partition=month, metadata=counts)
        elif lines := described(gap for gap in gaps or () if gap.month == month):
            yield dg.AssetObservation(key, partition=month, metadata={"lacks": masked(" ".join(lines))})
    # Nothing but a failure takes the green from a month that had it.
    if counts["failed"] or (unasked and lacking & context.instance.get_materialized_partitions(key)):
        raise dg.Failure(failed or masked("\n".join(described(unasked))), allow_retries=False)


def _fetch(
    name: str, context: dg.AssetExecutionContext, config: FetchConfig, resource: ControlPlaneResource
) -> "tuple[dict[str, int], list[Gap] | None]":
    """Gives the counts of series, and the months' gaps unless nothing is published to tell them by."""
    from pfetl_assets.market.backfill import Backfill  # a run of `publish` need not import it
    from pfetl_assets.market.needed_series import period_of, published_series

    window, today, home = context.partition_time_window, date.today(), resource.place.existing()
    months = window.start.date(), window.end.date() - timedelta(1)
    first, last = configured_date("first", config.first), configured_date("last", config.last)
    with home.lock(), resource.open() as control:
        series, priced = published_series(home, control)
        periods = {each: period_of(each, months, first, last, today) for each in series if each.asset == name}
        backfill = Backfill(control, home.settings().market, context.run.run_id, today)
        tally = backfill.run(periods, priced)
        gaps = [
            gap
            for each, asked in periods.items()
            for gap in backfill.progress(each, asked, priced.get(each.series, ()), tally).gaps(
                period_of(each, months, None, None, today), today
            )
        ]
        is_known = bool(tally.failed) or control.runs.last_committed() is not None
    counts = {"fetched": len(tally.fetched), "failed": len(tally.failed), "skipped": len(tally.skipped)}
    return counts, gaps if is_known else None
