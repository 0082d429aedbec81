"""Respells a file's numbers and dates canonically, and builds its Bronze frames.

Polars handles the plainly written cells, which are nearly all. Python sees each remaining value once.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache, partial

import polars as pl

from pfetl_assets.privacy import HIDDEN, masked
from pfetl_assets.settings.files import FileSettings
from pfetl_assets.sources.redaction import masked_column
from pfetl_assets.sources.tabular.conventions import Question, settle
from pfetl_assets.sources.tabular.dates import (
    ORDERS,
    is_unpadded,
    moment_readings,
    read_time,
    serial_readings,
)
from pfetl_assets.sources.tabular.grid import place, repeated
from pfetl_assets.sources.tabular.layout import DATES, NUMBERS, Cell
from pfetl_assets.sources.tabular.numbers import number_readings, stored_number
from pfetl_assets.sources.tabular.sections import Section

# Short enough to hold no float noise, and not like 1.234, which is a thousand and more in some places.
_PLAIN = (
    r"^(-?[1-9][0-9]{0,14}|-?[1-9][0-9]{3,8}\.[0-9]{1,6}|-?[1-9][0-9]{0,2}\.([0-9]{1,2}|[0-9]{4,9})"
    r"|0(\.[0-9]{1,9})?)$"
)
_IS_PLAIN = pl.col("cell").str.contains(_PLAIN).fill_null(True).alias("is_plain")
_HAS_POINT = pl.col("cell").str.contains(".", literal=True).fill_null(False).alias("has_point")
_NO_LAST_ZEROS = pl.col("cell").str.strip_chars_end("0").str.strip_chars_end(".")
_PLAINLY_READ = (
    _IS_PLAIN,
    _HAS_POINT,
    pl.when(_IS_PLAIN & _HAS_POINT).then(_NO_LAST_ZEROS).otherwise("cell"),
)


@dataclass(frozen=True)
class LayoutHints:
    """How a layout usually writes, where that is known."""

    date_order: str | None = None
    decimal_mark: str | None = "."


@dataclass(frozen=True, eq=False)
class _Column:
    section: Section
    name: str
    holds: Cell
    cells: pl.Series


def frames_of(
    sections: Sequence[Section], hints: LayoutHints, file: str, options: FileSettings
) -> list[pl.DataFrame]:
    """One frame for each section, with every declared column and the row's provenance."""
    columns = [
        _Column(section, name, holds, _without_blanks(section.cells[name], section.layout.blanks))
        for section in sections
        for name, holds in section.layout.columns.items()
        if name in section.cells.columns
    ]
    numbers = [column for column in columns if column.holds in NUMBERS]
    dates = [column for column in columns if column.holds in DATES]
    mark = Question("decimal_mark", (".", ","), hints.decimal_mark, file, partial(_locate, numbers))
    order = Question("date_order", ORDERS, hints.date_order, file, partial(_locate, dates))
    respelt = _numbers(numbers, mark, options.decimal_mark) | _dates(dates, order, options.date_order)
    for column in columns:
        if column.holds is Cell.TIME:
            respelt[column] = _mapped(column.cells, read_time)
    return [
        _frame(section, {column: cells for column, cells in respelt.items() if column.section is section})
        for section in sections
    ]


def _without_blanks(cells: pl.Series, blanks: tuple[str, ...]) -> pl.Series:
    return cells.set(cells.is_in(blanks).fill_null(False), None) if blanks else cells


def _locate(columns: list[_Column], text: str) -> str:
    found = ((column.section, column.cells.index_of(text)) for column in columns)
    return next(place(section.sheet, section.rows[index]) for section, index in found if index is not None)


def _mapped(cells: pl.Series, read: Callable[[str], str | None]) -> pl.Series:
    """Unreadable cells stay as typed, unless what was typed is private."""
    texts = cells.to_list()
    spellings = {text: read(text) or masked(text) for text in set(texts) if text}
    return pl.Series(list(map(spellings.get, texts)), dtype=pl.String)


def _dates(columns: list[_Column], question: Question, setting: str | None) -> dict[_Column, pl.Series]:
    readings: dict[str, Mapping[str, str]] = {}
    for column in columns:
        distinct = [text for text in dict.fromkeys(column.cells.to_list()) if text]
        # One bare number among dates is more likely a misplaced amount.
        reader = serial_readings if all(map(serial_readings, distinct)) else moment_readings
        readings |= {text: reader(text) for text in distinct}
    if any(map(is_unpadded, readings)):
        question = replace(question, usual=None)
    order = setting or settle(readings, question)

    def read(length: int, text: str) -> str:
        return readings[text].get(order, "")[:length]

    return {
        column: _mapped(column.cells, partial(read, 10 if column.holds is Cell.DAY else 19))
        for column in columns
    }


