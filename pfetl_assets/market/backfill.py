"""Fetches what the manifest lacks, trying each allowed provider in turn, and says what became of each day.

A business day ends as complete, as failed, or as skipped with its reason. Only a sound reply can settle a day
without a price, and a reply with no price at all is sound only for a day or two. Days after a provider's
last price are never settled, since it may have stalled.
"""

import logging
from calendar import FRIDAY, MONDAY
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date, timedelta

from pfetl_assets.control.market import Day
from pfetl_assets.control.plane import ControlPlane
from pfetl_assets.market.gaps import Progress
from pfetl_assets.market.model import Ask, BadPrices, Fault, Period, Series
from pfetl_assets.market.providers import PROVIDERS
from pfetl_assets.market.requester import Requester
from pfetl_assets.reference.trading_days import OPEN_DAYS, business_days, is_holiday
from pfetl_assets.settings.market import MarketSettings

log = logging.getLogger("pfetl")
_WEEKEND = timedelta(days=2)
_QUIET_DAYS = 2  # trading days in a row that may pass with no price before another provider is asked
_BAD_DAYS = 3  # with an unreadable price, around which the rest of a period is asked for again
_UNPUBLISHED = "nothing published"


@dataclass
class Tally:
    fetched: list[str] = field(default_factory=list)
    failed: dict[str, str] = field(default_factory=dict)  # with the reason
    skipped: list[str] = field(default_factory=list)  # lacking nothing, or served by no allowed provider


@dataclass
class _Need:
    series: Series
    period: Period
    days: set[date]  # the business days still wanted
    first_price: date | None
    answered: set[date] = field(default_factory=set)  # those that a sound reply had no price for
    faults: list[str] = field(default_factory=list)
    is_served: bool = False
    last_price: date = date.min  # in this backfill's replies

    def trading(self, days: Collection[date]) -> list[date]:
        return sorted(day for day in days if not is_holiday(self.series.calendar, day))

    def is_before_listing(self, day: date) -> bool:
        """An instrument that was held existed, however late its known prices begin."""
        was_held = self.series.isin is not None and day >= self.series.needed_from
        return self.first_price is not None and day < self.first_price and not was_held

    def why_unpriced(self, day: date) -> str:
        if is_holiday(self.series.calendar, day):
            return "holiday"
        return "before listing" if self.is_before_listing(day) else _UNPUBLISHED


