"""Whose an account is."""

import polars as pl

from pfetl_assets.settings import Settings
from pfetl_assets.settings.model import DEFAULT_PERSON


def owner(settings: Settings) -> pl.Expr:
    return pl.col("account").replace_strict(settings.owners, default=DEFAULT_PERSON, return_dtype=pl.String)
