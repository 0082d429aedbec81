"""Money Manager's tables in terms that any ledger shares: accounts, categories and entries, all by name.

Two ledgers may use the same uid for different things, so every join is within one `_artifact_id`.
Dates and amounts stay text here, for the gate to cast.
"""

from datetime import date

import polars as pl

from pfetl_assets.finance.books.evidence.renames import renamed
from pfetl_assets.finance.books.names import UNCATEGORISED, unique_names
from pfetl_assets.finance.currency import RUPEE
from pfetl_assets.finance.dates import not_after
from pfetl_assets.settings import Settings

LEDGER = "_artifact_id"
_BALANCE_CORRECTION = "-4"  # the app's built-in category
_ENTRY_KINDS = {
    "0": "income",
    "1": "expense",
    "3": "transfer_out",
    "4": "transfer_in",
    "7": "balance_raised",
    "8": "balance_lowered",
}
_CORRECTION_KINDS = _ENTRY_KINDS | {"0": "balance_raised", "1": "balance_lowered"}
_GROUP_TYPES = {
    "1": "bank",
    "2": "card",
    "3": "debit_card",
    "4": "savings",
    "5": "loan",
    "6": "prepaid",
    "8": "investments",
    "9": "overdraft",
    "10": "insurance",
    "11": "cash",
}
_DAY = pl.col("wdate").str.strip_chars().str.head(10).str.to_date("%Y-%m-%d", strict=False)


def ledgers(
    r_sqlite_inoutcome: pl.DataFrame,
    r_sqlite_assets: pl.DataFrame,
    r_sqlite_currency: pl.DataFrame,
    r_column_master: pl.DataFrame,
    r_ledger_export: pl.DataFrame,
    settings: Settings,
) -> pl.DataFrame:
    """Ordered by first entry, so that a newer backup does not change which ledger comes first."""
    rows = renamed(r_sqlite_inoutcome, "inoutcome", r_column_master)
    starts = rows.group_by(LEDGER).agg(
        first_day=_DAY.min(),
        first_uid=pl.col("uid").filter(_DAY.eq(_DAY.min())).min(),
        implied=pl.col("currency_uid").str.extract("^([A-Z]{3})_").min(),
    )
    stated = (
        renamed(r_sqlite_currency, "currency", r_column_master)
        .group_by(LEDGER)
        .agg(flagged=pl.col("iso").filter(_is_set("is_main_currency")).min(), named=pl.col("main_iso").min())
    )
    exported = r_ledger_export.group_by(LEDGER).agg(flagged=pl.col("main_currency").min())
    stated = pl.concat([stated, exported], how="diagonal")
    return (
        pl.concat(table.select(LEDGER) for table in (rows, r_sqlite_assets, exported))
        .unique()
        .join(starts, on=LEDGER, how="left")
        .join(stated, on=LEDGER, how="left")
        .sort("first_day", "first_uid", LEDGER, nulls_last=True)
        .with_columns(main_currency=pl.coalesce("flagged", "named", "implied"))
        .select(LEDGER, pl.col("main_currency").fill_null(settings.base_currency or RUPEE))
        .with_row_index("position", offset=1)
    )


def accounts(
    w_ledgers: pl.DataFrame,
    r_sqlite_assets: pl.DataFrame,
    r_sqlite_assetgroup: pl.DataFrame,
    r_sqlite_currency: pl.DataFrame,
    r_sqlite_inoutcome: pl.DataFrame,
    r_column_master: pl.DataFrame,
) -> pl.DataFrame:
    """Every listed account, and a stand-in for each that only entries name."""
    groups = renamed(r_sqlite_assetgroup, "assetgroup", r_column_master).select(
        LEDGER, "acc_group_name", "type", group_uid="uid"
    )
    used = (
        renamed(r_sqlite_inoutcome, "inoutcome", r_column_master)
        .filter(~_is_set("is_del"))
        .group_by(LEDGER, uid=pl.col("asset_uid").fill_null(""))
        .agg(last_day=_DAY.max())
    )
    status = pl.col("zdata").replace_strict({"1": "deleted", "2": "deleted", "3": "hidden"}, default="live")
    listed = renamed(r_sqlite_assets, "assets", r_column_master).select(
        LEDGER, "_source_row", "uid", "nic_name", "group_uid", "currency_uid", "zdata2", status=status
    )
    is_listed = pl.col("status").is_not_null()
    rows = (
        listed.join(used, on=[LEDGER, "uid"], how="full", coalesce=True)
        .join(groups, on=[LEDGER, "group_uid"], how="left")
        .pipe(_with_iso, renamed(r_sqlite_currency, "currency", r_column_master))
        .join(w_ledgers, on=LEDGER)
        .with_columns(is_gone=~is_listed | (pl.col("status") == "deleted"))
        .sort("is_gone", "position", "uid", "_source_row")
    )
    unnamed = pl.when(is_listed).then(pl.lit("Unnamed account")).otherwise(pl.lit("Unknown account"))
    names = rows.select(pl.coalesce(_text("nic_name"), unnamed)).to_series()
    return rows.with_columns(
        account=unique_names(names),
        account_group=_text("acc_group_name").fill_null("Ungrouped"),
        group_type=pl.col("type").replace_strict(_GROUP_TYPES, default="other"),
        currency=pl.coalesce("iso", "main_currency"),
        status=pl.col("status").fill_null("unknown"),
        is_in_totals=~_is_set("zdata2"),
        closed_on=pl.when("is_gone").then("last_day"),
    )


