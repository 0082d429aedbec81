"""One broker's cash, as the payments and proceeds that it is made of, each with the day by which it must move."""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import date, timedelta
from decimal import Decimal
from functools import cached_property

from pfetl_assets.decimals import ZERO
from pfetl_assets.finance.books.balance_adjustments import Flow
from pfetl_assets.finance.books.broker_payments import ABROAD_DAYS
from pfetl_assets.finance.books.brokers import Broker
from pfetl_assets.finance.books.model import Account, Row

IDLE_DAYS = 100  # a quarter, and the days that its settlement takes
ON_ITS_WAY = timedelta(10)  # between a payment and the purchase that it is for


@dataclass(eq=False)
class Parcel:
    row: Row
    amount: Decimal
    leaves_on: date | None = None  # None if it stays at cost
    is_proceeds: bool = False


@dataclass
class Cash:
    account: Account
    broker: Broker | None  # None if it has no files
    upcoming: deque[Flow]  # the payments into it that are yet to be replayed
    idle: deque[Parcel] = field(default_factory=deque)  # oldest first
    at_cost: list[Parcel] = field(default_factory=list)
    advanced: Decimal = ZERO  # spent on purchases before it arrived

    def take(self, amount: Decimal, *, since: date = date.min, is_proceeds: bool | None = None) -> Decimal:
        """Up to `amount`, from idle cash, and then from the latest that is at cost. Gives what there was."""
        taken = ZERO
        for parcel in self._parcels(since):
            if taken == amount:
                break
            if is_proceeds in (None, parcel.is_proceeds):
                part = min(parcel.amount, amount - taken)
                parcel.amount, taken = parcel.amount - part, taken + part
        while self.idle and not self.idle[0].amount:
            self.idle.popleft()
        while self.at_cost and not self.at_cost[-1].amount:
            self.at_cost.pop()
        return taken

    def _parcels(self, since: date) -> Iterator[Parcel]:
        yield from (parcel for parcel in self.idle if parcel.row.date >= since)
        for parcel in reversed(self.at_cost):
            if parcel.row.date < since:
                return
            yield parcel

    @cached_property
    def periods(self) -> list[tuple[date, date]]:
        """What its files cover. A tradebook states no period, so a quiet quarter between two is covered too."""
        merged: list[tuple[date, date]] = []
        for first, last in self.broker.periods if self.broker else ():
            if merged and (first - merged[-1][1]).days <= IDLE_DAYS:
                merged[-1] = merged[-1][0], max(last, merged[-1][1])
            else:
                merged.append((first, last))
        return merged

    def leaves_on(self, day: date) -> date | None:
        """When money paid in that day must have been spent or returned, if the files would show either."""
        due = day + timedelta(ABROAD_DAYS if self.broker and self.broker.is_abroad else IDLE_DAYS)
        return due if any(first - ON_ITS_WAY <= day and due <= last for first, last in self.periods) else None
