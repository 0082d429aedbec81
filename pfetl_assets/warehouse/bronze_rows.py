"""The rows that one file puts into Bronze."""

from dataclasses import replace

import polars as pl

from pfetl_assets.control.model import Ruling
from pfetl_assets.privacy import masked
from pfetl_assets.sources.model import Reading

STATEMENTS = "statements"  # the extraction attribute of the table in which every file has one row


def bronze_rows(reading: Reading, artifact_id: str, path: str, ruling: Ruling) -> dict[str, pl.DataFrame]:
    """Frames by extraction attribute, without the rows that other files have taken out of force."""
    provenance = {
        "_artifact_id": artifact_id,
        "_file": masked(path, ruling.account),
        "_account": ruling.account,
    }
    if ruling.out:  # the rows that are left no longer lead from one to the other
        reading = replace(reading, opening_balance=None, closing_balance=None)
    frames = {}
    for attribute, frame in {**reading.tables, STATEMENTS: _statement(reading)}.items():
        if out := ruling.out.get(attribute):
            frame = frame.filter(~pl.col("_source_row").is_in(out))
        frames[attribute] = frame.with_columns(
            pl.lit(value, pl.String).alias(name)
            for name, value in provenance.items()
            if name not in frame.columns
        )
    return frames


def _statement(reading: Reading) -> pl.DataFrame:
    first, last = reading.period or (None, None)
    figures = (reading.stated_value, reading.opening_balance, reading.closing_balance)
    return pl.DataFrame(
        [(reading.kind, first, last, *figures, " ".join(reading.holders) or None, reading.is_partial, last)],
        schema={
            "kind": pl.String,
            "period_start": pl.Date,
            "period_end": pl.Date,
            "stated_value": pl.Decimal(18, 2),
            "opening_balance": pl.Decimal(18, 2),
            "closing_balance": pl.Decimal(18, 2),
            "holders": pl.String,
            "is_partial": pl.Boolean,
            "_date": pl.Date,
        },
        orient="row",
    )
