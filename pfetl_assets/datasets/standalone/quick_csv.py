"""Reads regular CSV files with Polars, many times faster than the careful reader in `sources.own`.

Polars pads short rows, keeps blank lines and guesses at stray quotation marks. So its result is used only if the
file's bytes prove that the careful reader would give the same.
"""

import csv
import mmap
import re
from pathlib import Path

import numpy as np
import polars as pl

from pfetl_assets.datasets.reader import column_names, separator_of
from pfetl_assets.datasets.standalone.panics import POLARS_FAILURES

_START = 2**16  # bytes, within which the header must end
_CHUNK = 2**20
_LONE_RETURN = re.compile(rb"\r(?!\n)")
_ODD_START = re.compile(r"\s|[\[{%\ufeff]|PAR1|PK\x03")  # a blank line, or perhaps another format


def quick_csv(file: Path, *, is_outline: bool = False) -> pl.DataFrame | None:
    """None leaves the file to the careful reader. An outline reads only the header."""
    with file.open("rb") as stream:
        start = stream.read(_START).decode("utf-8-sig", "replace")
    separator, (header, end, _) = separator_of(start), start.partition("\n")
    header = header.removesuffix("\r")
    if not end or _ODD_START.match(header) or set(header) & set("\0\r\ufffd"):
        return None
    try:
        names = next(csv.reader([header], delimiter=separator, strict=True))
        if len(names) < 2:  # a blank line would look like an empty cell
            return None
        if is_outline:
            return pl.DataFrame(schema=dict.fromkeys(column_names(names), pl.String))
        cells = pl.read_csv(file, separator=separator, has_header=False, infer_schema=False, glob=False)
    except (csv.Error, pl.exceptions.PolarsError):  # a row that is too long, among other things
        return None
    with file.open("rb") as stream, mmap.mmap(stream.fileno(), 0, access=mmap.ACCESS_READ) as content:
        has_quotes = content.find(b'"') >= 0
        if cells.width != len(names) or not _is_regular(content, cells, separator, has_quotes):
            return None
    frame = cells.slice(1)
    frame.columns = column_names(names)
    return frame.select(pl.all().replace("", None)) if has_quotes else frame


def _is_regular(content: mmap.mmap, cells: pl.DataFrame, separator: str, has_quotes: bool) -> bool:
    longest = max(cells.select(pl.all().str.len_bytes().max().fill_null(0)).row(0))
    if longest > csv.field_size_limit() or content.find(b"\0") >= 0:
        return False
    if has_quotes or (content.find(b"\r") >= 0 and _LONE_RETURN.search(content)):
        return _is_well_formed(content, separator, cells.width)
    last_line = content[content.rfind(b"\n") + 1 :]
    if last_line.count(separator.encode()) >= cells.width:  # Polars overlooks a separator at the very end
        return False
    # A short row or a blank line ends in a null, and leaves the file with too few separators.
    return not cells[:, -1].null_count() or _count(content, separator) == cells.height * (cells.width - 1)


def _is_well_formed(content: mmap.mmap, separator: str, width: int) -> bool:
    mark = rf"\x{ord(separator):02x}"
    cell = rf'(?:"(?:[^"]|"")*"|[^"\r\n{mark}]*)'
    row = rf"{cell}(?:{mark}{cell}){{{width - 1}}}"
    try:
        text = pl.Series([content[:]]).cast(pl.String)
        return bool(text.str.contains(rf"\A\x{{feff}}?(?:{row}\r?\n)*(?:{row})?\z").item())
    except POLARS_FAILURES:  # not UTF-8, or too large for one value
        return False


def _count(content: mmap.mmap, separator: str) -> int:
    codes = np.frombuffer(content, np.uint8)
    chunks = (codes[start : start + _CHUNK] for start in range(0, len(codes), _CHUNK))
    return sum(int(np.count_nonzero(chunk == ord(separator))) for chunk in chunks)
