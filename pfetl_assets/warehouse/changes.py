"""Meta's tables about what to look at next: past figures that this run changed, and sources that are behind."""

from datetime import date

import polars as pl

from pfetl_assets.finance.dates import fy_label, fy_start_year
from pfetl_assets.warehouse.meta import RunFacts
from pfetl_assets.warehouse.status import freshness

_MONTHLY = ("income", "expense", "net_worth_market")
_YEARLY = ("short_term_gain", "long_term_gain", "capital_gains_tax", "loss_carried_forward")
DUE_AFTER_DAYS = 45
_NOT_STATEMENTS = r"^(hand_kept|yahoo|nse|amfi|mfapi|nifty|sbi_rates)|_reply$"


def changes(
    run: RunFacts, core_monthly_fact: pl.DataFrame, tax_year_summary: pl.DataFrame, as_of: date
) -> pl.DataFrame:
    """Only months and years that had ended at the last publication, since the rest are bound to change."""
    months, years = (
        run.outcome.before.get(table) for table in ("gold.Core_Monthly_Fact", "gold.Tax_Year_Summary")
    )
    if months is None or years is None or not isinstance(then := months["closing_date"].max(), date):
        return pl.DataFrame()
    until = min(then, as_of)
    by_month = (
        _differences(months, core_monthly_fact, ["month"], _MONTHLY)
        .filter(pl.col("month").dt.month_end() <= until)
        .with_columns(period=pl.col("month").dt.strftime("%Y-%m"))
    )
    by_year = (
        _differences(years, tax_year_summary, ["person", "fy"], _YEARLY)
        .filter(pl.col("fy") < fy_label(fy_start_year(until)))
        .with_columns(period="fy")
    )
    return pl.concat([by_year, by_month], how="diagonal").sort("person", "period", "measure", nulls_last=True)


def _differences(
    old: pl.DataFrame, new: pl.DataFrame, keys: list[str], measures: tuple[str, ...]
) -> pl.DataFrame:
    was, is_now = (
        rows.unpivot(measures, index=keys, variable_name="measure", value_name=name)
        for rows, name in ((old, "was"), (new, "is_now"))
    )
    return was.join(is_now, [*keys, "measure"], "full", coalesce=True).filter(
        pl.col("was").ne_missing(pl.col("is_now"))
    )


def source_freshness(run: RunFacts, as_of: date) -> pl.DataFrame:
    schema = {"kind": pl.String, "account": pl.String, "latest": pl.Date, "days_old": pl.Int32}
    return (
        pl.DataFrame(freshness(run.evidence, as_of), schema)
        .filter(~pl.col("kind").str.contains(_NOT_STATEMENTS))
        .with_columns(days_behind="days_old", is_due=pl.col("days_old") > DUE_AFTER_DAYS)
    )
