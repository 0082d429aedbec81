"""Sales of shares that a broker's report lists and no order history has."""

import polars as pl

from pfetl_assets.finance.dates import fy
from pfetl_assets.sources.common import DISPOSALS, PROVENANCE

_ISSUER = pl.col("isin").str.head(7)  # a split changes the rest, and reports give the new ISIN for old sales


def unrecorded_sales(w_broker_gains: pl.DataFrame, w_trades: pl.DataFrame) -> pl.DataFrame:
    """A sale in any account counts, since one that is entered by hand may name the account otherwise."""
    # Funds are left out: a redemption is often dated a day after its order.
    in_reports = w_broker_gains.filter(~pl.col("isin").str.starts_with("INF"))
    recorded = w_trades.filter(pl.col("side").is_in(DISPOSALS))
    return (
        in_reports.with_columns(issuer=_ISSUER)
        .join(recorded.select("date", issuer=_ISSUER), ["date", "issuer"], "anti")
        .sort("date", *PROVENANCE)
        .group_by("account", fy=fy(pl.col("date")), maintain_order=True)
        .agg(
            pl.col(*PROVENANCE, "date").first(),
            last_date=pl.col("date").last(),
            sales=pl.struct("date", "issuer").n_unique(),
        )
    )
