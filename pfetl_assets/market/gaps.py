"""What each month still lacks after a backfill, which decides whether its partition is green."""

from collections.abc import Collection, Iterable, Mapping
from datetime import date
from itertools import groupby
from typing import NamedTuple

from pfetl_assets.control.market import Day
from pfetl_assets.market.model import Period, Series
from pfetl_assets.reference.trading_days import OPEN_DAYS, business_days, is_holiday

NOT_ASKED = "Outside the days that were asked for."


class Gap(NamedTuple):
    """Days in a row, within one month, that lack a price for one reason."""

    series: Series
    first: date
    last: date
    reason: str
    has_failed: bool  # in this backfill; otherwise no provider was asked

    @property
    def month(self) -> str:
        return str(self.first.replace(day=1))


class Progress(NamedTuple):
    """What is known of one series."""

    series: Series
    asked: Period
    priced: Collection[date]
    manifest: Mapping[date, Day]
    has_failed: bool
    unserved: str | None  # why no allowed provider can be asked

    def gaps(self, needed: Period, today: date) -> list[Gap]:
        days = sorted({*business_days(*needed), *business_days(*self.asked)})
        trading = (day for day in days if not is_holiday(self.series.calendar, day))
        found = []
        for (_, lack), alike in groupby(trading, lambda day: (day.replace(day=1), self._lack(day, today))):
            run = list(alike)
            found += [Gap(self.series, run[0], run[-1], *lack)] if lack else []
        return found

    def _lack(self, day: date, today: date) -> tuple[str, bool] | None:
        entry, was_asked = self.manifest.get(day), self.asked[0] <= day <= self.asked[1]
        if day in self.priced or (entry and entry.state != "failed"):
            return None
        if self.unserved:
            return self.unserved, False
        if entry and was_asked and self.has_failed:
            return str(entry.reason), True
        is_not_out_yet = was_asked and (today - day).days < OPEN_DAYS
        return None if is_not_out_yet else (NOT_ASKED, False)


def described(gaps: Iterable[Gap]) -> list[str]:
    """A line for each series and reason, with its days."""
    alike: dict[tuple[Series, str], list[Gap]] = {}
    for gap in gaps:
        alike.setdefault((gap.series, gap.reason), []).append(gap)
    return [f"{_days(found)}, {series.title}: {reason}" for (series, reason), found in alike.items()]


def _days(gaps: list[Gap]) -> str:
    if len(gaps) > 3:
        return f"Days from {gaps[0].first} to {gaps[-1].last}"
    return ", ".join(str(gap.first) + (f" to {gap.last}" if gap.last > gap.first else "") for gap in gaps)
