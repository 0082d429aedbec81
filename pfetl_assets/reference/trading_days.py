"""Business days, and which of them an exchange was shut on.

The lists miss special closures and sessions, so a day with a price is a trading day whatever they say.
"""

from datetime import date
from functools import cache

import numpy as np

NSE, NEW_YORK, CURRENCIES = "XNSE", "XNYS", "FX"
OPEN_DAYS = 4  # the latest days' prices may be late or corrected, so they are never taken as settled


def business_days(first: date, last: date) -> list[date]:
    days = np.arange(np.datetime64(first), np.datetime64(last) + 1)
    return list(days[np.is_busday(days)].tolist())


def is_holiday(calendar: str, day: date) -> bool:
    return day in _holidays(calendar, day.year)


@cache
def _holidays(calendar: str, year: int) -> frozenset[date]:
    import holidays  # only homes with holdings need it

    if calendar == CURRENCIES:
        return frozenset({date(year, 1, 1), date(year, 12, 25)})
    return frozenset(holidays.financial_holidays(calendar, years=year))
