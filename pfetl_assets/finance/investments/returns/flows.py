"""The cash that went into and came out of each position."""

import polars as pl

from pfetl_assets.finance.investments.lots.model import UNKNOWN_ORIGINS

POSITION = ["account", "isin"]


def cash_flows(w_lot_movements: pl.DataFrame) -> pl.DataFrame:
    """Signed as the investor sees them: a purchase is negative."""
    has_gap = pl.col("origin").is_in(UNKNOWN_ORIGINS) | (pl.col("kind") == "missing_units")
    return (
        w_lot_movements.with_columns(
            amount=pl.coalesce(pl.col("sale_value") - pl.col("charges"), -pl.col("cost")),
            paid_on="date",
            is_complete=~has_gap.any().over(POSITION),
        )
        .group_by("date", *POSITION, "paid_on", "is_complete")
        .agg(pl.col("amount").sum())
        .sort("date", *POSITION, "paid_on")
    )
