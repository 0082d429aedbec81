"""Dividends and interest from abroad, with the tax withheld there."""

import polars as pl

from pfetl_assets.decimals import known_sum
from pfetl_assets.finance.currency import RUPEE

_PAYMENT = ["person", "date", "account", "isin", "kind"]
_COUNTRIES = {"USD": "United States"}


def foreign_dividends(f_tax_events: pl.DataFrame, d_investment_master: pl.DataFrame) -> pl.DataFrame:
    """Interest on cash has the ISIN `CASH`."""
    return (
        f_tax_events.filter(pl.col("rule").is_in(["dividend", "interest"]))
        .join(d_investment_master.select("isin", "country", "tax_type"), "isin", "left")
        .filter((pl.col("currency") != RUPEE) | (pl.col("tax_type") == "foreign_equity"))
        .with_columns(pl.col("isin").fill_null("CASH"), kind="rule")
        .group_by(_PAYMENT)
        .agg(
            pl.col("fy", "currency", "tt_rate", "tt_date").first(),
            pl.col("amount_local", "foreign_tax_local").sum(),
            name=pl.col("description").first(),
            country=pl.coalesce(
                "country", pl.col("currency").replace_strict(_COUNTRIES, default=None)
            ).first(),
            amount=known_sum("taxable_amount"),
            foreign_tax=known_sum("foreign_tax"),
        )
        .sort(_PAYMENT)
    )