@dataclass
class Backfill:
    control: ControlPlane
    settings: MarketSettings
    run_id: str
    today: date

    def run(self, periods: Mapping[Series, Period], priced: Mapping[str, Collection[date]]) -> Tally:
        """`priced` has the days of each series that the warehouse already has a daily price for."""
        needs = {
            series: self._need(series, period, priced.get(series.series, ()))
            for series, period in periods.items()
        }
        for name in dict.fromkeys(self.settings.providers):
            provider = PROVIDERS[name](self.settings)
            asker = Requester(provider, self.control.market, self.run_id, self.today)
            wanted = {
                s: found for s, need in needs.items() if provider.subjects(s) and (found := _to_ask(need))
            }
            for ask in provider.asks(wanted):
                log.info("Asking %s for %s, %s to %s", name, " ".join(ask.subjects[:3]), ask.first, ask.last)
                self._put(asker, ask, [needs[series] for series in ask.series])
        tally = Tally()
        for need in needs.values():
            self._close(need, tally)
        return tally

    def progress(self, series: Series, asked: Period, priced: Collection[date], tally: Tally) -> Progress:
        manifest = self.control.market.days(series.series)
        return Progress(
            series, asked, priced, manifest, series.series in tally.failed, self._unserved(series)
        )

    def _unserved(self, series: Series) -> str | None:
        able = [name for name, provider in PROVIDERS.items() if provider(self.settings).subjects(series)]
        if not able:
            return (
                "No provider knows it. Give it a ticker in the instruments file, or add its prices by hand."
            )
        if set(able).isdisjoint(self.settings.providers):
            return (
                f"No allowed provider serves it. Add {' or '.join(able)} to market.providers in pfetl.toml."
            )
        return None

    def _need(self, series: Series, period: Period, priced: Collection[date]) -> _Need:
        known = self.control.market.days(series.series)
        complete = {day for day, entry in known.items() if entry.state == "complete"}
        latest = max(complete, default=date.min)
        settled = {
            day
            for day, entry in known.items()
            if entry.state != "failed" and not (entry.reason == _UNPUBLISHED and day > latest)
        }.union(priced)
        days = {day for day in business_days(*period) if day not in settled or self._is_open(day)}
        return _Need(series, period, days, min((*complete, *priced), default=None))

    def _is_open(self, day: date) -> bool:
        return (self.today - day).days < OPEN_DAYS

    def _put(self, asker: Requester, ask: Ask, needs: Sequence[_Need], *, may_split: bool = True) -> None:
        """The reply and its days in the manifest are committed together."""
        name = asker.provider.name
        for need in needs:
            need.is_served = True
        try:
            answer = asker.ask(ask)
        except Fault as fault:
            for need in needs:
                need.faults.append(f"{name}: {fault}")
                for first, last in _to_ask(need):  # an earlier provider's gap is still in doubt
                    need.answered -= set(business_days(max(first, ask.first), min(last, ask.last)))
            if may_split and isinstance(fault, BadPrices) and len(fault.days) <= _BAD_DAYS:
                for run in _runs(set(business_days(ask.first, ask.last)) - fault.days):
                    self._put(asker, replace(ask, first=run[0], last=run[-1]), needs, may_split=False)
            return
        with self.control.transaction():
            if answer.reply and any(answer.priced.values()):
                title = ask.subjects[0] if len(needs) == 1 else "funds"
                self.control.market.adopt(
                    self.run_id, f"{name}/{title} {ask.first} to {ask.last}", answer.reply
                )
            for need in needs:
                self._take(need, answer.priced[need.series], ask, name)

    def _take(self, need: _Need, priced: set[date], ask: Ask, provider: str) -> None:
        asked = {day for day in need.days if ask.first <= day <= ask.last}
        settling = [day for day in need.trading(asked) if not self._is_open(day)]
        if not priced and len(settling) > _QUIET_DAYS and not need.is_before_listing(settling[-1]):
            need.faults.append(f"{provider}: The reply has no price for it.")
            return
        self.control.market.mark(Day(need.series.series, day, "complete") for day in priced)
        need.first_price = min(filter(None, (need.first_price, *priced)), default=None)
        need.last_price = max((need.last_price, *priced))
        need.days -= priced
        need.answered |= asked - priced

    def _fail_stalled_days(self, need: _Need) -> None:
        """More than a day or two after the last price that came are no holiday."""
        for run in _runs({day for day in need.answered & need.days if day > need.last_price}):
            settling = [day for day in need.trading(run) if not self._is_open(day)]
            if len(settling) > _QUIET_DAYS and not need.is_before_listing(settling[-1]):
                need.answered -= set(settling)
                need.faults.append(f"No provider has a price from {settling[0]} on.")

    def _close(self, need: _Need, tally: Tally) -> None:
        self._fail_stalled_days(need)
        name, reason, marks = need.series.series, " ".join(dict.fromkeys(need.faults)), []
        unanswered = need.trading(need.days - need.answered)
        if need.is_served:
            marks = [Day(name, day, "failed", reason) for day in unanswered]
            quiet = (day for day in need.answered & need.days if not self._is_open(day))
            marks += [Day(name, day, "skipped", need.why_unpriced(day)) for day in quiet]
        with self.control.transaction():
            self.control.market.mark(marks)
        if not need.is_served:
            tally.skipped.append(name)
        elif unanswered:
            tally.failed[name] = reason
        else:
            tally.fetched.append(name)


def _to_ask(need: _Need) -> list[Period]:
    """Each unbroken run of wanted days, with any weekend beside it, on which some prices are published."""
    periods = []
    for run in _runs(need.days):
        trading = need.trading(run)
        is_explained = need.answered.issuperset(trading) and (
            len(trading) <= _QUIET_DAYS or need.is_before_listing(run[-1])
        )
        if trading and not is_explained:
            first = run[0] - (_WEEKEND if run[0].weekday() == MONDAY else timedelta())
            last = run[-1] + (_WEEKEND if run[-1].weekday() == FRIDAY else timedelta())
            periods.append((max(first, need.period[0]), min(last, need.period[1])))
    return periods


def _runs(days: Collection[date]) -> Iterator[list[date]]:
    runs = defaultdict(list)
    for place, day in enumerate(sorted(days)):
        weeks, weekday = divmod(day.toordinal() - 1, 7)
        runs[weeks * 5 + weekday - place].append(day)
    return iter(runs.values())
