"""Inflation and interest rates by financial year."""

import polars as pl


def parameters(r_macro_parameters: pl.DataFrame) -> pl.DataFrame:
    """`FY 2024-2025` and `2024/25` are respelt `2024-25`."""
    respelt = pl.col("fy").str.replace(r"(?i)^\s*(?:FY)?\s*(\d{4})\s*[-/]\s*(?:\d\d)?(\d\d)\s*$", "${1}-${2}")
    return r_macro_parameters.with_columns(respelt).sort("fy", "_artifact_id", "_source_row")


def price_level(inflation_rate: pl.Expr) -> pl.Expr:
    """For consecutive months' yearly rates, prices relative to the first month."""
    growth = pl.when(pl.int_range(pl.len()) == 0).then(0.0).otherwise(inflation_rate.log1p() / 12)
    return growth.cum_sum().exp()
