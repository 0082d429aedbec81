"""What each account's statements are used for, and which days they cover."""

import re

import polars as pl

from pfetl_assets.settings import Settings
from pfetl_assets.settings.banks import BankAccount
from pfetl_assets.settings.household import folded, refuse_unknown

LEDGER, RECONCILES, UNPLACED = "ledger", "reconciles", "unplaced"
_HOLE_DAYS = 10  # between two statements of an account that gives no balances


def bank_accounts(
    w_bank_entries: pl.DataFrame, r_statements: pl.DataFrame, w_ledgers: pl.DataFrame, settings: Settings
) -> pl.DataFrame:
    """Beside a ledger, an account counts only if the settings say that the ledger does not have it."""
    known = r_statements.filter(pl.col("kind").is_in(["bank_statement", "card_statement"]))["_account"]
    refuse_unknown("banks.accounts", settings.banks.accounts, set(known), "statement's account")
    accounts = w_bank_entries.unique("account", keep="first", maintain_order=True)
    stated = [account_settings(name, settings).ledger_account for name in accounts["account"]]
    default = LEDGER if w_ledgers.is_empty() else UNPLACED
    names = accounts["account"].to_list()
    numbered = {name[:-5]: name for name in names if re.search(r" \d{4}$", name)}  # by bank
    return accounts.with_columns(
        may_be=pl.col("account").replace_strict(numbered, default=None, return_dtype=pl.String),
        use=pl.Series(
            [default if name is None else RECONCILES if name else LEDGER for name in stated], dtype=pl.String
        ),
        ledger_account=pl.Series([name or None for name in stated], dtype=pl.String),
    )


def account_settings(account: str, settings: Settings) -> BankAccount:
    entries = settings.banks.accounts.items()
    return next((entry for name, entry in entries if folded(name) == folded(account)), BankAccount())


def covered_periods(
    entries: pl.DataFrame, accounts: pl.DataFrame, r_statements: pl.DataFrame
) -> pl.DataFrame:
    """A hole between two statements is covered if the balance carries across it, since nothing then happened."""
    hole = (pl.col("period_start") - pl.col("period_end").cum_max().shift().over("account")).dt.total_days()
    is_break = (pl.col("gap") != 0) | (pl.col("balance").is_null() & (hole > _HOLE_DAYS).fill_null(False))
    spans = (
        entries.join(accounts.filter(use=LEDGER), "account", "semi", maintain_order="left")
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
    latest = r_statements.group_by(account="_account").agg(latest=pl.col("period_end").max())
    return spans.join(latest, "account", "left", maintain_order="left").select(
        "account",
        covered_from=pl.when(pl.col("period_start") <= before).then("first").otherwise("period_start"),
        covered_to=pl.when(after.is_null())
        .then(pl.max_horizontal("period_end", "latest"))
        .when(pl.col("period_end") >= after)
        .then("last")
        .otherwise("period_end"),
    )