def categories(r_sqlite_zcategory: pl.DataFrame, r_column_master: pl.DataFrame) -> pl.DataFrame:
    """A top-level category is its own subcategory. So is one whose parent is missing."""
    rows = renamed(r_sqlite_zcategory, "category", r_column_master).with_columns(
        subcategory=_text("name").fill_null(UNCATEGORISED),
        p_uid=pl.when(_is_set("p_uid") & pl.col("status").ne_missing("0")).then("p_uid"),
    )
    parents = rows.select(LEDGER, p_uid="uid", parent="subcategory", parent_is_deleted=_is_set("c_is_del"))
    return (
        rows.join(parents, on=[LEDGER, "p_uid"], how="left")
        .with_columns(
            kind=pl.col("type").replace_strict({"0": "income", "1": "expense"}, default=None),
            category=pl.coalesce("parent", "subcategory"),
            is_deleted=_is_set("c_is_del") | pl.col("parent_is_deleted").fill_null(False),
        )
        .sort(LEDGER, "uid", "_source_row")
    )


def entries(
    r_sqlite_inoutcome: pl.DataFrame,
    r_sqlite_currency: pl.DataFrame,
    r_column_master: pl.DataFrame,
    w_ledgers: pl.DataFrame,
    w_ledger_accounts: pl.DataFrame,
    w_ledger_categories: pl.DataFrame,
    as_of: date,
) -> pl.DataFrame:
    own = w_ledger_accounts.select(LEDGER, "account", "currency", asset_uid=pl.col("uid").fill_null(""))
    other = w_ledger_accounts.select(LEDGER, other_account="account", to_asset_uid="uid")
    named = w_ledger_categories.select(LEDGER, "category", "subcategory", ctg_uid="uid")
    kind = (
        pl.when(ctg_uid=_BALANCE_CORRECTION)
        .then(pl.col("do_type").replace(_CORRECTION_KINDS))
        .otherwise(pl.col("do_type").replace(_ENTRY_KINDS))
    )
    is_categorised = kind.is_in(["income", "expense"])
    return (
        renamed(r_sqlite_inoutcome, "inoutcome", r_column_master)
        .with_columns(pl.col("asset_uid").fill_null(""))
        .pipe(_with_iso, renamed(r_sqlite_currency, "currency", r_column_master))
        .join(w_ledgers, on=LEDGER)
        .join(own, on=[LEDGER, "asset_uid"], how="left")
        .join(other, on=[LEDGER, "to_asset_uid"], how="left")
        .join(named, on=[LEDGER, "ctg_uid"], how="left")
        .sort("wdate", "position", "_source_row")
        .select(
            LEDGER,
            "_source_row",
            "account",
            "other_account",
            "main_currency",
            "currency",
            *(
                pl.when(is_categorised).then(pl.col(name).fill_null(UNCATEGORISED))
                for name in ("category", "subcategory")
            ),
            entry_id="uid",
            date="wdate",
            kind=kind,
            amount="zmoney",
            amount_local=pl.when(pl.col("currency") != pl.col("main_currency")).then(
                pl.coalesce("amount_account", pl.when(iso=pl.col("currency")).then("in_zmoney"))
            ),
            typed_currency="iso",
            amount_typed=pl.when(pl.col("iso") != pl.col("main_currency")).then("in_zmoney"),
            transfer_id="tx_uid_trans",
            note="zcontent",
            part=pl.lit(0),
            in_scope=~_is_set("is_del") & not_after(_DAY, as_of),
        )
    )


def _with_iso(rows: pl.DataFrame, currencies: pl.DataFrame) -> pl.DataFrame:
    """Adds the `iso` code of `currency_uid`, which itself ends in the code if the backup lists none."""
    codes = currencies.group_by(LEDGER, currency_uid="uid").agg(pl.col("iso").min())
    return rows.join(codes, on=[LEDGER, "currency_uid"], how="left").with_columns(
        iso=pl.coalesce("iso", pl.col("currency_uid").str.extract("_([A-Z]{3})$"))
    )


def _is_set(name: str) -> pl.Expr:
    """The app says "no" with NULL, empty text or 0."""
    return ~pl.col(name).fill_null("").is_in(["", "0"])


def _text(name: str) -> pl.Expr:
    return pl.col(name).str.strip_chars().replace("", None)
