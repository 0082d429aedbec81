"""Lots that are about to turn long-term."""

from datetime import date

import polars as pl

from pfetl_assets.finance.planning.sellable import is_locked
from pfetl_assets.finance.tax.gains import tax_on
from pfetl_assets.finance.tax.holding_period import with_rule
from pfetl_assets.settings import Settings


def upcoming_long_term(
    f_investment_analytics_lot: pl.DataFrame,
    d_investment_master: pl.DataFrame,
    d_tax_rules: pl.DataFrame,
    settings: Settings,
    as_of: date,
) -> pl.DataFrame:
    """Today's gain, taxed by the rule of the day on which the lot turns. Locked units have no choice."""
    days = pl.col("days_to_long_term")
    return (
        f_investment_analytics_lot.filter(
            days.is_between(1, settings.tax.long_term_notice_days), closing_date=as_of
        )
        .join(d_investment_master.select("isin", "name", "tax_type", "is_elss"), "isin")
        .filter(~is_locked())
        .with_columns(date=pl.col("closing_date") + pl.duration(days=days), kind=pl.lit("sell"))
        .pipe(with_rule, d_tax_rules)
        .filter(term="long")
        .join(d_tax_rules.select("rule", "long_rate", "cess").unique(), "rule")
        .with_columns(long_term_on="date", tax_now="tax_if_sold", rate="long_rate")
        .with_columns(tax_after_waiting=tax_on("taxable_gain"))
        .with_columns(tax_saved=pl.col("tax_now") - pl.col("tax_after_waiting"))
        .sort("long_term_on", "person", "account", "isin", "queue")
    )
