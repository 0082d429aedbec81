"""The hand-kept opening balances, placed in the ledger's accounts."""

from datetime import date

import polars as pl

from pfetl_assets.finance.dates import not_after


def placed(
    r_opening_balances: pl.DataFrame,
    w_ledgers: pl.DataFrame,
    w_ledger_accounts: pl.DataFrame,
    w_ledger_entries: pl.DataFrame,
    as_of: date,
) -> pl.DataFrame:
    """A row names its account by uid or, since two ledgers can share a uid, by name.

    A row that the ledger itself holds, under the same uid, is left to the ledger.
    """
    accounts = w_ledger_accounts.join(w_ledgers, on="_artifact_id")
    references = (
        pl.concat(
            accounts.select("account", "currency", "main_currency", reference=key)
            for key in ("uid", "account")
        )
        .unique()
        .filter(pl.col("reference").is_unique())
    )
    adjustments = w_ledger_entries.filter(pl.col("kind").str.starts_with("balance_"))
    in_ledger = pl.struct("account", entry_id="zuid").is_in(
        adjustments.drop_nulls("entry_id").select(pl.struct("account", "entry_id")).to_series().implode()
    )
    is_foreign = pl.col("currency") != pl.col("main_currency")
    return (
        r_opening_balances.select(pl.col("^[z_].*$"), reference=pl.col("zassetuid").str.strip_chars())
        .join(references, on="reference", how="left")
        .with_columns(
            entry_id="zuid",
            date="ztxdatestr",
            amount=_signed("zamount"),
            amount_local=pl.when(is_foreign).then(_signed("zamountaccount")),
            note="zcontent",
            has_ledger=pl.lit(not w_ledgers.is_empty()),
            in_scope=not_after(pl.col("_date"), as_of) & ~in_ledger,
        )
        .sort("date", "reference", "_artifact_id", "_source_row")
    )


def _signed(name: str) -> pl.Expr:
    """Type 8 lowers the balance, whether or not the amount was also given a minus sign."""
    return pl.when(zdo_type="8").then("-" + pl.col(name).str.strip_chars_start("+-")).otherwise(name)
