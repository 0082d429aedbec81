"""The lots of every position, and the journal of every change to them."""

from bisect import insort
from collections import defaultdict, deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from datetime import date, timedelta
from decimal import Decimal
from itertools import count
from typing import Any

from pfetl_assets.decimals import ZERO
from pfetl_assets.finance.investments.lots.model import REPORTED, Basis, Lot, Position, Source
from pfetl_assets.reference.tax_law import GRANDFATHERING_DAY

Movement = dict[str, Any]  # a row of silver.w_Lot_Movements
Parcel = tuple[Position, Sequence[Lot]]


@dataclass
class Holding:
    lots: deque[Lot] = field(default_factory=deque)  # oldest first
    quantity: Decimal = ZERO
    tolerance: Decimal = ZERO  # how far the rounding in its orders may have moved the quantity
    unsettled: list[tuple[date, Decimal]] = field(default_factory=list)  # changes, and when they surely show
    bought_on: set[date] = field(default_factory=set)  # of every lot that the history has brought it

    def add(self, lot: Lot) -> None:
        self.bought_on.update([lot.acquired_on] if lot.acquired_on and lot.origin != REPORTED else [])
        if self.lots and lot.rank < self.lots[-1].rank:
            insort(self.lots, lot, key=lambda held: held.rank)
        else:
            self.lots.append(lot)
        self.quantity += lot.quantity

    def take(self, quantity: Decimal) -> Iterator[Lot]:
        """Removes up to that many units, first in, first out."""
        while quantity and self.lots:
            lot = self.lots.popleft()
            if quantity < lot.quantity:
                lot, rest = lot.cut(quantity)
                self.lots.appendleft(rest)
            quantity -= lot.quantity
            self.quantity -= lot.quantity
            yield lot

    def take_about(self, quantity: Decimal) -> list[Lot]:
        """Nearly all the units is all of them, whatever the rounded orders add up to."""
        is_full_exit = quantity and abs(self.quantity - quantity) <= self.tolerance
        return list(self.take(self.quantity if is_full_exit else quantity))

    def shortfall(self, wanted: Decimal, taken: Sequence[Lot]) -> Decimal:
        missing = wanted - sum(lot.quantity for lot in taken)
        return missing if missing > self.tolerance or not taken else ZERO

    def expect(self, change: Decimal, day: date, within_days: int) -> None:
        """A statement may be that many days late in showing the change."""
        self.unsettled = [*self.unsettled_on(day), (day + timedelta(within_days), change)]

    def unsettled_on(self, day: date) -> list[tuple[date, Decimal]]:
        return [(due, change) for due, change in self.unsettled if day <= due]


class Book:
    def __init__(self) -> None:
        self.holdings: defaultdict[Position, Holding] = defaultdict(Holding)
        self.journal: list[Movement] = []
        self.next_number = count(1).__next__

    def new_lot(self, origin: str, source: Source, isin: str, quantity: Decimal, basis: Basis) -> Lot:
        lot = Lot(self.next_number(), origin, source, quantity, basis)
        if lot.acquired_on and lot.acquired_on <= GRANDFATHERING_DAY:
            lot = lot._replace(isin_2018=isin, basis=basis._replace(units_2018=quantity))
        return lot._replace(rank=lot.acquired_on or date.min)

    def allot(self, source: Source, position: Position, quantity: Decimal) -> Lot:
        """A rights entitlement that no trade brought was allotted, and costs nothing: section 55(2)(aa)."""
        lot = self.new_lot("entitlement", source, position.isin, quantity, Basis())
        self.credit("entitlement", source, position, lot)
        return lot

    def credit(self, kind: str, source: Source, position: Position, lot: Lot, **details: object) -> Movement:
        """Journals a lot's arrival. The caller puts it in its queue."""
        return self._write(kind, source, position, lot, 1, details)

    def debit(self, kind: str, source: Source, position: Position, lot: Lot, **details: object) -> Movement:
        return self._write(kind, source, position, lot, -1, details)

    def move(self, kind: str, source: Source, out: Parcel, into: Parcel | None, share: Decimal) -> None:
        """Journals lots that leave with no sale, and queues what arrives. `share` is of the position's value."""
        details = {"move": len(self.journal) + 1, "share": float(share)}
        for lot in out[1]:
            self.debit(kind, source, out[0], lot, **details)
        for position, lot in ((into[0], lot) for lot in into[1]) if into else ():
            self.credit(kind, source, position, lot, move=details["move"])
            self.holdings[position].add(lot)

    def has_merged(self, old: Position, new: Position) -> bool:
        """Whether a corporate action has already made a merger that a CAS shows too."""
        merged = {(row["account"], row["isin"]) for row in self.journal if row["kind"] == "merger"}
        return {old[:2], new[:2]} <= merged

    def _write(
        self, kind: str, at: Source, position: Position, lot: Lot, sign: int, details: Movement
    ) -> Movement:
        movement = {
            "number": len(self.journal) + 1,
            "date": at.date,
            "account": position.account,
            "isin": position.isin,
            "kind": kind,
            "lot": lot.number,
            "origin": lot.origin,
            "acquired_on": lot.acquired_on,
            "rank": lot.rank,
            "given_by": lot.given_by,
            "isin_2018": lot.isin_2018,
            "quantity": sign * lot.quantity,
            **{name: sign * value for name, value in zip(Basis._fields, lot.basis, strict=True)},
            "lot_artifact_id": lot.source.artifact_id,
            "lot_source_row": lot.source.row,
            "_artifact_id": at.artifact_id,
            "_source_row": at.row,
            **details,
        }
        self.journal.append(movement)
        return movement
