"""The EPFO's passbook for one year, as a PDF. Each line ends with the employee's, employer's and pension shares."""

import re
from collections.abc import Iterator, Mapping
from datetime import date
from decimal import Decimal

import polars as pl

from pfetl_assets.decimals import ZERO
from pfetl_assets.sources.common import Bronze
from pfetl_assets.sources.document import RawFile
from pfetl_assets.sources.model import Reading, Rejected
from pfetl_assets.sources.platform import Platform
from pfetl_assets.sources.retirement import Line, as_entries, reading_of
from pfetl_assets.sources.tabular.dates import read_day
from pfetl_assets.sources.totals import REMEDY, checked_sum
from pfetl_assets.wording import page_and_line

_PARTS = ("employee", "employer", "pension")
_DAY = r"(?P<day>\d\d[-/]\d\d[-/]\d{4})"
_SHARES = re.compile(r"(?:^| )(-?[\d,]+(?:\.\d\d)?) (-?[\d,]+(?:\.\d\d)?) (-?[\d,]+(?:\.\d\d)?)$")
# The first that matches wins.
_BEGINNINGS = {
    "opening": rf"\bob int\. updated upto {_DAY}",
    "closing": rf"\bclosing balance as on {_DAY}",
    "entry": rf"{_DAY} (?P<side>cr|dr)\b",
    "interest": rf"\bint\. (?:updated|given)\D+{_DAY}",
}
_MOVED = re.compile(r"(?i)transfer|\bvdr\b|para ?57")


def _read(file: RawFile) -> Reading | None:
    member = file.title.search(r"member id ?/ ?name\W*[a-z]{5}\d{10,}?(\d{4})\b")
    if not (member and file.title.search("passbook")):
        return None
    lines = list(_lines(file.lines))
    opening, closing = ([line for line in lines if line.kind == kind] for kind in ("opening", "closing"))
    if not (opening and closing):
        raise Rejected(f"The passbook's opening or closing balance is missing. {REMEDY}")
    entries = [line for line in lines if line.kind not in ("opening", "closing") and line.amount]
    for start, end in zip(opening[:2], closing, strict=False):  # the pension share follows other rules
        amounts = pl.Series([str(line.amount) for line in (start, *entries) if line.part == start.part])
        checked_sum(amounts, str(end.amount), what=f"{start.part} share", where="its closing balance")
    # A running year's closing balance is dated at the year's end, which is yet to come.
    last = max(line.day for line in (*opening, *entries))
    values = [_value(opening, opening[0].day), _value(closing, last)]
    shares = [line._replace(day=last, kind="holding") for line in closing]
    return reading_of("epf_passbook", "epf_raw", f"EPF {member[1]}", [*values, *entries, *shares], file)


def _lines(texts: Mapping[int, str]) -> Iterator[Line]:
    """A wrapped entry's figures may be on a later line, and its words on the one before."""
    rows = list(texts.items())
    for place, (row, text) in enumerate(rows):
        begun = ((kind, re.search(words, text, re.IGNORECASE)) for kind, words in _BEGINNINGS.items())
        for kind, found in [each for each in begun if each[1]][:1]:
            assert found
            shares = next(filter(None, (_SHARES.search(later) for _, later in rows[place : place + 6])), None)
            day = read_day(found["day"], "dmy")
            if not (shares and day):
                raise Rejected(f"The entry in {page_and_line(row)} cannot be read. {REMEDY}")
            is_out = found.groupdict().get("side", "").lower() == "dr"
            around = " ".join(
                near for _, near in rows[max(place - 1, 0) : place + 2] if not re.search(_DAY, near)
            )
            kind = _kind(text, around, is_out=is_out) if kind == "entry" else kind
            words = re.sub(r"[A-Z]{5}\d{10,}|( -?[\d,.]+)+$", "", text[found.end() :]).strip() or None
            for part, share in zip(_PARTS, shares.groups(), strict=True):
                amount = Decimal(share.replace(",", ""))
                yield Line(row, day, kind, part, words, -amount if is_out else amount, is_from_pay=True)
            if kind == "closing":  # a table of the taxable part follows
                return


def _kind(text: str, around: str, *, is_out: bool) -> str:
    if is_out:
        return "transfer" if _MOVED.search(f"{text} {around}") else "withdrawal"
    if re.search(r"(?i)\bint(\.|erest)", text) and not _MOVED.search(text):
        return "interest"
    return "contribution" if re.search(r"(?i)\bcont(\.|ribution)|arrear", text) else "transfer"


def _value(shares: list[Line], day: date) -> Line:
    """The pension share buys a pension, and cannot be drawn as a sum."""
    return Line(shares[0].row, day, "value", amount=sum((line.amount or ZERO for line in shares[:2]), ZERO))


def _entries(bronze: Bronze) -> pl.DataFrame:
    return as_entries(bronze["r_EPF"], "epf")


PLATFORM = Platform(name="EPFO", tables=("r_EPF",), readers=(_read,), retirement=(_entries,))
