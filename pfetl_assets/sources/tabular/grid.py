"""A sheet or a text file as cells, before anything is known of its layout."""

import unicodedata
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import polars as pl

from pfetl_assets.privacy import masked
from pfetl_assets.wording import page_and_line, printable

Row = tuple[str | None, ...]
_COMPOSED = pl.col("cell").str.replace_all("\u00a0", " ", literal=True).str.normalize("NFC")
_STRIPPED = pl.col("cell").str.strip_chars(" \t\r\n\u00a0\u200b\ufeff")
_TRIMMED = pl.when(_STRIPPED != "").then(_STRIPPED)


@dataclass(frozen=True, eq=False)
class Grid:
    cells: pl.DataFrame  # trimmed text; an empty cell is null
    rows: pl.Series  # each row's number, as an editor shows it
    sheet: str | None = None
    # Workbooks only: which cells are true numbers. It costs a second reading, so it is asked for when needed.
    typed: Callable[[], pl.DataFrame] | None = None
    # Text only:
    separator: str | None = None
    widths: Sequence[int] | None = None  # the cells on each line, empty ones included
    fault: str | None = None  # damage that matters only if the file proves to be of a known layout
    is_paged: bool = False  # whether it is of a PDF, whose rows are numbered by page and line

    def place(self, index: int) -> str:
        if self.is_paged:
            return page_and_line(self.rows[index])
        return place(self.sheet, self.rows[index])


def place(sheet: str | None, row: int) -> str:
    return f"row {row}" if sheet is None else f"row {row} of sheet {quoted(sheet)}"


def quoted(text: str) -> str:
    """A user's text, safe to put in a message."""
    shown = " ".join(masked(text).split())
    return f'"{printable(shown[:80])}{"..." if len(shown) > 80 else ""}"'


def repeated(value: str | bool | None, length: int) -> pl.Series:
    """Unlike `pl.repeat`, this plans no query, which would cost more than reading a small table does."""
    one = pl.Series([value], dtype=pl.Boolean if isinstance(value, bool) else pl.String)
    return one.new_from_index(0, length)


def end_to_end(cells: pl.DataFrame) -> pl.DataFrame:
    """Its columns as one, named `cell`. A step on a small table costs as much again for each column."""
    return pl.concat(cells.get_columns(), rechunk=True).to_frame("cell")


def _with_each(cells: pl.DataFrame, changed: pl.Expr) -> pl.DataFrame:
    if not cells.width:
        return cells
    long, height = end_to_end(cells).select(changed).to_series(), cells.height
    return pl.DataFrame(
        [long.slice(at * height, height).alias(name) for at, name in enumerate(cells.columns)]
    )


def composed(cells: pl.DataFrame) -> pl.DataFrame:
    """Names that look alike must be equal, though one has a web page's no-break space or a Mac's loose accent."""
    return _with_each(cells, _COMPOSED)


def composed_text(text: str) -> str:
    return text if text.isascii() else unicodedata.normalize("NFC", text.replace("\u00a0", " "))


def trimmed(cells: pl.DataFrame) -> pl.DataFrame:
    return _with_each(cells, _TRIMMED)
