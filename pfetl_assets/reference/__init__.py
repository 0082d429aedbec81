"""Read-only data that ships with pfetl or its dependencies: securities and tax law."""

from functools import cache
from pathlib import Path

import polars as pl


@cache
def shipped_table(name: str) -> pl.DataFrame:
    """One of this folder's CSV files, as text."""
    return pl.read_csv(Path(__file__).with_name(f"{name}.csv"), comment_prefix="#", infer_schema=False)
