"""The Annual Information Statement: its JSON, encrypted or not, and its CSV of sales.

In the JSON a row's number is its place among all the rows.
"""

import base64
import hashlib
import json
import re
from collections.abc import Iterator, Mapping
from datetime import date
from decimal import Decimal
from itertools import count
from typing import Any

from pfetl_assets.decimals import ZERO
from pfetl_assets.settings.files import FileSettings
from pfetl_assets.sources.document import RawFile
from pfetl_assets.sources.model import Reading, Rejected
from pfetl_assets.sources.tabular.dates import read_day
from pfetl_assets.sources.tax_documents.lines import TAN, Line, amount_of, item_of, reading_of, year_in
from pfetl_assets.sources.totals import REMEDY, agreed, disagreement

Cells = Mapping[str, Any]  # by heading
_ENCRYPTED = re.compile(rb'"?([0-9a-fA-F]{32})([0-9a-fA-F]{32})([A-Za-z0-9+/]{20})')
_KEY_MIDDLE, _ROUNDS = "GQ39%*g", 1000
_AMOUNT = r"consideration|gross salary|^amount|(interest|dividend|total) amount"


def is_encrypted(content: bytes) -> bool:
    return bool(_ENCRYPTED.match(content))


def decrypted(content: bytes, password: str) -> bytes | None:
    """The password is the PAN and then the birth date as DDMMYYYY. None if it is wrong."""
    from Cryptodome.Cipher import AES
    from Cryptodome.Util.Padding import unpad

    text = content.strip().strip(b'"')
    try:
        start, salt, sealed = (
            bytes.fromhex(text[:32].decode()),
            bytes.fromhex(text[32:64].decode()),
            base64.b64decode(text[64:]),
        )
        if len(sealed) % AES.block_size:
            raise ValueError
    except ValueError:
        raise Rejected(f"The encrypted AIS is cut or corrupt. {REMEDY}") from None
    pan, born = password[:10], password[10:]
    for secret in (
        spelt + middle + born for spelt in (pan.lower(), pan.upper()) for middle in (_KEY_MIDDLE, "")
    ):
        key = hashlib.pbkdf2_hmac("sha256", secret.encode(), salt, _ROUNDS)
        opened = AES.new(key, AES.MODE_CBC, start).decrypt(sealed)
        if re.match(rb'\s*\{\s*"\w', opened):
            try:
                return unpad(opened, AES.block_size)
            except ValueError:
                raise Rejected(f"The encrypted AIS is cut. {REMEDY}") from None
    return None


def is_ais(text: str) -> bool:
    return text.lstrip().startswith("{") and '"partB"' in text


def read_json(text: str, options: FileSettings) -> Reading:
    try:
        data = json.loads(text, parse_float=str)
        numbers = count(1)
        lines = [
            line._replace(row=next(numbers))
            for section in data["partB"]["sections"]
            for element in section.get("elements") or ()
            for line in (
                _payments(element) if section["sectionKey"] == "paymentOfTaxes" else _reported(element)
            )
        ]
        header, title = json.dumps(data.get("header")), json.dumps([data.get("metadata"), data.get("partA")])
    except (ValueError, KeyError, TypeError, AttributeError, RecursionError):
        raise Rejected(f"The AIS is cut, or not in the layout that pfetl knows. {REMEDY}") from None
    start = year_in(header) or year_in(f"FY {header}")
    issued = re.search(r'(?i)(?:download|generat)\w*date": "([^" ]+)', title)
    # The list of payments may have challans of other years.
    own = [
        line._replace(tan=None) if line.code == "Challan" else line
        for line in lines
        if line.code != "Challan" or line.tan in (None, str(start))
    ]
    return reading_of(
        "ais", "ais", start, title, own, options, read_day(issued[1], "dmy") if issued else None
    )


def _rows(table: Mapping[str, Any] | None) -> list[Cells]:
    if not table:
        return []
    labels = [label["name"] if isinstance(label, dict) else label for label in table["columnLabel"]]
    return [
        row if isinstance(row, dict) else dict(zip(labels, row, strict=False)) for row in table["columnData"]
    ]


