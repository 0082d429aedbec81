"""Words for the rows that fail a rule."""

import re

import polars as pl

from pfetl_assets.gate.verdict import EXAMPLES, Offence, Place


def as_text(name: str, dtype: pl.DataType) -> pl.Expr:
    text = pl.col(name).cast(pl.String)
    return text.str.replace(r"(\.[0-9]*[1-9])0+$|\.0+$", "${1}") if dtype.is_decimal() else text


def filled(template: str, schema: pl.Schema) -> pl.Expr:
    """The template with each `{column}` replaced by the row's value. Other braces stay as they are."""
    parts = []
    for part in re.split(r"(\{[^{}]+\})", template):
        name = part[1:-1] if part.startswith("{") else ""
        parts.append(as_text(name, schema[name]).fill_null("") if name in schema else pl.lit(part))
    return pl.concat_str(parts).str.strip_chars()


def places(rows: pl.DataFrame) -> list[tuple[Place, ...]]:
    """For each row, the source row that it came from, if it says."""
    if not {"_artifact_id", "_source_row"} <= set(rows.columns):
        return [()] * rows.height
    pairs = rows.select("_artifact_id", "_source_row").iter_rows()
    return [(Place(artifact, row),) if artifact else () for artifact, row in pairs]


def offences(rows: pl.DataFrame, template: str) -> tuple[Offence, ...]:
    """The first offending rows. Rows that would say the very same thing are said once."""
    said = rows.with_columns(__message=filled(template, rows.schema))
    identity = ["__message", *(name for name in ("_artifact_id", "_source_row") if name in rows.columns)]
    first = said.unique(identity, keep="first", maintain_order=True).head(EXAMPLES)
    return tuple(map(Offence, first["__message"], places(first)))
