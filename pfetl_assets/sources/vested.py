"""Vested's workbook of US trades and dividends. It names no account."""

from pfetl_assets.sources.document import Document, Source
from pfetl_assets.sources.model import Reading
from pfetl_assets.sources.tabular.layout import Cell, Layout

REPEATING_SHEET = "All Transactions"
_EVERY = {"Date": Cell.DAY, "Time (in UTC)": Cell.TIME, "Activity": Cell.CODE, "Ticker": Cell.CODE}

TRADES = Layout(
    "vested_trades_raw",
    "Vested's trades",
    required=_EVERY | {"Quantity": Cell.NUMBER, "Price Per Share (in USD)": Cell.NUMBER},
    optional={"Name": Cell.TEXT, "Order Type": Cell.CODE}
    | dict.fromkeys(("Cash Amount (in USD)", "Commission Charges (in USD)"), Cell.NUMBER),
    day="date",
)
INCOME = Layout(
    "vested_income_raw",
    "Vested's income",
    required=_EVERY | {"Gross Cash Amount (in USD)": Cell.NUMBER},
    day="date",
)


def _transactions(document: Document) -> Reading:
    return document.history("vested_transactions", document.account(None, "vested"))


SOURCES = (Source((TRADES, INCOME), _transactions),)
