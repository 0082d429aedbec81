"""What the user's own files say of instruments, as text for the gate."""

import polars as pl

from pfetl_assets.decimals import wide
from pfetl_assets.sources.common import PROVENANCE, code, word


def instrument_lines(r_manual_instruments: pl.DataFrame) -> pl.DataFrame:
    """An ISIN may have several lines, one for each spelling of its name. They must not contradict."""
    lines = r_manual_instruments.with_columns(
        *map(code, ("isin", "ticker", "currency")),
        word("tax_type").str.replace_all(r"[ -]+", "_"),
        word("asset_class"),
    )
    facts = (pl.col("tax_type"), pl.col("currency"), wide("fmv_2018"))
    versions = pl.max_horizontal(fact.drop_nulls().n_unique().over("isin") for fact in facts)
    return lines.with_columns(is_contradicted=pl.col("isin").is_not_null() & (versions > 1)).sort(
        "isin", "_source_row", "_artifact_id"
    )


def instrument_mapping(r_benchmark_mapping: pl.DataFrame) -> pl.DataFrame:
    return r_benchmark_mapping.select(
        *PROVENANCE,
        code("isin"),
        *("sector", "industry", "country", "geo"),
        ticker=code("yahoo_ticker"),
        benchmark="benchmark_id",
        tax_class=word("tax_instrument_type"),
        tax_subclass=word("tax_instrument_subtype"),
    ).sort("isin", *PROVENANCE)
