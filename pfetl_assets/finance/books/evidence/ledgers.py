"""Money Manager's backups and exports as one ledger."""

from datetime import date

import polars as pl

from pfetl_assets.finance.books.evidence import exports, money_manager
from pfetl_assets.finance.books.kinds import ledger_kind
from pfetl_assets.settings import Settings


def accounts(
    w_ledgers: pl.DataFrame,
    r_sqlite_assets: pl.DataFrame,
    r_sqlite_assetgroup: pl.DataFrame,
    r_sqlite_currency: pl.DataFrame,
    r_sqlite_inoutcome: pl.DataFrame,
    r_column_master: pl.DataFrame,
    w_export_rows: pl.DataFrame,
    settings: Settings,
) -> pl.DataFrame:
    backups = (r_sqlite_assets, r_sqlite_assetgroup, r_sqlite_currency, r_sqlite_inoutcome, r_column_master)
    listed = money_manager.accounts(w_ledgers, *backups)
    exported = exports.export_accounts(w_export_rows).join(listed, "account", "anti", maintain_order="left")
    found = pl.concat([listed, exported], how="diagonal_relaxed")
    named = found["group_type", "account", "account_group"].rows()
    kinds = [ledger_kind(group_type, account, group, settings) for group_type, account, group in named]
    return found.with_columns(kind=pl.Series(kinds, dtype=pl.String))


def entries(
    r_sqlite_inoutcome: pl.DataFrame,
    r_sqlite_currency: pl.DataFrame,
    r_column_master: pl.DataFrame,
    w_ledgers: pl.DataFrame,
    w_ledger_accounts: pl.DataFrame,
    w_ledger_categories: pl.DataFrame,
    w_export_rows: pl.DataFrame,
    as_of: date,
) -> pl.DataFrame:
    """A backup's dates and amounts are still text, for the gate to cast. An export's have passed one."""
    backups = (r_sqlite_inoutcome, r_sqlite_currency, r_column_master)
    entered = money_manager.entries(*backups, w_ledgers, w_ledger_accounts, w_ledger_categories, as_of)
    exported = exports.in_account_currency(exports.export_entries(w_export_rows), w_ledger_accounts)
    as_text = exported.with_columns(pl.col("date", "amount").cast(pl.String), in_scope=True)
    return pl.concat([entered, as_text], how="diagonal_relaxed")


def signed(amount: pl.Expr) -> pl.Expr:
    """An entry's effect on its account."""
    is_outgoing = pl.col("kind").is_in(["expense", "transfer_out", "balance_lowered"])
    return pl.when(is_outgoing).then(-amount).otherwise(amount)


def recorded(w_ledger_entries: pl.DataFrame, w_opening_balances: pl.DataFrame) -> pl.DataFrame:
    """Opening balances and entries in date order, with `amount` and `amount_local` signed."""
    openings = w_opening_balances.drop_nulls("account").with_columns(kind=pl.lit("opening_balance"))
    return (
        pl.concat([openings, w_ledger_entries], how="diagonal")
        .sort("date", maintain_order=True)
        .with_columns(
            amount=signed(pl.col("amount")),
            amount_local=signed(pl.coalesce("amount_local", "amount")),
            amount_typed=signed(pl.col("amount_typed")),
        )
    )
