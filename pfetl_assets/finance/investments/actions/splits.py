"""The splits that Yahoo reports for the user's instruments."""

from fractions import Fraction

import polars as pl

from pfetl_assets.decimals import QUANTITY
from pfetl_assets.finance.investments.instruments.listings import yahoo_tickers
from pfetl_assets.sources.common import PROVENANCE

_LARGEST_TERM = 100


def reported_splits(closes: pl.DataFrame) -> pl.DataFrame:
    found = closes.drop_nulls("split").sort("_date", "fetched_on", *PROVENANCE)
    return found.unique(["ticker", "_date"], keep="last", maintain_order=True).with_columns(
        ratio=pl.col("split").cast(pl.Float64)
    )


def provider_splits(r_yahoo_closes: pl.DataFrame, d_investment_master: pl.DataFrame) -> pl.DataFrame:
    """Yahoo calls an Indian bonus a split, and a spin-off a split in an odd ratio. Those are only suggested."""
    master = d_investment_master if r_yahoo_closes["split"].count() else d_investment_master.clear()
    found = reported_splits(r_yahoo_closes).join(yahoo_tickers(master), "ticker", maintain_order="left")
    terms = [_fraction(ratio) for ratio in found["ratio"]]
    is_simple = (pl.min_horizontal("new", "old") <= 5) & (
        (pl.col("new") / pl.col("old") / pl.col("ratio") - 1).abs() < 1e-5
    )
    return found.with_columns(
        new=pl.Series([term.numerator for term in terms], dtype=pl.Int64),
        old=pl.Series([term.denominator for term in terms], dtype=pl.Int64),
    ).with_columns(
        pl.col("new", "old").cast(QUANTITY),
        date="_date",
        kind=pl.lit("split"),
        is_applied=is_simple & ~pl.col("isin").str.starts_with("IN"),
    )


def _fraction(ratio: float) -> Fraction:
    """The limit is on the smaller term, or a consolidation of 250 shares into one would round to nothing."""
    return Fraction(ratio).limit_denominator(_LARGEST_TERM) if ratio >= 1 else 1 / _fraction(1 / ratio)
