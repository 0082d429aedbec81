"""Daily prices in Yahoo Finance's layout, where only the file's name says what is priced."""

import re
from dataclasses import replace
from urllib.parse import unquote

import polars as pl

from pfetl_assets.decimals import wide
from pfetl_assets.sources.common import DATED, PRICE_FILE, code
from pfetl_assets.sources.document import Document, Source
from pfetl_assets.sources.model import AccountName, Reading, Rejected
from pfetl_assets.sources.tabular.grid import quoted
from pfetl_assets.sources.tabular.layout import Cell, EventColumns, Layout

PRICES = Layout(
    "us_stock_market_data_raw",
    "a Yahoo price history",
    required={"Date": Cell.DAY} | dict.fromkeys(("Open", "High", "Low", "Close"), Cell.NUMBER),
    optional={"Adj Close": Cell.NUMBER, "Volume": Cell.NUMBER},
    day="date",
    # Exchanges' files have the same columns, but name their instruments and may hold several.
    unless=("Symbol", "Ticker", "ISIN", "Series", "Index Name", "Shares Traded"),
    blanks=("null",),
)
_EVENT = EventColumns(size="close", worth=None, is_restated=True)
_EXTENSION = r"(?i)(\.(csv|tsv|txt|xlsx?|ods))+$"  # no other suffix, for tickers end in .NS or .B
_COPY = r"(?i)( ?\([0-9]+\)| - copy| copy( [0-9]+)?)+$"


def _ticker(document: Document) -> str:
    if document.options.ticker:
        return document.options.ticker.strip()
    stem = re.sub(_COPY, "", re.sub(_EXTENSION, "", unquote(document.name))).strip().upper()
    if not re.fullmatch(r"\^?[A-Z0-9][A-Z0-9.&=_-]*", stem):
        raise Rejected(
            "The name of a price file must be its ticker, as in AAPL.csv. Rename it, or in pfetl.toml, "
            f'under [files.{quoted(document.name)}], set ticker = "AAPL".'
        )
    return stem


def _prices(document: Document) -> Reading:
    ticker = _ticker(document)
    if ticker.startswith("^"):
        kind, table = "yahoo_index_prices", "benchmark_history_raw"
    elif ticker.upper().endswith("=X"):
        kind, table = "yahoo_exchange_rates", "currency_fx_raw"
    else:
        kind, table = "yahoo_share_prices", PRICES.table
    frame = document.tables[PRICES.table].select(pl.lit(ticker).alias("ticker"), pl.all())
    reading = replace(document, tables={table: frame}).as_history(kind, AccountName(ticker))
    return replace(reading, events={table: _EVENT})


def quotes(rows: pl.DataFrame) -> pl.DataFrame:
    """Adj Close is lowered by later dividends, so it was never a price. A holiday has no close."""
    is_blank = pl.col("close").is_null() | (wide("close") == 0)
    return rows.select(
        *DATED, "date", source=pl.lit(PRICE_FILE), series=code("ticker"), price="close", is_blank=is_blank
    )


SOURCES = (Source((PRICES,), _prices),)
