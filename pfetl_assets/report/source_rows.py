"""The statement row behind each posting, with its cells as they were typed."""

from typing import Any

import polars as pl

from pfetl_assets.registry.ddl import qualified, quoted
from pfetl_assets.report.payload import packed
from pfetl_assets.report.published import Published

_AS_NARRATION = "chr(0)"  # stands for a cell that the posting already has, which is most of a row's weight
_PLACE = "USING (_artifact_id, _source_row)"
_TABLES = r"""SELECT 'bronze.' || table_name AS name, list(column_name ORDER BY column_index) AS columns
    FROM duckdb_columns() WHERE schema_name = 'bronze' AND 'bronze.' || table_name IN (
        SELECT table_name FROM m_Table_Row_Counts WHERE row_count > 0
    ) GROUP BY 1 HAVING list_has_all(columns, ['_artifact_id', '_original', '_date']) ORDER BY 1"""


def source_rows(data: Published, postings: pl.DataFrame) -> list[dict[str, Any]]:
    """For each Bronze table, its rows that a posting rests on."""
    places = postings.unique("row", keep="first").select(
        "row", "date", "narration", "_artifact_id", "_source_row"
    )
    if not (tables := data.rows(_TABLES)):
        return []
    # One file can fill several tables, each with a row of that number. The one of the posting's day is meant.
    candidates = " UNION ALL ".join(
        f"SELECT {place} AS place, rowid AS id, _artifact_id, _source_row, _date FROM {qualified(table['name'])}"
        for place, table in enumerate(tables)
    )
    chosen = data.frame(
        f"""SELECT row, place, id, narration AS _narration FROM ({candidates}) JOIN places {_PLACE}
        QUALIFY row_number() OVER (PARTITION BY row ORDER BY abs(_date - date), place, id) = 1""",
        places=places,
    )
    return [
        packed(_cells(data, tables[place]["name"], tables[place]["columns"], own))
        for (place,), own in sorted(chosen.partition_by("place", as_dict=True).items())
    ]


def _cells(data: Published, table: str, columns: list[str], chosen: pl.DataFrame) -> pl.DataFrame:
    names = [name for name in columns if not name.startswith("_")]
    cells = ", ".join(
        f"CASE WHEN stored.{quoted(name)}::TEXT = _narration THEN {_AS_NARRATION} ELSE stored.{quoted(name)}::TEXT END"
        f" AS {quoted(name)}"
        for name in names
    )
    rows = data.frame(
        f"""SELECT chosen.row AS _row, _file, _sheet, _source_row, _original, {cells}
        FROM {qualified(table)} stored JOIN chosen ON stored.rowid = chosen.id ORDER BY _row""",
        chosen=chosen,
    )
    typed = rows["_original"].fill_null("{}").str.json_decode(pl.Struct(dict.fromkeys(names, pl.String)))
    rows = rows.with_columns(typed.struct.field(name).fill_null(rows[name]) for name in names).drop(
        "_original"
    )
    return rows.select(column.name for column in rows if column.null_count() < rows.height)
