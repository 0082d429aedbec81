"""Accounts and their groups, with the role that the group's type and the names suggest."""

import polars as pl

from pfetl_assets.finance.household.judgements import Judgement, overridden, says
from pfetl_assets.finance.people import owner
from pfetl_assets.settings import Settings
from pfetl_assets.settings.household import refuse_unknown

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
_RETIREMENT = r"[evpg]?pf|nps|provident|pension|gratuity|nsc|kvp"
# Role, whole words, and the group types in which they mean it. The first match wins.
# `investment` is for what a broker's statements could cover, so deposits and provident funds are not.
NAME_PATTERNS = (
    ("card", r"credit cards?|^cards?$", LIKELY_TYPES),
    ("loan", r"loans?|mortgage|overdraft", LIKELY_TYPES),
    ("illiquid", f"{_RETIREMENT}|sukanya|ssy|lic|ulip", LIKELY_TYPES),
    ("investment", r"stocks?|shares|equity|equities|etfs?|mutual funds?|mfs?|elss|demat", LIKELY_TYPES),
    ("investment", r"broker(age)?|groww|zerodha|upstox|indmoney|vested|kuvera", LIKELY_TYPES),
    ("illiquid", r"(security|rent(al)?) deposits?", LIKELY_TYPES),
    ("cash", r"[fr]ds?|deposits?", LIKELY_TYPES),
    ("illiquid", r"property|real estate|house|flat|land|plot|car|gold|jewell?e?ry", ("investments", "other")),
    ("cash", r"banks?|cash|wallets?|savings?|current|checking", ("other",)),
    ("investment", r"investments?", ("other",)),
)
LIQUID_ROLES = ("cash", "investment")


def classify(group_type: str, account: str, group: str, settings: Settings) -> dict[str, Judgement]:
    stated = overridden("accounts", settings.accounts, [account])
    role = stated.get("role") or _role(group_type, account, group)
    by_role = f"Its role is {role.value}."
    saving = role.value == "illiquid" and (says(account, _RETIREMENT) or says(group, _RETIREMENT))
    inferred = {
        "role": role,
        "is_liquid": Judgement(role.value in LIQUID_ROLES, by_role),
        "is_investable": Judgement(True, f'A name says "{saving}".')
        if saving
        else Judgement(role.value != "illiquid", by_role),
    }
    return inferred | stated


def _role(group_type: str, *names: str) -> Judgement:
    """`names` are tried in order: the account's, then its group's."""
    for name in names:
        for suggested, pattern, types in NAME_PATTERNS:
            if group_type in types and (words := says(name, pattern)):
                return Judgement(suggested, f'The name "{name}" says "{words}".')
    return Judgement((CERTAIN_TYPES | LIKELY_TYPES)[group_type], f"Its group's type is {group_type}.")


def overrides(names: pl.Series, settings: Settings) -> pl.DataFrame:
    """Each `account` once, with `set_<key>` for each of its settings; null if it is not set."""
    keys = {"role": pl.String()} | dict.fromkeys(("is_liquid", "is_investable", "is_active"), pl.Boolean())
    stated = {name: overridden("accounts", settings.accounts, [name]) for name in set(names)}
    rows = [
        (name, *(found[key].value if key in found else None for key in keys))
        for name, found in stated.items()
    ]
    return pl.DataFrame(
        rows, {"account": pl.String()} | {f"set_{key}": kind for key, kind in keys.items()}, orient="row"
    )


def groups(w_ledger_accounts: pl.DataFrame) -> pl.DataFrame:
    return w_ledger_accounts.group_by("account_group").agg(pl.col("group_type").min()).sort("account_group")


def accounts(
    w_ledger_accounts: pl.DataFrame,
    w_movements: pl.DataFrame,
    r_manual_balances: pl.DataFrame,
    settings: Settings,
) -> pl.DataFrame:
    known = {*w_ledger_accounts["account"], *r_manual_balances["account"].drop_nulls()}
    refuse_unknown("accounts", settings.accounts, known, "account in a ledger or the balances file")
    named = w_ledger_accounts.select("group_type", "account", "account_group").rows()
    judged = [classify(group_type, account, group, settings) for group_type, account, group in named]
    traits = {"role": pl.String(), "is_liquid": pl.Boolean(), "is_investable": pl.Boolean()}
    first_days = (
        w_movements.filter((pl.col("amount") != 0) | (pl.col("amount_local") != 0))
        .group_by("account")
        .agg(first_entry_on=pl.col("date").min())
    )
    return (
        w_ledger_accounts.with_columns(
            *(pl.Series(name, [each[name].value for each in judged], kind) for name, kind in traits.items()),
            person=owner(settings),
        )
        .join(first_days, on="account", how="left")
        .sort("account")
    )


def counts_on(day: pl.Expr) -> pl.Expr:
    """Whether an account is part of net worth. A deleted one is until its last entry, and then no more."""
    is_open = pl.col("status").is_in(["live", "hidden"]) | (day < pl.col("closed_on")).fill_null(False)
    return pl.col("is_in_totals") & is_open
