"""The sheets of an xlsx, xls, xlsb or ods workbook."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache

import fastexcel
import polars as pl

from pfetl_assets.privacy import masked
from pfetl_assets.sources.model import Rejected
from pfetl_assets.sources.tabular.grid import Grid, trimmed

_FORMULA_ERROR = "#ERROR"


def workbook_grids(content: bytes) -> list[Grid]:
    with _rejecting_damage():
        book = fastexcel.read_excel(content)
        return [_grid(book, position) for position in range(len(book.sheet_names))]


def _grid(book: fastexcel.ExcelReader, position: int) -> Grid:
    # Without `skip_rows=0`, leading blank rows are dropped and positions are no longer sheet rows.
    sheet = book.load_sheet(position, header_row=None, skip_rows=0, dtypes="string")
    batch, errors = sheet.to_arrow_with_errors()
    cells = pl.DataFrame(batch)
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
            raise Rejected(
                "The workbook is cut, corrupt or protected by a password. "
                "Download it again, or open it and save an unprotected copy."
            ) from None
        raise
