"""The sheets of an xlsx, xls, xlsb or ods workbook."""

import io
import re
import subprocess
import sys
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache, reduce

import fastexcel
import polars as pl

from pfetl_assets import limits
from pfetl_assets.privacy import masked
from pfetl_assets.sources.model import Rejected
from pfetl_assets.sources.tabular.grid import Grid, composed, trimmed

_FORMULA_ERROR = "#ERROR"
_DAMAGED = (
    "The workbook is cut, corrupt or protected by a password. "
    "Download it again, or open it and save an unprotected copy."
)
_TRIAL = """
import sys
sys.modules.update(polars=None, pyarrow=None)  # not needed here, and slow to import
import fastexcel
book = fastexcel.read_excel(sys.stdin.buffer.read())
"""
_FAR_CELL = re.compile(rb'<c r="(?:[A-Z]{3}|[A-Z]{1,2}[0-9]{5})')  # without one, a sheet is within the limit
_FILLED_CELL = re.compile(rb'<c r="([A-Z]{1,3})([0-9]{1,9})"[^>/]*><[^/]')


def workbook_grids(content: bytes) -> list[Grid]:
    # The parser allocates whatever a file claims to need, and if it cannot, the process ends.
    if content.startswith(b"PK"):
        _refuse_vast_sheets(content)
    else:
        _try_apart(content)
    with _rejecting_damage():
        book = fastexcel.read_excel(content)
        return [_grid(book, position) for position in range(len(book.sheet_names))]


def _try_apart(content: bytes) -> None:
    """An xls has no checksums to reveal damage beforehand, so another process opens it first."""
    command = [sys.executable, "-P", "-c", _TRIAL]
    if subprocess.run(command, input=content, capture_output=True, check=False).returncode:
        raise Rejected(_DAMAGED)


def _refuse_vast_sheets(content: bytes) -> None:
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        for name in archive.namelist():
            if name.startswith("xl/worksheets/") and name.endswith(".xml"):
                sheet = archive.read(name)
                if _FAR_CELL.search(sheet) and _area(_FILLED_CELL.findall(sheet)) > limits.SHEET_CELLS:
                    raise Rejected("A sheet is too large. Delete any stray cell far from the table.")


def _area(cells: list[tuple[bytes, bytes]]) -> int:
    """Of the range from A1 that holds these cells, each given as its column's letters and its row."""
    columns = (reduce(lambda total, letter: total * 26 + letter - 64, letters, 0) for letters, _ in cells)
    return max(columns, default=0) * max((int(row) for _, row in cells), default=0)


def _grid(book: fastexcel.ExcelReader, position: int) -> Grid:
    # Without `skip_rows=0`, leading blank rows are dropped and positions are no longer sheet rows.
    sheet = book.load_sheet(position, header_row=None, skip_rows=0, dtypes="string")
    if sheet.width > limits.COLUMNS:
        raise Rejected(
            f"A sheet has more than {limits.COLUMNS} columns. Delete any stray cell far from the table."
        )
    batch, errors = sheet.to_arrow_with_errors()
    cells = composed(pl.DataFrame(batch))
    # A failed formula arrives as an empty cell, which would pass for "no charges".
    for error in errors.errors if errors else ():
        cells[error.offset_position] = _FORMULA_ERROR

    @cache
    def typed() -> pl.DataFrame:
        # Only true numbers (and Booleans) convert to Booleans; text that spells a number does not.
        with _rejecting_damage():
            flags = book.load_sheet(position, header_row=None, skip_rows=0, dtypes="boolean").to_polars()
        return flags.select(pl.all().is_not_null())

    return Grid(
        trimmed(cells), pl.Series(range(1, cells.height + 1), dtype=pl.Int64), masked(sheet.name), typed
    )


@contextmanager
def _rejecting_damage() -> Iterator[None]:
    try:
        yield
    except BaseException as error:
        # The parser panics on some damage, and Rust's panic has no class that can be imported.
        if isinstance(error, fastexcel.FastExcelError) or type(error).__name__ == "PanicException":
            raise Rejected(_DAMAGED) from None
        raise
