"""INDmoney's report of US stock orders."""

import polars as pl

from pfetl_assets.sources.common import DATED, Bronze, clock, code, numbered, word
from pfetl_assets.sources.document import Document, Source
from pfetl_assets.sources.model import Reading
from pfetl_assets.sources.platform import Platform
from pfetl_assets.sources.tabular.frames import LayoutHints
from pfetl_assets.sources.tabular.layout import Cell, EventColumns, Layout
from pfetl_assets.sources.totals import check_count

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
    event=EventColumns(
        subject=("transaction_type", "stock_symbol"),
        size="quantity",
        figures=("price_usd", "order_amount_usd"),
        worth=("order_amount_usd",),
        id="broker_reference_id",
    ),
)


def _check_counts(document: Document) -> None:
    sides = document.column(ORDERS, "transaction_type").str.to_lowercase().to_list()
    check_count(len(sides), document.preamble.beside("Total Orders"), "orders")
    if set(sides) <= {"buy", "sell"}:  # any other side is the gate's to report
        for side in ("buy", "sell"):
            check_count(sides.count(side), document.preamble.beside(f"{side} orders"), f"{side} orders")


def _read_orders(document: Document) -> Reading:
    _check_counts(document)
    account = document.account(document.preamble.beside("Broker Account"), "indmoney")
    return document.as_history("indmoney_orders", account)


def _day_in_new_york() -> pl.Expr:
    """The report has Indian time, in which New York's afternoon is after midnight."""
    moment = pl.col("order_execution_time").str.to_datetime("%F %T", strict=False, time_zone="Asia/Kolkata")
    has_time = clock("order_execution_time").is_not_null()
    return pl.when(has_time).then(moment.dt.convert_time_zone("America/New_York").dt.date())


def _orders(bronze: Bronze) -> pl.DataFrame:
    rows = bronze["r_US_Stock_Transactions"]
    by_value = numbered("_account", "order_execution_time", "stock_symbol", "transaction_type", "quantity")
    # A copy that the user extended has the ISIN, which the broker's own report lacks.
    keyed = rows.with_columns(key=pl.coalesce("broker_reference_id", by_value), isin=code("isin"))
    return keyed.select(
        *DATED,
        "quantity",
        "key",
        source=pl.lit("indmoney_orders"),
        account="_account",
        order_id="broker_reference_id",
        date="order_execution_time",
        time=clock("order_execution_time"),
        _exchange_day=_day_in_new_york(),
        side=word("transaction_type"),
        status=pl.lit("executed"),
        isin=pl.col("isin").fill_null(pl.col("isin").min().over("key")),
        name="stock_name",
        ticker=pl.coalesce(code("stock_symbol"), code("yahoo_ticker")),
        price="price_usd",
        amount="order_amount_usd",
        charges="brokerage_usd",
        currency=pl.lit("USD"),
        fx_rate="exch_rate",
        amount_inr="order_amount_inr",
        charges_inr="brokerage_inr",
    )


PLATFORM = Platform(
    name="INDmoney",
    tables=("r_US_Stock_Transactions",),
    sources=(Source((ORDERS,), _read_orders, LayoutHints(date_order="dmy")),),
    orders=(_orders,),
)
