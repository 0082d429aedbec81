"""Every source of trades in one shape, still as text, for the gate to cast.

Overlapping downloads repeat rows, yet two identical orders can both be real. Each adapter therefore gives a
`key` that is equal only for repeats: the broker's id where there is one, else the row's values and its number
among the equal rows of its file. Two equal SIPs are 1 and 2 in every download that has them, and stay two.
"""

from datetime import date

import polars as pl

from pfetl_assets.decimals import wide
from pfetl_assets.finance.currency import RUPEE
from pfetl_assets.finance.dates import not_after
from pfetl_assets.sources.cas import adapters as cas
from pfetl_assets.sources.common import (
    CASH,
    DATED,
    HAND_KEPT,
    ORDER,
    PROVENANCE,
    Bronze,
    account_or,
    clock,
    code,
    numbered,
    stacked,
    word,
)
from pfetl_assets.sources.platforms import in_use

MANUAL_ACCOUNT = "manual"
# Any status outside this list and `executed` is quarantined: a partly filled order would be a trade.
NOT_TRADES = ("cancelled", "canceled", "rejected", "failed", "expired", "pending", "open")


def orders(bronze: Bronze, as_of: date) -> pl.DataFrame:
    sources = [
        *(adapt(bronze) for platform in in_use(bronze) for adapt in platform.orders),
        _hand_kept(bronze["r_Manual_Trades"]),
        cas.orders(bronze["r_CAS"]),
    ]
    return (
        stacked(ORDER, sources)
        .with_columns(
            pl.col("_position").fill_null(pl.col("_source_row")),
            pl.col("status").fill_null("executed"),
            key=pl.concat_str("source", "key", separator=" "),
            in_scope=not_after(pl.col("_date"), as_of) & ~pl.col("status").is_in(NOT_TRADES).fill_null(False),
        )
        .sort("_date", "source", "account", *PROVENANCE)
    )


def broker_cash(bronze: Bronze, as_of: date) -> pl.DataFrame:
    rows = stacked(CASH, (adapt(bronze) for platform in in_use(bronze) for adapt in platform.cash))
    return rows.with_columns(
        pl.col("currency").fill_null(RUPEE),
        key=pl.concat_str("source", "kind", "key", separator=" "),
        in_scope=not_after(pl.col("_date"), as_of),
    ).sort("_date", "account", "kind", *PROVENANCE)


def _hand_kept(rows: pl.DataFrame) -> pl.DataFrame:
    account = pl.coalesce("account", account_or(MANUAL_ACCOUNT))
    time = pl.coalesce(pl.col("time").str.replace(r"^(\d\d:\d\d)$", "${1}:00"), clock("date"))
    instrument = pl.coalesce(code("isin"), "name")
    # Naming the currency lets the stated rate value the holding too.
    is_in_dollars = code("isin").str.starts_with("US") & (wide("fx_rate") != 1)
    return rows.select(
        *DATED,
        "date",
        "name",
        "quantity",
        "price",
        "charges",
        "fx_rate",
        "to_account",
        "foreign_tax",
        source=pl.lit(HAND_KEPT),
        account=account,
        time=time,
        side=word("side").str.replace_all("[ -]", "_"),
        status=pl.lit("executed"),
        isin=code("isin"),
        currency=pl.coalesce(code("currency"), pl.when(is_in_dollars).then(pl.lit("USD"))),
        key=numbered(account, "date", time, instrument, word("side"), "quantity", "price"),
    )
