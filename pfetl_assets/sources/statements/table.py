"""Finds a statement's table in a grid, and tells what its columns are filled with."""

import re
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import cached_property

from pfetl_assets.settings.banks import BankLayout
from pfetl_assets.sources.statements.figures import is_blank, is_figure, side_of
from pfetl_assets.sources.statements.headings import is_header, role_of
from pfetl_assets.sources.tabular.dates import is_day, serial_readings
from pfetl_assets.sources.tabular.grid import Grid, Row
from pfetl_assets.sources.tabular.names import key
from pfetl_assets.sources.tabular.text import HEADER_WITHIN

_SAMPLE = 300  # rows from which a column's content is judged
_FEWEST_UNHEADED = 4  # rows; with fewer, arithmetic could hold by chance


@dataclass(frozen=True)
class Table:
    grid: Grid
    rows: list[Row]  # all of the grid's
    start: int  # the first row under the header
    headings: Row
    mapping: tuple[str, BankLayout] | None = None  # the user's, with its name

    @cached_property
    def roles(self) -> list[str | None]:
        return list(map(role_of, self.headings))

    @property
    def is_headed(self) -> bool:
        """If not, nothing but its arithmetic says that it is a statement."""
        return self.mapping is not None or is_header(self.headings)

    def having(self, *roles: str | None) -> list[int]:
        return [place for role in roles for place, own in enumerate(self.roles) if own == role]

    def place_of(self, heading: str) -> int:
        return [key(each or "") for each in self.headings].index(key(heading))

    @cached_property
    def days(self) -> list[int]:
        """The columns of dates, the day of the transaction first."""
        if self.mapping:
            return [self.place_of(self.mapping[1].date)]
        body = self.rows[self.start : self.start + _SAMPLE]
        headed = sorted(self.having("date"), key=lambda place: "post" in key(self.headings[place] or ""))
        headed += self.having("value_date")
        counts = {
            place: sum(_is_dated(row[place], place in headed) for row in body)
            for place in (*headed, *self.having(None))
        }
        most = max(counts.values(), default=0)
        return [place for place, count in counts.items() if count * 2 > most] or headed

    @cached_property
    def sample(self) -> list[Row]:
        body = self.rows[self.start : self.start + _SAMPLE]
        return [row for row in body if self.days and _is_dated(row[self.days[0]], is_headed=True)]

    def cells(self, place: int) -> list[str]:
        return [cell for row in self.sample if (cell := row[place]) and not is_blank(cell)]

    def is_mostly(self, place: int, test: Callable[[str], object]) -> bool:
        cells = self.cells(place)
        return 2 * sum(bool(test(cell)) for cell in cells) > len(cells)

    def holds_figures(self, place: int) -> bool:
        return place not in self.days and self.is_mostly(place, is_figure)

    def holds_sides(self, place: int) -> bool:
        return self.is_mostly(place, side_of)

    def place(self) -> str:
        return self.grid.place(max(self.start - 1, 0))


def _is_dated(cell: str | None, is_headed: bool) -> bool:
    return bool(cell and (is_day(cell) or (is_headed and serial_readings(cell))))


def mapped_table(grid: Grid, mappings: dict[str, BankLayout]) -> Table | None:
    for index, row in enumerate(_top(grid) if mappings else ()):
        keys = {key(cell) for cell in row if cell}
        fitting = [item for item in mappings.items() if keys.issuperset(map(key, item[1].headers.values()))]
        if fitting:
            mapping = max(fitting, key=lambda item: len(item[1].headers))
            return _rejoined(Table(grid, grid.cells.rows(), index + 1, row, mapping))
    return None


def headed_table(grid: Grid) -> Table | None:
    """A summary may look like a header too, so one with dated rows under it is preferred."""
    top = _top(grid)
    found = []
    for index, (row, following) in enumerate(zip(top, [*top[1:], ()], strict=False)):
        is_stacked = any(following) and not any(re.search(r"\d", cell) for cell in following if cell)
        if is_stacked and sum(map(bool, map(role_of, following))) >= 2 and not is_header(following):
            stacked = tuple(_stacked(*pair) for pair in zip(row, following, strict=True))
            found += [(index + 2, stacked)] if is_header(stacked) and any(map(role_of, row)) else []
        found += [(index + 1, row)] if is_header(row) else []
    rows = grid.cells.rows() if found else []
    tables = [Table(grid, rows, start, headings) for start, headings in found]
    best = next(
        (table for table in tables if any(row in table.sample[:1] for row in _filled(table, 6))), None
    )
    return _rejoined(best or tables[-1]) if tables else None


def unheaded_table(grid: Grid) -> Table | None:
    """Rows with a date and two figures, under headings that say nothing or under none."""
    top = _top(grid)
    starts = [
        index
        for index, row in enumerate(top)
        if any(is_day(cell) for cell in row if cell) and sum(map(is_figure, row)) >= 2
    ]
    if len(starts) < _FEWEST_UNHEADED:
        return None
    above = [row for row in top[: starts[0]] if any(row) and not any(map(is_figure, row))]
    headings = above[-1] if above and sum(map(bool, above[-1])) >= 3 else (None,) * grid.cells.width
    start = top.index(headings) + 1 if any(headings) else starts[0]
    table = Table(grid, grid.cells.rows(), start, headings)
    return table if table.days and not table.having("holding") else None


def _top(grid: Grid) -> list[Row]:
    """A PDF's title may take pages."""
    return (grid.cells if grid.is_paged else grid.cells.head(HEADER_WITHIN)).rows()


def _filled(table: Table, count: int) -> Iterable[Row]:
    return [row for row in table.rows[table.start : table.start + _SAMPLE] if any(row)][:count]


def _stacked(upper: str | None, lower: str | None) -> str | None:
    return lower if role_of(lower) in ("debit", "credit") else " ".join(filter(None, (upper, lower))) or None


def _rejoined(table: Table) -> Table:
    """Surplus cells go back into the narration. The running balance will show if that was wrong."""
    grid, layout = table.grid, table.mapping and table.mapping[1]
    narrations = [table.place_of(layout.narration)] if layout else table.having("narration", "remark")
    if grid.widths is None or not narrations or not (layout.balance if layout else table.having("balance")):
        return table
    width, first = grid.widths[table.start - 1], narrations[0]
    rows, widths = list(table.rows), list(grid.widths)
    # Where every line ends with a spare separator, that is no surplus.
    spare = max(Counter(widths[table.start :]).most_common(1)[0][0] - width, 0) if rows[table.start :] else 0
    for index in range(table.start, len(rows)):
        row = rows[index]
        if any(row[width:]):
            extra = widths[index] - width - (spare if not row[widths[index] - 1] else 0)
            narration = f"{grid.separator} ".join(filter(None, row[first : first + extra + 1]))
            rows[index], widths[index] = (
                (*row[:first], narration, *row[first + extra + 1 :], *[None] * extra),
                width,
            )
    return replace(table, grid=replace(grid, widths=widths), rows=rows)
