"""Foreign amounts in rupees, by Rule 115: the State Bank of India's telegraphic-transfer buying rate."""

import polars as pl

from pfetl_assets.finance.currency import RUPEE, with_rate

_STALE_AFTER_DAYS = 31  # the longest gap in the published rates is 23 days


def with_tt_rate(rows: pl.DataFrame, f_tt_buying_rates: pl.DataFrame, day: pl.Expr) -> pl.DataFrame:
    """Adds `tt_rate` and `tt_date`: the last rate up to the day. Null for rupees, or if none is recent."""
    wanted = rows.select("currency", date=day)
    found = with_rate(wanted.unique(), f_tt_buying_rates, RUPEE)
    is_usable = (pl.col("currency") != RUPEE) & (
        pl.col("date") - pl.col("fx_date") <= pl.duration(days=_STALE_AFTER_DAYS)
    )
    rates = wanted.join(found.filter(is_usable), ["currency", "date"], "left", maintain_order="left")
    return rows.with_columns(rates.select(tt_rate="fx_rate", tt_date="fx_date"))


def previous_month_end(day: pl.Expr) -> pl.Expr:
    return day.dt.month_start() - pl.duration(days=1)
