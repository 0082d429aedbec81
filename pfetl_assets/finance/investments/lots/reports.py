"""Takes purchases that are older than the order history from the broker's own lists of lots.

The history has 5 shares bought in May and a sale of 8 in June. The tax report says that those 8 were bought two
years before. They join the queue just before the sale, at the report's cost, and May's 5 are still held.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from datetime import date, timedelta
from decimal import Decimal

import polars as pl

from pfetl_assets.decimals import ZERO, rounded
from pfetl_assets.finance.investments.instruments.isins import share_of
from pfetl_assets.finance.investments.instruments.references import with_isin
from pfetl_assets.finance.investments.lots.book import Book, Holding
from pfetl_assets.finance.investments.lots.model import (
    REPORTED,
    Basis,
    Lot,
    Position,
    Reported,
    Source,
    Trade,
)
from pfetl_assets.reference.tax_law import GRANDFATHERING_DAY
from pfetl_assets.sources.common import ACQUISITIONS, DISPOSALS, HAND_KEPT, PROVENANCE

_SAME_PURCHASE = timedelta(5)  # a report may date it by its settlement


def reported_lots(
    w_broker_gains: pl.DataFrame, w_holdings: pl.DataFrame, references: pl.DataFrame, w_trades: pl.DataFrame
) -> pl.DataFrame:
    """A lot of before February 2018 is left out: its value then depends on splits that a report does not show."""
    columns = ("date", "account", "isin", "acquired_on", "quantity", rounded(pl.col("cost")), *PROVENANCE)
    sold = w_broker_gains.filter(pl.col("acquired_on") < pl.col("date")).select(*columns, is_sold=True)
    held = with_isin(w_holdings, references).select(*columns, is_sold=False)
    entered = w_trades.filter(pl.col("side").is_in(ACQUISITIONS), source=HAND_KEPT)
    return (
        pl.concat([sold, held])
        .filter(pl.col("acquired_on") > GRANDFATHERING_DAY, pl.col("cost") >= 0, pl.col("quantity") > 0)
        .drop_nulls("isin")
        .join(entered.select("account", "isin", is_also_hand_kept=True).unique(), ["account", "isin"], "left")
        .with_columns(pl.col("is_also_hand_kept").fill_null(False))
        .sort("date", "acquired_on", *PROVENANCE)
    )


def before_sales(book: Book, reported: Sequence[Reported], trades: Sequence[Trade]) -> None:
    """A report may give a share's latest ISIN for a sale from before a split."""
    wanted: defaultdict[Position, Decimal] = defaultdict(Decimal)
    for trade in trades if reported else ():
        wanted[trade.position] += trade.quantity if trade.side in DISPOSALS else -trade.quantity
    for position, quantity in wanted.items():
        own = [
            lot
            for lot in reported
            if lot.is_sold
            and (lot.account, share_of(lot.isin)) == (position.account, share_of(position.isin))
        ]
        _adopt(book, position, own, quantity)


def before_statements(book: Book, reported: Iterable[Reported]) -> None:
    held: defaultdict[Position, list[Reported]] = defaultdict(list)
    for lot in reported:
        held[Position(lot.account, lot.isin)] += [] if lot.is_sold else [lot]
    for position, lots in held.items():
        _adopt(book, position, lots, sum((lot.quantity for lot in lots), ZERO))


def _adopt(book: Book, position: Position, reported: Sequence[Reported], wanted: Decimal) -> None:
    """A sold lot that is older than all that are known is taken whole. Any other only fills what is lacking."""
    holding = book.holdings[position]
    known_days = set(holding.bought_on)
    lacking = wanted - sum((lot.quantity for lot in holding.lots if lot.acquired_on), ZERO)
    adopted: defaultdict[date | None, Decimal] = defaultdict(Decimal)  # from an earlier list
    for lot in holding.lots:
        adopted[lot.acquired_on] += lot.quantity if lot.origin == REPORTED else 0
    for each in reported:
        if any(abs(each.acquired_on - day) <= _SAME_PURCHASE for day in known_days):
            continue
        is_older = (
            each.is_sold
            and not each.is_also_hand_kept
            and each.acquired_on < min(known_days, default=date.max)
        )
        there = min(each.quantity, adopted[each.acquired_on])
        adopted[each.acquired_on] -= there
        quantity = min(each.quantity - there, wanted if is_older else lacking)
        if quantity > holding.tolerance:
            _add(book, position, each, quantity)
            wanted, lacking = wanted - quantity, lacking - quantity


def _add(book: Book, position: Position, each: Reported, quantity: Decimal) -> None:
    """It takes the place of as many units as an earlier statement brought with no known cost."""
    holding, told = book.holdings[position], Source(each.date, each.artifact_id, each.source_row)
    for lot in _take_unknown(holding, quantity):
        book.debit(REPORTED, told, position, lot)
    basis = Basis(each.cost, each.cost).times(quantity, each.quantity)
    lot = book.new_lot(REPORTED, told._replace(date=each.acquired_on), position.isin, quantity, basis)
    book.credit(REPORTED, told, position, lot)
    holding.add(lot)


def _take_unknown(holding: Holding, quantity: Decimal) -> list[Lot]:
    unknown = Holding()
    for lot in list(holding.take(holding.quantity)):
        (holding if lot.acquired_on else unknown).add(lot)
    taken = list(unknown.take(quantity))
    for lot in unknown.lots:
        holding.add(lot)
    return taken
