"""Transfers, gifts and the mergers in a CAS. None is a sale: the oldest lots move, and keep their dates and costs."""

from collections.abc import Iterator, Sequence
from decimal import Decimal

from pfetl_assets.decimals import ZERO
from pfetl_assets.finance.investments.lots.book import Book
from pfetl_assets.finance.investments.lots.model import Basis, Lot, Trade, Transfer, to_units
from pfetl_assets.finance.investments.lots.trading import SETTLEMENT_DAYS
from pfetl_assets.sources.common import ACQUISITIONS


def transfer_before(book: Book, moves: Sequence[Transfer], trades: Sequence[Trade]) -> list[Transfer]:
    """Makes a day's transfers, but gives back those that need units which the day is yet to bring."""
    awaited = {trade.position for trade in trades if trade.side in ACQUISITIONS}
    waiting = []
    for move in moves:
        position = move.position
        holding = book.holdings[position]
        if position in awaited and move.quantity > holding.quantity + holding.tolerance:
            waiting.append(move)
            awaited |= {move.target} if move.target else set()
        else:
            transfer(book, move)
    return waiting


def transfer(book: Book, move: Transfer) -> None:
    """A gift that names no account leaves the household."""
    position, target = move.position, move.target
    holding = book.holdings[position]
    if target and move.to_isin and not holding.lots and book.has_merged(position, target):
        return
    lots = holding.take_about(move.quantity)
    if shortfall := holding.shortfall(move.quantity, lots):
        lots.append(book.new_lot("missing_history", move.source, move.isin, shortfall, Basis()))
        book.credit("missing_history", move.source, position, lots[-1])
    moved = sum((lot.quantity for lot in lots), ZERO)
    holding.expect(-moved, move.date, SETTLEMENT_DAYS)
    kept = sum(held.quantity for other, held in book.holdings.items() if other[:2] == position[:2])
    share = moved / (moved + kept)
    arrived = list(_exchanged(lots, move.to_quantity, moved)) if move.to_quantity else lots
    arrived = [lot._replace(given_by=move.giver or lot.given_by) for lot in arrived]
    book.move(move.side, move.source, (position, lots), (target, arrived) if target else None, share=share)
    if target:
        book.holdings[target].tolerance += holding.tolerance
        book.holdings[target].expect(move.to_quantity or moved, move.date, SETTLEMENT_DAYS)


def _exchanged(lots: Sequence[Lot], new: Decimal, old: Decimal) -> Iterator[Lot]:
    """The last lot takes the rounding."""
    for lot in lots:
        quantity = to_units(new * lot.quantity / old)
        new, old = new - quantity, old - lot.quantity
        yield lot._replace(quantity=quantity)
