"""Money Manager's spreadsheet exports as a ledger. They have no ids, account groups or opening balances.

A backup is the better evidence, so for an account that one has, an export adds only what came after it.
"""

from datetime import date

import polars as pl

from pfetl_assets.finance.books.names import UNCATEGORISED
from pfetl_assets.finance.dates import not_after
from pfetl_assets.sources.common import PROVENANCE, word

EXPORT = "money_manager_export"
_KINDS = {"exp.": "expense", "transfer-out": "transfer", "transfer-in": "transfer"}
_KINDS |= {"income balance": "balance_raised", "expense balance": "balance_lowered"}
_CORRECTIONS = {"income": "balance_raised", "expense": "balance_lowered"}


def export_rows(
    r_ledger_export: pl.DataFrame, r_sqlite_assets: pl.DataFrame, r_statements: pl.DataFrame, as_of: date
) -> pl.DataFrame:
    """Text for the gate. A file may hold one leg of a transfer or both, so each is put as from and to."""
    typed, kind = word("income_expense"), word("income_expense").replace(_KINDS)
    is_inward, is_correction = typed == "transfer-in", word("category").str.starts_with("modified bal")
    backed_up = (
        r_sqlite_assets.join(r_statements, "_artifact_id")
        .group_by(account=pl.col("nic_name").str.strip_chars())
        .agg(backed_up_to=pl.col("period_end").max())
    )
    rows = r_ledger_export.with_columns(
        kind=pl.when(is_correction).then(kind.replace(_CORRECTIONS)).otherwise(kind),
        account=pl.when(is_inward).then("category").otherwise("account"),
        other_account=pl.when(is_inward).then("account").when(kind == "transfer").then("category"),
        category=pl.when(kind != "transfer").then("category"),
        amount="main_amount",
        amount_typed="amount",
        typed_currency="currency",
        typed=typed,
    )
    values = ("date", "kind", "account", "other_account", "category", "subcategory", "note", "amount")
    identity = pl.concat_str((pl.col(name).fill_null("") for name in values), separator="|")
    return (
        rows.join(backed_up, "account", "left")
        .sort("_date", *PROVENANCE)
        .with_columns(
            key=pl.format("{} #{}", identity, pl.int_range(pl.len()).over("_artifact_id", "typed", identity)),
            in_scope=not_after(pl.col("_date"), as_of)
            & (pl.col("_date") > pl.col("backed_up_to")).fill_null(True),
        )
    )


def export_entries(w_export_rows: pl.DataFrame) -> pl.DataFrame:
    is_categorised = pl.col("kind").is_in(["income", "expense"])
    category = pl.when(is_categorised).then(pl.col("category").fill_null(UNCATEGORISED))
    own = w_export_rows.with_columns(
        pl.col("kind").replace("transfer", "transfer_out"),
        category=category,
        subcategory=pl.when(is_categorised).then(pl.coalesce("subcategory", category)),
        transfer_id=pl.when(kind="transfer").then(pl.col("_source_row").cast(pl.String)),
        currency="main_currency",
        part=pl.lit(0),
    )
    received = own.filter(kind="transfer_out").with_columns(
        kind=pl.lit("transfer_in"), account="other_account", other_account="account", part=pl.lit(1)
    )
    return pl.concat([own, received])


def in_account_currency(entries: pl.DataFrame, accounts: pl.DataFrame) -> pl.DataFrame:
    """A backup may say that an account is foreign. Rupees must not then be added to its dollars."""
    is_foreign = pl.col("currency") != pl.col("main_currency")
    local = pl.when(is_foreign, pl.col("typed_currency") == pl.col("currency")).then("amount_typed")
    return (
        entries.drop("currency")
        .join(accounts.select("account", "currency"), "account", "left", maintain_order="left")
        .with_columns(amount_local=local.cast(pl.String))
        .drop("amount_typed", "typed_currency")
    )


def export_accounts(w_export_rows: pl.DataFrame) -> pl.DataFrame:
    """Their roles come from their names, and are otherwise cash."""
    first = export_entries(w_export_rows).unique("account", keep="first", maintain_order=True)
    return first.select(
        "account",
        "currency",
        "_artifact_id",
        account_group=pl.lit("Ungrouped"),
        group_type=pl.lit("bank"),
        status=pl.lit("live"),
        is_in_totals=True,
    )
