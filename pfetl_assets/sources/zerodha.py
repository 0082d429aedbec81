"""Zerodha Console's tradebooks, holdings and tax P&L."""

import re
from dataclasses import replace
from decimal import Decimal

import polars as pl

from pfetl_assets.sources import gains
from pfetl_assets.sources.document import Document, Source
from pfetl_assets.sources.model import Reading, Rejected
from pfetl_assets.sources.tabular.frames import Habits
from pfetl_assets.sources.tabular.grid import quoted
from pfetl_assets.sources.tabular.layout import Cell, Layout
from pfetl_assets.sources.tabular.names import snake

CODE, NUMBER = Cell.CODE, Cell.NUMBER
NO_ACCOUNT = "zerodha"
_COUNTED = (
    "Quantity Available",
    "Quantity Discrepant",
    "Quantity Pledged (Margin)",
    "Quantity Pledged (Loan)",
)

TRADES = Layout(
    "zerodha_trades_raw",
    "a Zerodha tradebook",
    required={"symbol": CODE, "trade_date": Cell.DAY, "trade_type": CODE, "quantity": NUMBER, "price": NUMBER}
    | {"trade_id": Cell.ID, "order_id": Cell.ID, "order_execution_time": Cell.MOMENT},
    optional=dict.fromkeys(("isin", "exchange", "segment", "series", "auction"), CODE),
    day="trade_date",
)


def _holdings_layout(table: str, has: tuple[str, ...], lacks: tuple[str, ...]) -> Layout:
    figures = ("Quantity Long Term", "Average Price", "Unrealized P&L", "Unrealized P&L Pct.")
    return Layout(
        table,
        "a Zerodha holdings statement",
        required=dict.fromkeys(("Symbol", "ISIN", *has), CODE)
        | dict.fromkeys((*_COUNTED, "Previous Closing Price"), NUMBER),
        optional=dict.fromkeys(figures, NUMBER),
        unless=lacks,
        aliases={"Unrealize P&L Pct.": "Unrealized P&L Pct."},
        blanks=("-",),
    )


SHARES = _holdings_layout("zerodha_holdings_raw", ("Sector",), ("Instrument Type",))
FUNDS = _holdings_layout("zerodha_fund_holdings_raw", ("Instrument Type",), ("Sector",))
_COMBINED = _holdings_layout("combined", ("Sector", "Instrument Type"), ())


def account_of(document: Document) -> str:
    """A CSV has the client id only in its name."""
    named = re.match(r"(?i)(?:tradebook|holdings|taxpnl)-([A-Z]{2,3}[0-9]{3,4})\b", document.name)
    return document.account(document.preamble.beside("Client ID") or (named and named[1].upper()), NO_ACCOUNT)


def _trades(document: Document) -> Reading:
    rows = document.tables[TRADES.table]
    others = rows.filter(~pl.col("segment").str.to_uppercase().is_in(["EQ", "MF"]))
    if others.height:
        raise Rejected(
            f"Row {others['_source_row'][0]} is of the segment {quoted(others['segment'][0])}. Futures and options "
            "(F&O), currency and commodity trades are not holdings, and are not read. Download the Equity tradebook."
        )
    return document.history("zerodha_trades", account_of(document))


def _holdings(document: Document) -> Reading:
    """The Combined sheet repeats the other two, so it counts only if it was saved alone."""
    tables = dict(document.tables)
    combined = tables.pop(_COMBINED.table, None)
    if not tables and combined is not None:
        is_fund = pl.col("instrument_type").is_not_null()
        tables = {
            SHARES.table: combined.filter(~is_fund).drop("instrument_type"),
            FUNDS.table: combined.filter(is_fund).drop("sector"),
        }
    first = next(iter(document.tables.values()))  # the summary above it is its own
    stated = _checked_value(document, first)
    is_whole = first.height == sum(rows.height for rows in tables.values())
    day = document.preamble.as_on()
    return replace(document, tables=tables).snapshot(
        "zerodha_holdings", account_of(document), day, stated if is_whole else None
    )


def _checked_value(document: Document, rows: pl.DataFrame) -> Decimal | None:
    """The summary's total, if the rows come to it. People do delete rows before saving, so it only warns."""
    figures = pl.col(*map(snake, _COUNTED), "previous_closing_price").cast(pl.Decimal(28, 6), strict=False)
    units = pl.sum_horizontal(map(snake, _COUNTED))
    values = rows.select(figures).select(value=(units * pl.col("previous_closing_price")).cast(pl.String))
    warned = len(document.warnings)
    stated = replace(document, tables={SHARES.table: values}).checked_total(
        SHARES, "value", document.preamble.beside("Present Value")
    )
    return stated if len(document.warnings) == warned else None


def _tax_pnl(document: Document) -> Reading:
    table = gains.ZERODHA_EXITS.table
    return gains.report(document, "zerodha_tax_pnl", account_of(document), table, document.tables[table])


SOURCES = (
    Source((gains.ZERODHA_EXITS,), _tax_pnl, Habits(date_order="dmy")),
    Source((TRADES,), _trades, Habits(date_order="dmy")),
    Source((SHARES, FUNDS, _COMBINED), _holdings),
)
