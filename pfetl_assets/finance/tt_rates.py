"""SBI's telegraphic-transfer buying rates, at which tax law converts foreign income."""

import polars as pl

from pfetl_assets.decimals import wide

_QUOTED_PER_HUNDRED = ("JPY", "KRW", "THB")


def tt_buying_rates(r_sbi_rates: pl.DataFrame) -> pl.DataFrame:
    """Text for the gate. SBI prints zero on the Saturdays when it makes no transfers."""
    per_unit = pl.when(pl.col("currency").is_in(_QUOTED_PER_HUNDRED)).then(wide("tt_buy") / 100)
    return r_sbi_rates.with_columns(
        rate=pl.coalesce(per_unit.cast(pl.String), "tt_buy"),
        published="date",
        is_quoted=pl.col("tt_buy").is_not_null() & wide("tt_buy").ne_missing(0),
    ).sort("date", "currency", "_artifact_id", "_source_row")
