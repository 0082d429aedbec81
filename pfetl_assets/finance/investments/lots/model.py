"""Lots, and the parts that they are cut into."""

from datetime import date
from decimal import ROUND_HALF_UP, Decimal
from typing import NamedTuple, Self

from pfetl_assets.decimals import ZERO, to_paisa

_SMALLEST_QUANTITY = Decimal("1e-9")


def to_units(quantity: Decimal) -> Decimal:
    return quantity.quantize(_SMALLEST_QUANTITY, ROUND_HALF_UP)


class Source(NamedTuple):
    """A day, and the row of a file that tells what happened on it."""

    date: date
    artifact_id: str | None = None
    row: int | None = None


class Basis(NamedTuple):
    """What a lot carries with it, and shares pro rata with any part that leaves."""

    cost: Decimal = ZERO  # with charges; if it is unknown, the value when the units were first seen
    cost_local: Decimal = ZERO
    stripped_loss: Decimal = (
        ZERO  # joins the cost for tax: a loss that bonus stripping moved, less capital repaid
    )
    units_2018: Decimal = ZERO  # what it stands for in units as they were on 31 January 2018

    def times(self, part: Decimal, whole: Decimal = Decimal(1)) -> "Basis":
        cost, local, stripped, units = (value * part / whole for value in self)
        return Basis(to_paisa(cost), to_paisa(local), to_paisa(stripped), to_units(units))

    def less(self, other: "Basis") -> "Basis":
        return Basis(*(own - taken for own, taken in zip(self, other, strict=True)))


class Lot(NamedTuple):
    number: int
    origin: str  # buy, vest, bonus, entitlement, reported, or one of UNKNOWN_ORIGINS
    source: Source
    quantity: Decimal
    basis: Basis
    isin_2018: str | None = None  # set if it was held on 31 January 2018
    rank: date = date.min  # its place in a queue: when it was acquired, or the earliest that can have been
    given_by: str | None = None  # who last gave it to someone else in the household

    @property
    def acquired_on(self) -> date | None:
        return None if self.origin in UNKNOWN_ORIGINS else self.source.date

    def cut(self, quantity: Decimal) -> tuple[Self, Self]:
        """The part and the rest. The rest takes the rounding, so that no paisa is lost."""
        part = self.basis.times(quantity, self.quantity)
        rest = self._replace(quantity=self.quantity - quantity, basis=self.basis.less(part))
        return self._replace(quantity=quantity, basis=part), rest


# Units that a statement shows, or that a sale needed, and that no known trade brought.
UNKNOWN_ORIGINS = ("surplus", "missing_history")
REPORTED = "reported"  # bought before the order history, as a broker's report tells


class Position(NamedTuple):
    account: str
    isin: str
    folio: str = ""  # only a CAS names one


class Trade(NamedTuple):
    sequence: int
    date: date
    account: str
    isin: str
    side: str
    quantity: Decimal
    quantity_tolerance: Decimal
    amount: Decimal
    amount_local: Decimal
    charges: Decimal
    charges_local: Decimal
    is_listed: bool
    is_fund: bool
    artifact_id: str | None
    source_row: int | None
    folio: str | None = None

    @property
    def position(self) -> Position:
        return Position(self.account, self.isin, self.folio or "")

    @property
    def source(self) -> Source:
        return Source(self.date, self.artifact_id, self.source_row)


class Transfer(NamedTuple):
    date: date
    side: str
    account: str
    to_account: str | None
    isin: str
    quantity: Decimal
    artifact_id: str | None
    source_row: int | None
    folio: str | None = None
    to_folio: str | None = None
    to_isin: str | None = None  # with `to_quantity`, what a scheme's merger gives
    to_quantity: Decimal | None = None
    giver: str | None = None  # the sender, if the other account is someone else's

    @property
    def position(self) -> Position:
        return Position(self.account, self.isin, self.folio or "")

    @property
    def target(self) -> Position | None:
        account = self.account if self.to_isin else self.to_account
        return Position(account, self.to_isin or self.isin, self.to_folio or "") if account else None

    @property
    def source(self) -> Source:
        return Source(self.date, self.artifact_id, self.source_row)


class Balance(NamedTuple):
    """What a CAS says that a folio held at the end of a day."""

    date: date
    kind: str
    account: str
    isin: str
    folio: str
    quantity: Decimal
    value: Decimal
    fx_rate: Decimal | None  # an empty folio needs none
    artifact_id: str | None
    source_row: int | None

    @property
    def position(self) -> Position:
        return Position(self.account, self.isin, self.folio)

    @property
    def source(self) -> Source:
        return Source(self.date, self.artifact_id, self.source_row)


class Reported(NamedTuple):
    """A lot that a broker's report lists as sold or as held on a day."""

    acquired_on: date
    date: date
    account: str
    isin: str
    quantity: Decimal
    cost: Decimal
    is_sold: bool
    is_also_hand_kept: bool  # the user has entered a purchase of it, perhaps this one under another date
    artifact_id: str | None
    source_row: int | None


class Repayment(NamedTuple):
    date: date
    account: str
    isin: str
    amount: Decimal
    artifact_id: str | None
    source_row: int | None


class Action(NamedTuple):
    date: date
    isin: str
    kind: str
    new: Decimal
    old: Decimal
    to_isin: str | None
    cost_share: Decimal | None
    is_listed: bool
    artifact_id: str | None
    source_row: int | None

    @property
    def target(self) -> str:
        return self.to_isin or self.isin

    @property
    def source(self) -> Source:
        return Source(self.date, self.artifact_id, self.source_row)
