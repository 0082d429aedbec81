"""The archive of SBI's daily card rates. The currency is in the file's name only."""

from collections.abc import Mapping
from datetime import date
from decimal import Decimal

from pfetl_assets.demo.layouts.files import csv_file

_SPREAD = Decimal("0.42")


def rates(market_rates: Mapping[date, Decimal]) -> bytes:
    """The bank buys a little under the market's rate, and sells a little over it."""
    rows = ((f"{day} 09:00", rate - _SPREAD, rate + _SPREAD) for day, rate in sorted(market_rates.items()))
    return csv_file([("DATE", "TT BUY", "TT SELL"), *rows])
