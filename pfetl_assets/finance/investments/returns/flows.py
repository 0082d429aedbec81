"""The cash that went into and came out of each position."""

import polars as pl

from pfetl_assets.finance.investments.lots.model import UNKNOWN_ORIGINS

POSITION = ["account", "isin"]


def cash_flows(w_lot_movements: pl.DataFrame, f_investment_dividends: pl.DataFrame) -> pl.DataFrame:
    """Signed as the investor sees them: a purchase is negative.

    A lot that moves with no sale takes its payment along, still dated when it was made. The two sides then
    cancel in any group that holds both, so a split, merger or transfer is no cash flow.
    """
    has_gap = pl.col("origin").is_in(UNKNOWN_ORIGINS) | (pl.col("kind") == "missing_units")
    lots = w_lot_movements.select(
        "date",
        *POSITION,
        amount=pl.coalesce(pl.col("sale_value") - pl.col("charges"), -pl.col("cost")),
        paid_on=pl.coalesce(pl.when(pl.col("move").is_not_null()).then("acquired_on"), "date"),
    )
    dividends = f_investment_dividends.select("date", *POSITION, "amount", paid_on="date")
    return (
        pl.concat([lots, dividends], how="vertical_relaxed")
        .group_by("date", *POSITION, "paid_on")
        .agg(pl.col("amount").sum())
        .join(w_lot_movements.group_by(POSITION).agg(is_complete=~has_gap.any()), on=POSITION)
        .sort("date", *POSITION, "paid_on")
    )
