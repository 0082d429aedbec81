"""Whose an account is, and each owner's part of an amount."""

from collections.abc import Sequence

import polars as pl

from pfetl_assets.decimals import rounded, wide
from pfetl_assets.settings import Settings


def owner(settings: Settings, account: str = "account") -> pl.Expr:
    """The main owner of each row's account."""

    def people(accounts: pl.Series) -> pl.Series:
        found = {name: settings.person_of(name) for name in accounts.drop_nulls().unique()}
        return accounts.replace_strict(found, default=settings.default_person, return_dtype=pl.String)

    return pl.col(account).map_batches(people, pl.String)


def shared_out(rows: pl.DataFrame, d_account_owner: pl.DataFrame, amounts: Sequence[str]) -> pl.DataFrame:
    """A row for each owner of each row's `account`, with their part of the `amounts`.

    A row that already has a `person` is wholly theirs. The parts add up to the whole, to the paisa.
    """
    upto = pl.col("share").cum_sum().over("account")
    owners = d_account_owner.select("account", owner="person", upto=upto, before=upto - pl.col("share"))
    is_theirs = pl.col("person").is_not_null()

    def part(name: str) -> pl.Expr:
        shared = rounded(wide(name) * wide("upto")) - rounded(wide(name) * wide("before"))
        return pl.when(is_theirs).then(name).otherwise(shared).alias(name)

    return (
        rows.join(owners, "account", maintain_order="left_right")
        .filter(~is_theirs | (pl.col("before") == 0))
        .with_columns(*map(part, amounts), person=pl.coalesce("person", "owner"))
        .drop("owner", "upto", "before")
    )
