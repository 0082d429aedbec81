"""Writes a year's pack and schedules under `reports/tax/`."""

import csv
import io
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from pfetl_assets.filing import foreign, form_112a, gains, pack
from pfetl_assets.filing.sections import Section
from pfetl_assets.filing.year import TaxYear
from pfetl_assets.home import Home, folder_name, write_whole
from pfetl_assets.text import escape_formula
from pfetl_assets.wording import plain, printable

FORM_112A = "schedule-112a.csv"
_FILES = (
    "tax-pack.xlsx",
    FORM_112A,
    "advance-tax-periods.csv",
    "schedule-fa-a3.csv",
    "foreign-dividends.csv",
)


def write_schedules(
    home: Home, years: Sequence[TaxYear], header: form_112a.Header, *, is_everybody: bool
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


def _write(folder: Path, year: TaxYear, header: form_112a.Header) -> Iterator[Path]:
    contents = (
        pack.workbook(year),
        form_112a.content(header, year.schedule_112a) if year.schedule_112a else None,
        *map(_csv, (gains.by_period(year), foreign.shares(year), foreign.payments(year))),
    )
    for name, content in zip(_FILES, contents, strict=True):
        if content:
            folder.mkdir(parents=True, exist_ok=True)
            write_whole(folder / name, content)
            yield folder / name


def _csv(section: Section) -> bytes | None:
    """With a byte-order mark, without which Excel misreads names that are not in English."""
    text = io.StringIO()
    cells = (
        [escape_formula(printable(cell)) if isinstance(cell, str) else plain(cell) for cell in row]
        for row in section.rows
    )
    csv.writer(text).writerows([section.header, *cells])
    return text.getvalue().encode("utf-8-sig") if section.rows else None
