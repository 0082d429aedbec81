"""Schedule CG, table F: when the year's gains arose, for interest under section 234C.

The table takes no negative figure. So each period is netted, and then every loss is taken from the earliest
gains at that rate: gains of 100, 50 and -30 become 70, 50 and 0.
"""

import polars as pl

from pfetl_assets.decimals import ZERO

_BUCKET = ["person", "fy", "term", "section", "rate"]
_PERIODS = pl.DataFrame(
    [(1, 0, 6, 15), (2, 0, 9, 15), (3, 0, 12, 15), (4, 1, 3, 15), (5, 1, 3, 31)],
    ["period", "years_on", "month", "day"],
    orient="row",
)


def advance_periods(f_tax_events: pl.DataFrame, tax_capital_gains: pl.DataFrame) -> pl.DataFrame:
    year = pl.col("fy").str.head(4).cast(pl.Int32)
    day_after_previous = pl.col("ends_on").shift().over(_BUCKET) + pl.duration(days=1)
    periods = (
        tax_capital_gains.filter(pl.col("term") != "intraday")
        .select(*_BUCKET, total=pl.col("taxable_gain") + pl.col("exemption_used"))
        .join(_PERIODS, how="cross")
        .sort(*_BUCKET, "period")
        .with_columns(ends_on=pl.date(year + pl.col("years_on"), "month", "day"))
        .with_columns(starts_on=pl.coalesce(day_after_previous, pl.date(year, 4, 1)))
    )
    sales = f_tax_events.filter(pl.col("source") != "ledger", head="capital_gains").with_columns(
        pl.col("section").replace("50AA", "slab")
    )
    gains = (
        sales.select(*_BUCKET, "date", "taxable_amount")
        .join(periods, _BUCKET)
        .filter(pl.col("date").is_between("starts_on", "ends_on"))
        .group_by(*_BUCKET, "period")
        .agg(gain=pl.col("taxable_amount").sum())
    )
    positive = pl.col("gain").clip(lower_bound=ZERO)
    in_later_periods = (positive.sum() - positive.cum_sum()).over(_BUCKET)
    left = (pl.col("total") - in_later_periods).clip(lower_bound=ZERO)
    return (
        periods.join(gains, [*_BUCKET, "period"], "left", maintain_order="left")
        .with_columns(pl.col("gain").fill_null(ZERO))
        .with_columns(gain_after_set_off=pl.min_horizontal(positive, left))
    )
