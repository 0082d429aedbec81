"""Corporate actions that change no holding, and that the user should hear of."""

from datetime import date

import polars as pl

from pfetl_assets.finance.investments.actions.model import SAME_EVENT_DAYS
from pfetl_assets.finance.investments.actions.splits import provider_splits
from pfetl_assets.finance.investments.instruments.listings import with_share
from pfetl_assets.sources.common import PROVENANCE

_COLUMNS = ("source", "date", "isin", "kind", "new", "old", *PROVENANCE)


def unapplied_actions(
    w_action_lines: pl.DataFrame,
    r_yahoo_closes: pl.DataFrame,
    w_corporate_actions: pl.DataFrame,
    w_instrument_references: pl.DataFrame,
    w_lot_movements: pl.DataFrame,
    d_investment_master: pl.DataFrame,
    as_of: date,
) -> pl.DataFrame:
    lines = _unused_lines(w_action_lines, w_corporate_actions, w_instrument_references)
    reported = provider_splits(r_yahoo_closes, d_investment_master).with_columns(source=pl.lit("yahoo"))
    splits = _unexplained_splits(reported, w_corporate_actions, w_lot_movements, as_of)
    return pl.concat(
        [lines.select(_COLUMNS), splits.select(*_COLUMNS, "ticker", lines=_lines_to_add())], how="diagonal"
    )


def _lines_to_add() -> pl.Expr:
    """One for a split and one for a bonus, whose `new` counts only the shares that are added."""

    def line(kind: str, new: pl.Expr) -> pl.Expr:
        ratio = (
            units.cast(pl.String).str.replace(r"\.0*$|(\.\d*?)0+$", "${1}") for units in (new, pl.col("old"))
        )
        return pl.concat_str("date", "isin", pl.lit(kind), *ratio, separator=",")

    added = pl.col("new") - pl.col("old")
    bonus = pl.when(added > 0).then(line("bonus", added))
    return pl.concat_str(line("split", pl.col("new")), bonus, separator="\n", ignore_nulls=True)


def _unused_lines(
    w_action_lines: pl.DataFrame, w_corporate_actions: pl.DataFrame, w_instrument_references: pl.DataFrame
) -> pl.DataFrame:
    """Lines that reach no instrument that is traded or held. An instruments file alone holds nothing."""
    effective = w_corporate_actions.join(w_instrument_references, "isin", "semi")
    return w_action_lines.join(w_instrument_references, "isin", "anti", maintain_order="left").join(
        effective, PROVENANCE, "anti", maintain_order="left"
    )


def _unexplained_splits(
    reported: pl.DataFrame,
    w_corporate_actions: pl.DataFrame,
    w_lot_movements: pl.DataFrame,
    as_of: date,
) -> pl.DataFrame:
    """Those of shares held at the time, with no corporate action near them."""
    splits = with_share(reported.filter(pl.col("date") <= as_of)).with_row_index()
    near = splits.join(with_share(w_corporate_actions), "share", suffix="_known").filter(
        (pl.col("date") - pl.col("date_known")).dt.total_days().abs() <= SAME_EVENT_DAYS
    )
    moves = splits.join(w_lot_movements, "isin", suffix="_moved").filter(
        pl.col("date_moved") < pl.col("date")
    )
    held = moves.group_by("index").agg(pl.col("quantity").sum()).filter(pl.col("quantity") > 0)
    return splits.join(held, "index", "semi").join(near, "index", "anti").sort("date", "isin")
