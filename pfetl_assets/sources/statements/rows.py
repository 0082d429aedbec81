"""Tells a statement's entries from the other lines among them.

A narration may run on to an undated row. Rules of asterisks, repeated headers and carried balances lie among the
rows, and a summary with figures of its own follows them.
"""

import re
from dataclasses import dataclass, field

from pfetl_assets.sources.statements.columns import Columns
from pfetl_assets.sources.statements.figures import IN, OUT, figure_of, is_figure, side_of
from pfetl_assets.sources.statements.summary import PAYABLE, SUMMARY_CELL
from pfetl_assets.sources.statements.table import Table
from pfetl_assets.sources.tabular.dates import is_day, serial_readings
from pfetl_assets.sources.tabular.grid import Row

Cells = list[str | None]
_RULE = re.compile(r"[-*=_ ]+")
_CARRIED = re.compile(r"(?i)(opening|closing|previous) balance|(balance )?(brought|carried) forward|[bc]/f\b")
TOTAL = re.compile(r"(?i)(grand |sub-? ?|transaction |page )?totals?( amount)? ?:?")


@dataclass
class Body:
    entries: dict[int, Cells] = field(default_factory=dict)  # by index in the grid
    before: list[Row] = field(default_factory=list)  # the other lines under the header
    between: list[Row] = field(default_factory=list)
    after: list[Row] = field(default_factory=list)
    totals: list[Row] = field(default_factory=list)  # lines that add up its columns


def body_of(table: Table, columns: Columns) -> Body:
    rows, body = table.rows, Body()
    dated = (
        index for index in range(len(rows) - 1, table.start - 1, -1) if _is_dated_entry(rows[index], columns)
    )
    last_dated, has_ended = next(dated, table.start - 1), False
    previous: Cells | None = None
    for index in range(table.start, len(rows)):
        row = rows[index]
        if (
            not any(row)
            or all(_RULE.fullmatch(cell) for cell in row if cell)
            or _is_repeated(row, table, columns)
        ):
            previous = None
        elif (
            not has_ended and not _is_restating(row, columns) and _is_entry(row, columns, index <= last_dated)
        ):
            body.between += body.after
            body.after = []
            body.entries[index] = previous = list(row)
        elif previous and _is_run_on(row, columns):
            assert columns.narration is not None
            previous[columns.narration] = " ".join(
                filter(None, (previous[columns.narration], row[columns.narration]))
            )
        else:
            previous, has_ended = (
                None,
                index > last_dated and (has_ended or any(row[: columns.money[-1] + 1])),
            )
            body.totals += [row] if _is_total(row, columns) else []
            (body.after if body.entries else body.before).append(_spelt_out(row, columns))
    return body


def _is_repeated(row: Row, table: Table, columns: Columns) -> bool:
    return row[columns.date] is not None and row[columns.date] == table.headings[columns.date]


def _has_day(row: Row, columns: Columns) -> bool:
    day = row[columns.date]
    return bool(day and (is_day(day) or serial_readings(day)))


def _is_dated_entry(row: Row, columns: Columns) -> bool:
    return _has_day(row, columns) and any(row[place] for place in columns.moving)


def _is_entry(row: Row, columns: Columns, is_among_entries: bool) -> bool:
    """A doubtful row is kept, for the gate to judge. One with no date is of the day of the row before it."""
    has_amount = any(row[place] for place in columns.moving)
    if _has_day(row, columns):
        return has_amount or (columns.balance is None and sum(map(bool, row)) > 1 and is_among_entries)
    day, has_words = row[columns.date], columns.narration is not None and bool(row[columns.narration])
    if day:
        is_garbled = day[0].isdigit() and has_words and not is_figure(row[columns.narration or 0])
        return has_amount and (
            is_garbled or (is_among_entries and any(is_figure(row[p]) for p in columns.moving))
        )
    has_figure = any(is_figure(row[place]) for place in columns.moving)
    return has_figure and (has_words or is_among_entries)


def _is_run_on(row: Row, columns: Columns) -> bool:
    if (
        columns.narration is None
        or row[columns.date]
        or any(is_figure(row[place]) for place in columns.money)
    ):
        return False
    text = row[columns.narration]
    return bool(text) and not SUMMARY_CELL.fullmatch(text or "")


def _label(row: Row, columns: Columns) -> str:
    narration = None if columns.narration is None else row[columns.narration]
    return narration or next((cell for cell in row if cell and not is_day(cell)), "")


def _is_total(row: Row, columns: Columns) -> bool:
    return not _has_day(row, columns) and bool(TOTAL.fullmatch(_label(row, columns)))


def _side(row: Row, columns: Columns) -> int | None:
    """As far as the row itself shows it."""
    for place, side in ((columns.credit, IN), (columns.debit, OUT), (columns.amount, None)):
        if place is not None and (figure := figure_of(row[place] or "", ".")) and figure.value:
            marker = None if columns.direction is None else side_of(row[columns.direction])
            return side or figure.side or marker
    return None


def _is_restating(row: Row, columns: Columns) -> bool:
    """A line that gives a balance again, or adds up the page."""
    label = _label(row, columns)
    if not (_CARRIED.match(label) or SUMMARY_CELL.fullmatch(label)):
        return _is_total(row, columns)
    amounts = [figure.value for place in columns.moving if (figure := figure_of(row[place] or "", "."))]
    if (
        _has_day(row, columns)
        and PAYABLE.match(label)
        and (_side(row, columns) == IN or min(amounts, default=0) < 0)
    ):
        return False  # a payment that is named for what was due
    # A card's statement puts what was owed among the amounts.
    is_label = bool(_CARRIED.fullmatch(label) or SUMMARY_CELL.fullmatch(label))
    return is_label or (columns.balance is not None and not any(amounts))


def _spelt_out(row: Row, columns: Columns) -> Row:
    """A balance that is laid out like an entry, as its label and a figure whose side does not hang on its column."""
    labels = [cell for cell in row if cell and SUMMARY_CELL.fullmatch(cell)]
    figures = {place: cell for place in columns.money if (cell := row[place]) and is_figure(cell)}
    if len(labels) != 1 or not figures:
        return row
    if columns.balance in figures:
        marker = None if columns.balance_side is None else side_of(row[columns.balance_side])
        figure = figures[columns.balance or 0]
    else:
        marker = _side(row, columns)
        figure = next((cell for cell in figures.values() if cell.strip("0.-")), "0")
    is_marked = (found := figure_of(figure, ".")) and found.side
    return labels[0], figure if is_marked or not marker else f"{figure} {'Dr' if marker == OUT else 'Cr'}"
