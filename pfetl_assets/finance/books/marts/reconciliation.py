"""A ledger account against its bank's statements, each as it was given."""

import polars as pl

from pfetl_assets.finance.books.evidence.ledgers import recorded
from pfetl_assets.finance.books.evidence.links import MATCHED_WITHIN


def bank_reconciliation(
    w_bank_rows: pl.DataFrame,
    w_bank_accounts: pl.DataFrame,
    w_ledger_entries: pl.DataFrame,
    w_opening_balances: pl.DataFrame,
) -> pl.DataFrame:
    placed = w_bank_accounts.drop_nulls("ledger_account").select("account", "ledger_account", "use")
    ledger = recorded(w_ledger_entries, w_opening_balances).select(
        "date", ledger_account="account", amount="amount_local"
    )
    balances = ledger.with_columns(ledger_balance=pl.col("amount").cum_sum().over("ledger_account")).drop(
        "amount"
    )
    rows = (
        w_bank_rows.join(placed, "account", maintain_order="left")
        .sort("date", maintain_order=True)
        .join_asof(
            ledger.with_columns(is_matched=True),
            on="date",
            by=["ledger_account", "amount"],
            strategy="nearest",
            tolerance=f"{MATCHED_WITHIN}d",
            check_sortedness=False,
        )
    )
    return (
        rows.group_by(
            "account", "ledger_account", "use", month=pl.col("date").dt.month_start(), maintain_order=True
        )
        .agg(
            pl.col("date", "_artifact_id", "_source_row").last(),
            statement_balance=pl.col("_balance").last(),
            unmatched_rows=pl.col("is_matched").null_count(),
        )
        .sort("date")
        .join_asof(balances, on="date", by="ledger_account", check_sortedness=False)
        .with_columns(
            difference=pl.col("ledger_balance") - pl.col("statement_balance"),
            is_latest=pl.col("month") == pl.col("month").max().over("account"),
        )
        .sort("month", "account")
    )
