"""The sold lots of brokers' capital gains reports, in one shape, and those that no order history has."""

from datetime import date

import polars as pl

from pfetl_assets.finance.dates import fy, not_after
from pfetl_assets.sources.common import DISPOSALS, GAIN, PROVENANCE, Bronze, stacked
from pfetl_assets.sources.platforms import GAIN_KINDS, in_use, with_accounts

_ISSUER = pl.col("isin").str.head(7)  # a split changes the rest, and reports give the new ISIN for old sales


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
        GAIN,
        (adapt(bronze, w_instrument_references) for platform in in_use(bronze) for adapt in platform.gains),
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
    lots = stacked(GAIN, (adapt(bronze) for platform in in_use(bronze) for adapt in platform.other_sales))
    return (
        lots.drop_nulls(["_date", "quantity"])
        .join(accounts, "_artifact_id")
        .join(for_tax, day, "anti")
        .with_columns(
            in_scope=pl.col("_artifact_id") == pl.col("_artifact_id").max().over(day), is_for_tax=False
        )
    )


def unrecorded_sales(w_broker_gains: pl.DataFrame, w_trades: pl.DataFrame) -> pl.DataFrame:
    """A sale in any account counts, since one that is entered by hand may name the account otherwise."""
    # Funds are left out: a redemption is often dated a day after its order.
    in_reports = w_broker_gains.filter(~pl.col("isin").str.starts_with("INF"))
    recorded = w_trades.filter(pl.col("side").is_in(DISPOSALS))
    return (
        in_reports.with_columns(issuer=_ISSUER)
        .join(recorded.select("date", issuer=_ISSUER), ["date", "issuer"], "anti")
        .sort("date", *PROVENANCE)
        .group_by("account", fy=fy(pl.col("date")), maintain_order=True)
        .agg(
            pl.col(*PROVENANCE, "date").first(),
            last_date=pl.col("date").last(),
            sales=pl.struct("date", "issuer").n_unique(),
        )
    )
