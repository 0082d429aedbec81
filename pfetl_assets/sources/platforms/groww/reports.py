"""Recognises and reads Groww's reports."""

import re

import polars as pl

from pfetl_assets.privacy import pan_account
from pfetl_assets.sources import gains
from pfetl_assets.sources.document import Document, Source, span
from pfetl_assets.sources.model import AccountName, Reading, Rejected
from pfetl_assets.sources.platforms.groww import summaries
from pfetl_assets.sources.tabular.frames import LayoutHints
from pfetl_assets.sources.tabular.layout import Cell, EventColumns, Layout
from pfetl_assets.sources.tabular.names import key

TEXT, CODE, NUMBER, DAY = Cell.TEXT, Cell.CODE, Cell.NUMBER, Cell.DAY
NO_FUND_ACCOUNT = "groww-funds"
FUND_GAINS_KIND = "groww_fund_gains"

STOCK_ORDERS = Layout(
    "stock_transactions_raw",
    "a Groww stock order history",
    required={
        "Stock name": TEXT,
        "ISIN": CODE,
        "Type": CODE,
        "Quantity": NUMBER,
        "Value": NUMBER,
        "Exchange Order Id": Cell.ID,
        "Execution date and time": Cell.MOMENT,
        "Order status": CODE,
    },
    optional={"Symbol": CODE, "Exchange": CODE},
    day="execution_date_and_time",
    event=EventColumns(
        subject=("type", "isin"),
        size="quantity",
        figures=("value", "order_status"),
        worth=("value",),
        id="exchange_order_id",
        time="execution_date_and_time",
    ),
)
STOCK_HOLDINGS = Layout(
    "stock_holdings_raw",
    "a Groww stock holdings statement",
    required={"Stock Name": TEXT, "ISIN": CODE}
    | dict.fromkeys(("Quantity", "Average buy price", "Closing price", "Closing value"), NUMBER),
    optional={"Buy value": NUMBER, "Unrealised P&L": NUMBER},
    summed=("buy_value", "closing_value"),
)
_LOT = {"Stock name": TEXT, "ISIN": CODE, "Quantity": NUMBER, "Buy date": DAY, "Buy price": NUMBER}
_TERMS = ("Intraday trades", "Short Term trades", "Long Term trades", "Buyback trades")
_CAPTIONS = ("Realised trades", "Unrealised trades", "Unealised trades", *_TERMS)
SOLD_LOTS = Layout(
    "stock_realised_raw",
    "the realised trades of a Groww P&L statement",
    required=_LOT | {"Buy value": NUMBER, "Sell date": DAY, "Sell price": NUMBER, "Sell value": NUMBER},
    optional={"Realised P&L": NUMBER, "Remark": TEXT},
    captions=_CAPTIONS,
    summed=("buy_value", "sell_value", "realised_pnl"),
)
OPEN_LOTS = Layout(
    "stock_market_data_raw",
    "the unrealised trades of a Groww P&L statement",
    required=_LOT
    | {"Buy value": NUMBER, "Closing date": DAY, "Closing price": NUMBER, "Closing value": NUMBER},
    optional={"Unrealised P&L": NUMBER, "Remark": TEXT},
    day="closing_date",
    aliases={"Unealised P&L": "Unrealised P&L"},
    captions=_CAPTIONS,
    summed=("buy_value", "closing_value", "unrealised_pnl"),
)
FUND_ORDERS = Layout(
    "mf_transactions_raw",
    "a Groww fund order history",
    required={"Scheme Name": TEXT, "Transaction Type": CODE}
    | {"Units": NUMBER, "NAV": NUMBER, "Amount": NUMBER, "Date": DAY},
    day="date",
    event=EventColumns(
        subject=("transaction_type", "scheme_name"),
        size="units",
        figures=("nav", "amount"),
        worth=("amount",),
    ),
)
FUND_HOLDINGS = Layout(
    "mf_market_data_raw",
    "a Groww fund holdings statement",
    required={"Scheme Name": TEXT, "Folio No.": CODE}
    | dict.fromkeys(("Units", "Invested Value", "Current Value"), NUMBER),
    optional=dict.fromkeys(("AMC", "Category", "Sub-category", "Source"), TEXT)
    | {"Returns": NUMBER, "XIRR": CODE},
    summed=("invested_value", "current_value"),
)
FUND_GAINS = Layout(
    "groww_fund_gains_raw",
    "a Groww fund capital gains report",
    required={"Scheme Name": TEXT, "Purchase Date": DAY, "Redeem Date": DAY}
    | dict.fromkeys(("Matched Quantity", "Purchase Price", "Redeem Price"), NUMBER)
    | dict.fromkeys(("Short Term-Capital Gain", "Long Term-Capital Gain"), NUMBER),
    optional=dict.fromkeys(("Scheme Code", "Folio Number"), CODE)
    | dict.fromkeys(("Purchase Transaction Id", "Redeem Transaction Id"), CODE)
    | {"Category": TEXT, "Grandfathered Nav": NUMBER},
    day="redeem_date",
    blanks=("-", "NA", "N/A"),
    summed=("short_term_capital_gain", "long_term_capital_gain"),
)


