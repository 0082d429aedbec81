"""A ledger account against its bank's statements."""

import polars as pl

from pfetl_assets.errors import UsageError
from pfetl_assets.finance.household.movements import signed
from pfetl_assets.settings import Settings
from pfetl_assets.wording import suggestion

_MATCHED_WITHIN = "4d"


def bank_reconciliation(
    w_bank_entries: pl.DataFrame,
    w_bank_accounts: pl.DataFrame,
    w_movements: pl.DataFrame,
    d_asset_subcategory: pl.DataFrame,
    settings: Settings,
) -> pl.DataFrame:
    _refuse_unknown(settings, set(d_asset_subcategory["account"]))
    placed = w_bank_accounts.drop_nulls("ledger_account").select("account", "ledger_account")
    ledger = w_movements.select("date", ledger_account="account", amount=signed("amount_local")).sort("date")
    balances = ledger.with_columns(ledger_balance=pl.col("amount").cum_sum().over("ledger_account")).drop(
        "amount"
    )
    rows = (
        w_bank_entries.join(placed, "account", maintain_order="left")
        .sort("date", maintain_order=True)
        .join_asof(
            ledger.with_columns(is_matched=True),
            on="date",
            by=["ledger_account", "amount"],
            strategy="nearest",
            tolerance=_MATCHED_WITHIN,
            check_sortedness=False,
        )
    )
    return (
        rows.group_by("account", "ledger_account", month=pl.col("date").dt.month_start(), maintain_order=True)
        .agg(
            pl.col("date", "_artifact_id", "_source_row").last(),
            statement_balance=pl.col("balance").last(),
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


def _refuse_unknown(settings: Settings, accounts: set[str]) -> None:
    faults = [
        f'pfetl.toml: banks.accounts."{name}".ledger_account: the ledger has no account "{entry.ledger_account}".'
        + (suggestion(entry.ledger_account, sorted(accounts)) or " Name one that it has, or write false.")
        for name, entry in settings.banks.accounts.items()
        if entry.ledger_account and entry.ledger_account not in accounts
    ]
    if faults:
        raise UsageError("\n".join(faults))
