"""How figures and users' text are written in messages."""

import difflib
import re
from collections.abc import Iterable
from decimal import ROUND_HALF_UP, Decimal

# Control characters drive terminals, and bidirectional overrides reorder what is shown.
_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
PAGE = 100_000  # a row of a PDF is numbered by its page times this, plus its line


def _rounded(amount: Decimal | int, places: int) -> Decimal:
    return Decimal(amount).quantize(Decimal(1).scaleb(-places), ROUND_HALF_UP)


def grouped(amount: Decimal | int, places: int = 0) -> str:
    """Digits grouped the Indian way: 12,34,567."""
    rounded = _rounded(amount, places)
    whole, point, fraction = f"{abs(rounded):f}".partition(".")
    lakhs = re.sub(r"(?<=\d)(?=(\d\d)*\d{3}$)", ",", whole)
    return f"{'-' if rounded < 0 else ''}{lakhs}{point}{fraction}"


def money(amount: Decimal | None, currency: str = "INR", places: int = 0) -> str:
    if amount is None:
        return "unknown"
    if currency != "INR":
        return f"{currency} {_rounded(amount, places):z,f}"
    digits = grouped(amount, places)
    return f"-₹{digits[1:]}" if digits.startswith("-") else f"₹{digits}"


def percent(rate: float | None) -> str:
    return "not defined" if rate is None else f"{rate:z.2%}"


def plain(value: object) -> str:
    """A cell as a person would write it: no trailing zeros, no exponent, nothing for null."""
    if isinstance(value, Decimal):
        return f"{value.normalize():f}"
    return "" if value is None else str(value)


def counted(count: int, noun: str) -> str:
    return f"{grouped(count)} {noun}{'' if count == 1 else 's'}"


def row_in(file: str, row: int) -> str:
    """`row 12`, or `page 3, line 12`."""
    return page_and_line(row) if row > PAGE and file.lower().endswith(".pdf") else f"row {row}"


def page_and_line(row: int) -> str:
    return f"page {row // PAGE}, line {row % PAGE}"


def printable(text: str) -> str:
    """Text that a terminal shows and does not obey."""
    return _UNPRINTABLE.sub(lambda found: found[0].encode("unicode_escape").decode(), text)


def first_line(error: object) -> str:
    """The reason in a library's message, without the query or the stack that follows it."""
    return str(error).strip().partition("\n")[0]


def suggestion(name: str, known: Iterable[str]) -> str:
    """A sentence offering the nearest known name, to append to an error; empty if none is near."""
    spellings = {candidate.casefold(): candidate for candidate in known}
    nearest = difflib.get_close_matches(name.casefold(), spellings, n=1, cutoff=0.5)
    return f' Did you mean "{spellings[nearest[0]]}"?' if nearest else ""
