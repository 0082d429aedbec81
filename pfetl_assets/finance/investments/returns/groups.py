"""The ways in which positions are grouped."""

import polars as pl

from pfetl_assets.finance.people import owner
from pfetl_assets.settings import Settings

GROUP = ["grouping", "member"]
HOLDER_AFTER = "\n"  # in the name of one person's holding, after its ISIN
UNCLASSIFIED = "Unclassified"
_LABELS = (
    "isin",
    "asset_class",
    "instrument_type",
    "subtype",
    "sector",
    "industry",
    "geo",
    "country",
    "currency",
)


def memberships(positions: pl.DataFrame, master: pl.DataFrame, settings: Settings) -> pl.DataFrame:
    """Each position once in every grouping, so that each grouping adds up to the portfolio."""
    return (
        positions.select("account", "isin")
        .unique()
        .join(master, on="isin")
        .select(
            *_LABELS,
            portfolio=pl.lit("All"),
            person=owner(settings),
            holding=pl.concat_str("isin", owner(settings), separator=HOLDER_AFTER),
            position=pl.struct("account", "isin"),
        )
        .unpivot(index="position", variable_name="grouping", value_name="member")
        .unnest("position")
        .with_columns(pl.col("member").fill_null(UNCLASSIFIED))
        .sort(*GROUP, "account", "isin")
    )
