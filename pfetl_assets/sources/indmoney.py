"""INDmoney's report of US stock orders."""

from pfetl_assets.sources.document import Document, Source
from pfetl_assets.sources.model import Reading
from pfetl_assets.sources.tabular.frames import Habits
from pfetl_assets.sources.tabular.layout import Cell, Layout

ORDERS = Layout(
    "us_stock_transactions_raw",
    "an INDmoney order report",
    required={
        "Stock Symbol": Cell.CODE,
        "Order Execution Time": Cell.MOMENT,
        "Broker Reference Id": Cell.ID,
        "Transaction Type": Cell.CODE,
        "Quantity": Cell.NUMBER,
        "Price ($)": Cell.NUMBER,
        "Order Amount ($)": Cell.NUMBER,
    },
    optional={
        "Stock Name": Cell.TEXT,
        "Order Placed Time": Cell.MOMENT,
        "Order Type": Cell.CODE,
        "Brokerage ($)": Cell.NUMBER,
        # The broker gives none of the rest; some users add them.
        "ISIN": Cell.CODE,
        "Yahoo Ticker": Cell.CODE,
        "Order Date": Cell.DAY,
        "Currency": Cell.CODE,
        "Exch Rate": Cell.NUMBER,
        "Order Amount (INR)": Cell.NUMBER,
        "Brokerage (INR)": Cell.NUMBER,
    },
    day="order_execution_time",
)


def _orders(document: Document) -> Reading:
    account = document.account(document.preamble.beside("Broker Account"), "indmoney")
    return document.history("indmoney_orders", account)


SOURCES = (Source((ORDERS,), _orders, Habits(date_order="dmy")),)
