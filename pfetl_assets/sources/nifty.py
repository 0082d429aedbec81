"""niftyindices' histories of an index: its price, or its total return."""

from dataclasses import replace

import polars as pl

from pfetl_assets.sources.document import Document, Source
from pfetl_assets.sources.markets.json_files import INDEX_PRICES
from pfetl_assets.sources.model import ROW_PROVENANCE, AccountName, Reading
from pfetl_assets.sources.tabular.frames import LayoutHints
from pfetl_assets.sources.tabular.layout import Cell, Layout
from pfetl_assets.sources.tabular.names import snake


def _source(kind: str, level: str, suffix: str, optional: tuple[str, ...]) -> Source:
    layout = Layout(
        INDEX_PRICES,
        "a niftyindices history",
        required={"Index Name": Cell.CODE, "Date": Cell.DAY, level: Cell.NUMBER},
        optional=dict.fromkeys(optional, Cell.NUMBER),
        day="date",
        blanks=("-",),
    )

    def finish(document: Document) -> Reading:
        frame = document.tables[INDEX_PRICES].select(
            pl.col("index_name") + suffix, "date", *ROW_PROVENANCE, close=snake(level)
        )
        name = next(iter(frame["index_name"].drop_nulls()), None)
        return replace(document, tables={INDEX_PRICES: frame}).as_history(
            kind, AccountName(name) if name else None
        )

    return Source((layout,), finish, LayoutHints(date_order="dmy"))


SOURCES = (
    _source("nifty_prices", "Close", "", ("Open", "High", "Low")),
    _source("nifty_total_returns", "Total Returns Index", " TRI", ("NTR Value",)),
)
