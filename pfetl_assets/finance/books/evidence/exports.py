"""Money Manager's spreadsheet exports as a ledger. They have no ids, account groups or opening balances.

A backup is the better evidence, so for an account that one has, an export adds only what came after it.
Of overlapping exports, the later wins for the days and accounts that it covers.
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
        .pipe(_later_export_wins, r_statements)
    )


def _later_export_wins(rows: pl.DataFrame, r_statements: pl.DataFrame) -> pl.DataFrame:
    """Drops an entry that a later export of its day and account lacks, since it was edited or deleted.

    An export is later if it reaches further. Of two that end together neither is known to be, so the one with
    more entries is taken, then the last by name, and `rival` says so on what it alone has.
    """
    file = "_artifact_id"
    files = (
        rows.group_by(file)
        .agg(entries=pl.len(), last=pl.col("date").max())
        .join(r_statements.select(file, "_file", "period_start", "period_end"), file)
        .sort("period_end", "last", "entries", "_file")
        .with_row_index("age")
    )
    entries = rows.select("key", file, "_date", "account", "amount").unique()
    is_covered = pl.col("_date").is_between("period_start_later", "period_end_later")
    named = pl.concat(rows.select(later=file, account=name) for name in ("account", "other_account")).unique()
    compared = (
        entries.join(files.select(file, "age", "period_end"), file)
        .join(named, "account")
        .join(files.select(pl.all().name.suffix("_later")), left_on="later", right_on=f"{file}_later")
        .filter(pl.col("age") < pl.col("age_later"), is_covered)
        .join(entries.select("key", later=file, is_kept=True).unique(), ["key", "later"], "left")
        .join(_alike(entries), ["later", "_date", "account", "amount"], "left")
    )
    # An export that has few of the other's entries is of another ledger, or of one category.
    is_same_ledger = (pl.col("is_alike").count() * 2 >= pl.len()).over(file, "later")
    lost = compared.filter(is_same_ledger, pl.col("is_kept").is_null())
    # The doubt is told on what only the export that is taken has, since the other's rows are not published.
    tied = lost.filter(pl.col("period_end") == pl.col("period_end_later")).select("later", file).unique()
    doubts = (
        tied.join(files.select(file, rival="_file"), file)
        .join(entries.select("key", later=file), "later")
        .join(entries, [file, "key"], "anti")
        .group_by("key", pl.col("later").alias(file))
        .agg(pl.col("rival").min())
    )
    return (
        rows.join(
            lost.select(file, "key", is_lost=True).unique(), [file, "key"], "left", maintain_order="left"
        )
        .join(doubts, [file, "key"], "left", maintain_order="left")
        .with_columns(in_scope=pl.col("in_scope") & pl.col("is_lost").is_null())
    )


def _alike(entries: pl.DataFrame) -> pl.DataFrame:
    """Not by key: saving a file again can cut its times short."""
    return entries.select("_date", "account", "amount", later="_artifact_id", is_alike=True).unique()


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
