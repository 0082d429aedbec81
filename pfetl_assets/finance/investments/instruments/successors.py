"""The instruments that corporate actions turn the user's into."""

from collections.abc import Iterable

import polars as pl

from pfetl_assets.sources.common import PROVENANCE

CORPORATE_ACTION = "corporate_action"


def successors(action_lines: pl.DataFrame, known: Iterable[str]) -> pl.DataFrame:
    """A reference for each `to_isin` that the known ISINs lead to, however many steps away."""
    changes, reached = action_lines.drop_nulls("to_isin"), set(known)
    while more := {to for isin, to in changes.select("isin", "to_isin").rows() if isin in reached} - reached:
        reached |= more
    return (
        changes.filter(pl.col("isin").is_in(sorted(reached)))
        .unique("to_isin", keep="last", maintain_order=True)
        .select(
            *PROVENANCE,
            stated_isin="to_isin",
            isin="to_isin",
            isin_source=pl.lit(CORPORATE_ACTION),
            on_exchange=False,
            last_seen="date",
        )
    )


def renumberings(action_lines: pl.DataFrame) -> list[tuple[str, str]]:
    """The ISINs before and after each split that changes one, earliest first."""
    return (
        action_lines.filter(kind="split").drop_nulls("to_isin").sort("date").select("isin", "to_isin").rows()
    )
