"""What the household owns with no statement, and values by hand once a year."""

from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

from pfetl_assets.demo.layouts.files import csv_file
from pfetl_assets.demo.timeline import Timeline

# Name, kind, first value and yearly rise.
_ACCOUNTS = (("NPS", "nps", 300_000, 0.09), ("Flat", "property", 4_500_000, 0.05))


class Valuation(NamedTuple):
    day: date
    account: str
    balance: int
    kind: str


def valuations(timeline: Timeline) -> list[Valuation]:
    """On the first day and every 1 April, oldest first."""
    return [
        Valuation(day, account, int(round(first * timeline.growth(day, rise), -3)), kind)
        for day in timeline.months
        if day == timeline.start or day.month == 4
        for account, kind, first, rise in _ACCOUNTS
    ]


def balances_file(lines: Sequence[Valuation]) -> bytes:
    return csv_file([("date", "account", "balance", "kind"), *lines])
