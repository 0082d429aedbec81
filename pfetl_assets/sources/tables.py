"""Recognises a text file or workbook by its headers, and reads its tables."""

import re
from dataclasses import replace

import polars as pl

from pfetl_assets.registry.loading import shipped_registry
from pfetl_assets.settings.files import FileSettings
from pfetl_assets.sources import (
    gains,
    hand_kept,
    money_manager_export,
    nifty,
    nse,
    sbi,
    yahoo,
)
from pfetl_assets.sources.document import Document, Preamble, RawFile, Source
from pfetl_assets.sources.model import Reading, Rejected, Unrecognised
from pfetl_assets.sources.pdf.grids import lined_up_grid, pdf_grid
from pfetl_assets.sources.pdf.lines import lines_of
from pfetl_assets.sources.pdf.words import Word
from pfetl_assets.sources.platforms import PLATFORMS
from pfetl_assets.sources.statements.headings import is_header, role_of
from pfetl_assets.sources.statements.reader import read_mapped, read_statement
from pfetl_assets.sources.statements.table import headed_table
from pfetl_assets.sources.tabular.damage import resaving_warnings
from pfetl_assets.sources.tabular.frames import frames_of
from pfetl_assets.sources.tabular.grid import Grid, quoted
from pfetl_assets.sources.tabular.headers import Survey, survey
from pfetl_assets.sources.tabular.markup import is_markup, markup_grids
from pfetl_assets.sources.tabular.names import key
from pfetl_assets.sources.tabular.near_misses import has_trades, nearest_miss
from pfetl_assets.sources.tabular.sections import Section, sections_of
from pfetl_assets.sources.tabular.text import text_grid
from pfetl_assets.sources.tax_documents import ais, form_16
from pfetl_assets.sources.totals import check_total_rows
from pfetl_assets.sources.trades import reader as trades

SOURCES = (
    *(source for platform in PLATFORMS for source in platform.sources),
    *money_manager_export.SOURCES,
    *yahoo.SOURCES,
    *nifty.SOURCES,
    *nse.SOURCES,
    *sbi.SOURCES,
    *hand_kept.SOURCES,
)
_READERS = (
    *(read for platform in PLATFORMS for read in platform.readers),
    ais.read_sales,
    form_16.read_form_16,
)
_REPORT_PAGES = 20  # more than any PDF has that is no statement
_SOURCE_OF = {layout: source for source in SOURCES for layout in source.layouts}
_TYPED = {layout for layout, source in _SOURCE_OF.items() if source.hand_kept}
_REPEATING_SHEETS = {sheet for platform in PLATFORMS for sheet in platform.repeating_sheets}
_HEADERS = frozenset(name for layout in _SOURCE_OF for name in layout.names)


def read_text(text: str, name: str, options: FileSettings, inner_name: str) -> Reading:
    if is_markup(text):
        return read_tables(markup_grids(text), name, options, inner_name)
    mapped = {key(heading) for layout in options.banks.values() for heading in layout.headers.values()}
    if any(
        is_header(re.split(r"\s{2,}", line)) and not re.search("[,;|\t]", line)
        for line in text[:20_000].splitlines()
    ):
        return _statement([lined_up_grid(text)], name, options)
    grid = text_grid(
        text, lambda cell: key(cell) in _HEADERS or key(cell) in mapped or role_of(cell.strip('" \r\n'))
    )
    return read_tables([grid], name, options, inner_name)


def read_pdf(pages: list[list[Word]], name: str, options: FileSettings) -> Reading:
    lines = {line.row: " ".join(cell.text for cell in line.cells) for line in lines_of(pages[:_REPORT_PAGES])}
    return _by_readers(RawFile(name, options, lines=lines)) or _statement([pdf_grid(pages)], name, options)


def _by_readers(file: RawFile) -> Reading | None:
    return next(filter(None, (read(file) for read in _READERS)), None)


def _statement(grids: list[Grid], name: str, options: FileSettings) -> Reading:
    if reading := read_mapped(grids, name, options) or read_statement(grids, name, options):
        return reading
    raise Unrecognised(
        "It is a PDF, but no CAS, and no statement with a table of dates and amounts. "
        "If it is a broker's report, download it as a workbook or CSV."
    )


