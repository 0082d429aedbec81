"""What one day's trades do to the lots.

Hold 10 shares from last year; today sell 8 and buy 5. The 5 are matched with 5 of the 8 as an intraday
trade, whichever came first, and only 3 of last year's shares are sold.
"""

from collections import defaultdict
from collections.abc import Sequence
from decimal import Decimal

from pfetl_assets.decimals import ZERO, to_paisa
from pfetl_assets.finance.investments.instruments.isins import is_entitlement
from pfetl_assets.finance.investments.lots.book import Book, Holding, Movement
from pfetl_assets.finance.investments.lots.model import Basis, Lot, Position, Trade
from pfetl_assets.finance.investments.lots.stripping import strip_loss
from pfetl_assets.sources.common import DISPOSALS

SETTLEMENT_DAYS = 5  # a fund's allotment, with a weekend in between
_SALE_AMOUNTS = ("sale_value", "sale_value_local", "charges", "charges_local")


def trade_one_day(book: Book, trades: Sequence[Trade]) -> None:
    """`trades` are in execution order. Only a buy and a sell on an exchange make an intraday trade."""
    selling = {trade.position for trade in trades if trade.side == "sell" and trade.is_listed}
    today: defaultdict[Position, Holding] = defaultdict(Holding)
    matchable = {trade.sequence for trade in trades if trade.side == "buy" and trade.position in selling}
    for trade in trades:
        if trade.sequence in matchable:
            _acquire(book, trade, into=today[trade.position])
    sales = []
    for trade in trades:
        if trade.side in DISPOSALS:
            same_day = list(today[trade.position].take(trade.quantity)) if trade.side == "sell" else []
            sales += [(trade, sale) for sale in _dispose(book, trade, same_day)]
        elif trade.sequence not in matchable:
            _acquire(book, trade, into=book.holdings[trade.position])
    for position, bought in today.items():
        for lot in bought.lots:
            book.holdings[position].add(lot)
    for trade, sale in sales:
        strip_loss(book, trade, sale)


def _acquire(book: Book, trade: Trade, into: Holding) -> None:
    basis = Basis(trade.amount + trade.charges, trade.amount_local + trade.charges_local)
    lot = book.new_lot(trade.side, trade.source, trade.isin, trade.quantity, basis)
    book.credit(trade.side, trade.source, trade.position, lot, trade=trade.sequence)
    into.add(lot)
    _note(book.holdings[trade.position], trade, trade.quantity)


def _dispose(book: Book, trade: Trade, same_day: list[Lot]) -> list[Movement]:
    """Shares the proceeds and charges among the lots by quantity; the last lot takes the rounding."""
    delivered = _withdraw(book, trade, trade.quantity - sum(lot.quantity for lot in same_day))
    parts = [("intraday", lot) for lot in same_day] + [(trade.side, lot) for lot in delivered]
    units = sum(lot.quantity for _, lot in parts)
    amounts = [trade.amount, trade.amount_local, trade.charges, trade.charges_local]
    movements = []
    for kind, lot in parts:
        shares = [to_paisa(amount * lot.quantity / units) for amount in amounts]
        amounts = [amount - share for amount, share in zip(amounts, shares, strict=True)]
        units -= lot.quantity
        details = dict(zip(_SALE_AMOUNTS, shares, strict=True))
        movements.append(book.debit(kind, trade.source, trade.position, lot, trade=trade.sequence, **details))
    return movements


def _withdraw(book: Book, trade: Trade, quantity: Decimal) -> list[Lot]:
    """Units that are not there are missing history: a lot of unknown cost and date, never a short position."""
    holding = book.holdings[trade.position]
    _note(holding, trade, -trade.quantity)
    lots = holding.take_about(quantity)
    if (shortfall := holding.shortfall(quantity, lots)) and is_entitlement(trade.isin):
        lots.append(book.allot(trade.source, trade.position, shortfall))
    elif shortfall:
        value = Basis(trade.amount, trade.amount_local).times(shortfall, trade.quantity)
        lots.append(book.new_lot("missing_history", trade.source, trade.isin, shortfall, value))
        book.credit("missing_history", trade.source, trade.position, lots[-1], trade=trade.sequence)
    if not holding.lots:
        holding.tolerance = ZERO
    return lots


def _note(holding: Holding, trade: Trade, change: Decimal) -> None:
    holding.tolerance += trade.quantity_tolerance
    holding.expect(change, trade.date, SETTLEMENT_DAYS)
