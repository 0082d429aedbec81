"""Finds the rows of a bank's statement, which are less tidy than other tables.

A narration may run on to an undated row, or hold an unquoted separator. Figures may end in Dr or Cr. Rules of
asterisks and repeated headers lie among the rows, and a summary with figures of its own follows them.
"""

import re
from dataclasses import replace
from typing import NamedTuple

import polars as pl

from pfetl_assets.sources.model import Rejected
from pfetl_assets.sources.tabular.dates import moment_readings
from pfetl_assets.sources.tabular.grid import Grid, Row
from pfetl_assets.sources.tabular.headers import TOTAL, Header
from pfetl_assets.sources.tabular.names import key
from pfetl_assets.sources.tabular.numbers import number_readings
from pfetl_assets.sources.tabular.ragged import check_widths
from pfetl_assets.sources.tabular.sections import Section, section_of
from pfetl_assets.sources.tabular.summary import PAYABLE, SUMMARY_CELL

Cells = list[str | None]
_FIGURES = ("debit", "credit", "amount", "balance")
_SIDE = re.compile(r"(?i)(.*?\d)[ .]*\(?(dr|cr)\.?\)?")
_RULE = re.compile(r"[-*=_ ]+")
_CARRIED = re.compile(r"(?i)(opening|closing|previous) balance|(balance )?(brought|carried) forward|[bc]/f\b")


class Statement(NamedTuple):
    section: Section
    footer: list[Row]
    # The lines under the header but outside the entries. One that restates a balance in a column of figures
    # is by column name, for its sign depends on the column.
    margins: list[Row | dict[str, str | None]]
    is_marked: dict[str, pl.Series]  # for each column of figures, the cells whose sign came from a Dr or Cr


def statement_section(grid: Grid, header: Header, warnings: list[str]) -> Statement:
    if grid.fault:
        raise Rejected(grid.fault)
    names = [header.layout.names.get(key(title or "")) for title in header.cells]
    places = {name: names.index(name) for name in names if name}
    grid, rows = _rejoined(grid, header, places)
    day, figures = places["date"], [places[name] for name in _FIGURES if name in places]
    dated = [n for n in range(header.index + 1, len(rows)) if moment_readings(rows[n][day] or "")]
    kept: list[int] = []
    end = len(rows)
    last_entry = max((n for n in dated if any(rows[n][place] for place in figures)), default=header.index)
    for index in range(header.index + 1, len(rows)):
        row = rows[index]
        filled = [cell for cell in row if cell]
        if index > last_entry and _is_summary(row, places):
            end = index
            break
        if (
            all(_RULE.fullmatch(cell) for cell in filled)
            or row[day] == header.cells[day]
            or _is_carried(row, places)
        ):
            continue
        has_figures = any(number_readings(_without_side(row[place])[0] or "") for place in figures)
        if kept and not row[day] and row[places["narration"]] and not has_figures and any(rows[index - 1]):
            _append_narration(rows[kept[-1]], row, places["narration"])
        elif has_figures or (moment_readings(row[day] or "") and len(filled) > 1) or _is_garbled(row, places):
            kept.append(index)
        elif not any(later > index and any(rows[later][place] for place in figures) for later in dated[-1:]):
            end = index
            break
    outside = [
        *range(header.index + 1, kept[0] if kept else end),
        *range(kept[-1] + 1 if kept else end, len(rows)),
    ]
    margins = [_margin(rows[n], places) for n in outside if rows[n][day] != header.cells[day]]
    marks = {
        name: pl.Series([bool(_without_side(rows[n][places[name]])[1]) for n in kept], dtype=pl.Boolean)
        for name in _FIGURES
        if name in places
    }
    for index in kept:
        _move_sides(rows[index], places)
    check_widths(grid, header, kept, warnings, hand_kept=False)
    tidy = replace(grid, cells=pl.DataFrame(rows, grid.cells.schema, orient="row"))
    section = section_of(tidy, header, pl.Series(kept, dtype=pl.UInt32), warnings)
    return Statement(section, [tuple(row) for row in rows[end:]], margins, marks)