def read_tables(grids: list[Grid], name: str, options: FileSettings, inner_name: str) -> Reading:
    """`inner_name` is the file's name inside its archive. The user's layouts come first, and statements last."""
    if any(_is_exported(grid) for grid in grids):
        raise Unrecognised("pfetl exported it. For a hand-kept file, keep only the columns that it takes.")
    if reading := read_mapped(grids, name, options) or _by_readers(RawFile(name, options, grids)):
        return reading
    surveys = [
        survey(grid, tuple(_SOURCE_OF))
        for grid in grids
        if grid.sheet not in _REPEATING_SHEETS or len(grids) == 1
    ]
    surveys = gains.narrowed(_without_stray_corrections(surveys), PLATFORMS)
    known = [found for found in surveys if any(header.matches for header in found.headers)]
    if known:
        return _read(_source(known), surveys, RawFile(name, options, grids), inner_name)
    if not _is_damaged_export(surveys) and (source := trades.source_of(surveys)):
        surveys = [survey(grid, source.layouts) for grid in grids]
        return _read(source, surveys, RawFile(name, options, grids), inner_name)
    likeness = nearest_miss(surveys, tuple(_SOURCE_OF), _TYPED)
    if not likeness and not has_trades(surveys) and (reading := read_statement(grids, name, options)):
        return reading
    raise Unrecognised(likeness or _nothing_known(surveys))


def _is_damaged_export(surveys: list[Survey]) -> bool:
    """A platform's own file that has lost a column may have lost what tells its cancelled orders, or its repeats."""
    near = (header for found in surveys for header in found.headers if header.layout not in _TYPED)
    return any(len(header.missing) <= 1 < header.present - 4 for header in near)


def _read(source: Source, surveys: list[Survey], file: RawFile, inner_name: str) -> Reading:
    name, options, grids = file.name, file.options, file.grids
    known = [found for found in surveys if any(header.matches for header in found.headers)]
    warnings = [
        _unread(found) for found in surveys if source.hand_kept and found.filled and found not in known
    ]
    sections = [part for found in known for part in sections_of(found, warnings, hand_kept=source.hand_kept)]
    warnings += [warning for section in sections for warning in resaving_warnings(section)]
    hints = source.hints
    if source.hand_kept and grids[0].separator == ";":
        # Spreadsheets use semicolons where the comma is the decimal mark.
        hints = replace(hints, decimal_mark=None)
    tables = _tables(sections, frames_of(sections, hints, name, options))
    check_total_rows(sections, tables)
    preamble, headings = _preamble(known[0]), gains.headings(known[0])
    reading = source.finish(Document(inner_name, options, preamble, tables, warnings, headings, grids))
    events = {layout.table: layout.event for layout in source.layouts if layout.event}
    return replace(reading, events={**events, **reading.events})


def _is_exported(grid: Grid) -> bool:
    """Only a header in snake case is worth loading the contracts for."""
    header = grid.cells.row(0) if grid.cells.height else ()
    if not (header and all(cell and re.fullmatch("[a-z0-9_]+", cell) for cell in header)):
        return False
    published = shipped_registry().layer("silver", "gold")
    return any(header == tuple(each.types) for each in published if not each.dataset.startswith("w_"))


def _without_stray_corrections(surveys: list[Survey]) -> list[Survey]:
    """In an export, a table of dates, amounts and categories is a summary or its owner's notes."""
    layouts = {header.layout for found in surveys for header in found.headers if header.matches}
    others = (found for found in surveys if not any(header.matches for header in found.headers))
    is_beside_statement = layouts == {hand_kept.CORRECTIONS} and any(
        headed_table(found.grid) for found in others
    )
    if layouts <= _TYPED and not is_beside_statement:
        return surveys
    return [
        replace(found, headers=[row for row in found.headers if row.layout is not hand_kept.CORRECTIONS])
        for found in surveys
    ]


def _nothing_known(surveys: list[Survey]) -> str:
    return "It has no header that pfetl knows." if any(found.filled for found in surveys) else "It is empty."


def _unread(found: Survey) -> str:
    reason = nearest_miss([found], tuple(_SOURCE_OF), _TYPED) or _nothing_known([found])
    return f"Sheet {quoted(found.grid.sheet or '')} is not read. {reason}"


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
