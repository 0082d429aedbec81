"""A provider's close is evidence, and is held against the closes around it and the household's own trades."""

import polars as pl

from pfetl_assets.decimals import PRICE, ratio, rounded, wide
from pfetl_assets.sources.common import PRICE_FILE

# A bonus of one share for every three moves a price further than this; a day's trading seldom does.
SAME_SCALE = (0.77, 1.3)
_SPIKE, _SPIKE_DAYS = 2.0, 5
_OFF_SCALE = 0.05  # a trade is seldom so far from its day's close
_PENCE = 30


def without_spikes(closes: pl.DataFrame, series: list[str]) -> pl.DataFrame:
    """Drops a few days at over twice or under half the price around them. The next close has a `note` of it."""
    price, day = pl.col("price").cast(pl.Float64), pl.col("date")
    is_leap = (price / price.shift()).log(_SPIKE).abs() > 1
    rows = closes.sort(*series, "date").with_columns(
        run=is_leap.fill_null(False).cum_sum().over(series),
        before=price.shift().over(series),
        after=price.shift(-1).over(series),
    )
    run = [*series, "run"]
    reverts = (pl.col("after").last() / pl.col("before").first()).is_between(*SAME_SCALE)
    note = pl.format(
        "The closes from {} to {} are left out: they leap to {} and come back.",
        day.first(),
        day.last(),
        pl.col("price").first(),
    )
    return (
        rows.with_columns(spike=pl.when(reverts, pl.len() <= _SPIKE_DAYS).then(note).over(run))
        .with_columns(note=pl.col("spike").shift().over(series))
        .filter(pl.col("spike").is_null())
        .select(*closes.columns, "note")
    )


def rescaled(closes: pl.DataFrame, paid: pl.DataFrame, actions: pl.DataFrame) -> pl.DataFrame:
    """Undoes a scaling of earlier closes that Yahoo made for a demerger or a rights issue, and does not list.

    It shows as the household's earliest trades all being well above the close. The closes are raised by their
    median gap up to the last such trade, or to a known demerger that follows it.
    """
    gap = ratio(pl.col("paid"), pl.col("price"))
    compared = (
        closes.join(paid.group_by("date", "isin").agg(paid=pl.col("price").median()), ["date", "isin"])
        .sort("isin", "date")
        .with_columns(gap=gap, is_off=(gap > 1 + _OFF_SCALE / 2).cast(pl.Int8).cum_min().over("isin") == 1)
        .group_by("isin")
        .agg(
            scale=pl.col("gap").filter("is_off").median(),
            last_off=pl.col("date").filter("is_off").max(),
            first_right=pl.col("date").filter(~pl.col("is_off")).min(),
        )
        .filter(pl.col("scale").is_between(1 + _OFF_SCALE, _SPIKE))
    )
    is_next = (pl.col("date") > pl.col("last_off")) & (pl.col("date") <= pl.col("first_right")).fill_null(
        True
    )
    demergers = compared.join(actions.filter(kind="demerger"), "isin").filter(is_next)
    ends = demergers.group_by("isin").agg(until=pl.col("date").min() - pl.duration(days=1))
    scales = compared.join(ends, "isin", "left").with_columns(pl.col("until").fill_null(pl.col("last_off")))
    note = pl.format(
        "Yahoo's closes are below the prices that you traded at, as they are before a demerger or a rights issue. "
        "Those up to {} are raised by {}%. Add NSE's price files for exact ones.",
        "until",
        ((pl.col("scale") - 1) * 100).round(1),
    )
    raised = pl.when(pl.col("date") <= pl.col("until")).then(
        rounded(wide("price") * wide(pl.col("scale").round(6)), PRICE)
    )
    return (
        closes.join(scales, "isin", "left", maintain_order="left")
        .with_columns(
            price=pl.coalesce(raised, "price"),
            note=pl.coalesce("note", pl.when(pl.col("date") == pl.col("last_off")).then(note)),
        )
        .select(closes.columns)
    )


def in_pounds(quoted: pl.DataFrame, paid: pl.DataFrame) -> pl.DataFrame:
    """London quotes in pence, and a price file does not say so. The household's trades do."""
    usual = paid.group_by("isin").agg(paid=pl.col("price").median())
    is_london = (pl.col("source") == PRICE_FILE) & pl.col("series").str.ends_with(".L")
    is_pence = is_london & (ratio(pl.col("price"), pl.col("paid")).median().over("series") > _PENCE)
    pounds = pl.when(is_pence).then(rounded(wide("price") / 100, PRICE))
    return quoted.join(usual, "isin", "left").with_columns(price=pl.coalesce(pounds, "price"))
