"""The sold lots of brokers' capital gains reports, in one shape."""

from datetime import date

import polars as pl

from pfetl_assets.finance.dates import not_after
from pfetl_assets.sources.common import GAIN, PROVENANCE, Bronze, stacked
from pfetl_assets.sources.platforms import GAIN_KINDS, PLATFORMS, with_accounts


def report_days(r_statements: pl.DataFrame) -> pl.DataFrame:
    """The one report that speaks for each day of an account: of several, the one that ends last."""
    return (
        with_accounts(r_statements)
        .filter(pl.col("kind").is_in(GAIN_KINDS))
        .drop_nulls(["period_start", "period_end"])
        .sort("period_end", "period_start", "_artifact_id", descending=[True, False, False])
        .select(
            "_artifact_id",
            report="kind",
            account="_account",
            date=pl.date_ranges("period_start", "period_end"),
        )
        .explode("date")
        .unique(["report", "account", "date"], keep="first", maintain_order=True)
    )


def broker_gains(bronze: Bronze, w_instrument_references: pl.DataFrame, as_of: date) -> pl.DataFrame:
    r_statements = bronze["r_Statements"]
    lots = stacked(
        GAIN, (adapt(bronze, w_instrument_references) for platform in PLATFORMS for adapt in platform.gains)
    )
    accounts = with_accounts(r_statements).select("_artifact_id", report="kind", account="_account")
    days = report_days(r_statements).select("_artifact_id", _date="date", speaks=True)
    counts = pl.col("speaks").is_not_null() | pl.col("_date").is_null()  # the gate reports an unreadable date
    for_tax = (
        lots.join(accounts, "_artifact_id")
        .join(days, ["_artifact_id", "_date"], "left")
        .with_columns(in_scope=counts, is_for_tax=True)
    )
    return (
        pl.concat(
            [for_tax, _in_other_statements(bronze, accounts, for_tax.filter("in_scope"))], how="diagonal"
        )
        .with_columns(pl.col("in_scope") & not_after(pl.col("_date"), as_of))
        .sort("_date", *PROVENANCE)
    )


def _in_other_statements(bronze: Bronze, accounts: pl.DataFrame, for_tax: pl.DataFrame) -> pl.DataFrame:
    """Each day's sales from one statement, unless a tax report has them."""
    day = ["account", "_date"]
    lots = stacked(GAIN, (adapt(bronze) for platform in PLATFORMS for adapt in platform.other_sales))
    return (
        lots.drop_nulls(["_date", "quantity"])
        .join(accounts, "_artifact_id")
        .join(for_tax, day, "anti")
        .with_columns(
            in_scope=pl.col("_artifact_id") == pl.col("_artifact_id").max().over(day), is_for_tax=False
        )
    )
