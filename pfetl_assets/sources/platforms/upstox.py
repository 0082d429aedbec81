"""Upstox's trade report. It has no ISINs and no charges."""

import polars as pl

from pfetl_assets.sources.common import DATED, Bronze, code, numbered, side_of, unsigned
from pfetl_assets.sources.document import Document, Source
from pfetl_assets.sources.model import Reading
from pfetl_assets.sources.platform import Platform
from pfetl_assets.sources.tabular.frames import LayoutHints
from pfetl_assets.sources.tabular.layout import Cell, EventColumns, Layout
from pfetl_assets.sources.trades.adapters import as_derivatives, as_orders, contract_of, ticker_of
from pfetl_assets.sources.trades.proof import check_amounts

TRADES = Layout(
    "upstox_trades_raw",
    "Upstox's trade report",
    required={"Date": Cell.DAY, "Company": Cell.TEXT, "Trade Num": Cell.ID, "Scrip Code": Cell.ID}
    | dict.fromkeys(("Side", "Segment"), Cell.CODE)
    | dict.fromkeys(("Quantity", "Price", "Amount"), Cell.NUMBER),
    optional={"Exchange": Cell.CODE, "Instrument Type": Cell.CODE, "Strike Price": Cell.NUMBER}
    | {"Expiry": Cell.DAY, "Trade Time": Cell.TIME},
    day="date",
    blanks=("-",),
    summaries=r"(?i)^from \S+ our broking operations",
    event=EventColumns(
        subject=("side", "company"), size="quantity", figures=("price",), worth=("amount",), id="trade_num"
    ),
)


def _read(document: Document) -> Reading:
    check_amounts(document.tables[TRADES.table].with_columns(side=side_of("side")))
    return document.as_history("upstox_trades", document.account(document.preamble.beside("UCC"), "upstox"))


def _trades(bronze: Bronze) -> pl.DataFrame:
    contract = contract_of("company", "segment", "expiry", "strike_price", "instrument_type")
    return bronze["r_Upstox_Trades"].select(
        *(*DATED, "date", "price", "expiry", unsigned("quantity"), unsigned("amount")),
        source=pl.lit("upstox"),
        account="_account",
        time="trade_time",
        order_id="trade_num",
        side=side_of("side"),
        name="company",
        ticker=ticker_of(code("scrip_code")),
        contract=contract,
        key=numbered("_account", "date", "trade_num", "company", side_of("side"), "quantity", "price"),
    )


PLATFORM = Platform(
    name="Upstox",
    tables=("r_Upstox_Trades",),
    sources=(Source((TRADES,), _read, LayoutHints(date_order="dmy")),),
    orders=(lambda bronze: as_orders(_trades(bronze)),),
    derivatives=(lambda bronze: as_derivatives(_trades(bronze)),),
)
