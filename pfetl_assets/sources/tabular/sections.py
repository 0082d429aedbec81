"""Cuts a grid into tables, and tells their rows from the captions, totals and footers around them."""

import difflib
import re
from bisect import bisect_left, bisect_right
from dataclasses import dataclass, replace
from typing import NamedTuple

import polars as pl

from pfetl_assets.privacy import masked
from pfetl_assets.sources.model import Rejected
from pfetl_assets.sources.redaction import is_private
from pfetl_assets.sources.tabular.dates import moment_readings
from pfetl_assets.sources.tabular.grid import Grid, quoted, repeated
from pfetl_assets.sources.tabular.headers import TOTAL, Header, Survey
from pfetl_assets.sources.tabular.layout import DATES, NUMBERS, Layout
from pfetl_assets.sources.tabular.names import key, snake, unused_name
from pfetl_assets.sources.tabular.numbers import number_readings
from pfetl_assets.sources.tabular.ragged import check_widths

_NOTICE = re.compile(r"(?i)disclaimer|notes?\s*(:|$)")  # the lines of prose after it belong to it
_CAPTION = re.compile(r"(?i)no \w+ found|#\s|[-*=_ ]{3,}$")
# An ISIN, a row left unsplit, or a mistyped date.
_DATA = re.compile(r"\b[A-Z]{2}[A-Z0-9]{9}[0-9]\b|[0-9][;|\t].*[;|\t]|^[0-9]+[-/.][0-9A-Za-z]")


class TotalRow(NamedTuple):
    row: int
    place: str
    cells: dict[str, str | None]  # by column


@dataclass(frozen=True, eq=False)
class Section:
    """The rows under one header, as typed."""

    layout: Layout
    sheet: str | None
    cells: pl.DataFrame  # the declared columns that are present, and any extra ones
    rows: pl.Series
    grid: Grid | None = None
    indices: pl.Series | None = None  # of its rows in the grid
    positions: dict[str, int] | None = None  # of its columns in the grid
    header_row: int = 0
    totals: tuple[TotalRow, ...] = ()

    def stored_numbers(self, column: str) -> pl.Series:
        """Which cells a program stored as numbers. Those follow no convention of writing."""
        if self.grid is None or self.indices is None or self.positions is None:
            return repeated(True, self.rows.len())
        if self.grid.typed is None:
            return repeated(False, self.rows.len())
        return self.grid.typed().to_series(self.positions[column]).gather(self.indices)


def sections_of(survey: Survey, warnings: list[str], *, hand_kept: bool) -> list[Section]:
    grid = survey.grid
    if grid.fault:
        raise Rejected(grid.fault)
    start = next(position for position, header in enumerate(survey.headers) if header.matches)
    # A row's values can happen to spell two headers, but hardly three.
    headers = [header for header in survey.headers[start:] if header.matches or header.present >= 3]
    ends = [header.index for header in headers[1:]] + [grid.cells.height]
    sections = []
    for header, end in zip(headers, ends, strict=True):
        if not header.matches:
            raise Rejected(
                f"The header in {grid.place(header.index)} {header.shortfall}. "
                "Correct it, or download the file again."
            )
        indices = _data_rows(survey, header, end, warnings)
        last = next(title for title in reversed(header.cells) if title)
        ends_filled = key(last) in map(key, header.layout.required)
        check_widths(grid, header.index, indices, warnings, ends_filled=ends_filled, hand_kept=hand_kept)
        section = section_of(grid, header, pl.Series(indices, dtype=pl.UInt32), warnings)
        totals = _total_rows(survey, section, range(header.index, end)) if header.layout.summed else ()
        sections.append(replace(section, header_row=grid.rows[header.index], totals=totals))
    return sections


def _total_rows(survey: Survey, section: Section, within: range) -> tuple[TotalRow, ...]:
    grid, filled, positions = survey.grid, set(survey.filled), section.positions or {}
    return tuple(
        TotalRow(grid.rows[index], grid.place(index), {name: row[at] for name, at in positions.items()})
        for index, row in survey.unusual.items()
        if index in within and index in filled and is_total([cell for cell in row if cell])
    )


