"""Delimited text in any common encoding, with any common separator and line end."""

import codecs
import csv
import io
from collections.abc import Iterator
from itertools import zip_longest

import polars as pl

from pfetl_assets import limits
from pfetl_assets.sources.model import Rejected, Unrecognised
from pfetl_assets.sources.tabular.grid import Grid, composed_text, quoted, trimmed
from pfetl_assets.sources.tabular.names import key

HEADER_WITHIN = 100  # rows
_SEPARATORS = ",;\t|"
_MARKS = (  # UTF-32's little-endian mark starts with UTF-16's, so it comes first
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


def text_grid(content: bytes, headers: frozenset[str]) -> Grid:
    """`headers` are the keys of all known headers: the separator is the one that reveals most of them."""
    if max(content.count(b"\n"), content.count(b"\r")) > limits.ROWS:
        raise Rejected(f"It has more than {limits.ROWS:,} rows. Split it into smaller files.")
    text, fault = decoded(content)
    if not text.strip():
        raise Unrecognised("The file is empty.")
    lines = io.StringIO(text, newline=None).readlines()
    separator = _separator(lines[:HEADER_WITHIN], headers)
    numbers, records = [], []
    for number, record in _records(lines, separator):
        if record and len(record) > limits.COLUMNS:  # one enormous line must not widen every row
            wide = f"Row {number} has more than {limits.COLUMNS} cells. Delete those that are not needed."
            if len(headers.intersection(map(key, record[: limits.COLUMNS]))) >= 3:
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


def decoded(content: bytes) -> tuple[str, str | None]:
    damaged = "The file holds bytes that are not text, so it is cut or corrupt. Save or download it again."
    encoding = _encoding(content)
    try:
        text = content.decode(encoding)
    except UnicodeDecodeError:
        if encoding != "utf-8-sig" or content.startswith(codecs.BOM_UTF8):
            return content.decode(encoding, "replace"), damaged
        text = content.decode("cp1252", "replace")  # what Excel on Windows saves as plain CSV
    return composed_text(text), damaged if "\0" in text else None


def _encoding(content: bytes) -> str:
    for mark, encoding in _MARKS:
        if content.startswith(mark):
            return encoding
    even, odd = content[0:200:2].count(0), content[1:200:2].count(0)
    if max(even, odd) > len(content[:200]) / 4:
        return "utf-16-le" if odd > even else "utf-16-be"
    return "utf-8-sig"


def _separator(lines: list[str], headers: frozenset[str]) -> str:
    best, most = _SEPARATORS[0], 0
    for line in lines:
        for separator in _SEPARATORS:
            if separator in line:
                known = len(headers.intersection(map(key, line[:4000].split(separator))))
                if known > most:
                    best, most = separator, known
        if most >= 4:  # no title has that many
            break
    if not most:
        raise Unrecognised("It has no header that pfetl knows.")
    return best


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
