"""A user's own table, in no layout that pfetl knows: a header and rows of text, just as they were written."""

import csv
import io
import json
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from decimal import Decimal
from typing import Any, NamedTuple

import polars as pl

from pfetl_assets import limits
from pfetl_assets.registry.fields import RAGGED, WORKING
from pfetl_assets.sources.containers import Container, opened
from pfetl_assets.sources.model import Rejected
from pfetl_assets.sources.tabular.grid import quoted
from pfetl_assets.sources.tabular.workbook import workbook_grids
from pfetl_assets.text import decoded

ROW = "_source_row"
_QUOTED = r'(?<![^,;\t|\r\n])"(?:[^"]|"")*"'  # a whole cell
_UNREADABLE = (pl.exceptions.PolarsError, pl.exceptions.PanicException, OSError, ValueError, OverflowError)


class Cells(NamedTuple):
    cells: pl.DataFrame
    rows: Sequence[int]  # where each is in the file
    sheet: str | None = None


def own_table(content: bytes, name: str, sheet: str | None = None) -> pl.DataFrame:
    """CSV, JSON, Parquet or a workbook, told by its content. Raises `Rejected` or `Unrecognised`."""
    cells, rows, found = own_cells(content, name, sheet)
    frame = pl.DataFrame(cells.to_dict() | {ROW: pl.Series(rows, dtype=pl.Int64)})
    return frame if found is None else frame.with_columns(_sheet=pl.lit(found))


def own_cells(content: bytes, name: str, sheet: str | None = None) -> Cells:
    container, content, name = opened(content, name)
    if container is Container.SQLITE:
        raise Rejected("It is a database. Export the table as CSV, JSON or Parquet.")
    if container is Container.WORKBOOK:
        return _sheet(content, sheet)
    if content.startswith(b"PAR1") and (b"\0" in content or name.lower().endswith(".parquet")):
        return _parquet(content)
    if not (text := _characters(content)).strip():
        raise Rejected("The file is empty. It needs at least a header.")
    is_json = re.match(r"\s*(\{|\[\s*[{\]])", text) or name.lower().endswith((".json", ".jsonl", ".ndjson"))
    return _json(text) if is_json else _delimited(text)


def _characters(content: bytes) -> str:
    """Nothing is normalised, so that a value is the same here as in any other engine's reading of the file."""
    if "\0" in (text := decoded(content)):
        raise Rejected(
            "The file holds bytes that are not text, so it may be cut or corrupt. Save it again as UTF-8."
        )
    return text


def separator_of(text: str) -> str:
    """The one that the first line has most of, outside quotation marks."""
    header = re.search(rf"(?:{_QUOTED}|[^\r\n])+", text[: 2**16])
    return max(",;\t|", key=re.sub(_QUOTED, "", header[0] if header else "").count)


def column_names(header: Sequence[str | None]) -> list[str]:
    if len(header) > limits.COLUMNS:
        raise Rejected(f"It has more than {limits.COLUMNS} columns. Delete those that are not needed.")
    names = [(name or "").strip() or f"column_{number}" for number, name in enumerate(header, start=1)]
    for name, count in Counter(map(str.lower, names)).items():
        if count > 1:
            raise Rejected(f"Two columns are named {quoted(name)}. Rename one.")
        if name.startswith(WORKING):
            raise Rejected(f"pfetl keeps the column name {quoted(name)} for itself. Rename it.")
    return names


def _frame(names: Sequence[str], rows: Sequence[Sequence[str | None]]) -> pl.DataFrame:
    cells = {
        name: pl.Series([row[place] or None for row in rows], dtype=pl.String)
        for place, name in enumerate(names)
    }
    return pl.DataFrame(cells)


def _delimited(text: str) -> Cells:
    records = dict(_records(text))
    names = column_names(records.pop(min(records)))
    padding = [""] * len(names)
    ragged = [len(record) != len(names) for record in records.values()]
    rows = [record + padding if len(record) < len(names) else record for record in records.values()]
    marks = [pl.Series(RAGGED, ragged)] if any(ragged) else []
    return Cells(_frame(names, rows).with_columns(marks), list(records))


