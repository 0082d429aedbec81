"""Replays the evidence, day by day, into the journal that every lot table is read from."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from datetime import date
from typing import TypeVar

import polars as pl

from pfetl_assets.finance.decimals import MONEY, QUANTITY, ZERO
from pfetl_assets.finance.investments.lots.book import Book
from pfetl_assets.finance.investments.lots.model import Basis, Source, Trade
from pfetl_assets.finance.investments.lots.statements import Stated, Statement, reconcile
from pfetl_assets.finance.investments.lots.trading import trade_one_day

T = TypeVar("T")
_SCHEMA = {
    **dict.fromkeys(["number", "lot", "trade", "lot_source_row", "_source_row"], pl.Int64()),
    **dict.fromkeys(["date", "acquired_on"], pl.Date()),
    **dict.fromkeys(
        ["account", "isin", "kind", "origin", "isin_2018", "lot_artifact_id", "_artifact_id"], pl.String()
    ),
    **dict.fromkeys(["quantity", "units_2018", "stated_quantity"], QUANTITY),
    **dict.fromkeys(["cost", "cost_local", "stripped_loss", "sale_value", "sale_value_local"], MONEY),
    **dict.fromkeys(["charges", "charges_local"], MONEY),
}


def lot_movements(
    w_trades: pl.DataFrame,
    w_statements: pl.DataFrame,
    w_statement_holdings: pl.DataFrame,
    d_investment_master: pl.DataFrame,
) -> pl.DataFrame:
    """A statement shows the end of its day, so it follows that day's trades."""
    trades = _by_day((trade.date, trade) for trade in _trades(w_trades, d_investment_master))
    statements = _by_day((each.source.date, each) for each in _statements(w_statements, w_statement_holdings))
    book = Book()
    for day in sorted({*trades, *statements}):
        trade_one_day(book, trades[day])
        for statement in statements[day]:
            reconcile(book, statement)
    return pl.DataFrame({name: [row.get(name) for row in book.journal] for name in _SCHEMA}, schema=_SCHEMA)


def _by_day(dated: Iterable[tuple[date, T]]) -> defaultdict[date, list[T]]:
    days = defaultdict(list)
    for day, item in dated:
        days[day].append(item)
    return days


def _trades(trades: pl.DataFrame, master: pl.DataFrame) -> Iterator[Trade]:
    rows = (
        trades.join(master.select("isin", "is_listed"), on="isin")
        .rename({"_artifact_id": "artifact_id", "_source_row": "source_row"})
        .with_columns(pl.col("charges", "charges_local").fill_null(ZERO))
        .sort("sequence")
    )
    return map(Trade._make, rows.select(Trade._fields).iter_rows())


def _statements(statements: pl.DataFrame, holdings: pl.DataFrame) -> Iterator[Statement]:
    rows: defaultdict[tuple[date, str], dict[str, Stated]] = defaultdict(dict)
    valued = holdings.join(statements.select("date", "account", "fx_rate"), on=["date", "account"])
    columns = ("date", "account", "isin", "quantity", "value", "fx_rate", "_artifact_id", "_source_row")
    for day, account, isin, quantity, value, rate, artifact_id, row in valued.select(columns).iter_rows():
        basis = Basis((value or ZERO) * rate, value or ZERO)
        rows[day, account][isin] = Stated(quantity, basis, Source(day, artifact_id, row))
    ordered = statements.sort("date", "account").with_columns(previous=pl.col("date").shift().over("account"))
    for day, account, artifact_id, previous in ordered.select(
        "date", "account", "_artifact_id", "previous"
    ).iter_rows():
        yield Statement(account, Source(day, artifact_id), rows[day, account], previous)
