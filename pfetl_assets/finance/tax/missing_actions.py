"""Finds sales whose loss may be a split, bonus or demerger that no file lists."""

import polars as pl

from pfetl_assets.decimals import ratio
from pfetl_assets.finance.investments.actions.model import SAME_EVENT_DAYS
from pfetl_assets.sources.common import HAND_KEPT

STATUS = "action_may_be_missing"
_FALLS = ((4, 0.72), (400, 0.55))  # within so many days, to so small a part of the price before


def with_missing_actions(sales: pl.DataFrame, prices: pl.DataFrame, actions: pl.DataFrame) -> pl.DataFrame:
    """Marks the sales of shares that were held through a fall, and adds its day as `fell_on`."""
    held = sales.filter(
        pl.col("tax_type").is_in(["listed_equity", "foreign_equity"]), status="complete", is_exempt=False
    )
    doubted = (
        held.select("realized_event", "isin", "acquired_on", "date")
        .join(_falls(prices, actions), "isin")
        .filter(pl.col("acquired_on") <= pl.col("last_seen"), pl.col("fell_on") <= pl.col("date"))
        .group_by("realized_event")
        .agg(pl.col("fell_on").min())
    )
    return sales.join(doubted, "realized_event", "left", maintain_order="left").with_columns(
        status=pl.when(pl.col("fell_on").is_not_null()).then(pl.lit(STATUS)).otherwise("status")
    )


def _falls(prices: pl.DataFrame, actions: pl.DataFrame) -> pl.DataFrame:
    """From one known price to the next, with no action between. A hand-kept price is the user's word for a fall."""
    steps = prices.sort("isin", "date").select(
        "isin",
        "source",
        fell_on="date",
        last_seen=pl.col("date").shift().over("isin"),
        part=ratio(pl.col("price"), pl.col("price").shift().over("isin")),
    )
    days = (pl.col("fell_on") - pl.col("last_seen")).dt.total_days()
    is_fall = pl.any_horizontal((days <= within) & (pl.col("part") <= part) for within, part in _FALLS)
    falls = steps.filter(is_fall, pl.col("source") != HAND_KEPT)
    slack = pl.duration(days=SAME_EVENT_DAYS)
    touched = pl.concat(actions.select("date", isin=column) for column in ("isin", "to_isin"))
    explained = falls.join(touched, "isin").filter(
        pl.col("date").is_between(pl.col("last_seen") - slack, pl.col("fell_on") + slack)
    )
    return falls.join(explained, ["isin", "fell_on"], "anti")
