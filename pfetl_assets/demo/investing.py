"""Follows an instrument's plan, keeping its orders and its lots, first in first out.

This shares no code with the warehouse on purpose: it is the second opinion that tests compare with.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from datetime import date, datetime, time
from decimal import ROUND_DOWN, ROUND_HALF_UP, Decimal
from random import Random

from pfetl_assets.demo.instruments import Instrument
from pfetl_assets.demo.layouts.files import hundredths
from pfetl_assets.demo.market import Market
from pfetl_assets.demo.timeline import Timeline, next_weekday

# Groww shows fund units to two decimals. Dealing in no finer units keeps its orders and holdings equal.
_SMALLEST_QUANTITY = {"stock": Decimal(1), "fund": Decimal("0.01"), "us": Decimal("0.000001")}
_SALE_DAY = 24  # later than any plan's buying day, so nothing is bought and sold on one day
_YEARLY_STEP_UP = 0.12


@dataclass(frozen=True)
class Order:
    """`price` is in the instrument's currency; `amount` and `gain` are in rupees. A buy has no gain."""

    at: datetime
    quantity: Decimal
    price: Decimal
    amount: Decimal
    gain: Decimal | None = None

    @property
    def side(self) -> str:
        return "BUY" if self.gain is None else "SELL"


@dataclass(frozen=True)
class Lot:
    bought: date
    quantity: Decimal
    cost: Decimal


@dataclass(frozen=True)
class SoldLot:
    lot: Lot
    sold: date
    proceeds: Decimal


@dataclass(frozen=True)
class Holding:
    """Cost and market value are in rupees."""

    quantity: Decimal
    cost: Decimal
    market_value: Decimal


@dataclass
class Position:
    instrument: Instrument
    market: Market
    orders: list[Order] = field(default_factory=list)
    lots: list[Lot] = field(default_factory=list)
    sold_lots: list[SoldLot] = field(default_factory=list)
    holdings: dict[date, Holding] = field(default_factory=dict)
    """What was held on each statement day."""

    @property
    def quantity(self) -> Decimal:
        return sum((lot.quantity for lot in self.lots), Decimal(0))

    def price(self, day: date) -> Decimal:
        return self.market.close(self.instrument.isin, day)

    def buy(self, at: datetime, rupees: Decimal) -> None:
        day, smallest = at.date(), _SMALLEST_QUANTITY[self.instrument.venue]
        quantity = max((rupees / self._rupee_price(day)).quantize(smallest, ROUND_HALF_UP), smallest)
        amount = rupees if self.instrument.venue == "fund" else self._order_amount(quantity, day)
        self.lots.append(Lot(day, quantity, amount))
        self.orders.append(Order(at, quantity, self.price(day), amount))

    def sell(self, at: datetime, percentage: int) -> None:
        day, smallest = at.date(), _SMALLEST_QUANTITY[self.instrument.venue]
        quantity = (self.quantity * percentage / 100).quantize(smallest, ROUND_DOWN)
        if not quantity:
            return
        amount = self._order_amount(quantity, day)
        unshared, unmatched, gain = amount, quantity, amount
        for lot in self._take_oldest(quantity):
            proceeds = hundredths(unshared * lot.quantity / unmatched)
            self.sold_lots.append(SoldLot(lot, day, proceeds))
            unshared, unmatched, gain = unshared - proceeds, unmatched - lot.quantity, gain - lot.cost
        self.orders.append(Order(at, quantity, self.price(day), amount, gain))

    def take_stock(self, day: date) -> None:
        cost = sum((lot.cost for lot in self.lots), Decimal(0))
        self.holdings[day] = Holding(self.quantity, cost, hundredths(self.quantity * self._rupee_price(day)))

    def _take_oldest(self, quantity: Decimal) -> Iterator[Lot]:
        while quantity:
            lot = self.lots.pop(0)
            if lot.quantity > quantity:
                cost = hundredths(lot.cost * quantity / lot.quantity)
                self.lots.insert(0, Lot(lot.bought, lot.quantity - quantity, lot.cost - cost))
                lot = replace(lot, quantity=quantity, cost=cost)
            quantity -= lot.quantity
            yield lot

    def _rupee_price(self, day: date) -> Decimal:
        return self.price(day) * self.market.rupees_per_unit_of_currency(self.instrument, day)

    def _order_amount(self, quantity: Decimal, day: date) -> Decimal:
        amount = hundredths(quantity * self.price(day))
        if self.instrument.venue == "fund":
            return amount.quantize(Decimal(1), ROUND_DOWN)  # Groww cuts it to whole rupees
        return hundredths(amount * self.market.rupees_per_unit_of_currency(self.instrument, day))


def follow_plan(instrument: Instrument, market: Market, timeline: Timeline, seed: int) -> Position:
    plan, position = instrument.plan, Position(instrument, market)
    random = Random(f"{seed}/orders/{instrument.isin}")
    progress, percentage = plan.sale or (0, 0)
    sale_month = int(progress * (timeline.length - 1))
    last_buy = sale_month if percentage == 100 else timeline.length
    for number, statement_day in enumerate(timeline.statement_days):
        buy_at = _dealing_time(instrument, statement_day.replace(day=plan.day), random)
        if number in range(plan.first, last_buy + 1, plan.every) and buy_at.date() <= statement_day:
            rupees = plan.rupees * timeline.growth(statement_day, _YEARLY_STEP_UP)
            position.buy(buy_at, Decimal(round(rupees / 500) * 500))
        sell_at = _dealing_time(instrument, statement_day.replace(day=_SALE_DAY), random)
        if number == sale_month and sell_at.date() <= statement_day:
            position.sell(sell_at, percentage)
        position.take_stock(statement_day)
    return position


def _dealing_time(instrument: Instrument, day: date, random: Random) -> datetime:
    """Indian time. US orders are placed before midnight, when both countries have the same date."""
    hour = random.randint(20, 22) if instrument.venue == "us" else random.randint(10, 14)
    return datetime.combine(next_weekday(day), time(hour, random.randrange(60)))
