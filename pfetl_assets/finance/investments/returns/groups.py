"""The ways in which positions are grouped."""

import polars as pl

from pfetl_assets.settings import Settings
from pfetl_assets.settings.model import DEFAULT_PERSON

GROUP = ["grouping", "member"]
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
            person=pl.col("account").replace_strict(settings.owners, default=DEFAULT_PERSON),
            position=pl.struct("account", "isin"),
        )
        .unpivot(index="position", variable_name="grouping", value_name="member")
        .unnest("position")
        .with_columns(pl.col("member").fill_null(UNCLASSIFIED))
        .sort(*GROUP, "account", "isin")
    )