def _data_rows(survey: Survey, header: Header, end: int, warnings: list[str]) -> list[int]:
    """A blank row does not end a table, and a doubtful row is kept for the gate to judge."""
    layout = header.layout
    indices = survey.filled[bisect_right(survey.filled, header.index) : bisect_left(survey.filled, end)]
    if layout.summaries:
        is_summary = survey.grid.cells.select(
            pl.coalesce(pl.all()).str.contains(layout.summaries)
        ).to_series()
        indices = [index for index in indices if not is_summary[index]]
    captions = {key(caption) for caption in layout.captions}
    # Where a row needs no figure, as in a list of names, a line of words may be an unfinished row.
    needs_figures = bool((NUMBERS | DATES) & set(layout.required.values()))
    kept, in_notice = [], False
    for index in indices:
        row = survey.unusual.get(index, ())
        cells = [cell for cell in row if cell]
        is_prose = _is_prose(cells, layout)
        in_notice = is_prose and (bool(_NOTICE.match(cells[0])) or (in_notice and needs_figures))
        is_caption = is_prose and (key(cells[0]) in captions or bool(_CAPTION.match(cells[0])))
        if not (in_notice or is_caption or is_total(cells)):
            kept.append(index)
    while needs_figures and kept:
        cells = [cell for cell in survey.unusual.get(kept[-1], ()) if cell]
        if not _is_prose(cells, layout):
            break
        place = survey.grid.place(kept.pop())
        warnings.append(f"The text in {place}, {quoted(' '.join(cells))}, is taken as a footer.")
    return kept


def is_total(cells: list[str]) -> bool:
    """A company may be called Total, but its row has more in it than figures."""
    is_labelled = bool(cells and re.match(TOTAL, cells[0]))
    return is_labelled and all(number_readings(cell, percent=True) for cell in cells[1:])


def _is_prose(cells: list[str], layout: Layout) -> bool:
    """Too few cells to be a row, and nothing in them that looks like data."""
    if not 0 < len(cells) < min(3, len(layout.required)):
        return False
    return not any(_DATA.search(cell) or moment_readings(cell) or number_readings(cell) for cell in cells)


def section_of(grid: Grid, header: Header, indices: pl.Series, warnings: list[str]) -> Section:
    layout, cells = header.layout, grid.cells[indices]
    positions: dict[str, int] = {}
    for position, title in _claims(header, cells):
        name = layout.names.get(key(title or ""))
        if name is None or name in positions:
            is_empty = cells.to_series(position).null_count() == cells.height
            if is_private(title) if title else is_empty:
                continue
            name = unused_name(masked(title or ""), position, [*layout.columns, *positions])
            if not is_empty and (doubt := _doubt(title, header)):
                warnings.append(
                    f"In {grid.place(header.index)}, {doubt}. It is kept as {name}, and not used."
                )
        positions[name] = position
    named = pl.DataFrame({name: cells.to_series(position) for name, position in positions.items()})
    return Section(layout, grid.sheet, named, grid.rows.gather(indices), grid, indices, positions)


def _claims(header: Header, cells: pl.DataFrame) -> list[tuple[int, str | None]]:
    """The headers in the order in which they take names. Of two that a source repeats, amounts come second."""
    repeats = set(map(key, header.layout.repeats))

    def is_amounts(position: int, title: str | None) -> bool:
        if key(title or "") not in repeats:
            return False
        filled = cells.to_series(position).drop_nulls()
        return bool(filled.len()) and filled.str.contains(r"^[-0-9][0-9., ]*$").all()

    return sorted(enumerate(header.cells), key=lambda claim: is_amounts(*claim))


def _doubt(title: str | None, header: Header) -> str | None:
    """Why an extra column may not be meant as one."""
    if title is None:
        return "a column that holds values has no header"
    if key(title) in map(key, header.layout.repeats):
        return None
    if key(title) in header.layout.names:
        return f"the header {quoted(title)} appears a second time"
    present = {header.layout.names.get(key(cell)) for cell in header.cells if cell}
    absent = [name for name in header.layout.columns if name not in present]
    nearest = difflib.get_close_matches(snake(title), absent, n=1, cutoff=0.75)
    return f'the header {quoted(title)} may be meant as "{nearest[0]}"' if nearest else None