def _cell(row: Cells, *headings: str) -> str:
    """Under the first of these patterns that a heading matches."""
    found = (row[label] for heading in headings for label in row if re.search(heading, label, re.IGNORECASE))
    return str(next(found, None) or "").strip()


def _day(row: Cells) -> date | None:
    return read_day(_cell(row, r"^date of (payment|sale|deposit|receipt)", r"^(transaction )?date$"), "dmy")


def _is_active(row: Cells) -> bool:
    return _cell(row, "^status$").lower() != "inactive"


def _reported(element: Mapping[str, Any]) -> Iterator[Line]:
    """One source's rows, which must come to its summary."""
    rows = _rows(element.get("l1"))
    for summary in _rows(element.get("l2"))[:1]:
        code, source = _cell(summary, "code"), _cell(summary, "source")
        if not (item := item_of(code, _cell(summary, "description") + " " + _cell(summary, "category"))):
            continue
        payer, tan = re.sub(r"\s*\([^()]*\d[^()]*\)$", "", source), re.search(TAN, source)
        total = amount_of(_cell(summary, "^amount$", "amount"), code) or ZERO
        lines = [
            _line(row, code, item, payer, tan[0] if tan else None) for row in rows if _cell(row, _AMOUNT)
        ]
        active = [
            line
            for line, row in zip(lines, (row for row in rows if _cell(row, _AMOUNT)), strict=True)
            if _is_active(row)
        ]
        if not lines:
            yield Line(0, code, item, total, payer=payer, tan=tan[0] if tan else None)
        elif all(agreed([line.amount for line in each], [total]) is None for each in (active, lines)):
            raise Rejected(
                f"{disagreement('amount', [line.amount for line in active], f'the summary of {code}', total)} {REMEDY}"
            )
        yield from active


def _line(row: Cells, code: str, item: str, payer: str | None, tan: str | None) -> Line:
    security = re.fullmatch(r"(.*?)\s*\(([A-Z]{2}\w{9}\d)\)", _cell(row, "^security name"))
    amount = amount_of(_cell(row, "sales consideration", _AMOUNT), code) or ZERO
    withheld = amount_of(_cell(row, r"^t[dc]s deposited", r"^(tds|tax) (deducted|collected)"), code)
    is_sale = security and item == "sale"
    return Line(
        0,
        code,
        item,
        amount,
        withheld,
        security[1] if security and is_sale else payer,
        tan,
        _day(row),
        security and security[2] if is_sale else None,
    )


def _payments(element: Mapping[str, Any]) -> Iterator[Line]:
    """Until the years are sorted out, a challan's `tan` is the year that it is for."""
    for row in _rows(element):
        head, amount = (
            _cell(row, "minor head").lower(),
            amount_of(_cell(row, "^total", "^tax", "amount"), "a challan") or Decimal(0),
        )
        item = (
            "advance_tax"
            if re.search("advance|100", head)
            else "self_assessment_tax"
            if re.search("self|300", head)
            else None
        )
        year = year_in(json.dumps(row))
        if item and amount:
            yield Line(0, "Challan", item, amount, tan=str(year) if year else None, day=_day(row))


def read_sales(file: RawFile) -> Reading | None:
    for grid in file.grids[:1]:
        for place, header in enumerate(grid.cells.head(10).iter_rows()):
            if {"security name (security code)", "date of sale/transfer"} <= {
                (cell or "").lower() for cell in header
            }:
                rows = (
                    {label or "": cell for label, cell in zip(header, cells, strict=True)}
                    for cells in grid.cells.slice(place + 1).iter_rows()
                )
                lines = [
                    _line(row, "SFT-17", "sale", None, None)._replace(row=number)
                    for number, row in zip(grid.rows[place + 1 :], rows, strict=True)
                    if _cell(row, "^security name") and _is_active(row)
                ]
                days = [line.day for line in lines if line.day]
                if grid.fault or len(days) < len(lines):
                    raise Rejected(grid.fault or f"The date of a sale cannot be read. {REMEDY}")
                start = max(days).year - (max(days).month < 4) if days else None
                title = f"{file.name.upper().replace('_', ' ')} {file.title.rows[:place]}"
                return reading_of("ais", "ais_sales", start, title, lines, file.options)
    return None
