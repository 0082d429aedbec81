"""Transfers and gifts. Neither is a sale: the oldest lots move, and keep their dates and costs."""

from decimal import Decimal

from pfetl_assets.finance.investments.lots.book import Book
from pfetl_assets.finance.investments.lots.model import Basis, Position, Transfer
from pfetl_assets.finance.investments.lots.trading import SETTLEMENT_DAYS


def transfer(book: Book, move: Transfer) -> None:
    """A gift that names no account leaves the household."""
    position = Position(move.account, move.isin)
    holding = book.holdings[position]
    lots = holding.take_about(move.quantity)
    if shortfall := holding.shortfall(move.quantity, lots):
        lots.append(book.new_lot("missing_history", move.source, move.isin, shortfall, Basis()))
        book.credit("missing_history", move.source, position, lots[-1])
    moved = sum((lot.quantity for lot in lots), Decimal(0))
    holding.expect(-moved, move.date, SETTLEMENT_DAYS)
    target = Position(move.to_account, move.isin) if move.to_account else None
    share = moved / (moved + holding.quantity)
    book.move(move.side, move.source, (position, lots), (target, lots) if target else None, share=share)
    if target:
        book.holdings[target].tolerance += holding.tolerance
        book.holdings[target].expect(moved, move.date, SETTLEMENT_DAYS)