def _records(text: str) -> Iterator[tuple[int, list[str]]]:
    """Each with its first line's number. Blank lines are no records."""
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator_of(text), strict=True)
    start = 1
    try:
        for record in reader:
            if record:
                yield start, record
            start = reader.line_num + 1
    except csv.Error as error:
        is_long = "field limit" in str(error)
        fault = (
            f"has a cell of over {csv.field_size_limit():,} characters"
            if is_long
            else "cannot be split into cells"
        )
        raise Rejected(f"Row {start} {fault}. Look for a stray quotation mark.") from None


def _json(text: str) -> Cells:
    """A list of objects, or one on each line. Numbers keep their digits."""
    is_list = text.lstrip().startswith("[")
    documents = [(1, text)] if is_list else enumerate(text.split("\n"), start=1)
    records = {number: _parsed(document, number) for number, document in documents if document.strip()}
    records = dict(enumerate(records[1], start=1)) if is_list else records
    if odd := [number for number, record in records.items() if not (isinstance(record, dict) and record)]:
        raise Rejected(f"Record {odd[0]} is not a JSON object with fields. Give one object for each row.")
    keys = list(dict.fromkeys(key for record in records.values() for key in record))
    names = column_names([_text(key) for key in keys])
    rows = [[_text(record.get(key)) for key in keys] for record in records.values()]
    return Cells(_frame(names, rows), list(records))


def _parsed(document: str, first_line: int) -> Any:
    try:
        return json.loads(
            document, parse_float=Decimal, parse_constant=lambda _: None, object_pairs_hook=_object
        )
    except (ValueError, ArithmeticError, RecursionError) as error:
        line = first_line + getattr(error, "lineno", 1) - 1
        raise Rejected(
            f"Line {line} is not valid JSON. Give a list of objects, or one object on each line."
        ) from None


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    if len(record := dict(pairs)) < len(pairs):
        key = Counter(key for key, _ in pairs).most_common(1)[0][0]
        raise Rejected(f"A JSON object has the key {quoted(str(_text(key)))} twice. Keep one.")
    return record


def _text(value: object) -> str | None:
    if isinstance(value, dict | list | bool):
        try:
            value = json.dumps(value, ensure_ascii=False, default=float)
        except RecursionError:
            raise Rejected("A JSON value is nested too deeply. Flatten it.") from None
    elif isinstance(value, Decimal) and abs(value.adjusted()) < 40:
        value = f"{value:f}"  # `str` would make 1E-7 of 0.0000001
    return None if value is None else str(value).encode(errors="replace").decode()


def _parquet(content: bytes) -> Cells:
    """Through Arrow, which reports damage that makes Polars panic."""
    import pyarrow as pa
    import pyarrow.parquet as pq

    try:
        file = pq.ParquetFile(pa.BufferReader(content), page_checksum_verification=True)
        table = file.read(use_threads=False)
        table.validate(full=True)
        frame = pl.DataFrame(table.rename_columns(column_names(table.column_names)))
        texts = frame.select(_as_text(column) for column in frame.get_columns())
    except (pa.ArrowException, *_UNREADABLE) as error:
        raise Rejected(f"It cannot be read as Parquet ({error}). Write it again.") from None
    return Cells(texts, range(1, texts.height + 1))


def _as_text(column: pl.Series) -> pl.Series:
    if not column.dtype.is_nested():
        return column.cast(pl.String)
    values = (json.loads(json.dumps(value, default=str)) for value in column.to_list())
    return pl.Series(column.name, [_text(value) for value in values], pl.String)


def _sheet(content: bytes, name: str | None) -> Cells:
    """The header is the first row that fills most columns, so that a title above it is passed over."""
    grids = workbook_grids(content)
    grid = next((grid for grid in grids if name is None or grid.sheet == name), None)
    if grid is None:
        raise Rejected(
            f"It has no sheet {quoted(str(name))}, only {', '.join(quoted(str(g.sheet)) for g in grids)}."
        )
    cells = grid.cells[[column.name for column in grid.cells if column.count()]]
    records = {number: row for number, row in zip(grid.rows, cells.iter_rows(), strict=False) if any(row)}
    if not records:
        raise Rejected(f"The sheet {quoted(str(grid.sheet))} is empty. It needs at least a header.")
    full = (number for number, row in records.items() if sum(map(bool, row)) * 2 > cells.width)
    header = next(full, min(records))
    rows = {number: row for number, row in records.items() if number > header}
    return Cells(_frame(column_names(records[header]), list(rows.values())), list(rows), grid.sheet)
