"""The kinds of account, and how a name or a ledger's group suggests one."""

from typing import NamedTuple

import polars as pl

from pfetl_assets.finance.books.overrides import Judgement, overridden, says
from pfetl_assets.finance.books.vocabulary import institution_named
from pfetl_assets.settings import Settings


class Kind(NamedTuple):
    side: str
    role: str | None = None
    is_investable: bool | None = None  # whether it counts towards financial independence
    asset_class: str | None = None


SCHEMES = ("ppf", "epf", "nps", "sukanya")
KINDS = {
    **dict.fromkeys(("bank", "cash", "wallet", "app", "transit"), Kind("asset", "cash", True, "cash")),
    "deposit": Kind("asset", "cash", True, "debt"),
    **dict.fromkeys(("ppf", "epf"), Kind("asset", "illiquid", True, "debt")),
    "nps": Kind("asset", "illiquid", True, "hybrid"),
    "sukanya": Kind("asset", "illiquid", False, "debt"),
    "property": Kind("asset", "illiquid", False, "real_estate"),
    "other": Kind("asset", "illiquid", False),
    **dict.fromkeys(("broker", "holdings", "investment"), Kind("asset", "investment", True)),
    "card": Kind("liability", "card", True),
    "loan": Kind("liability", "loan", True),
    "income": Kind("income"),
    "expense": Kind("expense"),
    **dict.fromkeys(("opening", "adjustment", "gain", "currency"), Kind("equity")),
}
# The words of a name that suggest a kind. The first match wins.
_KIND_WORDS = {
    "loan": r"(home|car|\w+_)?loans?|mortgage|overdraft|debts?|credit cards?|borrowed|owed to",
    "ppf": r"ppf|public provident",
    "epf": r"[evg]?pf|provident",
    "nps": r"nps|pension",
    "sukanya": r"sukanya|ssy",
    "deposit": r"[fr]ds?|deposits?|nsc|kvp|scss",
    "property": r"propert(y|ies)|real estate|house|home|flat|apartment|land|plot",
    "cash": r"cash|banks?|savings?|wallets?",
}
# These only sound like a debt, or like money at hand.
_OTHER_ASSETS = (
    r"debt (mutual )?(funds?|mfs?|etfs?)|loans? (to|given)|lent|receivables?|(security|rent(al)?) deposits?"
)
# These types of a ledger's group settle the role, whatever the names say.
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
    ("investment", r"broker(age)?", LIKELY_TYPES),
    ("illiquid", r"(security|rent(al)?) deposits?", LIKELY_TYPES),
    ("cash", r"[fr]ds?|deposits?", LIKELY_TYPES),
    ("illiquid", r"property|real estate|house|flat|land|plot|car|gold|jewell?e?ry", ("investments", "other")),
    ("cash", r"banks?|cash|wallets?|savings?|current|checking", ("other",)),
    ("investment", r"investments?", ("other",)),
)
LIQUID_ROLES = ("cash", "investment")
_USUAL_KINDS = {"illiquid": "other"}


def kind_named(name: str, *, is_debt: bool = False) -> str:
    if says(name, _OTHER_ASSETS):
        return "other"
    return (
        "loan"
        if is_debt
        else next((kind for kind, words in _KIND_WORDS.items() if says(name, words)), "other")
    )


def ledger_kind(group_type: str, account: str, group: str, settings: Settings) -> str:
    """The kind within its role that an account's name suggests, or else its group's."""
    role = ledger_traits(group_type, account, group, settings)["role"].value
    kinds = (kind_named(account), kind_named(group))
    if role == "cash":
        return "deposit" if "deposit" in kinds else "bank" if group_type in ("bank", "savings") else "cash"
    return next(
        (kind for kind in kinds if KINDS[kind].role == role and kind != "other"), _USUAL_KINDS.get(role, role)
    )


def ledger_traits(group_type: str, account: str, group: str, settings: Settings) -> dict[str, Judgement]:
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
        if group_type in LIKELY_TYPES and (broker := institution_named(name)):
            return Judgement("investment", f'The name "{name}" says "{broker}".')
    return Judgement((CERTAIN_TYPES | LIKELY_TYPES)[group_type], f"Its group's type is {group_type}.")


def counts_on(day: pl.Expr) -> pl.Expr:
    """Whether an account is part of net worth. A deleted one is until its last entry, and then no more."""
    is_open = pl.col("status").is_in(["live", "hidden"]) | (day < pl.col("closed_on")).fill_null(False)
    return pl.col("is_in_totals") & is_open
