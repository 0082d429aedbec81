"""What a CAS prints of its own pages, totals and balances, and whether what was parsed agrees."""

import re
from collections.abc import Iterator, Sequence
from decimal import Decimal
from typing import Any

from pfetl_assets.sources.model import Rejected
from pfetl_assets.sources.totals import agreed
from pfetl_assets.wording import counted, grouped

Row = dict[str, Any]
_PAGE = re.compile(r"Page\s*(\d{1,4})\s*of\s*(\d{1,4})\b")
_FIGURE = r"\d[\d,]*\.\d+"
_TOTAL = re.compile(rf"(?i)\s*(?:grand|portfolio)?\s*total\W*((?:{_FIGURE}(?:\s+|$))+)")
_OPENING = re.compile(r"(?i)Opening\s+Unit\s+Balance")
_UNITS_ROUNDING = Decimal("0.005")
# The parser's warnings that prove a loss. A header that it merely discarded may have been a footnote.
_LOSS = re.compile("unparseable scheme header|unit-balance discontinuity")
_WHOLE = "Add the whole PDF as it arrived, or request it again."
_OTHER = "Request the CAS again, from the other registrar if it fails again."


def printed_facts(pages: Sequence[Sequence[str]], *, is_detailed: bool) -> Row:
    """From each page's lines: its number and of how many, the total's figures, and the count of schemes."""
    lines = [line for page in pages for line in page]
    marks = [_PAGE.findall("\n".join(page)) for page in pages]
    openings = [at for at, line in enumerate(lines) if _OPENING.search(line)]
    # A detailed statement sums up the portfolio before its first scheme, and a summary after its last.
    searched = lines[: next(iter(openings), None)] if is_detailed else lines
    totals = [found[1] for found in map(_TOTAL.fullmatch, searched) if found]
    return {
        "pages": [list(map(int, found[-1])) if found else None for found in marks],
        "total": re.findall(_FIGURE, totals[-1].replace(",", "")) if totals else [],
        "schemes": len(openings),
    }


def check_statement(statement: Row) -> None:
    """Raises `Rejected` for the first fault. A copy that an earlier version stored has no printed facts."""
    if fault := next(_faults(statement), None):
        raise Rejected(fault)


def _faults(statement: Row) -> Iterator[str]:
    schemes, printed = statement["schemes"], statement.get("printed", {})
    yield from _page_faults(printed.get("pages", []))
    if not schemes:
        yield "No scheme could be read in the CAS. Request it again, with zero-balance folios."
    if printed.get("schemes", 0) > len(schemes):
        yield f"It has {counted(printed['schemes'], 'scheme')}, and only {len(schemes)} could be read. {_OTHER}"
    for scheme in schemes:
        yield from _scheme_faults(scheme, is_detailed=statement["is_detailed"])
    # The total's line has the cost as well, and the market value last.
    values, stated = list(map(_value, schemes)), [Decimal(each) for each in printed.get("total", [])[-1:]]
    if stated and agreed(values, stated) is None:
        yield (
            f"Its schemes are worth {grouped(sum(values), 2)}, but its own total is {grouped(stated[0], 2)}. {_WHOLE}"
        )
    for warning in filter(_LOSS.search, statement["warnings"]):
        yield f"Some of it could not be read: {warning}. {_OTHER}"


def _page_faults(marks: list[list[int] | None]) -> Iterator[str]:
    """A page with no number on it may be any that is missing."""
    numbered = [mark for mark in marks if mark]
    numbers, counts = [number for number, _ in numbered], {count for _, count in numbered}
    if len(counts) > 1 or numbers != sorted(set(numbers)):
        yield "Its pages are repeated, out of order, or of several statements. Add each PDF as it arrived."
    elif counts and len(marks) < max(counts):
        yield f"It has {counted(len(marks), 'page')}, but they are numbered as of {max(counts)}. {_WHOLE}"


def _scheme_faults(scheme: Row, *, is_detailed: bool) -> Iterator[str]:
    name, close = f"{scheme['scheme']} in folio {scheme['folio']}", Decimal(scheme["close"])
    total = sum((Decimal(row["units"] or 0) for row in scheme["transactions"]), Decimal(scheme["open"]))
    if is_detailed and abs(total - close) > _UNITS_ROUNDING:
        yield f"{name} closes with {close} units, but its rows come to {total}. {_OTHER}"
    nav, value = closing_nav(scheme), _value(scheme)
    if agreed([close * nav], [value], _UNITS_ROUNDING * (close + nav)) is None:
        yield (
            f"{name} is said to be worth {grouped(value, 2)}, but its {close} units at {nav} come to "
            f"{grouped(close * nav, 2)}. {_OTHER}"
        )


def is_unclaimed(scheme: Row) -> bool:
    """Whether it is where a fund house parks redemptions and dividends that it could not pay."""
    return "unclaim" in f"{scheme['scheme']} {scheme['isin']}".lower()


def closing_nav(scheme: Row) -> Decimal:
    """The stated value gives a NAV that the parser missed, and that of an unclaimed scheme. Zero if unknown."""
    close, (nav, value) = (
        Decimal(scheme["close"]),
        (Decimal(scheme["valuation"][n]) for n in ("nav", "value")),
    )
    return round(value / close, 8) if close and value and (not nav or is_unclaimed(scheme)) else nav


def _value(scheme: Row) -> Decimal:
    """The parser gives zero for a value that it missed."""
    return Decimal(scheme["valuation"]["value"]) or Decimal(scheme["close"]) * closing_nav(scheme)
