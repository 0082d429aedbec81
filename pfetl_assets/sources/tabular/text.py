"""Delimited text in any common encoding, with any common separator and line end."""

import csv
import io
from collections import Counter
from collections.abc import Callable, Iterator
from itertools import zip_longest

import polars as pl

from pfetl_assets import limits
from pfetl_assets.sources.model import Rejected, Unrecognised
from pfetl_assets.sources.tabular.grid import Grid, composed_text, quoted, trimmed
from pfetl_assets.text import decoded

HEADER_WITHIN = 100  # rows
_SEPARATORS = ",;\t|"
_DAMAGED = "The file holds bytes that are not text, so it is cut or corrupt. Save or download it again."


def text_of(content: bytes) -> str:
    if max(content.count(b"\n"), content.count(b"\r")) > limits.ROWS:
        raise Rejected(f"It has more than {limits.ROWS:,} rows. Split it into smaller files.")
    return composed_text(decoded(content))


def damage_in(text: str) -> str | None:
    return _DAMAGED if "\0" in text else None


def text_grid(text: str, is_heading: Callable[[str], object]) -> Grid:
    """The separator is the one that reveals most headings."""
    if not text.strip():
        raise Unrecognised("The file is empty.")
    fault = damage_in(text)
    lines = io.StringIO(text, newline=None).readlines()
    separator = _separator(lines[:HEADER_WITHIN], is_heading)
    numbers, records = [], []
    for number, record in _records(lines, separator):
        if record and len(record) > limits.COLUMNS:  # one enormous line must not widen every row
            wide = f"Row {number} has more than {limits.COLUMNS} cells. Delete those that are not needed."
            if sum(bool(is_heading(cell)) for cell in record[: limits.COLUMNS]) >= 3:
                raise Rejected(wide)  # without its header the file would only be unrecognised
            fault = fault or wide
        elif record is None:
            fault = fault or (
                f"Row {number}, {quoted(lines[number - 1])}, cannot be split into cells. "
                "Look for a quotation mark that is never closed, or download the file again."
            )
        else:
            numbers.append(number)
            records.append(record)
    columns = {str(position): column for position, column in enumerate(zip_longest(*records))}
    cells = pl.DataFrame(columns, schema=dict.fromkeys(columns, pl.String))
    widths = [len(record) for record in records]
    return Grid(trimmed(cells), pl.Series(numbers, dtype=pl.Int64), None, None, separator, widths, fault)


def _separator(lines: list[str], is_heading: Callable[[str], object]) -> str:
    best, most = _SEPARATORS[0], 0
    for line in lines:
        for separator in _SEPARATORS:
            if separator in line:
                known = sum(bool(is_heading(cell)) for cell in line[:4000].split(separator))
                if known > most:
                    best, most = separator, known
        if most >= 5:  # no title has that many
            break
    if most >= 2:
        return best
    counts = {
        each: Counter(line.count(each) for line in lines if line.count(each) >= 2) for each in _SEPARATORS
    }
    steadiest = max(_SEPARATORS, key=lambda each: max(counts[each].values(), default=0))
    return steadiest if counts[steadiest] else best


def _records(lines: list[str], separator: str) -> Iterator[tuple[int, list[str] | None]]:
    """Each record with its first line's number; None for one that cannot be split."""
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    while (start := reader.line_num) < len(lines):
        try:
            yield start + 1, next(reader)
        except csv.Error:
            yield start + 1, _leniently(lines[start], separator) if reader.line_num == start + 1 else None


def _leniently(line: str, separator: str) -> list[str] | None:
    """Text after a closing quotation mark is harmless; a mark left open would swallow cells."""
    if line.count('"') % 2 or len(line) > csv.field_size_limit():
        return None
    return next(csv.reader([line], delimiter=separator, skipinitialspace=True))
