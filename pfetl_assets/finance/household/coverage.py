"""Which months the evidence covers. A month with a statement missing would otherwise look like thrift."""

import polars as pl

from pfetl_assets.finance.banks.accounts import covered_periods
from pfetl_assets.finance.calendar import closings
from pfetl_assets.finance.household.accounts import overrides
from pfetl_assets.finance.household.exports import EXPORT
from pfetl_assets.settings import Settings

_QUIET_DAYS = 92  # an account with no entry for this long before its evidence ends is dormant
_SHORTEST_MONTH = 28
_LATE_START_DAYS = 7  # evidence that begins later than this in a month has missed some of it


def coverage(
    d_asset_subcategory: pl.DataFrame,
    r_statements: pl.DataFrame,
    w_bank_entries: pl.DataFrame,
    w_bank_accounts: pl.DataFrame,
) -> pl.DataFrame:
    """A backup speaks for all its accounts, from its first entry to its last."""
    files = r_statements.select("_artifact_id", "kind", covered_from="period_start", covered_to="period_end")
    exports = files.filter(kind=EXPORT).drop_nulls()
    periods = pl.concat(
        [
            files.filter(pl.col("kind") != EXPORT).drop("kind"),
            exports.select("_artifact_id").join(_unbroken(exports), how="cross"),
        ]
    )
    used = d_asset_subcategory.drop_nulls("first_entry_on").select("account", "_artifact_id")
    ledgers = used.join(w_bank_accounts, "account", "anti").join(periods.drop_nulls(), on="_artifact_id")
    banks = covered_periods(w_bank_entries, w_bank_accounts, r_statements)
    return pl.concat([ledgers, banks], how="diagonal").sort("account", "covered_from")


def _unbroken(exports: pl.DataFrame) -> pl.DataFrame:
    """Exports add up to one ledger, unless a month could be missing between two."""
    hole = pl.col("covered_from") - pl.col("covered_to").cum_max().shift()
    return (
        exports.sort("covered_from")
        .group_by(run=(hole > pl.duration(days=_SHORTEST_MONTH)).fill_null(False).cum_sum())
        .agg(pl.col("covered_from").min(), pl.col("covered_to").max())
        .drop("run")
    )


def uncovered_months(
    w_coverage: pl.DataFrame,
    w_movements: pl.DataFrame,
    d_asset_subcategory: pl.DataFrame,
    d_calendar: pl.DataFrame,
    settings: Settings,
) -> pl.DataFrame:
    """Each month, with each active account whose evidence stops short of it or has a gap in it."""
    last_entries = w_movements.group_by("account").agg(last_entry_on=pl.col("date").max())
    is_dormant = pl.col("ends") - pl.col("last_entry_on") > pl.duration(days=_QUIET_DAYS)
    is_expected = pl.coalesce("set_is_active", pl.col("status").is_in(["live", "hidden"]) & ~is_dormant)
    accounts = (
        w_coverage.group_by("account")
        .agg(begins=pl.col("covered_from").min(), ends=pl.col("covered_to").max())
        .join(d_asset_subcategory.select("account", "status"), on="account")
        .join(last_entries, on="account")
        .join(overrides(w_coverage["account"], settings), on="account")
        .select("account", "begins", "ends", is_expected=is_expected)
    )
    month, month_end = pl.col("month"), pl.col("month").dt.month_end()
    is_prompt = pl.col("begins") - month <= pl.duration(days=_LATE_START_DAYS)
    first = pl.when(is_prompt).then(pl.max_horizontal(month, "begins")).otherwise(month)
    last = pl.when("is_expected").then(month_end).otherwise(pl.min_horizontal(month_end, "ends"))
    needed = (
        closings(d_calendar)
        .join(accounts, how="cross")
        .filter(pl.col("begins") <= month_end)
        .with_columns(first=first, last=last)
        .filter(pl.col("first") <= pl.col("last"))
    )
    covered = needed.join(w_coverage, on="account").filter(
        pl.col("covered_from") <= pl.col("first"), pl.col("last") <= pl.col("covered_to")
    )
    return needed.join(covered, ["month", "account"], "anti").sort("month", "account")
