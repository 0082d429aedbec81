"""Reads a report that stacks several tables, with titles and summaries between them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

import polars as pl

from pfetl_assets.sources.document import Document, RawFile
from pfetl_assets.sources.model import Rejected
from pfetl_assets.sources.tabular.frames import LayoutHints, frames_of
from pfetl_assets.sources.tabular.grid import Grid
from pfetl_assets.sources.tabular.headers import Header, near_headers
from pfetl_assets.sources.tabular.layout import Layout
from pfetl_assets.sources.tabular.sections import Section, TotalRow, is_total, section_of
from pfetl_assets.sources.totals import check_total_rows

_FEWEST_CELLS = 3  # a title has one, and a line of a summary two


@dataclass
class Part:
    """One table of a grid. Its layout's label becomes each row's `section`."""

    grid: Grid
    header: Header
    rows: list[int] = field(default_factory=list)
    totals: list[int] = field(default_factory=list)


def header_in(index: int, cells: tuple[str | None, ...], layouts: Sequence[Layout]) -> Header | None:
    fitting = (header for header in near_headers(index, cells, layouts) if header.matches)
    return max(fitting, key=lambda header: header.present, default=None)


def parts_of(grid: Grid, layouts: Sequence[Layout], skipped: Sequence[Layout] = ()) -> Iterator[Part]:
    """A table runs from its header to the next title. Rows under an unknown header refuse the file."""
    part = None
    for index, row in enumerate(grid.cells.iter_rows()):
        cells = [cell for cell in row if cell]
        has_figures = any(cell.lstrip("-(")[:1].isdigit() for cell in cells)
        if not has_figures and (header := header_in(index, row, [*layouts, *skipped])):
            part = Part(grid, header)
            if header.layout in layouts:
                yield part
        elif part and is_total(cells):
            part.totals.append(index)
        elif len(cells) < _FEWEST_CELLS or not has_figures:
            part = None if cells else part
        elif part:
            part.rows.append(index)
        else:
            raise Rejected(
                f"The table with {grid.place(index)} has a header that pfetl does not know. "
                "Download the report again, or delete that table and enter its rows in a hand-kept file."
            )


def document_of(file: RawFile, parts: Sequence[Part], hints: LayoutHints) -> Document:
    """Raises `Rejected` if a table misses its own total."""
    for grid in file.grids:
        if grid.fault:
            raise Rejected(grid.fault)
    warnings: list[str] = []
    sections = [_section(part, warnings) for part in parts]
    found: dict[str, list[pl.DataFrame]] = {}
    for section, frame in zip(sections, frames_of(sections, hints, file.name, file.options), strict=True):
        check_total_rows([section], {section.layout.table: frame})
        labelled = frame.with_columns(section=pl.lit(section.layout.label))
        found.setdefault(section.layout.table, []).append(labelled)
    tables = {table: pl.concat(frames, how="diagonal") for table, frames in found.items()}
    return Document(file.name, file.options, file.title, tables, warnings, grids=file.grids)


def _section(part: Part, warnings: list[str]) -> Section:
    grid = part.grid
    section = section_of(grid, part.header, pl.Series(part.rows, dtype=pl.UInt32), warnings)
    positions = section.positions or {}
    totals = (
        TotalRow(
            grid.rows[index],
            grid.place(index),
            {name: grid.cells[index, at] for name, at in positions.items()},
        )
        for index in part.totals
    )
    return replace(section, header_row=grid.rows[part.header.index], totals=tuple(totals))
