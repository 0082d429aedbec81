"""Helpers for the adapters, each of which puts one Bronze table into a shared shape."""

from collections.abc import Iterable

import polars as pl

PROVENANCE = ("_artifact_id", "_source_row")
HAND_KEPT = "hand_kept"
CAS = "cas"
# Sources whose ISINs say nothing of being listed.
OFF_EXCHANGE = (HAND_KEPT, CAS, "zerodha_fund_trades", "zerodha_fund_holdings")
ACQUISITIONS = ("buy", "vest")
DISPOSALS = ("sell", "buyback", "redemption")


def stacked(shape: pl.Schema, frames: Iterable[pl.DataFrame]) -> pl.DataFrame:
    """The frames as one. An adapter names only the columns that its source has; the rest are null."""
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
    parts = [pl.col(value) if isinstance(value, str) else value for value in values]
    text = pl.concat_str([part.fill_null("") for part in parts], separator="|")
    return pl.format("{} #{}", text, pl.col("_source_row").rank("dense").over("_artifact_id", text))
