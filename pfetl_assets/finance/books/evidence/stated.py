"""The hand-kept balances file: what the user says that an account was worth, or owed, on a day."""

from datetime import date

import polars as pl

from pfetl_assets.finance.books.kinds import kind_named
from pfetl_assets.finance.dates import not_after
from pfetl_assets.settings.household import name_key
from pfetl_assets.sources.common import PROVENANCE, word

_DEBT_GROUPS = ["card", "loan", "overdraft"]


def balance_entries(
    r_manual_balances: pl.DataFrame,
    f_retirement_entries: pl.DataFrame,
    w_ledger_accounts: pl.DataFrame,
    as_of: date,
) -> pl.DataFrame:
    """An account's kind and lock need be given only once. A typed line outranks a statement's of its day."""
    values = f_retirement_entries.filter(kind="value").select(
        *(*PROVENANCE, "account"),
        _date="date",
        date=pl.col("date").cast(pl.String),
        balance=pl.col("amount").cast(pl.String),
        kind="scheme",
    )
    lines = pl.concat(
        [r_manual_balances, values.join(r_manual_balances, ["account", "_date"], "anti")], how="diagonal"
    )
    typed = sorted(set(lines["account"].drop_nulls()), reverse=True)
    spelling = {name_key(name): name for name in (*typed, *w_ledger_accounts["account"])}
    debts = set(w_ledger_accounts.filter(pl.col("group_type").is_in(_DEBT_GROUPS))["account"])
    guesses = {name: kind_named(name, is_debt=name in debts) for name in spelling.values()}
    plural = {"deposits": "deposit", "fd": "deposit", "rd": "deposit", "loans": "loan", "bank": "cash"}
    stated = pl.col("kind").forward_fill().backward_fill().over("account")
    return (
        lines.with_columns(
            pl.col("account").replace({name: spelling[name_key(name)] for name in typed}),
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
