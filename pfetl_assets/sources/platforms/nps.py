"""The National Pension System's transaction statement, as CSV: its value, contributions, and each scheme's units."""

import re
from collections import defaultdict
from collections.abc import Iterator
from datetime import date
from decimal import Decimal

import polars as pl

from pfetl_assets.decimals import ZERO, to_paisa
from pfetl_assets.sources.common import Bronze
from pfetl_assets.sources.document import RawFile
from pfetl_assets.sources.model import Reading, Rejected
from pfetl_assets.sources.platform import Platform
from pfetl_assets.sources.retirement import Line, as_entries, reading_of
from pfetl_assets.sources.tabular.dates import leading_day
from pfetl_assets.sources.tabular.grid import Row, quoted
from pfetl_assets.sources.totals import REMEDY, agreed, figures
from pfetl_assets.wording import grouped, plain

Rows = dict[int, Row]  # by number
_UNIT_ROUNDING = Decimal("0.01")
_OWN_PAYMENT = re.compile(r"(?i)voluntary|enps|d-?remit")


def _read(file: RawFile) -> Reading | None:
    if not (file.grids and (tier := file.title.search(r"^nps transaction statement for tier (i+)\b"))):
        return None
    grid = file.grids[0]
    rows = {number: row for number, row in zip(grid.rows, grid.cells.iter_rows(), strict=True) if any(row)}
    value = _value(rows)
    holdings, units = list(_holdings(rows, value.day)), list(_units(rows))
    digits = re.sub(r"\D", "", file.title.beside("PRAN") or "")[-4:]
    name = " ".join(filter(None, ("NPS", "Tier II" if len(tier[1]) > 1 else None, digits)))
    lines = [value, *holdings, *_contributions(rows), *units]
    faults = list(_faults(value, holdings, units))
    return reading_of(
        "nps_statement", "nps_raw", name, lines + ([] if faults else list(_values(units))), file, faults
    )


def _table(rows: Rows, heading: str) -> tuple[Row, Rows]:
    """The header that has such a heading, and the rows below it up to the next title."""
    numbers = iter(rows)
    for number in numbers:
        if any(re.search(heading, cell, re.IGNORECASE) for cell in rows[number] if cell):
            below = {}
            for following in numbers:
                if sum(map(bool, rows[following])) < 2:
                    break
                below[following] = rows[following]
            return rows[number], below
    return (), {}


def _figure(row: Row, place: int, number: int) -> Decimal | None:
    cell = row[place]
    if cell and cell != "-" and not figures(cell):
        raise Rejected(f"{quoted(cell)} in row {number} is no number. {REMEDY}")
    return next(iter(figures(cell)), None)


def _day(row: Row, number: int) -> date:
    if not (day := leading_day(row[0] or "")):
        raise Rejected(f"{quoted(row[0] or '')} in row {number} is no date. {REMEDY}")
    return day


def _value(rows: Rows) -> Line:
    """Its date is among the header's words."""
    header, below = _table(rows, r"^value of your holdings")
    as_on = re.search(r"(?i)as on ?(.+?) ?\(", next(iter(header), None) or "")
    day = as_on and leading_day(as_on[1])
    for number, row in below.items():
        if day and (stated := figures(row[0])):
            return Line(number, day, "value", amount=stated[0])
    raise Rejected(f"The value of its holdings, or their date, is missing. {REMEDY}")


def _holdings(rows: Rows, day: date) -> Iterator[Line]:
    header, below = _table(rows, r"^references$")
    labelled = {
        label: number
        for label in ("value", "units", "nav")
        for number, row in below.items()
        if label in (row[0] or "").lower()
    }
    for place, scheme in enumerate(header):
        if scheme and place > 1 and len(labelled) == 3:
            amount, units, nav = (_figure(below[number], place, number) for number in labelled.values())
            yield Line(labelled["value"], day, "holding", scheme, amount=amount, units=units, nav=nav)


def _contributions(rows: Rows) -> Iterator[Line]:
    """What the subscriber paid came from their pay, unless they paid it themselves."""
    header, below = _table(rows, r"^employee contribution")
    for number, row in below.items():
        for place, heading in enumerate(header):
            part = re.match(r"(?i)employe[er]", heading or "")
            if part and (amount := _figure(row, place, number)):
                is_own = part[0].lower() == "employee" and _OWN_PAYMENT.search(" ".join(filter(None, row)))
                kind = "contribution" if amount > 0 else "withdrawal"
                yield Line(
                    number, _day(row, number), kind, part[0].lower(), row[1], amount, is_from_pay=not is_own
                )


def _units(rows: Rows) -> Iterator[Line]:
    """Each scheme has its amount, NAV and units side by side. The opening and closing rows give balances."""
    header, below = _table(rows, r"\bscheme\b.* units$")
    for number, row in below.items():
        end = re.match(r"(?i)opening|closing", row[1] or "")
        for place, heading in enumerate(header):
            scheme = re.fullmatch(r"(?i)(.*\bscheme\b.*) units", heading or "")
            if scheme and (units := _figure(row, place, number)):
                amount, nav = (_figure(row, place - back, number) for back in (2, 1))
                kind = f"{end[0].lower()}_units" if end else "units"
                yield Line(number, _day(row, number), kind, scheme[1], row[1], amount, units, nav)


def _faults(value: Line, holdings: list[Line], units: list[Line]) -> Iterator[str]:
    assert value.amount is not None
    if holdings and agreed([line.amount or Decimal(0) for line in holdings], [value.amount]) is None:
        yield f"Its schemes' values miss its total of {grouped(value.amount, 2)}."
    for held in holdings:
        own = (line for line in units if line.part == held.part and line.kind != "closing_units")
        moved = sum((line.units or ZERO for line in own), ZERO)
        if units and abs(moved - (held.units or 0)) > _UNIT_ROUNDING:
            yield f"The units of {held.part} come to {plain(moved)}, but its summary says {plain(held.units)}."


def _values(units: list[Line]) -> Iterator[Line]:
    """The account's worth at the end of each day that gives a NAV for every scheme held."""
    held: defaultdict[str | None, Decimal] = defaultdict(Decimal)
    days: defaultdict[date, list[Line]] = defaultdict(list)
    for line in units:
        days[line.day] += [] if line.kind == "closing_units" else [line]
    for day, lines in sorted(days.items()):
        for line in lines:
            held[line.part] += line.units or 0
        navs = {line.part: line.nav for line in lines if line.nav}
        if navs and all(part in navs for part in held if held[part]):
            worth = sum((held[part] * navs[part] for part in navs), ZERO)
            yield Line(lines[-1].row, day, "value", amount=to_paisa(worth))


def _entries(bronze: Bronze) -> pl.DataFrame:
    return as_entries(bronze["r_NPS"], "nps")


PLATFORM = Platform(
    name="National Pension System", tables=("r_NPS",), readers=(_read,), retirement=(_entries,)
)
