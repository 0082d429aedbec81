"""Which open lots a sale can reach with a gain that is known.

A sale takes a prefix of its account's queue, so a lot that cannot be sold bars every lot behind it.
"""

import polars as pl

from pfetl_assets.finance.investments.lots import stripping
from pfetl_assets.reference.tax_law import GRANDFATHERING_DAY

POSITION = ["closing_date", "account", "isin"]
_ELSS_LOCK_IN = "3y"


def is_locked() -> pl.Expr:
    return pl.col("is_elss") & (pl.col("closing_date") <= pl.col("acquired_on").dt.offset_by(_ELSS_LOCK_IN))


def sellable(
    lots: pl.DataFrame, master: pl.DataFrame, journal: pl.DataFrame, values_2018: pl.DataFrame
) -> pl.DataFrame:
    """The lots ahead of each position's first that is locked or of unknown gain, in queue order.

    A sale that reaches the lot at queue place `tied_from` must take all of the lot at `tied_until`, or bonus
    stripping would ignore its loss. Both are null in most positions.
    """
    priced = values_2018.drop_nulls("price").select(isin_2018="isin")
    unvalued = journal.drop_nulls("isin_2018").join(priced, "isin_2018", "anti")["lot"].unique()
    is_grandfathered = (pl.col("section") == "112A") & (pl.col("acquired_on") <= GRANDFATHERING_DAY)
    is_barred = (
        pl.col("acquired_on").is_null()
        | pl.col("taxable_gain").is_null()
        | (is_grandfathered & pl.col("lot").is_in(unvalued.implode()))
        | is_locked()
    )
    held = lots.join(master.select("isin", "is_elss", "instrument_type"), "isin").sort(*POSITION, "queue")
    reachable = held.filter(is_barred.fill_null(True).cum_sum().over(POSITION) == 0)
    return reachable.join(_ties(held), POSITION, "left", maintain_order="left")


def _ties(lots: pl.DataFrame) -> pl.DataFrame:
    day, bought, record = pl.col("closing_date"), pl.col("acquired_on"), pl.col("record")
    bonuses = lots.filter(
        day <= bought.dt.offset_by(f"{stripping.MONTHS_AFTER}mo"),
        pl.col("instrument_type").is_in(["fund", "etf"]) | (day >= stripping.COVERS_SHARES_FROM),
        origin="bonus",
    ).select(*POSITION, record="acquired_on", bonus="queue")
    return (
        lots.filter(pl.min_horizontal("taxable_gain", "unrealized_gain") < 0, pl.col("origin") != "bonus")
        .join(bonuses, POSITION)
        .filter(
            bought.is_between(record.dt.offset_by(f"-{stripping.MONTHS_BEFORE}mo"), record, closed="left")
        )
        .group_by(POSITION)
        .agg(tied_from=pl.col("queue").min(), tied_until=pl.col("bonus").max())
    )


def harvestable(sellable_lots: pl.DataFrame) -> pl.DataFrame:
    """By closing date and ISIN, the most that sales could book as a section 112A gain, and as a loss."""
    is_tied = pl.col("queue").is_between("tied_from", "tied_until", closed="left").fill_null(False)
    so_far = pl.col("so_far")
    return (
        sellable_lots.with_columns(
            so_far=pl.col("taxable_gain").cum_sum().over(POSITION),
            is_all_112a=pl.col("section").ne_missing("112A").cum_sum().over(POSITION) == 0,
        )
        .filter(~is_tied)
        .with_columns(
            gain=pl.when("is_all_112a", so_far > 0).then(so_far), loss=pl.when(so_far < 0).then(-so_far)
        )
        .group_by(POSITION)
        .agg(pl.col("gain", "loss").max())
        .group_by("closing_date", "isin")
        .agg(harvestable_gain=pl.col("gain").sum(), harvestable_loss=pl.col("loss").sum())
    )
