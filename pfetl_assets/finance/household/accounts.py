"""Accounts and their groups, with the role that the group's type and the names suggest."""

import re

import polars as pl

from pfetl_assets.settings import Settings
from pfetl_assets.settings.model import DEFAULT_PERSON

# These types settle the role, whatever the names say.
CERTAIN_TYPES = {
    "card": "card",
    "loan": "loan",
    "overdraft": "loan",
    "cash": "cash",
    "debit_card": "cash",
    "prepaid": "cash",
    "insurance": "illiquid",
}
# These apply where no name matches.
LIKELY_TYPES = {"bank": "cash", "savings": "cash", "investments": "investment", "other": "illiquid"}
# Role, whole words, and the group types in which they mean it. The first match wins.
# `investment` is for what a broker's statements could cover, so deposits and provident funds are not.
NAME_PATTERNS = (
    ("card", r"credit cards?", LIKELY_TYPES),
    ("loan", r"loans?|mortgage|overdraft", LIKELY_TYPES),
    ("illiquid", r"[evpg]?pf|nps|provident|pension|gratuity|sukanya|ssy|nsc|kvp|lic|ulip", LIKELY_TYPES),
    ("investment", r"stocks?|shares|equity|equities|etfs?|mutual funds?|mfs?|elss|demat", LIKELY_TYPES),
    ("investment", r"broker(age)?|groww|zerodha|upstox|indmoney|vested|kuvera", LIKELY_TYPES),
    ("illiquid", r"(security|rent(al)?) deposits?", LIKELY_TYPES),
    ("cash", r"[fr]ds?|deposits?", LIKELY_TYPES),
    ("illiquid", r"property|real estate|house|flat|land|plot|car|gold|jewell?e?ry", ("investments", "other")),
    ("cash", r"banks?|cash|wallets?|savings?|current|checking", ("other",)),
    ("investment", r"investments?", ("other",)),
)
LIQUID_ROLES = ("cash", "investment")


def role(group_type: str, *names: str) -> str:
    """`names` are tried in order: the account's, then its group's."""
    matches = (
        suggested
        for name in names
        for suggested, pattern, types in NAME_PATTERNS
        if group_type in types and re.search(rf"\b({pattern})\b", name, re.IGNORECASE)
    )
    return CERTAIN_TYPES.get(group_type) or next(matches, LIKELY_TYPES[group_type])


def groups(w_ledger_accounts: pl.DataFrame) -> pl.DataFrame:
    return w_ledger_accounts.group_by("account_group").agg(pl.col("group_type").min()).sort("account_group")


def accounts(w_ledger_accounts: pl.DataFrame, w_movements: pl.DataFrame, settings: Settings) -> pl.DataFrame:
    named = w_ledger_accounts.select("group_type", "account", "account_group").rows()
    first_days = (
        w_movements.filter((pl.col("amount") != 0) | (pl.col("amount_local") != 0))
        .group_by("account")
        .agg(first_entry_on=pl.col("date").min())
    )
    return (
        w_ledger_accounts.with_columns(role=pl.Series([role(*row) for row in named], dtype=pl.String))
        .with_columns(is_liquid=pl.col("role").is_in(LIQUID_ROLES), person=owner(settings))
        .join(first_days, on="account", how="left")
        .sort("account")
    )


def owner(settings: Settings) -> pl.Expr:
    return pl.col("account").replace_strict(settings.owners, default=DEFAULT_PERSON, return_dtype=pl.String)


def counts_on(day: pl.Expr) -> pl.Expr:
    """Whether an account is part of net worth. A deleted one is until its last entry, and then no more."""
    is_open = pl.col("status").is_in(["live", "hidden"]) | (day < pl.col("closed_on")).fill_null(False)
    return pl.col("is_in_totals") & is_open
