"""Accounts with no statement, valued from the hand-kept balances file.

An entry holds until the next, growing at its own rate if it gives one. A later entry never changes an
earlier month. An account that is also in a ledger is the same account: the file gives its market value.
"""

from datetime import date

import polars as pl

from pfetl_assets.finance.calendar import closings
from pfetl_assets.finance.dates import not_after
from pfetl_assets.finance.decimals import ZERO, rounded, wide
from pfetl_assets.finance.household.accounts import overrides
from pfetl_assets.finance.household.judgements import says
from pfetl_assets.finance.household.movements import signed
from pfetl_assets.finance.people import owner
from pfetl_assets.settings import Settings
from pfetl_assets.settings.household import folded
from pfetl_assets.sources.common import PROVENANCE, word

# Kind: the words that suggest it, its role, and whether it could fund retirement. The first match wins.
KINDS = {
    "loan": (
        r"(home|car|\w+_)?loans?|mortgage|overdraft|debts?|credit cards?|borrowed|owed to",
        "loan",
        True,
    ),
    "ppf": (r"ppf|public provident", "illiquid", True),
    "epf": (r"[evg]?pf|provident", "illiquid", True),
    "nps": (r"nps|pension", "illiquid", True),
    "deposit": (r"[fr]ds?|deposits?|nsc|kvp|scss", "cash", True),
    "property": (r"propert(y|ies)|real estate|house|home|flat|apartment|land|plot", "illiquid", False),
    "cash": (r"cash|banks?|savings?|wallets?", "cash", True),
    "other": (r"", "illiquid", False),
}
# These only sound like a debt, or like money at hand.
_OTHER_ASSETS = (
    r"debt (mutual )?(funds?|mfs?|etfs?)|loans? (to|given)|lent|receivables?|(security|rent(al)?) deposits?"
)
_DEBT_GROUPS = ["card", "loan", "overdraft"]


def balance_entries(
    r_manual_balances: pl.DataFrame, w_ledger_accounts: pl.DataFrame, as_of: date
) -> pl.DataFrame:
    """An account's kind and lock need be given only once."""
    typed = sorted(set(r_manual_balances["account"].drop_nulls()), reverse=True)
    spelling = {folded(name): name for name in (*typed, *w_ledger_accounts["account"])}
    debts = set(w_ledger_accounts.filter(pl.col("group_type").is_in(_DEBT_GROUPS))["account"])
    guesses = {name: _kind(name, is_ledger_debt=name in debts) for name in spelling.values()}
    plural = {"deposits": "deposit", "fd": "deposit", "rd": "deposit", "loans": "loan", "bank": "cash"}
    stated = pl.col("kind").forward_fill().backward_fill().over("account")
    return (
        r_manual_balances.with_columns(
            pl.col("account").replace({name: spelling[folded(name)] for name in typed}),
            word("kind").replace(plural),
        )
        .sort("account", "_date", *PROVENANCE)
        .with_columns(
            pl.col("locked_until").forward_fill().over("account"),
            kind=pl.coalesce(stated, pl.col("account").replace(guesses)),
            is_guessed=stated.is_null(),
            in_scope=not_after(pl.col("_date"), as_of),
        )
    )


def _kind(name: str, *, is_ledger_debt: bool) -> str:
    if says(name, _OTHER_ASSETS):
        return "other"
    if is_ledger_debt:
        return "loan"
    return next(kind for kind, (words, *_) in KINDS.items() if not words or says(name, words))


def valued_balances(
    w_balance_entries: pl.DataFrame,
    w_movements: pl.DataFrame,
    d_income_subcategory: pl.DataFrame,
    d_calendar: pl.DataFrame,
    settings: Settings,
) -> pl.DataFrame:
    entries = w_balance_entries.rename({"date": "valued_on"}).sort("valued_on")
    age = (pl.col("closing_date") - pl.col("valued_on")).dt.total_days()
    is_debt = (pl.col("kind") == "loan") | pl.col("set_role").is_in(["loan", "card"])
    owed = pl.when(is_debt).then(-pl.col("balance").abs()).otherwise("balance")
    growth = (1 + pl.col("rate").fill_null(0)) ** (age / 365)
    valued = (
        closings(d_calendar)
        .join(overrides(entries["account"], settings), how="cross")
        .sort("closing_date", "account")
        .join_asof(
            entries, left_on="closing_date", right_on="valued_on", by="account", check_sortedness=False
        )
        .drop_nulls("valued_on")
        .with_columns(value_age_days=age, value=rounded(wide(owed) * wide(growth)), person=owner(settings))
    )
    return _with_traits(_with_later_entries(valued, w_movements, d_income_subcategory), settings)


def _with_later_entries(valued: pl.DataFrame, movements: pl.DataFrame, income: pl.DataFrame) -> pl.DataFrame:
    """Adds what the ledger has put in or taken out since. A rate stands for the ledger's interest."""
    is_interest = (pl.col("kind") == "income") & pl.col("is_interest").fill_null(False)
    since = (
        valued.select("account", "valued_on", "closing_date", "rate")
        .join(movements.join(income, ["category", "subcategory"], "left"), on="account")
        .filter(pl.col("date").is_between("valued_on", "closing_date", closed="right"))
        .filter(~(is_interest & pl.col("rate").is_not_null()))
        .group_by("account", "closing_date")
        .agg(signed("amount").sum())
    )
    joined = valued.join(since, ["account", "closing_date"], "left", maintain_order="left")
    return joined.with_columns(pl.col("value") + pl.col("amount").fill_null(ZERO))


def _with_traits(valued: pl.DataFrame, settings: Settings) -> pl.DataFrame:
    def by_kind(place: int, dtype: pl.DataType) -> pl.Expr:
        return pl.col("kind").replace_strict(
            {kind: row[place] for kind, row in KINDS.items()}, return_dtype=dtype
        )

    can_be_drawn = (pl.col("role") == "cash") | (
        pl.col("is_investable") & ~pl.col("role").is_in(["loan", "card"])
    )
    is_free = pl.when(pl.col("locked_until").is_not_null()).then(
        (pl.col("closing_date") >= pl.col("locked_until")) & can_be_drawn
    )
    return (
        valued.with_columns(
            role=pl.coalesce("set_role", by_kind(1, pl.String())),
            is_investable=pl.coalesce("set_is_investable", by_kind(2, pl.Boolean())),
        )
        .with_columns(
            is_liquid=pl.coalesce("set_is_liquid", is_free, pl.col("role").is_in(["cash", "investment"]))
        )
        .with_columns(is_latest=pl.col("closing_date") == pl.col("closing_date").max())
    )
