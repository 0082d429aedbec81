"""Recognises a text file or workbook by its headers, and reads its tables."""

import re
from dataclasses import replace

import polars as pl

from pfetl_assets.registry.loading import shipped_registry
from pfetl_assets.settings.files import FileSettings
from pfetl_assets.sources import (
    banks,
    gains,
    hand_kept,
    money_manager_export,
    nifty,
    nse,
    sbi,
    yahoo,
)
from pfetl_assets.sources.brokers import (
    BROKERS,
)
from pfetl_assets.sources.document import Document, Preamble, Source
from pfetl_assets.sources.model import Reading, Rejected, Unrecognised
from pfetl_assets.sources.tabular.damage import resaving_warnings
from pfetl_assets.sources.tabular.frames import frames_of
from pfetl_assets.sources.tabular.grid import Grid, quoted
from pfetl_assets.sources.tabular.headers import Survey, survey
from pfetl_assets.sources.tabular.likeness import STATEMENT_HEADERS, nearest_miss
from pfetl_assets.sources.tabular.markup import is_markup, markup_grids
from pfetl_assets.sources.tabular.sections import Section, sections_of
from pfetl_assets.sources.tabular.text import text_grid
from pfetl_assets.sources.tabular.workbook import workbook_grids
from pfetl_assets.sources.totals import check_total_rows

SOURCES = (
    *(source for broker in BROKERS for source in broker.sources),
    *money_manager_export.SOURCES,
    *yahoo.SOURCES,
    *nifty.SOURCES,
    *nse.SOURCES,
    *sbi.SOURCES,
    *hand_kept.SOURCES,
)
_SOURCE_OF = {layout: source for source in SOURCES for layout in source.layouts}
_REPEATING_SHEETS = {sheet for broker in BROKERS for sheet in broker.repeating_sheets}
_HEADERS = STATEMENT_HEADERS.union(name for layout in _SOURCE_OF for name in layout.names)


def read_tables(
    content: bytes,
    name: str,
    options: FileSettings,
    *,
    inner_name: str | None = None,
    is_workbook: bool = False,
) -> Reading:
    """`inner_name` is the file's name inside its archive."""
    of_banks = banks.layouts(options)
    headers = _HEADERS.union(*(layout.names for layout in of_banks))
    grids = workbook_grids(content) if is_workbook else _text_grids(content, headers)
    if any(_is_exported(grid) for grid in grids):
        raise Unrecognised("pfetl exported it. For a hand-kept file, keep only the columns that it takes.")
    surveys = [
        survey(grid, (*of_banks, *_SOURCE_OF))
        for grid in grids
        if grid.sheet not in _REPEATING_SHEETS or len(grids) == 1
    ]
    surveys = gains.narrowed(_without_stray_corrections(surveys), BROKERS)
    known = [found for found in surveys if any(header.matches for header in found.headers)]
    if not known:
        raise Unrecognised(_nearest_miss(surveys, options))
    first = next(header for header in known[0].headers if header.matches)
    if first.layout in of_banks:
        if len(known) > 1:
            raise Rejected("More than one of its sheets is a table to read. Save each as its own file.")
        return banks.read_statement(known[0].grid, first, of_banks[first.layout], name, options)
    source = _source(known)
    warnings = [
        _unread(found, options)
        for found in surveys
        if source.hand_kept and found.filled and found not in known
    ]
    sections = [part for found in known for part in sections_of(found, warnings, hand_kept=source.hand_kept)]
    warnings += [warning for section in sections for warning in resaving_warnings(section)]
    habits = source.habits
    if source.hand_kept and grids[0].separator == ";":
        # Spreadsheets use semicolons where the comma is the decimal mark.
        habits = replace(habits, decimal_mark=None)
    tables = _tables(sections, frames_of(sections, habits, name, options))
    check_total_rows(sections, tables)
    preamble, headings = _preamble(known[0]), gains.headings(known[0])
    reading = source.finish(
        Document(inner_name or name, options, preamble, tables, warnings, headings, grids)
    )
    events = {layout.table: layout.event for layout in source.layouts if layout.event}
    return replace(reading, events={**events, **reading.events})


def _is_exported(grid: Grid) -> bool:
    """Only a header in snake case is worth loading the contracts for."""
    header = grid.cells.row(0) if grid.cells.height else ()
    if not (header and all(cell and re.fullmatch("[a-z0-9_]+", cell) for cell in header)):
        return False
    published = shipped_registry().layer("silver", "gold")
    return any(header == tuple(each.types) for each in published if not each.dataset.startswith("w_"))


def _text_grids(content: bytes, headers: frozenset[str]) -> list[Grid]:
    return markup_grids(content) if is_markup(content) else [text_grid(content, headers)]


def _without_stray_corrections(surveys: list[Survey]) -> list[Survey]:
    """In an export, a table of dates, amounts and categories is a summary or its owner's notes."""
    layouts = {header.layout for found in surveys for header in found.headers if header.matches}
    if all(layout in _SOURCE_OF and _SOURCE_OF[layout].hand_kept for layout in layouts):
        return surveys
    return [
        replace(found, headers=[row for row in found.headers if row.layout is not hand_kept.CORRECTIONS])
        for found in surveys
    ]


def _nearest_miss(surveys: list[Survey], options: FileSettings) -> str:
    of_banks = banks.layouts(options)
    mapped = (layout for layout in of_banks if layout not in banks.KNOWN)
    typed = {*mapped, *(layout for layout, source in _SOURCE_OF.items() if source.hand_kept)}
    return nearest_miss(surveys, (*of_banks, *_SOURCE_OF), typed)


def _unread(found: Survey, options: FileSettings) -> str:
    return f"Sheet {quoted(found.grid.sheet or '')} is not read. {_nearest_miss([found], options)}"


def _source(surveys: list[Survey]) -> Source:
    layouts = [header.layout for found in surveys for header in found.headers if header.matches]
    source = _SOURCE_OF[layouts[0]]
    for layout in layouts:
        if layout not in source.layouts:
            raise Rejected(f"It holds both {layouts[0].label} and {layout.label}. Save each as its own file.")
    return source


def _preamble(found: Survey) -> Preamble:
    first = next(header for header in found.headers if header.matches)
    return Preamble([row for row in found.grid.cells.head(first.index).rows() if any(row)])


def _tables(sections: list[Section], frames: list[pl.DataFrame]) -> dict[str, pl.DataFrame]:
    """Joins the sections of each table. They must share a sheet, for a row's number identifies it."""
    parts: dict[str, list[pl.DataFrame]] = {}
    sheets: dict[str, str] = {}
    for section, frame in zip(sections, frames, strict=True):
        table = section.layout.table
        parts.setdefault(table, []).append(frame)
        if frame.height and section.sheet and sheets.setdefault(table, section.sheet) != section.sheet:
            raise Rejected(
                f"Sheets {quoted(sheets[table])} and {quoted(section.sheet)} are each "
                f"{section.layout.label}. Move their rows to one sheet, or save each as its own file."
            )
    return {table: pl.concat(found, how="diagonal") for table, found in parts.items()}
