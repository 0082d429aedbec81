"""A statement's rows as amounts and balances, under one meaning of its columns and signs."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from typing import NamedTuple

from pfetl_assets.decimals import ZERO
from pfetl_assets.sources.model import Rejected
from pfetl_assets.sources.statements.columns import Columns
from pfetl_assets.sources.statements.figures import IN, OUT, Figure, figure_of, is_blank, side_of
from pfetl_assets.sources.statements.rows import Body, Cells
from pfetl_assets.sources.tabular.grid import Grid, quoted

_UNDONE = re.compile(r"(?i)fail|declin|cancel|pending|expired|reject|unsuccess|initiated")


class Signs(NamedTuple):
    """What a positive figure with no Dr or Cr is."""

    amount: int
    balance: int  # OUT if it is what is owed


@dataclass(slots=True, eq=False)
class Entry:
    """Money is the holder's: spending and debt are negative. None is a cell that cannot be read."""

    index: int  # in the grid
    cells: Cells
    day: date | None
    amount: Decimal | None
    balance: Decimal | None
    is_void: bool  # failed or pending, so that no money moved


def figures_in(body: Body, place: int | None, mark: str) -> Iterator[tuple[Cells, Figure]]:
    for cells in body.entries.values() if place is not None else ():
        if (figure := figure_of(cells[place or 0] or "", mark)) and figure.value:
            yield cells, figure


def marker_of(cells: Cells, figure: Figure, place: int | None) -> int | None:
    return (None if place is None else side_of(cells[place])) or figure.side


def entries_of(
    body: Body, columns: Columns, signs: Signs, days: Mapping[str, date], mark: str
) -> list[Entry]:
    """In the file's order."""
    debits = [figure.value for _, figure in figures_in(body, columns.debit, mark)]
    # Some banks write every debit with a minus. Among positive ones, a negative debit is a reversal.
    debit_sign = IN if debits and max(debits) < 0 else OUT
    found, day = [], None
    for index, cells in body.entries.items():
        day = days.get(text) if (text := cells[columns.date]) else day
        if columns.amount is None:
            amount = _net(cells, columns, debit_sign, mark)
        else:
            amount = _signed(cells, columns.amount, columns.direction, signs.amount, mark)
        balance = _signed(cells, columns.balance, columns.balance_side, signs.balance, mark)
        is_void = columns.status is not None and bool(_UNDONE.search(cells[columns.status] or ""))
        found.append(Entry(index, cells, day, amount, balance, is_void))
    return found


def _signed(cells: Cells, place: int | None, marker: int | None, sign: int, mark: str) -> Decimal | None:
    if place is None or not (figure := figure_of(cells[place] or "", mark)):
        return None
    side = marker_of(cells, figure, marker)
    return abs(figure.value) * side if side else figure.value * sign


def _net(cells: Cells, columns: Columns, debit_sign: int, mark: str) -> Decimal | None:
    sides = [(cells[place], sign) for place, sign in zip(columns.moving, (debit_sign, IN), strict=True)]
    figures = [(figure_of(cell or "", mark), sign) for cell, sign in sides if not is_blank(cell)]
    if not figures or not all(figure for figure, _ in figures):
        return None
    return sum((figure.value * sign for figure, sign in figures if figure), ZERO)


def refuse_unknown_markers(body: Body, columns: Columns, grid: Grid) -> None:
    for index, cells in body.entries.items() if columns.direction is not None else ():
        if (cell := cells[columns.direction or 0]) and side_of(cell) is None:
            raise Rejected(
                f"In {grid.place(index)}, {quoted(cell)} is neither Dr nor Cr. "
                "Correct it, or name the direction column under [banks.layouts]."
            )