def _numbers(columns: list[_Column], question: Question, setting: str | None) -> dict[_Column, pl.Series]:
    if not columns:
        return {}
    # One long column costs far fewer calls than many short ones.
    cells = pl.concat([column.cells for column in columns], rechunk=True)
    is_plain, has_point, respelt = cells.to_frame("cell").select(_PLAINLY_READ)
    if not is_plain.all():
        stored = pl.concat([column.section.stored_numbers(column.name) for column in columns])
        is_rate = pl.concat([repeated(c.holds is Cell.RATE, c.cells.len()) for c in columns])
        odd = (~is_plain).arg_true()
        found = list(zip(*(series.gather(odd).to_list() for series in (cells, stored, is_rate)), strict=True))
        witnesses = cells.filter(is_plain & has_point & ~stored).head(2).to_list()
        spellings = _odd_numbers(list(dict.fromkeys(found)), witnesses, question, setting)
        respelt = respelt.scatter(odd, [spellings[cell] for cell in found])
    pieces, start = {}, 0
    for column in columns:
        pieces[column] = respelt.slice(start, column.cells.len())
        start += column.cells.len()
    return pieces


def _odd_numbers(
    cells: list[tuple[str, bool, bool]], witnesses: list[str], question: Question, setting: str | None
) -> dict[tuple[str, bool, bool], str]:
    """Each cell is its text, whether it was stored as a number, and whether it may be a percentage."""
    stored = {cell: number for cell in cells if cell[1] and (number := stored_number(cell[0]))}
    written = {cell: number_readings(cell[0], percent=cell[2]) for cell in cells if cell not in stored}
    evidence = {text: number_readings(text) for text in witnesses}
    mark = setting or settle(evidence | {cell[0]: found for cell, found in written.items()}, question)

    def spelling(text: str, found: Mapping[str, str]) -> str:
        if found and "." in text and "," in text:  # 1.234,56 has one meaning, whatever is around it
            return found.get(mark) or next(iter(found.values()))
        return found.get(mark) or masked(text)

    return stored | {cell: spelling(cell[0], found) for cell, found in written.items()}


def _frame(section: Section, respelt: Mapping[_Column, pl.Series]) -> pl.DataFrame:
    layout, height = section.layout, section.rows.len()
    nothing = repeated(None, height)
    columns = dict.fromkeys(layout.columns, nothing)
    for cells in section.cells:
        is_text = layout.columns.get(cells.name, Cell.TEXT) is Cell.TEXT
        columns[cells.name] = masked_column(cells) if is_text else cells
    columns |= {column.name: cells for column, cells in respelt.items()}
    day = columns[layout.day].str.head(10).str.to_date("%Y-%m-%d", strict=False) if layout.day else nothing
    return pl.DataFrame(
        columns
        | {
            "_sheet": repeated(section.sheet, height),
            "_source_row": section.rows,
            "_date": day if layout.day else nothing.cast(pl.Date),
            "_original": _originals(respelt, height),
        }
    )


def _originals(respelt: Mapping[_Column, pl.Series], height: int) -> pl.Series:
    """A JSON object for each row. Whatever was read as a number or a date has no quote in it to escape."""
    changed = {column: cells for column, cells in respelt.items() if not cells.equals(column.cells)}
    if not changed:
        return repeated(None, height)
    pairs = pl.DataFrame(
        {column.name: column.cells for column in changed}
        | {f"_{column.name}": cells for column, cells in changed.items()}
    )
    return pairs.select(_as_typed(tuple(column.name for column in changed))).to_series()


@lru_cache(maxsize=256)
def _as_typed(names: tuple[str, ...]) -> pl.Expr:
    """Building it takes longer than running it on a small file."""
    members = []
    for name in names:
        typed, spelt = pl.col(name), pl.col(f"_{name}")
        is_masked = spelt.str.contains(HIDDEN, literal=True)
        members.append(pl.when(typed != spelt, ~is_masked).then(f'"{name}": "' + typed + '"'))
    joined = pl.concat_str(members, separator=", ", ignore_nulls=True).str.replace_all(r"[\x00-\x1f]", " ")
    return ("{" + joined + "}").replace("{}", None)
