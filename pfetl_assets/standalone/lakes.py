"""Delta and Iceberg tables, for the local engines."""

import polars as pl

from pfetl_assets.registry.parts import Format


def format_at(path: str) -> Format | None:
    return None


def exists(path: str, form: Format) -> bool:
    raise NotImplementedError


def read(path: str, form: Format, *, is_outline: bool = False) -> pl.DataFrame:
    raise NotImplementedError


def write(frame: pl.DataFrame, path: str, form: Format) -> None:
    raise NotImplementedError
