"""Compares the totals and counts that a file states with the rows that were read from it.

A total that the file does not state cannot be checked. Nor can a column with an unreadable cell, whose row is
the gate's to report.
"""

from collections.abc import Iterable, Mapping, Sequence
from decimal import Decimal

import polars as pl

from pfetl_assets.sources.model import Rejected
from pfetl_assets.sources.tabular.numbers import number_readings
from pfetl_assets.sources.tabular.sections import Section, TotalRow
from pfetl_assets.wording import grouped

REMEDY = "Rows are missing or changed: download it again, and add it unedited."
PAISA = Decimal("0.01")
_NUMBER = pl.Decimal(28, 6)
_LARGEST = 10**15


def figures(text: str | None) -> list[Decimal]:
    """What a stated total can mean, under either decimal mark. Empty if it is no figure."""
    readings = map(Decimal, number_readings(text or "").values())
    return [figure for figure in readings if abs(figure) < _LARGEST]


def numbers(cells: pl.Series) -> list[Decimal] | None:
    """None if any cell is empty or unreadable."""
    values = cells.cast(_NUMBER, strict=False).to_list()
    return None if any(value is None or abs(value) >= _LARGEST for value in values) else values


def agreed(amounts: Sequence[Decimal], stated: Iterable[Decimal], slack: Decimal | int = 0) -> Decimal | None:
    """The stated figure that the amounts come to. Each is rounded to the paisa, and a total to the rupee."""
    found, allowed = sum(amounts), 1 + PAISA * len(amounts) + slack
    return next((figure for figure in stated if abs(found - figure) <= allowed), None)


def disagreement(what: str, amounts: Sequence[Decimal], where: str, stated: Decimal) -> str:
    return f"The rows' {what} comes to {grouped(sum(amounts), 2)}, but {where} says {grouped(stated, 2)}."


def checked_sum(
    cells: pl.Series,
    text: str | None,
    *,
    what: str | None = None,
    where: str = "the statement's summary",
    slack: Decimal | int = 0,
) -> Decimal | None:
    """The stated total of the cells. Raises `Rejected` if they miss it by more than rounding and `slack`."""
    stated, amounts = figures(text), numbers(cells)
    if not stated or amounts is None:
        return next(iter(stated), None)
    if (total := agreed(amounts, stated, slack)) is None:
        raise Rejected(f"{disagreement(what or _spoken(cells.name), amounts, where, stated[0])} {REMEDY}")
    return total


def check_count(found: int, text: str | None, what: str, where: str = "its summary") -> None:
    stated = figures(text)
    if stated and found not in stated:
        raise Rejected(f"Its {what} number {grouped(found)}, but {where} says {grouped(stated[0])}. {REMEDY}")


def check_total_rows(sections: Iterable[Section], tables: Mapping[str, pl.DataFrame]) -> None:
    """Raises `Rejected` if a `Total` row misses the rows above it, in a column that its layout sums."""
    for section in sections:
        start = above = section.header_row
        for total in section.totals:
            _check_total_row(section, total, tables[section.layout.table], starts=(above, start, 0))
            above = total.row


def _check_total_row(section: Section, total: TotalRow, table: pl.DataFrame, starts: Sequence[int]) -> None:
    """It may be of the rows since the last total, of its section, or of all the sections so far."""
    spans = [table.filter(pl.col("_source_row").is_between(start, total.row)) for start in starts]
    for column in section.layout.summed:
        stated = figures(total.cells.get(column))
        amounts = [numbers(rows[column]) for rows in spans]
        if stated and all(each is not None and agreed(each, stated) is None for each in amounts):
            where = f"the total in {total.place}"
            raise Rejected(f"{disagreement(_spoken(column), amounts[0] or (), where, stated[0])} {REMEDY}")


def _spoken(column: str) -> str:
    return column.replace("_", " ").replace("pnl", "P&L")
