"""Reads a table of trades that no platform's module describes."""

from dataclasses import replace
from functools import partial

import polars as pl

from pfetl_assets.decimals import wide
from pfetl_assets.sources.common import as_text, side_of, total_of, unsigned
from pfetl_assets.sources.document import Document, Source
from pfetl_assets.sources.model import Reading, Unrecognised
from pfetl_assets.sources.tabular.headers import Survey
from pfetl_assets.sources.tabular.layout import Layout
from pfetl_assets.sources.tabular.names import snake
from pfetl_assets.sources.tabular.text import HEADER_WITHIN
from pfetl_assets.sources.trades.columns import ROLES, TABLE, layout_of
from pfetl_assets.sources.trades.proof import check_amounts, is_gross

KIND = "trades"
_ACCOUNT_LABELS = ("Client ID", "Client Code", "UCC", "Account", "Account ID", "Account No")


def source_of(surveys: list[Survey]) -> Source | None:
    """A source for the first header of trades in the file, if it has one."""
    layouts = (
        layout_of(found.grid, row) for found in surveys for row in found.unusual if row < HEADER_WITHIN
    )
    layout = next(filter(None, layouts), None)
    return Source((layout,), partial(_read, layout)) if layout else None


def _read(layout: Layout, document: Document) -> Reading:
    found = layout.required.keys()
    charges = _charges(layout)
    rows = (
        document.tables[TABLE]
        .with_columns(
            side=_side(layout, document.tables[TABLE]), currency=_currency(layout, document.tables[TABLE])
        )
        .with_columns(unsigned("quantity"), unsigned("amount"), unsigned("stt"), charges=charges)
    )
    is_proved = {"quantity", "price", "amount"} <= found
    if is_proved:
        check_amounts(rows, total_of("charges", "stt") if rows["charges"].count() else None)
    if "amount" in found:
        rows = rows.with_columns(amount=_gross(layout))
    for side in ("buy", "sell"):
        own = rows.select(
            "^_.*$", side=pl.lit(side), **{name: f"{side}_{name}" for name in ("quantity", "price", "amount")}
        )
        check_amounts(own)
    stated = next(filter(None, map(document.preamble.beside, _ACCOUNT_LABELS)), None)
    reading = replace(document, tables={TABLE: rows}).as_history(KIND, document.account(stated, KIND))
    how = "Proved by each trade's quantity, price and amount." if is_proved else "Read by its headings."
    return replace(reading, proof=how)


def _side(layout: Layout, rows: pl.DataFrame) -> pl.Expr:
    """From its column, or else from the sign of the quantity."""
    if "side" in layout.required or "buy_quantity" in layout.required:
        return side_of("side")
    is_sale = pl.col("quantity").str.starts_with("-")
    if rows.height and not rows.select(is_sale.any()).item():
        raise Unrecognised(
            "It has dates, units and prices, but nothing says which rows are purchases and which are sales. "
            "Add a column headed side, with buy or sell in each row."
        )
    return pl.when(is_sale).then(pl.lit("sell")).otherwise(pl.lit("buy"))


def _currency(layout: Layout, rows: pl.DataFrame) -> pl.Expr:
    """Dollars, if a heading or the figures say so."""
    in_heading = any("usd" in snake(layout.titles[role]).split("_") for role in ("price", "amount"))
    in_cells = rows["_original"].str.contains(r"(?i)\$|usd").any()
    return pl.coalesce("currency", pl.lit("USD" if in_heading or in_cells else None, pl.String))


def _charges(layout: Layout) -> pl.Expr:
    """Without STT. A total of charges stands for its parts."""
    names = [name for name in layout.columns if name not in ROLES]
    totals = [name for name in names if name.startswith("total")]
    if totals:
        return pl.coalesce(as_text(wide(totals[0]).abs() - wide(total_of("stt")).abs()), totals[0])
    return total_of(*names).str.strip_chars_start("-") if names else pl.lit(None, pl.String)


def _gross(layout: Layout) -> pl.Expr:
    """The amount before charges."""
    if "price" in layout.required:
        before = pl.coalesce(as_text(wide("quantity") * wide("price")), "amount")
        return pl.when(is_gross() | (pl.col("side") == "dividend")).then("amount").otherwise(before)
    if not snake(layout.titles["amount"]).startswith("net"):
        return pl.col("amount")
    paid = wide(total_of("charges", "stt")) * pl.when(side="sell").then(-1).otherwise(1)
    return pl.coalesce(as_text(wide("amount") - paid), "amount")
