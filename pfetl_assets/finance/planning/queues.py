"""What selling the first so many units of a position would book."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from typing import NamedTuple

import polars as pl

from pfetl_assets.decimals import ZERO, to_paisa
from pfetl_assets.finance.tax.set_off import Bucket, bucket_of

Gains = list[tuple[Bucket, Decimal]]
_SHARE, _FUND_UNIT = Decimal(1), Decimal("0.001")


class Span(NamedTuple):
    """A lot, as the stretch of its queue from `start` to `end` units."""

    start: Decimal
    end: Decimal
    acquired_on: date
    bucket: Bucket
    gain: Decimal
    gains_ahead: Gains


@dataclass(frozen=True)
class Queue:
    person: str
    account: str
    isin: str
    name: str
    is_listed: bool
    unit_value: Decimal
    price_date: date
    folios: Sequence[str]  # those that a CAS has shown. `lots` are of them all, oldest first
    lots: Sequence[Span]
    tied: tuple[Decimal, Decimal]  # bonus stripping ignores the loss of a sale that ends between these

    @property
    def step(self) -> Decimal:
        return _SHARE if self.is_listed else _FUND_UNIT

    def last_lot(self, quantity: Decimal) -> Span:
        return self.lots[bisect_left(self.lots, quantity, key=lambda lot: lot.end)]

    def gains(self, quantity: Decimal) -> Gains:
        lot = self.last_lot(quantity)
        totals = defaultdict(Decimal, lot.gains_ahead)
        totals[lot.bucket] += lot.gain * (quantity - lot.start) / (lot.end - lot.start)
        return [(bucket, to_paisa(gain)) for bucket, gain in totals.items()]

    def value(self, quantity: Decimal) -> Decimal:
        return to_paisa(quantity * self.unit_value)

    def endings(self, lot: Span) -> range:
        """The sales that can end in that lot, in steps."""
        first, last = int(lot.start / self.step) + 1, int(lot.end / self.step)
        tied_from, tied_until = self.tied
        if tied_from <= lot.start < tied_until:
            first = last if last * self.step == tied_until else last + 1
        return range(first, last + 1)


def queues(lots: pl.DataFrame) -> Iterator[Queue]:
    """From one day's sellable lots, with their `folios` and their instrument's `name`, `is_listed`, price and rate."""
    for _, position in lots.group_by("account", "isin", maintain_order=True):
        first = position.row(0, named=True)
        unit_value = first["price"] * first["fx_rate"]
        spans = dict(zip(position["queue"], _spans(position, unit_value), strict=True))
        tied = (ZERO, ZERO)
        if start := spans.get(first["tied_from"]):
            bonus = spans.get(first["tied_until"])
            tied = (start.start, bonus.end if bonus else Decimal("Infinity"))
        facts = {
            name: first[name] for name in ("person", "account", "isin", "name", "is_listed", "price_date")
        }
        held = [span for span in spans.values() if span.end > span.start]
        yield Queue(**facts, unit_value=unit_value, folios=first["folios"] or (), lots=held, tied=tied)


def _spans(position: pl.DataFrame, unit_value: Decimal) -> Iterator[Span]:
    start = ZERO
    ahead: defaultdict[Bucket, Decimal] = defaultdict(Decimal)
    columns = ("quantity", "acquired_on", "market_value", "taxable_gain", "term", "section", "rate")
    for quantity, acquired_on, value, gain, *taxed_as in position.select(columns).iter_rows():
        # A sale's value is rounded once, where each lot's was rounded by itself.
        exact = gain + quantity * unit_value - value if gain else ZERO
        bucket = bucket_of(*taxed_as)
        yield Span(start, start + quantity, acquired_on, bucket, exact, list(ahead.items()))
        start += quantity
        ahead[bucket] += exact