def _rejoined(grid: Grid, header: Header, places: dict[str, int]) -> tuple[Grid, list[Cells]]:
    """Surplus cells go back into the narration. The running balance will show if that was wrong."""
    rows = [list(row) for row in grid.cells.iter_rows()]
    if grid.widths is None or "balance" not in places:
        return grid, rows
    width, first, widths = grid.widths[header.index], places["narration"], list(grid.widths)
    for index in range(header.index + 1, len(rows)):
        row = rows[index]
        if (extra := widths[index] - width) > 0 and any(row[width:]):
            parts = row[first : first + extra + 1]
            rows[index] = [
                *row[:first],
                f"{grid.separator} ".join(filter(None, parts)),
                *row[first + extra + 1 :],
                *[None] * extra,
            ]
            widths[index] = width
    return replace(grid, widths=widths), rows


def _is_garbled(row: Cells, places: dict[str, int]) -> bool:
    """Shaped like an entry, though neither its date nor its figures can be read."""
    has_amount = any(row[places[name]] for name in _FIGURES if name in places)
    return (row[places["date"]] or "")[:1].isdigit() and bool(row[places["narration"]]) and has_amount


def _is_summary(row: Cells, places: dict[str, int]) -> bool:
    """An undated line with a label such as `Closing Balance` or `Minimum Amount Due`."""
    is_labelled = any(SUMMARY_CELL.fullmatch(cell) for cell in row if cell)
    return is_labelled and not moment_readings(row[places["date"]] or "")


def _margin(row: Cells, places: dict[str, int]) -> Row | dict[str, str | None]:
    labels = [cell for cell in row if cell and SUMMARY_CELL.fullmatch(cell)]
    figures = (_without_side(row[places[name]])[0] for name in _FIGURES if name in places)
    if len(labels) == 1 and any(number_readings(figure or "") for figure in figures):
        return {name: row[place] for name, place in places.items()} | {"narration": labels[0]}
    return tuple(row)


def _is_carried(row: Cells, places: dict[str, int]) -> bool:
    """A line that restates a balance, or adds up the page."""
    is_moving = any(
        number_readings(row[places[name]] or "").get(".", "0") != "0"
        for name in _FIGURES[:3]
        if name in places
    )
    label = next((cell for cell in (row[places["narration"]], *row) if cell), "")
    is_dated = bool(moment_readings(row[places["date"]] or ""))
    is_total = bool(re.match(TOTAL, label) or re.match(r"(?i)(transaction|page) totals?$", label))
    if is_dated and PAYABLE.match(label) and _is_credit(row, places):
        return False
    if "balance" not in places:  # a card's statement puts what was owed among the amounts
        return (is_total and not is_dated) or bool(_CARRIED.fullmatch(label) or SUMMARY_CELL.fullmatch(label))
    has_balance = bool(number_readings(_without_side(row[places["balance"]])[0] or ""))
    is_restated = bool(_CARRIED.match(label) or SUMMARY_CELL.fullmatch(label))
    return (is_total and not is_dated) or (is_restated and has_balance and not is_moving)


def _is_credit(row: Cells, places: dict[str, int]) -> bool:
    amount, credit, direction = (
        row[places[n]] or "" if n in places else "" for n in ("amount", "credit", "direction")
    )
    is_marked = _without_side(amount)[1] == "cr" or direction.lower().startswith("c")
    return is_marked or amount.startswith("-") or bool(credit.strip("0.-"))


def _append_narration(row: Cells, following: Cells, place: int) -> None:
    row[place] = " ".join(filter(None, (row[place], following[place])))


def _without_side(cell: str | None) -> tuple[str | None, str | None]:
    found = _SIDE.fullmatch(cell or "")
    return (found[1], found[2].lower()) if found else (cell, None)


def _move_sides(row: Cells, places: dict[str, int]) -> None:
    """Dr and Cr become signs, as the account's holder sees them: a debit is negative."""
    for name in _FIGURES:
        if name in places:
            figure, side = _without_side(row[places[name]])
            is_signed = side and name in ("amount", "balance")
            row[places[name]] = f"{'-' if side == 'dr' else '+'}{figure}" if is_signed else figure
