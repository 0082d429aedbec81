"""Transfers and gifts. Neither is a sale: the oldest lots move, and keep their dates and costs."""

from collections.abc import Sequence
from decimal import Decimal

from pfetl_assets.finance.investments.evidence.shapes import ACQUISITIONS
from pfetl_assets.finance.investments.lots.book import Book
from pfetl_assets.finance.investments.lots.model import Basis, Position, Trade, Transfer
from pfetl_assets.finance.investments.lots.trading import SETTLEMENT_DAYS


def transfer_before(book: Book, moves: Sequence[Transfer], trades: Sequence[Trade]) -> list[Transfer]:
    """Makes a day's transfers, but gives back those that need units which the day is yet to bring."""
    awaited = {trade.position for trade in trades if trade.side in ACQUISITIONS}
    waiting = []
    for move in moves:
        position = Position(move.account, move.isin)
        holding = book.holdings[position]
        if position in awaited and move.quantity > holding.quantity + holding.tolerance:
            waiting.append(move)
            awaited |= {Position(move.to_account, move.isin)} if move.to_account else set()
        else:
            transfer(book, move)
    return waiting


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
