"""Dividends from abroad, with the tax withheld there."""

import polars as pl

from pfetl_assets.decimals import known_sum
from pfetl_assets.finance.currency import RUPEE

_PAYMENT = ["person", "date", "account", "isin"]


def foreign_dividends(
    f_investment_dividends: pl.DataFrame, f_tax_events: pl.DataFrame, d_investment_master: pl.DataFrame
) -> pl.DataFrame:
    """The rupees are those of the tax events, so that the schedule and the year's summary agree."""
    paid = f_investment_dividends.group_by(_PAYMENT).agg(
        pl.col("currency").first(), pl.col("amount_local", "foreign_tax_local").sum()
    )
    taxed = (
        f_tax_events.filter(rule="dividend")
        .group_by(_PAYMENT)
        .agg(
            pl.col("fy", "tt_rate", "tt_date").first(),
            amount=known_sum("taxable_amount"),
            foreign_tax=known_sum("foreign_tax"),
        )
    )
    return (
        paid.join(taxed, _PAYMENT)
        .join(d_investment_master.select("isin", "name", "country", "tax_type"), "isin")
        .filter((pl.col("currency") != RUPEE) | (pl.col("tax_type") == "foreign_equity"))
        .sort(_PAYMENT)
    )
