"""Makes an account's lots agree with a broker's holdings statement, and a folio's with a CAS's balance."""

from collections.abc import Collection, Mapping, Sequence
from datetime import date
from decimal import Decimal
from typing import NamedTuple

from pfetl_assets.decimals import ZERO
from pfetl_assets.finance.investments.instruments.isins import is_entitlement, share_of
from pfetl_assets.finance.investments.lots.book import Book, Holding
from pfetl_assets.finance.investments.lots.model import Balance, Basis, Position, Source

_MOST_UNSETTLED = 12  # every combination of them is tried


class Stated(NamedTuple):
    quantity: Decimal
    value: Basis  # its market value, in the place of the cost that is not known
    source: Source


class Statement(NamedTuple):
    account: str
    source: Source
    holdings: Mapping[str, Stated]  # by ISIN
    previous: date | None  # the day of the account's last whole statement before
    in_cas: Mapping[str, Position | None]  # by ISIN: the folio that it may speak for, if any
    is_partial: bool = False


def reconcile(book: Book, statement: Statement) -> None:
    held = {position.isin for position in book.holdings if position.account == statement.account}
    if statement.is_partial:  # it speaks only of what it lists, under whichever ISIN a split has left that
        listed = set(map(share_of, statement.holdings))
        held = {isin for isin in held if share_of(isin) in listed}
    for isin in sorted((held - statement.in_cas.keys()) | statement.holdings.keys()):
        position = statement.in_cas.get(isin, Position(statement.account, isin))
        stated = statement.holdings.get(isin, Stated(ZERO, Basis(), statement.source))
        if position is None:
            continue
        holding = book.holdings[position]
        if not _is_explained(stated.quantity - holding.quantity, holding, statement.source.date):
            # A surplus came after the statement before. With none, it is taken to be the oldest, so that a
            # later sale is marked incomplete and not matched with the wrong lot.
            agree(book, position, stated, statement.previous or date.min)


def agree(book: Book, position: Position, stated: Stated, rank: date) -> None:
    holding = book.holdings[position]
    difference = stated.quantity - holding.quantity
    details = {"stated_quantity": stated.quantity}
    if difference > 0 and is_entitlement(position.isin):
        holding.add(book.allot(stated.source, position, difference))
    elif difference > 0:
        value = stated.value.times(difference, stated.quantity)
        lot = book.new_lot("surplus", stated.source, position.isin, difference, value)
        holding.add(lot := lot._replace(rank=rank))
        book.credit("surplus", stated.source, position, lot, **details)
    else:
        for lot in list(holding.take(-difference)):
            kind = "lapse" if lot.origin == "entitlement" else "missing_units"
            book.debit(kind, stated.source, position, lot, **details)


def _is_explained(difference: Decimal, holding: Holding, day: date) -> bool:
    """By the rounding of its orders, and by any of the latest changes not showing yet."""
    if abs(difference) <= holding.tolerance:
        return True
    changes = [change for _, change in holding.unsettled_on(day)]
    unshown = {sum(changes[start:], ZERO) for start in range(len(changes))}
    combinations = {ZERO}
    for change in changes[-_MOST_UNSETTLED:]:
        combinations |= {total + change for total in combinations}
    return any(abs(difference + total) <= holding.tolerance for total in unshown | combinations)


def balance_one_day(book: Book, balances: Sequence[Balance], from_brokers: Collection[Position]) -> None:
    """Units that a folio lacks come first from the account's trades that name no folio."""
    for balance in balances:
        holding = book.holdings[balance.position]
        loose = book.holdings[Position(balance.account, balance.isin)]
        if loose.lots and balance.quantity > holding.quantity:
            holding.tolerance += loose.tolerance
            for lot in loose.take_about(balance.quantity - holding.quantity):
                holding.add(lot)
        if abs(balance.quantity - holding.quantity) > holding.tolerance:
            value = Basis(balance.value * (balance.fx_rate or ZERO), balance.value)
            rank = balance.date if balance.kind == "movement" else date.min
            agree(book, balance.position, Stated(balance.quantity, value, balance.source), rank)
    for balance in balances:
        unplaced = Position(balance.account, balance.isin)
        if unplaced in from_brokers and balance.kind != "movement":
            agree(book, unplaced, Stated(ZERO, Basis(), balance.source), date.min)
