"""Words for the rows that fail a rule."""

import re
from collections.abc import Container, Iterator

import polars as pl

from pfetl_assets.gate.type_patterns import NEEDLESS_ZEROS
from pfetl_assets.gate.verdict import EXAMPLES, Offence, Place

_PLACE = ("_artifact_id", "_source_row")


def as_text(name: str, dtype: pl.DataType) -> pl.Expr:
    if dtype.is_nested():
        return pl.struct(name).struct.json_encode()
    text = pl.col(name).cast(pl.String)
    return text.str.replace(NEEDLESS_ZEROS, "${1}") if dtype.is_decimal() or dtype == pl.Datetime else text


def pieces(template: str, columns: Container[str]) -> Iterator[tuple[str, bool]]:
    """Its texts, and the columns that it names in braces. Other braces stay as they are."""
    for part in re.split(r"(\{[^{}]+\})", template):
        is_column = part.startswith("{") and part[1:-1] in columns
        yield part[1:-1] if is_column else part, is_column


def filled(template: str, schema: pl.Schema) -> pl.Expr:
    return pl.concat_str(
        as_text(piece, schema[piece]).fill_null("") if is_column else pl.lit(piece)
        for piece, is_column in pieces(template, schema)
    ).str.strip_chars()


def places(rows: pl.DataFrame) -> list[tuple[Place, ...]]:
    """For each row, the source row that it came from, if it says."""
    if not set(_PLACE) <= set(rows.columns):
        return [()] * rows.height
    return [(Place(artifact, row),) if artifact else () for artifact, row in rows.select(_PLACE).iter_rows()]


def offences(rows: pl.DataFrame, template: str) -> tuple[Offence, ...]:
    """The first offending rows. Rows that would say the very same thing are said once."""
    if rows.is_empty():
        return ()
    said = rows.with_columns(__message=filled(template, rows.schema))
    identity = ["__message", *(name for name in _PLACE if name in rows.columns)]
    first = said.select(identity).unique(keep="first", maintain_order=True).head(EXAMPLES)
    return tuple(map(Offence, first["__message"], places(first)))
