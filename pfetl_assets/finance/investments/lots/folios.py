"""Makes a folio's lots agree with a CAS's balance. Each folio of an account is a queue of its own."""

from collections.abc import Collection, Sequence
from datetime import date

from pfetl_assets.decimals import ZERO
from pfetl_assets.finance.investments.lots.book import Book
from pfetl_assets.finance.investments.lots.model import Balance, Basis, Position
from pfetl_assets.finance.investments.lots.statements import Stated, agree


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
