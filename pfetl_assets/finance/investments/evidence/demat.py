"""Ties each demat account of a depository's statement to the broker account that it stands behind.

A depository names an account by its participant and number, and a broker by its client code, so only what they
hold can show that two are one.
"""

from collections import Counter, defaultdict

import polars as pl

from pfetl_assets.finance.investments.instruments.isins import share_of
from pfetl_assets.sources.common import CAS, DEPOSITORY, HAND_KEPT

_DAY = ["account", "date"]


def on_broker_accounts(holdings: pl.DataFrame, trades: pl.DataFrame) -> pl.DataFrame:
    """Puts a demat account's rows under its broker account. The broker's own statement of that day comes first.

    A hand-kept account may have more than one demat account does, so there the statement `is_partial`. `rival`
    is an account that has the same instrument as a demat account that was tied to none.
    """
    is_demat = pl.col("source") == DEPOSITORY
    columns = ("account", "isin", "source")
    known = pl.concat(rows.select(columns) for rows in (trades, holdings.filter(~is_demat)))
    known = known.filter(pl.col("source") != CAS).drop_nulls().unique()
    theirs, ours = _shares(holdings.filter(is_demat)), _shares(known)
    links = _links(theirs, ours)
    exported = known.filter(pl.col("source") != HAND_KEPT)["account"].implode()
    rivals = (
        known.filter(~pl.col("account").is_in(list(links.values())))
        .group_by("isin")
        .agg(rival=pl.col("account").min())
    )
    is_linked = pl.col("account").is_in(list(links))
    return (
        holdings.join(rivals, "isin", "left", maintain_order="left")
        .with_columns(
            pl.when(is_demat, ~is_linked, pl.col("rival") != pl.col("account")).then("rival").alias("rival"),
            is_partial=is_demat & is_linked & ~pl.col("account").replace(links).is_in(exported),
            account=pl.when(is_demat).then(pl.col("account").replace(links)).otherwise("account"),
        )
        .filter(~is_demat | is_demat.all().over(_DAY))
    )


def _shares(rows: pl.DataFrame) -> dict[str, set[str]]:
    held = defaultdict(set)
    for account, isin in rows.select("account", "isin").drop_nulls().iter_rows():
        held[account].add(share_of(isin))
    return held


def _links(demats: dict[str, set[str]], brokers: dict[str, set[str]]) -> dict[str, str]:
    """The pairs with most in common first. Over half of one side's instruments must be the other's."""
    common = Counter(
        {
            (demat, broker): len(held & traded)
            for demat, held in sorted(demats.items())
            for broker, traded in sorted(brokers.items())
            if 2 * len(held & traded) > min(len(held), len(traded))
        }
    )
    links: dict[str, str] = {}
    for (demat, broker), _ in common.most_common():
        if demat not in links and broker not in links.values():
            links[demat] = broker
    return links
