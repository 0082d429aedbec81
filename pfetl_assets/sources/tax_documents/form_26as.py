"""Form 26AS as text, whose fields are split by `^`. A deductor's line is followed by its rows."""

import re
from collections.abc import Iterator
from dataclasses import replace

from pfetl_assets.decimals import ZERO
from pfetl_assets.settings.files import FileSettings
from pfetl_assets.sources.model import Reading, Rejected
from pfetl_assets.sources.tabular.dates import read_day
from pfetl_assets.sources.tax_documents.lines import TAN, Line, amount_of, item_of, reading_of, year_in
from pfetl_assets.sources.totals import REMEDY, agreed, disagreement

Rows = list[tuple[int, list[str]]]  # each line's number and fields
_PART = re.compile(r"(?im)^\^?\s*PART\W*([IVX]+)\b")
_DEDUCTIONS = ("I", "II", "VI")  # tax deducted, none for 15G or 15H, and tax collected
_NOT_CREDITED = ("U", "P", "O", "Z")  # unmatched, provisional, overbooked, mismatched


def is_26as(text: str) -> bool:
    return (
        "^" in text[:2000]
        and bool(_PART.search(text))
        and bool(re.search(r"(?i)26AS|annual tax statement|form 168", text[:2000]))
    )


def read_26as(text: str, options: FileSettings) -> Reading:
    parts: dict[str, Rows] = {"": []}
    rows = parts[""]
    for number, line in enumerate(text.splitlines(), start=1):
        if found := _PART.match(line):
            rows = parts.setdefault(found[1].upper(), [])
        elif line.strip("^ "):
            rows.append((number, [field.strip() for field in line.rstrip("^ ").split("^")]))
    labelled = (
        zip(labels, values, strict=False)
        for (_, labels), (_, values) in zip(parts[""], parts[""][1:], strict=False)
    )
    title = "\n".join(f"{label}: {value}" for pairs in labelled for label, value in pairs)
    lines = [line for part in _DEDUCTIONS for line in _deductions(parts.get(part, []))]
    issued = re.search(r"(?i)creation date: (\S+)", title)
    reading = reading_of(
        "form_26as",
        "form_26as",
        year_in(title),
        title,
        [*lines, *_refund_interest(parts.get("VII", []))],
        options,
        read_day(issued[1], "dmy") if issued else None,
    )
    pending = [
        number for part in _DEDUCTIONS for number, fields in parts.get(part, []) if _is_pending(fields)
    ]
    warning = (
        f"Row {pending[0]} is not booked as final, so its tax is not credited. Ask the deductor to correct it."
        if pending
        else None
    )
    return replace(reading, warnings=(warning,) if warning else ())


def _is_pending(fields: list[str]) -> bool:
    return len(fields) > 4 and not fields[0] and fields[4] in _NOT_CREDITED


def _deductions(rows: Rows) -> Iterator[Line]:
    deductors: list[tuple[int, list[str], Rows]] = []
    for number, fields in rows:
        if len(fields) > 5 and fields[0].isdigit() and re.fullmatch(TAN, fields[2]):
            deductors.append((number, fields, []))
        elif deductors and len(fields) > 1 and not fields[0] and fields[1].isdigit():
            deductors[-1][2].append((number, fields))
    for first, deductor, own in deductors:
        lines = [_line(number, fields, deductor) for number, fields in own]
        amounts, total = [line.amount for line in lines], amount_of(deductor[-3], f"row {first}") or ZERO
        if agreed(amounts, [total]) is None:
            raise Rejected(f"{disagreement('amount', amounts, f'the total in row {first}', total)} {REMEDY}")
        yield from lines


def _line(number: int, fields: list[str], deductor: list[str]) -> Line:
    if len(fields) < 7:
        raise Rejected(f"Row {number} is cut. {REMEDY}")
    paid, _, deposited = (amount_of(cell, f"row {number}") for cell in fields[-3:])
    credited = None if _is_pending(fields) else deposited
    return Line(
        number,
        fields[2],
        item_of(fields[2]) or "unclassified",
        paid or ZERO,
        credited,
        deductor[1],
        deductor[2],
        read_day(fields[3], "dmy"),
    )


def _refund_interest(rows: Rows) -> Iterator[Line]:
    """A refund is no income, and its interest is."""
    header = next((fields for _, fields in rows if any("interest" in field.lower() for field in fields)), [])
    for number, fields in rows:
        cells = {label.lower(): field for label, field in zip(header, fields, strict=False)}
        stated = next((field for label, field in cells.items() if "interest" in label), None)
        if fields is not header and fields[0].isdigit() and (interest := amount_of(stated, f"row {number}")):
            yield Line(number, "244A", "other_interest", interest, payer="Income Tax Department")
