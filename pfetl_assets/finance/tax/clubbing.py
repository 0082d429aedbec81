"""What was given to a spouse goes on being taxed in the giver's hands: section 64(1)(iv)."""

import polars as pl

from pfetl_assets.decimals import rounded, wide
from pfetl_assets.settings import Settings

_AMOUNTS = ("amount", "amount_local", "foreign_tax", "foreign_tax_local")


def giver(settings: Settings) -> pl.Expr:
    """A lot's `given_by`, if that is the spouse of its `person`."""
    spouse = pl.col("person").replace_strict(settings.spouses, default=None, return_dtype=pl.String)
    return pl.when(pl.col("given_by") == spouse).then("given_by")


def clubbed_lots(lots: pl.DataFrame, settings: Settings) -> pl.DataFrame:
    """Puts the giver in `person`, and adds `holder`, who has the lot, where the two differ."""
    return lots.with_columns(
        person=pl.coalesce(giver(settings), "person"),
        holder=pl.when(giver(settings).is_not_null()).then("person"),
    )


def clubbed_payouts(payouts: pl.DataFrame, w_lot_movements: pl.DataFrame, settings: Settings) -> pl.DataFrame:
    """Divides each payout by the units held on its day: the spouse's gifts, and the rest."""
    position = ["account", "isin"]
    gifts = w_lot_movements.filter(pl.col("given_by").is_not_null().any().over(position))
    units = pl.col("quantity")
    shares = (
        payouts.select("sequence", "person", *position, paid_on="date")
        .join(gifts, position)
        .filter(pl.col("date") < pl.col("paid_on"))
        .with_columns(giver=giver(settings))
        .group_by("sequence")
        .agg(pl.col("giver").max(), given=units.filter(pl.col("giver").is_not_null()).sum(), held=units.sum())
        .filter(pl.col("given") > 0)
    )
    rows = payouts.join(shares, "sequence", "left", maintain_order="left")
    part = {name: rounded(wide(name) * wide("given") / wide("held")) for name in _AMOUNTS}
    givers = rows.drop_nulls("giver").with_columns(**part, person="giver", holder="person")
    kept = rows.filter(pl.col("given").ne_missing(pl.col("held")) | pl.col("giver").is_null())
    holders = kept.with_columns(pl.col(name) - part[name].fill_null(0) for name in _AMOUNTS)
    return pl.concat([holders, givers], how="diagonal_relaxed")
