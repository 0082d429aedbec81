"""What the readers of tax documents share."""

import re
from collections.abc import Sequence
from datetime import date
from decimal import Decimal
from typing import NamedTuple

import polars as pl

from pfetl_assets.privacy import masked, pan_account
from pfetl_assets.settings.files import FileSettings
from pfetl_assets.sources.model import ROW_PROVENANCE, Reading, Rejected, Versioning
from pfetl_assets.sources.tabular.grid import quoted
from pfetl_assets.sources.totals import REMEDY, figures
from pfetl_assets.wording import PAGE, plain

TAN = r"\b[A-Z]{4}\d{5}[A-Z]\b"
_OWN_PAN = re.compile(r"\b[A-Z]{3}P[A-Z]\d{4}[A-Z]\b")  # an individual's has P fourth
_NUMBER = re.compile(r"-?[\d,]*\.?\d+")
# The first that matches a code and its description gives the item. None is no income.
_ITEMS = (
    (
        r"\(pur|purchase|time deposit|cash (deposit|withdraw)|credit card|"
        r"remittance\b(?!.*206)|194N\b|^SFT-0?(0\d|1[0-4])\b",
        None,
    ),
    (r"^TCS|206C", "tcs"),
    (r"192A", "unclassified"),
    (r"\b192\b|-SAL\b", "salary"),
    (r"\b194K?\b|SFT-0?15|dividend", "dividends"),
    (r"SFT-0?1[78]", "sale"),
    (r"\(SB\)|savings", "savings_interest"),
    (r"194A\b|SFT-0?16", "deposit_interest"),
    (r"\b193\b|interest", "other_interest"),
    (r"194-?I ?(\(?B|\(A|$| )", "rent_received"),
    (r"194[CHJ]", "business_income"),
    (r"^(TDS|\d)", "unclassified"),
)


class Line(NamedTuple):
    row: int
    code: str
    item: str
    amount: Decimal
    tds: Decimal | None = None
    payer: str | None = None
    tan: str | None = None
    day: date | None = None
    isin: str | None = None


def item_of(code: str, description: str = "") -> str | None:
    """A bank calls its report of interest one of a time deposit too."""
    words = f"{code} {description}"
    rules = _ITEMS[1:] if re.match(r"SFT-0?16|TCS|TDS-194A", code) else _ITEMS
    return next((item for pattern, item in rules if re.search(pattern, words, re.IGNORECASE)), None)


def amount_of(cell: object, where: str) -> Decimal | None:
    text = str(cell if cell is not None else "").strip()
    if text in ("", "-"):
        return None
    if not _NUMBER.fullmatch(text) or not figures(text.replace(",", "")):
        raise Rejected(f"{quoted(masked(text))} in {where} is no number. {REMEDY}")
    return Decimal(text.replace(",", ""))


def year_in(text: str) -> int | None:
    """The year in which the financial year begins, from that or from the assessment year."""
    for label, later in ((r"financial ?year|tax year|\bf\.?y\b", 0), (r"assessment ?year|\ba\.?y\b", 1)):
        if found := re.search(rf"(?is)(?:{label}).{{0,200}}?\b(20\d\d)-(?:20)?\d\d(?![-\d])", text):
            return int(found[1]) - later
    return None


def reading_of(
    source: str,
    document: str,
    start: int | None,
    title: str,
    lines: Sequence[Line],
    options: FileSettings,
    issued_on: date | None = None,
) -> Reading:
    """`document` is the same for all downloads that replace each other. `title` is the text that has the PAN."""
    if start is None:
        raise Rejected(f"Its year cannot be found. {REMEDY}")
    pans, year_end = _OWN_PAN.findall(title), date(start + 1, 3, 31)
    about = (source, document, f"{start}-{(start + 1) % 100:02d}", plain(issued_on) or None)
    rows = [
        (
            *about,
            *(
                plain(value) or None
                for value in (
                    line.code,
                    line.item,
                    masked(line.payer or ""),
                    line.tan,
                    line.day,
                    line.isin,
                    line.amount,
                    line.tds,
                )
            ),
            f"page {line.row // PAGE}" if line.row > PAGE else None,
            *(line.row, line.day, None),
        )
        for line in lines
    ]
    columns = (
        "source",
        "document",
        "fy",
        "issued_on",
        "code",
        "item",
        "payer",
        "tan",
        "date",
        "isin",
        "amount",
        "tds",
    )
    frame = pl.DataFrame(rows, dict.fromkeys(columns, pl.String()) | dict(ROW_PROVENANCE), orient="row")
    return Reading(
        document.partition(" ")[0],
        Versioning.SNAPSHOT,
        {"tax_documents_raw": frame},
        options.account or (pan_account(pans[-1]) if pans else source),
        (year_end, year_end),
        proof="Proved by its totals.",
    )
