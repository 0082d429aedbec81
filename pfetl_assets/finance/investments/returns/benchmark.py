"""The same flows, put into each position's benchmark (Long and Nickels's public market equivalent).

Pay 1,000 with the index at 100, and take out 600 with it at 120: that buys 10 units of the index and sells 5.
With the index at 150, the same flows would have left 750.
"""

import polars as pl

from pfetl_assets.finance.currency import base_currency, with_rate
from pfetl_assets.finance.investments.returns.flows import POSITION
from pfetl_assets.finance.investments.valuation import at_closings

_STALE_AFTER = "10d"


def benchmark_levels(
    f_investment_benchmark_data: pl.DataFrame, f_currency_fx_rates: pl.DataFrame, d_currency: pl.DataFrame
) -> pl.DataFrame:
    """Each benchmark's `level` in the base currency, on the days that have a price and an exchange rate."""
    rates = with_rate(f_investment_benchmark_data, f_currency_fx_rates, base_currency(d_currency))
    level = pl.col("price").cast(pl.Float64) * pl.col("fx_rate").cast(pl.Float64)
    return rates.select("date", "benchmark", level=level).filter(pl.col("level") > 0)


def with_level(rows: pl.DataFrame, levels: pl.DataFrame, on: str) -> pl.DataFrame:
    """Adds the `level` of each row's `benchmark` on its day, or null if none is recent."""
    found = (
        rows.select("benchmark", day=on)
        .unique()
        .sort("day")
        .join_asof(
            levels.sort("date"),
            left_on="day",
            right_on="date",
            by="benchmark",
            tolerance=_STALE_AFTER,
            check_sortedness=False,
        )
    )
    return rows.join(
        found.select("benchmark", "level", pl.col("day").alias(on)),
        ["benchmark", on],
        "left",
        maintain_order="left",
    )


def shadow_values(
    flows: pl.DataFrame, master: pl.DataFrame, levels: pl.DataFrame, d_calendar: pl.DataFrame
) -> pl.DataFrame:
    """`shadow` at each closing date, for the positions whose benchmark was priced when they were first bought."""
    priced = with_level(flows.join(master.select("isin", "benchmark"), on="isin"), levels, on="paid_on")
    is_covered = pl.col("level").sort_by("paid_on").first().is_not_null().over(POSITION)
    # An account that only ever received dividends follows the accounts that hold the instrument.
    is_bought = (pl.col("amount") <= 0).any().over(POSITION)
    covered = priced.with_columns(is_covered=is_covered).filter(
        "is_covered", is_bought | pl.col("is_covered").all().over("isin")
    )
    changes = covered.with_columns(
        units=-pl.col("amount").cast(pl.Float64) / pl.col("level"),
        unpriced=pl.col("level").is_null().cast(pl.Int64),
    )
    held = at_closings(changes, [*POSITION, "benchmark"], ["units", "unpriced"], d_calendar)
    shadow = pl.when(pl.col("unpriced") == 0).then(pl.col("units") * pl.col("level"))
    return with_level(held, levels, on="closing_date").select("closing_date", *POSITION, shadow=shadow)
