"""Which days the evidence covers. A month with a statement missing would otherwise look like thrift."""

import polars as pl

from pfetl_assets.decimals import ZERO
from pfetl_assets.finance.books.evidence.exports import EXPORT
from pfetl_assets.finance.books.evidence.ledgers import recorded

_SHORTEST_MONTH = 28
_HOLE_DAYS = 10  # between two statements of an account that gives no balances


def coverage(
    w_ledger_accounts: pl.DataFrame,
    w_ledger_entries: pl.DataFrame,
    w_opening_balances: pl.DataFrame,
    w_bank_rows: pl.DataFrame,
    w_bank_accounts: pl.DataFrame,
    r_statements: pl.DataFrame,
) -> pl.DataFrame:
    used = recorded(w_ledger_entries, w_opening_balances).filter(pl.col("amount_local") != 0)
    ledgers = w_ledger_accounts.join(used, "account", "semi").select("account", "_artifact_id")
    statements = _of_statements(w_bank_rows, r_statements).join(
        w_bank_accounts.select("account", "booked_as").drop_nulls(), "account"
    )
    periods = [
        ledgers.join(_of_ledgers(r_statements), "_artifact_id").with_columns(source=pl.lit("ledger")),
        statements.with_columns(account="booked_as", source=pl.lit("statement")),
    ]
    return pl.concat(periods, how="diagonal").sort("account", "source", "covered_from", "covered_to")


def _of_ledgers(r_statements: pl.DataFrame) -> pl.DataFrame:
    """A backup speaks for all its accounts, from its first entry to its last."""
    files = r_statements.select("_artifact_id", "kind", covered_from="period_start", covered_to="period_end")
    exports = files.filter(kind=EXPORT).drop_nulls()
    backups = files.filter(pl.col("kind") != EXPORT).drop("kind").drop_nulls()
    return pl.concat([backups, exports.select("_artifact_id").join(_unbroken(exports), how="cross")])


def _unbroken(exports: pl.DataFrame) -> pl.DataFrame:
    """Exports add up to one ledger, unless a month could be missing between two."""
    hole = pl.col("covered_from") - pl.col("covered_to").cum_max().shift()
    return (
        exports.sort("covered_from")
        .group_by(run=(hole > pl.duration(days=_SHORTEST_MONTH)).fill_null(False).cum_sum())
        .agg(pl.col("covered_from").min(), pl.col("covered_to").max())
        .drop("run")
    )


def _of_statements(rows: pl.DataFrame, r_statements: pl.DataFrame) -> pl.DataFrame:
    """A hole between two statements is covered if the balance carries across it, since nothing then happened."""
    offset = pl.col("_balance") - pl.col("amount").cum_sum()  # constant while nothing is missing
    gap = (offset - offset.forward_fill().shift()).over("account").fill_null(ZERO)
    hole = (pl.col("period_start") - pl.col("period_end").cum_max().shift().over("account")).dt.total_days()
    is_break = (gap != 0) | (pl.col("_balance").is_null() & (hole > _HOLE_DAYS).fill_null(False))
    periods = r_statements.select("_artifact_id", "period_start", "period_end")
    spans = (
        rows.join(periods, "_artifact_id", "left", maintain_order="left")
        .with_columns(is_break=is_break)
        .group_by("account", pl.col("is_break").cum_sum().over("account"), maintain_order=True)
        .agg(
            pl.col("period_start").min(),
            pl.col("period_end").max(),
            first=pl.col("date").min(),
            last=pl.col("date").max(),
        )
    )
    before, after = pl.col("last").shift().over("account"), pl.col("first").shift(-1).over("account")
    # A statement with no rows, or none that is not in another, still covers its period.
    files = r_statements.group_by(account="_account").agg(
        earliest=pl.col("period_start").min(), latest=pl.col("period_end").max()
    )
    return spans.join(files, "account", "left", maintain_order="left").select(
        "account",
        covered_from=pl.when(before.is_null())
        .then(pl.min_horizontal("period_start", "earliest"))
        .when(pl.col("period_start") <= before)
        .then("first")
        .otherwise("period_start"),
        covered_to=pl.when(after.is_null())
        .then(pl.max_horizontal("period_end", "latest"))
        .when(pl.col("period_end") >= after)
        .then("last")
        .otherwise("period_end"),
    )