def _stock_account(document: Document) -> AccountName:
    return document.account(document.preamble.beside("Unique Client Code"), "groww")


def _fund_account(document: Document) -> AccountName:
    pan = document.preamble.beside("PAN") or ""
    return document.account(pan_account(pan) if re.search(r"\w{4}$", pan) else None, NO_FUND_ACCOUNT)


def _stock_orders(document: Document) -> Reading:
    return document.as_history("groww_stock_orders", _stock_account(document))


def _stock_holdings(document: Document) -> Reading:
    value = summaries.checked_stock_holdings(document, STOCK_HOLDINGS)
    return document.as_snapshot(
        "groww_stock_holdings", _stock_account(document), document.preamble.as_on(), value
    )


def _stock_pnl(document: Document) -> Reading:
    preamble = document.preamble
    if preamble.search("Capital Gains") or set(map(key, _TERMS)) & set(map(key, document.headings.values())):
        return _stock_gains(document)
    summaries.check_pnl(document, SOLD_LOTS, OPEN_LOTS)
    lots = document.tables.get(OPEN_LOTS.table)
    # The title can name a day that has not come yet, so the lots' own closing date goes first.
    days = (None if lots is None else span(lots["_date"])) or preamble.period()
    return document.as_snapshot("groww_stock_pnl", _stock_account(document), days[1] if days else None)


def _stock_gains(document: Document) -> Reading:
    """It has the header of the P&L's sold lots, but says nothing of what is held."""
    if OPEN_LOTS.table in document.tables:
        raise Rejected("It is a capital gains report, yet lists unsold lots. Download it again, unchanged.")
    sold = pl.col("sell_date").str.to_date("%Y-%m-%d", strict=False)
    rows = document.tables[SOLD_LOTS.table].with_columns(_date=sold)
    table = "groww_stock_gains_raw"
    reading = gains.report(document, "groww_stock_gains", _stock_account(document), table, rows)
    summaries.check_terms(document, reading.tables[table])
    return reading


def _fund_gains(document: Document) -> Reading:
    table = FUND_GAINS.table
    return gains.report(document, FUND_GAINS_KIND, _fund_account(document), table, document.tables[table])


def _fund_orders(document: Document) -> Reading:
    return document.as_history("groww_fund_orders", _fund_account(document))


def _fund_holdings(document: Document) -> Reading:
    value = summaries.checked_fund_holdings(document, FUND_HOLDINGS)
    return document.as_snapshot(
        "groww_fund_holdings", _fund_account(document), document.preamble.as_on(), value
    )


_DAY_FIRST = LayoutHints(date_order="dmy")
SOURCES = (
    Source((STOCK_ORDERS,), _stock_orders, _DAY_FIRST),
    Source((STOCK_HOLDINGS,), _stock_holdings, _DAY_FIRST),
    Source((SOLD_LOTS, OPEN_LOTS), _stock_pnl, _DAY_FIRST),
    Source((FUND_ORDERS,), _fund_orders, _DAY_FIRST),
    Source((FUND_HOLDINGS,), _fund_holdings, _DAY_FIRST),
    Source((FUND_GAINS,), _fund_gains, _DAY_FIRST),
)
