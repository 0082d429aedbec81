"""A user's own table, in no layout that pfetl knows: a header and rows of text, just as they were written."""

import csv
import io
import json
from collections import Counter
from collections.abc import Iterator, Sequence
from decimal import Decimal
from typing import Any

import polars as pl

from pfetl_assets import limits
from pfetl_assets.registry.fields import RAGGED
from pfetl_assets.sources.containers import Container, opened
from pfetl_assets.sources.model import Rejected
from pfetl_assets.sources.tabular.grid import quoted
from pfetl_assets.sources.tabular.text import decoded
from pfetl_assets.sources.tabular.workbook import workbook_grids

ROW = "_source_row"


def own_table(content: bytes, name: str, sheet: str | None = None) -> pl.DataFrame:
    """CSV, JSON, Parquet or a workbook, told by its content. Raises `Rejected` or `Unrecognised`."""
    container, content, _ = opened(content, name)
    if container is Container.SQLITE:
        raise Rejected("It is a database. Export the table as CSV, JSON or Parquet.")
    if container is Container.WORKBOOK:
        return _sheet(content, sheet)
    if content.startswith(b"PAR1"):
        return _parquet(content)
    text, fault = decoded(content)
    if fault:
        raise Rejected(fault)
    is_json = text.lstrip().startswith(("{", "[")) or name.lower().endswith((".json", ".jsonl", ".ndjson"))
    return _json(text) if is_json else _delimited(text)


def separator_of(header: str) -> str:
    return max(",;\t|", key=header.count)


def column_names(header: Sequence[str | None]) -> list[str]:
    if len(header) > limits.COLUMNS:
        raise Rejected(f"It has more than {limits.COLUMNS} columns. Delete those that are not needed.")
    names = [(name or "").strip() or f"column_{number}" for number, name in enumerate(header, start=1)]
    for name, count in Counter(map(str.lower, names)).items():
        if count > 1:
            raise Rejected(f"Two columns are named {quoted(name)}. Rename one.")
    return names


def _frame(
    names: Sequence[str], numbers: Sequence[int], rows: Sequence[Sequence[str | None]]
) -> pl.DataFrame:
    cells = {
        name: pl.Series([row[place] or None for row in rows], dtype=pl.String)
        for place, name in enumerate(names)
    }
    return pl.DataFrame(cells | {ROW: pl.Series(numbers, dtype=pl.Int64)})


def _delimited(text: str) -> pl.DataFrame:
    records = dict(_records(text))
    if not records:
        raise Rejected("The file is empty. It needs at least a header.")
    names = column_names(records.pop(min(records)))
    padding = [""] * len(names)
    ragged = [len(record) != len(names) for record in records.values()]
    rows = [record + padding if len(record) < len(names) else record for record in records.values()]
    return _frame(names, list(records), rows).with_columns([pl.Series(RAGGED, ragged)] if any(ragged) else [])


def _records(text: str) -> Iterator[tuple[int, list[str]]]:
    """Each with its first line's number. Blank lines are no records."""
    separator = separator_of(text.lstrip().partition("\n")[0])
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator, strict=True)
    start = 1
    try:
        for record in reader:
            if record:
                yield start, record
            start = reader.line_num + 1
    except csv.Error:
        raise Rejected(f"Row {start} cannot be split into cells. Look for a stray quotation mark.") from None


def _json(text: str) -> pl.DataFrame:
    """A list of objects, or one on each line. Numbers keep their digits."""
    is_list = text.lstrip().startswith("[")
    documents = [(1, text)] if is_list else enumerate(text.split("\n"), start=1)
    records = {number: _parsed(document, number) for number, document in documents if document.strip()}
    records = dict(enumerate(records[1], start=1)) if is_list else records
    if odd := [number for number, record in records.items() if not isinstance(record, dict)]:
        raise Rejected(f"Record {odd[0]} is not a JSON object. Give one object for each row.")
    keys = list(dict.fromkeys(key for record in records.values() for key in record))
    rows = [[_text(record.get(key)) for key in keys] for record in records.values()]
    return _frame(column_names(keys), list(records), rows)


def _parsed(document: str, first_line: int) -> Any:
    try:
        return json.loads(document, parse_float=Decimal, parse_constant=lambda _: None)
    except (ValueError, RecursionError) as error:
        line = first_line + getattr(error, "lineno", 1) - 1
        raise Rejected(
            f"Line {line} is not valid JSON. Give a list of objects, or one object on each line."
        ) from None


def _text(value: object) -> str | None:
    if isinstance(value, dict | list | bool):
        return json.dumps(value, ensure_ascii=False, default=float)
    return None if value is None else str(value).encode(errors="replace").decode()


def _parquet(content: bytes) -> pl.DataFrame:
    try:
        frame = pl.read_parquet(content)
        frame.columns = column_names(frame.columns)
        texts = frame.select(
            pl.Series(
                name,
                [_text(json.loads(json.dumps(v, default=str))) for v in frame[name].to_list()],
                pl.String,
            )
            if dtype.is_nested()
            else frame[name].cast(pl.String)
            for name, dtype in frame.schema.items()
        )
    except (pl.exceptions.PolarsError, pl.exceptions.PanicException, OSError) as error:
        raise Rejected(f"It cannot be read as Parquet ({error}). Write it again.") from None
    return texts.with_columns(pl.int_range(1, pl.len() + 1).alias(ROW))


def _sheet(content: bytes, name: str | None) -> pl.DataFrame:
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
    frame = _frame(column_names(records[header]), list(rows), list(rows.values()))
    return frame.with_columns(_sheet=pl.lit(grid.sheet))
