"""Every broker's statement of holdings in one shape, still as text, for the gate to cast.

A statement is a snapshot, so rows of two are never mixed: of those for one account, day and market, one
counts whole. A whole statement is preferred to a partial one, and a holdings statement to a P&L statement, whose
rows are lots.
"""

from datetime import date

import polars as pl

from pfetl_assets.decimals import wide
from pfetl_assets.finance.dates import not_after
from pfetl_assets.sources.cas import adapters as cas
from pfetl_assets.sources.common import CAS, HOLDING, PROVENANCE, Bronze, stacked
from pfetl_assets.sources.platforms import in_use

_SNAPSHOT = ("account", "date", "market")


def holdings(bronze: Bronze, as_of: date) -> pl.DataFrame:
    sources = [
        *(adapt(bronze) for platform in in_use(bronze) for adapt in platform.holdings),
        cas.holdings(bronze["r_CAS"]),
        cas.demat_holdings(bronze["r_Depository_Holdings"]),
    ]
    partial = bronze["r_Statements"].filter("is_partial")["_artifact_id"].to_list()
    rows = (
        stacked(HOLDING, sources)
        .with_columns(
            pl.col("is_external", "lists_lots").fill_null(False),
            units=wide("quantity").sum().over("_artifact_id", *_SNAPSHOT),
        )
        .sort(*_SNAPSHOT, pl.col("_artifact_id").is_in(partial), "lists_lots", *PROVENANCE)
    )
    is_chosen = pl.col("_artifact_id") == pl.col("_artifact_id").first().over(_SNAPSHOT)
    is_first_row = pl.col("_source_row") == pl.col("_source_row").min().over("_artifact_id", *_SNAPSHOT)
    return rows.with_columns(
        in_scope=not_after(pl.col("_date"), as_of) & is_chosen,
        is_disputed=is_first_row
        & (pl.col("source") != CAS)
        & (pl.col("units").n_unique().over(*_SNAPSHOT, "source") > 1),
    )
