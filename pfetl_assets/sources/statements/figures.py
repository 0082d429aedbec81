"""A cell of money, with the Dr or Cr that may go with it."""

import re
from decimal import Decimal
from functools import lru_cache
from typing import NamedTuple

from pfetl_assets.sources.tabular.numbers import number_readings, stored_number

OUT, IN = -1, 1
_SIDES = dict.fromkeys(
    ("d", "dr", "db", "debit", "debited", "w", "withdrawal", "out", "paid", "sent", "-"), OUT
)
_SIDES |= dict.fromkeys(("c", "cr", "credit", "credited", "deposit", "in", "received", "+"), IN)
_AFTER = re.compile(r"(?i)(.*?\d)[ .]*\(?(dr|cr|db|d|c|debit|credit)\.?\)?")
_BEFORE = re.compile(r"(?i)\(?(dr|cr)\.?\)? ?(\D{0,4}\d.*)")
_PLAIN = re.compile(r"-?\d{1,15}(\.\d\d?)?")
_BLANKS = ("", "-", "--", "na", "n/a", "nil")


class Figure(NamedTuple):
    value: Decimal
    side: int | None = None  # if it is marked Dr or Cr
    has_plus: bool = False


def is_blank(cell: str | None) -> bool:
    return (cell or "").lower() in _BLANKS


def side_of(cell: str | None) -> int | None:
    return _SIDES.get((cell or "").lower().strip(". ()"))


def unmarked(cell: str) -> tuple[str, int | None]:
    """Some fonts give the rupee sign as a backtick."""
    text = cell.replace("`", "").strip()
    if found := _AFTER.fullmatch(text):
        return found[1], side_of(found[2])
    return (found[2], side_of(found[1])) if (found := _BEFORE.fullmatch(text)) else (text, None)


def is_figure(cell: str | None) -> bool:
    return bool(cell and (_PLAIN.fullmatch(cell) or number_readings(unmarked(cell)[0])))


def conventions_of(cell: str) -> dict[str, str]:
    """Its value under each decimal mark that makes sense of it."""
    return number_readings(unmarked(cell)[0])


@lru_cache(maxsize=4096)
def figure_of(cell: str, mark: str) -> Figure | None:
    if _PLAIN.fullmatch(cell):
        return Figure(Decimal(cell))
    text, side = unmarked(cell)
    readings = number_readings(text)
    has_both = "." in text and "," in text  # 1.234,56 has one meaning, whatever is around it
    spelling = readings.get(mark) or (
        next(iter(readings.values()), None) if has_both else stored_number(text)
    )
    return Figure(Decimal(spelling), side, text.startswith("+")) if spelling else None
