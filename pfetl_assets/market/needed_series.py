"""Which series to fetch, and for which days. They follow from the last publication."""

import re
from collections import defaultdict
from collections.abc import Iterator
from datetime import date, timedelta

from pfetl_assets.control.plane import ControlPlane
from pfetl_assets.errors import InUse, PfetlError
from pfetl_assets.home import Home
from pfetl_assets.market.model import Period, Series
from pfetl_assets.reference.trading_days import CURRENCIES, business_days
from pfetl_assets.warehouse.connection import reading, records
from pfetl_assets.warehouse.receipts import tables_in

_LEAD = timedelta(days=7)  # so that a trade on a holiday has an earlier rate


def published_series(home: Home, control: ControlPlane) -> tuple[list[Series], dict[str, set[date]]]:
    """The series, and the days that each already has a daily price for."""
    series: dict[str, Series] = {}
    priced: defaultdict[str, set[date]] = defaultdict(set)
    try:
        with reading(home) as warehouse:
            if tables_in(warehouse) >= {"silver.w_Market_Series", "silver.w_Priced_Periods"}:
                rows = records(warehouse, f"SELECT {', '.join(Series._fields)} FROM silver.w_Market_Series")
                series = {row["series"]: Series(**row) for row in rows}
                for row in records(warehouse, "FROM silver.w_Priced_Periods"):
                    priced[row["series"]].update(business_days(row["first_day"], row["last_day"]))
    except InUse:
        raise
    except PfetlError:  # nothing is published
        pass
    for rate in _blocking_rates(control):
        known = series.get(rate.series, rate)
        series[rate.series] = known._replace(
            needed_from=min(known.needed_from, rate.needed_from), needed_to=None
        )
    return list(series.values()), priced


def _blocking_rates(control: ControlPlane) -> Iterator[Series]:
    """A missing exchange rate blocks the very publication that would ask for it, so the failure is read too."""
    for run in control.runs.recent(1):
        text = "\n".join(failure.message for failure in control.runs.failures(run.run_id))
        for day, ticker in re.findall(r"on or before (\d{4}-\d\d-\d\d)\..*?\b([A-Z]{6}=X)\.csv", text):
            yield Series(ticker, "fx", CURRENCIES, date.fromisoformat(day) - _LEAD, ticker=ticker)


def period_of(series: Series, months: Period, first: date | None, last: date | None, today: date) -> Period:
    """The days of those months on which it was held. An end that the user gives is taken as it is."""
    start = first or max(months[0], series.needed_from)
    return start, min(last or min(months[1], series.needed_to or today), today)
