"""`meta.m_Market_Coverage`: the published prices and the manifest together, as runs of like days."""

from collections.abc import Collection, Iterator, Mapping
from datetime import date, timedelta
from itertools import groupby
from typing import Any

import polars as pl

from pfetl_assets.control.market import Day
from pfetl_assets.reference.trading_days import OPEN_DAYS, business_days, is_holiday
from pfetl_assets.warehouse.meta import RunFacts

_COLUMNS = ("series", "asset", "name", "state", "reason", "first_day", "last_day", "days")
_Standing = tuple[str, str | None]


def market_coverage(
    run: RunFacts, w_market_series: pl.DataFrame, w_priced_periods: pl.DataFrame, as_of: date
) -> pl.DataFrame:
    rows = []
    for series in w_market_series.iter_rows(named=True):
        periods = w_priced_periods.filter(series=series["series"]).select("first_day", "last_day").iter_rows()
        priced = {day for period in periods for day in business_days(*period)}
        standings = _standings(series, priced, run.control.market.days(series["series"]), as_of)
        for (state, reason), alike in groupby(standings, key=lambda item: item[1]):
            days = [day for day, _ in alike]
            rows.append(
                (
                    series["series"],
                    series["asset"],
                    series["name"],
                    state,
                    reason,
                    days[0],
                    days[-1],
                    len(days),
                )
            )
    return pl.DataFrame(rows, _COLUMNS, orient="row", infer_schema_length=None)


def _standings(
    series: Mapping[str, Any], priced: Collection[date], manifest: Mapping[date, Day], as_of: date
) -> Iterator[tuple[date, _Standing]]:
    """A holiday with no price is in no run, and so breaks none."""
    open_from = as_of - timedelta(OPEN_DAYS - 1)
    for day in business_days(series["needed_from"], min(series["needed_to"] or as_of, as_of)):
        entry = manifest.get(day)
        if day in priced:
            yield day, ("complete", None)
        elif is_holiday(series["calendar"], day):
            continue
        elif entry and entry.state != "complete":
            yield day, (entry.state, entry.reason)
        else:
            yield day, ("open" if day >= open_from else "missing", None)
