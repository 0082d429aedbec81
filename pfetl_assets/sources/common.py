"""The common rows that adapters turn Bronze tables into, and the expressions that they share.

An adapter leaves values as text, for the gate to cast, and names only the columns that its source has.
"""

from collections.abc import Iterable, Mapping

import polars as pl

Bronze = Mapping[str, pl.DataFrame]  # by dataset, such as r_Statements

PROVENANCE = ("_artifact_id", "_source_row")
DATED = (*PROVENANCE, "_date")
HAND_KEPT = "hand_kept"
CAS = "cas"
PRICE_FILE = "price_file"
ACQUISITIONS = ("buy", "vest")
DISPOSALS = ("sell", "buyback", "redemption")


def _row(text: str, **others: pl.DataType) -> pl.Schema:
    dated = {"_artifact_id": pl.String(), "_source_row": pl.Int64(), "_date": pl.Date()}
    return pl.Schema(dict.fromkeys(text.split(), pl.String()) | dated | others)


# The contracts of w_Orders, w_Holdings, w_Broker_Gains and w_Quotes describe these columns.
ORDER = _row(
    "source account order_id date time side status isin name ticker quantity price amount charges currency fx_rate "
    "amount_inr charges_inr folio to_folio to_isin to_name to_quantity to_account foreign_tax key _quantity_tolerance",
    _position=pl.Int64(),
)
HOLDING = _row(
    "source account date isin name folio quantity price value category subcategory market",
    is_external=pl.Boolean(),
    lists_lots=pl.Boolean(),
)
GAIN = _row("date acquired_on isin name term quantity gain taxable_gain")
QUOTE = _row("source series date price", is_blank=pl.Boolean())


def stacked(shape: pl.Schema, frames: Iterable[pl.DataFrame]) -> pl.DataFrame:
    """The frames as one. A column that a frame lacks is null."""
    return pl.concat([pl.DataFrame(schema=shape), *frames], how="diagonal_relaxed").select(shape.names())


def code(name: str) -> pl.Expr:
    """An ISIN, ticker or currency as it is compared: in capitals, without spaces."""
    return pl.col(name).str.replace_all(r"\s", "").str.to_uppercase().replace("", None)


def word(name: str) -> pl.Expr:
    return pl.col(name).str.strip_chars().str.to_lowercase()


def account_or(default: str) -> pl.Expr:
    return pl.col("_account").fill_null(default)


def first_known(name: str) -> pl.Expr:
    return pl.col(name).drop_nulls().first()


def clock(name: str) -> pl.Expr:
    """The time that follows a date. Midnight is how a spreadsheet writes a date without one."""
    return pl.col(name).str.extract(r" (\d\d:\d\d:\d\d)").replace("00:00:00", None)


def numbered(*values: pl.Expr | str) -> pl.Expr:
    """A key for an order with no id: its values, and its number among the equal rows of its file."""
    parts = [pl.col(value) if isinstance(value, str) else value for value in values]
    text = pl.concat_str([part.fill_null("") for part in parts], separator="|")
    return pl.format("{} #{}", text, pl.col("_source_row").rank("dense").over("_artifact_id", text))
