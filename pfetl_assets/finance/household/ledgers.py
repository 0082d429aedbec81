"""Every kind of ledger as one: Money Manager's backups and exports, and banks' statements."""

from datetime import date

import polars as pl

from pfetl_assets.finance.household import exports, money_manager


def accounts(
    w_ledgers: pl.DataFrame,
    r_sqlite_assets: pl.DataFrame,
    r_sqlite_assetgroup: pl.DataFrame,
    r_sqlite_currency: pl.DataFrame,
    r_sqlite_inoutcome: pl.DataFrame,
    r_column_master: pl.DataFrame,
    w_export_rows: pl.DataFrame,
    w_statement_accounts: pl.DataFrame,
) -> pl.DataFrame:
    backups = (r_sqlite_assets, r_sqlite_assetgroup, r_sqlite_currency, r_sqlite_inoutcome, r_column_master)
    listed = money_manager.accounts(w_ledgers, *backups, taken=w_statement_accounts["account"])
    found = pl.concat([listed, w_statement_accounts], how="diagonal_relaxed")
    return pl.concat(
        [found, exports.export_accounts(w_export_rows).join(found, "account", "anti")], how="diagonal_relaxed"
    )


def entries(
    r_sqlite_inoutcome: pl.DataFrame,
    r_sqlite_currency: pl.DataFrame,
    r_column_master: pl.DataFrame,
    w_ledgers: pl.DataFrame,
    w_ledger_accounts: pl.DataFrame,
    w_ledger_categories: pl.DataFrame,
    w_export_rows: pl.DataFrame,
    w_statement_entries: pl.DataFrame,
    as_of: date,
) -> pl.DataFrame:
    """A backup's dates and amounts are still text, for the gate to cast. The others' have passed one."""
    backups = (r_sqlite_inoutcome, r_sqlite_currency, r_column_master)
    entered = money_manager.entries(*backups, w_ledgers, w_ledger_accounts, w_ledger_categories, as_of)
    exported = exports.in_account_currency(exports.export_entries(w_export_rows), w_ledger_accounts)
    others = (exported, w_statement_entries)
    as_text = (rows.with_columns(pl.col("date", "amount").cast(pl.String), in_scope=True) for rows in others)
    return pl.concat([entered, *as_text], how="diagonal_relaxed")
