"""What a household will pay and receive beyond its usual spending: instalments, goals and later income.

Amounts are at today's prices and in years of spending. Arrays are by month, and month 0 is today.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from datetime import date
from functools import cached_property
from itertools import accumulate
from typing import NamedTuple

import numpy as np

from pfetl_assets.finance.dates import add_months
from pfetl_assets.finance.investments.xirr import Floats
from pfetl_assets.settings import Settings
from pfetl_assets.settings.fire import Event, FireSettings

MONTHS = 1213  # the longest horizon and a year, after which nothing changes


class Loan(NamedTuple):
    owed: float
    rate: float
    instalment: float


class Lock(NamedTuple):
    until: int  # the month
    amount: float


def _nothing() -> Floats:
    return np.zeros(MONTHS)


@dataclass(frozen=True)
class Life:
    fire: FireSettings
    start: float  # the corpus, net of every debt
    saving: float  # for a month, before the instalments of `loans`
    loans: Sequence[Loan] = ()
    events: Floats = field(default_factory=_nothing)  # later income less goals
    locks: Sequence[Lock] = ()
    last_month: int | None = None  # of retirement, if it lasts to an age

    @cached_property
    def repayments(self) -> tuple[Floats, Floats]:
        """What is paid in each month, and owed after it. Inflation wears both down."""
        paid, owed = _nothing(), _nothing()
        for loan in self.loans:
            grown = (1 + loan.rate / 12) ** np.arange(MONTHS)
            left = (grown * (loan.owed - loan.instalment * ((1 / grown).cumsum() - 1))).clip(min=0)
            paid[1:] += left[:-1] * (1 + loan.rate / 12) - left[1:]
            owed += left
        prices = (1 + self.fire.inflation) ** (np.arange(MONTHS) / 12)
        return paid / prices, owed / prices

    @cached_property
    def target(self) -> Floats:
        """The corpus that would pay for all that follows each month."""
        if not self.events.any():
            return np.full(MONTHS, target_years(self.fire))
        for_ever = max(self._withdrawals[-1], 0) * 12 / self.fire.withdrawal_rate
        return self._needed(MONTHS - 1, for_ever)

    @property
    def bridges(self) -> Iterator[tuple[float, Floats]]:
        """For each lock: what is still locked until then, and the free money that each earlier month needs."""
        for until in sorted({lock.until for lock in self.locks}):
            yield self.locked_in(until - 1), self._needed(min(until, MONTHS - 1), 0)[:-1]

    def locked_in(self, month: int) -> float:
        return sum(lock.amount for lock in self.locks if lock.until > month)

    @property
    def _withdrawals(self) -> Floats:
        return (1 / 12 - self.events) / (1 - self.fire.withdrawal_tax)

    def _needed(self, last: int, left: float) -> Floats:
        """Later sums are discounted at the withdrawal rate, so spending for ever comes to the plain target.

        The need never falls below nothing, since income that is yet to come cannot be spent.
        """
        growth = 1 + self.fire.withdrawal_rate / 12
        backwards = self._withdrawals[last:0:-1].tolist()
        return np.array(
            [*accumulate(backwards, lambda need, out: max((need + out) / growth, 0), initial=left)]
        )[::-1]


def target_years(fire: FireSettings) -> float:
    """The target for spending alone."""
    return 1 / (fire.withdrawal_rate * (1 - fire.withdrawal_tax))


def months_until(day: date, today: date) -> int:
    """A later day of this month is in month 1."""
    months = (day.year - today.year) * 12 + day.month - today.month
    return max(months, 1) if day > today else min(months, 0)


def begins_on(event: Event, settings: Settings) -> date:
    day = event.date or settings.born(event.person)
    assert day  # the settings refuse an age with no birth date
    return add_months(day, 12 * (event.age or 0))


def goal_payments(goal: Event, settings: Settings, today: date) -> Floats:
    first = months_until(begins_on(goal, settings), today)
    return _payments(goal, range(first, first + 12 * (goal.years or 1), 12), settings.fire)


def events_after(today: date, settings: Settings) -> Floats:
    """Later income less goals, in money."""
    total = _nothing()
    for income in settings.fire.income:
        first = months_until(begins_on(income, settings), today)
        total += _payments(
            income, range(first, first + 12 * income.years if income.years else MONTHS), settings.fire
        )
    for goal in settings.fire.goals:
        total -= goal_payments(goal, settings, today)
    return total


def _payments(event: Event, months: range, fire: FireSettings) -> Floats:
    due, amounts = np.array([month for month in months if 0 < month < MONTHS], np.intp), _nothing()
    faster = 1 if event.inflation is None else (1 + event.inflation) / (1 + fire.inflation)
    amounts[due] = float(event.amount) * faster ** (due / 12)
    return amounts
