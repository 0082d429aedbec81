"""Writes a year's schedules under `reports/tax/`."""

import csv
import hashlib
import io
import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from pfetl_assets.cli import tax_form_112a
from pfetl_assets.cli.tax_rows import NO_BANK_RATE, PERIODS_HEADER, asset_notes, period_rows
from pfetl_assets.cli.tax_year import TaxYear
from pfetl_assets.home import Home, write_whole
from pfetl_assets.text import escape_formula
from pfetl_assets.wording import plain, printable

FORM_112A = "schedule-112a.csv"
_FILES = (FORM_112A, "advance-tax-periods.csv", "schedule-fa-a3.csv", "foreign-dividends.csv")
_ASSETS = {
    "calendar_year": "Calendar year",
    "country": "Country",
    "name": "Name of entity",
    "isin": "ISIN",
    "acquired_on": "Date of acquiring the interest",
    "initial_value": "Initial value",
    "peak_value": "Peak value",
    "peak_date": "Peak date",
    "closing_value": "Closing value",
    "gross_paid": "Gross amount paid or credited",
    "gross_proceeds": "Gross proceeds from sale",
    "notes": "Notes",
}
_DIVIDENDS = {
    "date": "Date",
    "country": "Country",
    "name": "Name",
    "isin": "ISIN",
    "account": "Account",
    "currency": "Currency",
    "amount_local": "Dividend",
    "foreign_tax_local": "Tax withheld",
    "tt_rate": "TT buying rate",
    "tt_date": "Date of rate",
    "amount": "Dividend in rupees",
    "foreign_tax": "Tax withheld in rupees",
    "notes": "Notes",
}
_DEVICE = re.compile(r"con|prn|aux|nul|(com|lpt)\d", re.IGNORECASE)  # no folder on Windows may be called so


def write_schedules(
    home: Home, years: Sequence[TaxYear], header: tax_form_112a.Header, *, is_everybody: bool
) -> dict[str, list[Path]]:
    """Gives each person's files. Schedules of an earlier run go, and any other file stays."""
    root = home.reports / "tax" / years[0].fy
    folders = {year.person: root / folder_name(year.person, year.household) for year in years}
    for folder in list(root.glob("*/") if is_everybody else folders.values()):
        for name in _FILES:
            (folder / name).unlink(missing_ok=True)
        with suppress(OSError):  # it holds the user's own files
            folder.rmdir()
    return {year.person: list(_write(folders[year.person], year, header)) for year in years}


def folder_name(person: str, household: Iterable[str]) -> str:
    """A name that had to change, or that differs from another only in case, gains a mark of its own."""
    kept = (c if unicodedata.category(c)[0] in "LMN" or c in " _-" else "_" for c in person[:50])
    name = "".join(kept).strip(" _-")
    has_twin = any(other != person and other.casefold() == person.casefold() for other in household)
    if name and name == person and not has_twin and not _DEVICE.fullmatch(name):
        return name
    return f"{name or 'person'}-{hashlib.sha256(person.encode()).hexdigest()[:8]}"


def _write(folder: Path, year: TaxYear, header: tax_form_112a.Header) -> Iterator[Path]:
    assets = [row | {"notes": " ".join(asset_notes(row))} for row in year.foreign_assets]
    dividends = [row | {"notes": None if row["tt_rate"] else NO_BANK_RATE} for row in year.foreign_dividends]
    contents = (
        tax_form_112a.content(header, year.schedule_112a) if year.schedule_112a else None,
        _csv(PERIODS_HEADER, period_rows(year)),
        _csv(_ASSETS.values(), [[row[field] for field in _ASSETS] for row in assets]),
        _csv(_DIVIDENDS.values(), [[row[field] for field in _DIVIDENDS] for row in dividends]),
    )
    for name, content in zip(_FILES, contents, strict=True):
        if content:
            folder.mkdir(parents=True, exist_ok=True)
            write_whole(folder / name, content)
            yield folder / name


def _csv(header: Iterable[str], rows: Sequence[Sequence[object]]) -> bytes | None:
    """With a byte-order mark, without which Excel misreads names that are not in English."""
    text = io.StringIO()
    cells = (
        [escape_formula(printable(cell)) if isinstance(cell, str) else plain(cell) for cell in row]
        for row in rows
    )
    csv.writer(text).writerows([header, *cells])
    return text.getvalue().encode("utf-8-sig") if rows else None
