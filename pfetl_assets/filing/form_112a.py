"""Schedule 112A as the portal's CSV. Its header must match to the byte, so a template's is copied unread."""

import csv
import io
from pathlib import Path
from typing import NamedTuple

from pfetl_assets.errors import UsageError
from pfetl_assets.filing.sections import Section, listing
from pfetl_assets.filing.year import Row
from pfetl_assets.wording import plain

_SPLIT_YEAR = "2024-25"  # the rates changed within it, which is what column 1b is for
_COLUMNS = {
    "acquired": ("1a", "Share/Unit acquired(1a)"),
    "transferred": ("1b", "Share/Unit Transferred(1b)"),
    "isin": ("2", "ISIN Code(2)"),
    "name": ("3", "Name of the Share/Unit(3)"),
    "quantity": ("4", "No. of Shares/Units(4)"),
    "sale_price": ("5", "Sale-price per Share/Unit(5)"),
    "consideration": ("6", "Full Value of Consideration(Total Sale Value)(6) = 4 * 5"),
    "tax_cost": ("7", "Cost of acquisition without indexation(7)"),
    "actual_cost": ("8", "Cost of acquisition(8)"),
    "grandfathered_value": ("9", "If the long term capital asset was acquired before 01.02.2018(9)"),
    "price_2018": ("10", "Fair Market Value per share/unit as on 31st January 2018(10)"),
    "value_2018": ("11", "Total Fair Market Value of capital asset as per section 55(2)(ac)(11) = 4 * 10"),
    "expenses": ("12", "Expenditure wholly and exclusively in connection with transfer(12)"),
    "deductions": ("13", "Total deductions(13) = 7 + 12"),
    "balance": ("14", "Balance(14) = 6 - 13"),
}


class Header(NamedTuple):
    line: bytes
    fields: list[str]


def as_section(rows: list[Row]) -> Section:
    filled = [{field: "" if cell is None else cell for field, cell in row.items()} for row in rows]
    return listing("Schedule 112A", filled, {field: title for field, (_, title) in _COLUMNS.items()})


def usual_header(fy: str) -> Header:
    fields = _fields(has_1b=fy == _SPLIT_YEAR)
    return Header(",".join(_COLUMNS[field][1] for field in fields).encode(), fields)


def header_from(template: Path, fy: str) -> Header:
    remedy = f"Download the CSV template of Schedule 112A from the portal's return for {fy}."
    lines = template.read_bytes().splitlines(keepends=True)
    reader = csv.reader(line.decode("latin-1") for line in lines)  # any byte is a character of Latin-1
    try:
        cells = ["".join(cell.split()).replace("Â", "").lower() for cell in next(reader, [])]
    except csv.Error as error:
        raise UsageError(f"{template} is not a CSV file. {remedy}") from error
    has_1b = any("(1b)" in cell for cell in cells)
    fields = _fields(has_1b)
    if len(cells) != len(fields):
        raise UsageError(f"{template} row 1 is not the {len(fields)} columns of Schedule 112A. {remedy}")
    for field, cell in zip(fields, cells, strict=True):
        number, title = _COLUMNS[field]
        if f"({number})" not in cell.replace("(1)", "(1a)"):
            raise UsageError(f'{template} row 1 does not have "{title}" in its place. {remedy}')
    if fy <= _SPLIT_YEAR and has_1b != (fy == _SPLIT_YEAR):
        raise UsageError(
            f"{template} is for another year: it {'has' if has_1b else 'lacks'} column 1b. {remedy}"
        )
    return Header(b"".join(lines[: reader.line_num]).rstrip(b"\r\n"), fields)


def _fields(has_1b: bool) -> list[str]:
    return [field for field in _COLUMNS if has_1b or field != "transferred"]


def content(header: Header, rows: list[Row]) -> bytes:
    """The table's text is letters, digits and spaces, so it suits any encoding and is never a formula."""
    body = io.StringIO()
    csv.writer(body).writerows([plain(row[field]) for field in header.fields] for row in rows)
    return header.line + b"\r\n" + body.getvalue().encode("ascii")
