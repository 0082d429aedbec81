"""Form 16 as a PDF: Part A's totals, and Part B's salary and deductions.

Its sub-letters shift between years, so each figure is found by its label. A label may wrap over several lines,
with its figure on any of them or on a line between. Part B must then add up.
"""

import re
from bisect import bisect_right
from collections.abc import Iterator, Mapping
from decimal import Decimal
from itertools import accumulate
from typing import NamedTuple

from pfetl_assets.decimals import ZERO
from pfetl_assets.sources.document import RawFile
from pfetl_assets.sources.model import Reading, Rejected
from pfetl_assets.sources.tax_documents.lines import TAN, Line, reading_of, year_in
from pfetl_assets.sources.totals import agreed
from pfetl_assets.wording import grouped

_FIGURE = r"-?(?:\d[\d,]*\.\d\d|\d[\d,]{2,}|0)"
_FIGURES = re.compile(rf"(?<!section)(?:(?:^| )(?:Rs\.? ?)?{_FIGURE})+$")
_MARKER = re.compile(r"^(\d\d?\.|\([a-z]\))( |$)")
_REMEDY = "Download it again, or give its figures in the income file."
_LABELS = {
    "17(1)": r"salary as per provisions contained in section 17 ?\(1\)",
    "17(2)": r"value of perquisites under section 17 ?\(2\)[^()]*(\(as per[^)]*\))?",
    "17(3)": r"profits in lieu of salary under section 17 ?\(3\)[^()]*(\(as per[^)]*\))?",
    "others": r"salary received from other employer(\(s\))?",
    "gratuity": r"retirement gratuity under section 10 ?\(10\)",
    "pension": r"commuted value of pension under section 10 ?\(10A\)",
    "leave": r"cash equivalent of leave salary encashment under section 10 ?\(10AA\)",
    "exempt": r"total amount of exemption claimed under section 10( \[[^]]*\])?",
    "professional_tax": r"tax on employment under section 16 ?\(iii\)",
    "section 16": r"total amount of deductions under section 16( \[[^]]*\])?",
    "chargeable": r"income chargeable under the head \W?salaries\W?( ?\[[^]]*\])?",
    "house": r"income \(or admissible loss\) from house property reported by employee offered for tds",
    "deduction_80c": r"total deduction under section 80C, 80CCC and 80CCD ?\(1\)",
    "deduction_80ccd_1b": r"deductions? in respect of amount paid.{0,80}?80CCD ?\(1B\)",
    "employer_nps": r"deduction in respect of contribution by employer.{0,60}?80CCD ?\(2\)",
    "deduction_80d": r"deduction in respect of health insurance.{0,40}?80D\b",
    "80tta": r"deduction in respect of interest on deposits in savings.{0,40}?80TTA",
    "chapter VI-A": r"aggregate of deductible amount under chapter VI-? ?A( \[[^]]*\])?",
}
_DEDUCTIONS = ("deduction_80c", "deduction_80ccd_1b", "employer_nps", "deduction_80d")


class Figure(NamedTuple):
    row: int
    amount: Decimal


def read_form_16(file: RawFile) -> Reading | None:
    text = "\n".join(file.lines.values())
    if not (file.title.search(r"\bform (no\.? ?)?(16|130)\b(?!A)") and (tan := re.search(TAN, text))):
        return None
    found = _labelled(file.lines)
    lines = [*(_part_b(found, text) if "17(1)" in found else ()), *_part_a(file.lines)]
    if not lines:
        raise Rejected(f"It is a Form 16, but its figures cannot be found. {_REMEDY}")
    parts = " ".join(sorted({line.code for line in lines}))
    named = [line._replace(tan=tan[0], payer=f"Employer {tan[0]}") for line in lines]
    return reading_of("form_16", f"form_16 {tan[0]} {parts}", year_in(text), text[:3000], named, file.options)


def _figures(line: str) -> list[Decimal]:
    found = _FIGURES.search(line)
    return [Decimal(each.replace(",", "")) for each in re.findall(_FIGURE, found[0] if found else "")]


def _labelled(lines: Mapping[int, str]) -> dict[str, Figure]:
    """Each label's last figure, which of a deduction is the part that is deductible."""
    rows, figures = list(lines), [_figures(line) for line in lines.values()]
    labels = [_MARKER.sub("", _FIGURES.sub("", line)).strip() for line in lines.values()]
    spaced = [f"{label} " if label else "" for label in labels]
    starts, text = [0, *accumulate(map(len, spaced))], "".join(spaced)
    found = {}
    for name, pattern in _LABELS.items():
        if match := re.search(pattern, text, re.IGNORECASE):
            first, last = (
                bisect_right(starts, at) - 1
                for at in (match.start(), match.start() + len(match[0].rstrip()) - 1)
            )
            below = [last + 1] if last + 1 < len(rows) and not labels[last + 1] else []
            for place in [at for at in (*range(first, last + 1), *below) if figures[at]][:1]:
                found[name] = Figure(rows[place], figures[place][-1])
    return found


def _part_b(found: Mapping[str, Figure], text: str) -> Iterator[Line]:
    def of(*names: str) -> Decimal:
        return sum((found[name].amount for name in names if name in found), ZERO)

    gross = of("17(1)", "17(2)", "17(3)")
    chargeable = gross - of("exempt", "section 16") + of("others")
    if "chargeable" not in found or agreed([chargeable], [of("chargeable")]) is None:
        raise Rejected(
            f"Its salary less its exemptions and deductions comes to {grouped(chargeable)}, which it does "
            f"not state. {_REMEDY}"
        )
    if (unlisted := of("chapter VI-A") - of(*_DEDUCTIONS, "80tta")) < -1:
        raise Rejected(f"Its deductions come to more than their total. {_REMEDY}")
    # What an employer exempts under the new regime is exempt under both.
    is_new = re.search(r"(?is)opting out of.{0,60}?\bno\b|opting for.{0,60}?\byes\b", text)
    in_both = of("exempt") if is_new else of("gratuity", "pension", "leave")
    figures = {
        "salary": ("17(1)", gross),
        "exempt_retirement": ("exempt", in_both),
        "exempt_allowances": ("exempt", of("exempt") - in_both),
        "home_loan_interest": ("house", -of("house")),
        "deduction_other": ("chapter VI-A", unlisted),
        **{name: (name, of(name)) for name in ("professional_tax", *_DEDUCTIONS)},
    }
    for item, (label, amount) in figures.items():
        if amount >= 1 and label in found:
            yield Line(found[label].row, "Part B", item, amount)


def _part_a(lines: Mapping[int, str]) -> Iterator[Line]:
    """Its quarters' amounts paid, deducted and deposited must come to their total."""
    quarters = [_figures(line)[-3:] for line in lines.values() if re.match(r"(?i)(q|quarter ?)[1-4]\b", line)]
    totals = (
        (row, _figures(line)) for row, line in lines.items() if re.match(r"(?i)total( \(rs\.?\))? \d", line)
    )
    for row, (paid, _, deposited) in [(row, figures) for row, figures in totals if len(figures) == 3][
        : bool(quarters)
    ]:
        if agreed([each[-1] for each in quarters if each], [deposited]) is None:
            raise Rejected(f"The tax of its quarters misses their total. {_REMEDY}")
        yield Line(row, "Part A", "salary", paid, deposited)
