"""One invented account, written in layouts that are drawn at random."""

import csv
import html
import io
from dataclasses import dataclass, replace
from datetime import date, timedelta
from decimal import Decimal

from reportlab.lib.pagesizes import A4, landscape
from reportlab.lib.styles import ParagraphStyle
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import Paragraph, SimpleDocTemplate, Spacer, Table

from pfetl_assets.wording import grouped
from pfetl_assets_tests.sources.files import workbook

NARRATIONS = (
    "POS CORNER STORE",
    "UPI-LAKESIDE DAIRY AND PROVISIONS-lakeside@oksample-509912345678-MILK FOR THE WEEK",
    "NEFT CR-EXAMPLE STUDIO LLP-SALARY FOR THE MONTH AND ARREARS OF THE ONE BEFORE IT",
    "ATM CASH, MARKET ROAD",
)
HEADINGS = {
    "date": ("Date", "Txn Date", "Transaction Date", "Posting Date", "Tran. Dt"),
    "narration": ("Narration", "Description", "Particulars", "Transaction Details", "Remarks"),
    "pair": (
        ("Debit", "Credit"),
        ("Withdrawals", "Deposits"),
        ("Money Out", "Money In"),
        ("Dr Amount", "Cr Amount"),
    ),
    "amount": ("Amount", "Amount (INR)", "Txn Amt"),
    "marker": ("Dr/Cr", "Type", "Debit/Credit"),
    "balance": ("Balance", "Closing Balance", "Running Bal.", "Balance (INR)"),
}
DAYS = ("%d/%m/%Y", "%d-%m-%y", "%d %b %Y", "%Y-%m-%d", "%m/%d/%Y", "%d-%b-%y", "%b %d, %Y")


@dataclass(frozen=True)
class Account:
    rows: list[tuple[date, str, Decimal]]  # money in is positive
    opening: Decimal
    is_card: bool = False

    @property
    def closing(self):
        return self.opening + sum(amount for *_, amount in self.rows)


def account(random, count=24, *, is_card=False):
    days = sorted(date(2025, 4, 1) + timedelta(random.randrange(30)) for _ in range(count - 1))
    rows = []
    for day in [*days, date(2025, 4, 30)]:
        amount, is_in = Decimal(random.randrange(500, 900_000)) / 100, random.random() < 0.2
        narration = (
            "PAYMENT RECEIVED"
            if is_card and is_in
            else random.choice(NARRATIONS[:2] if is_card else NARRATIONS)
        )
        rows.append((day, narration, amount if is_in else -amount))
    return Account(rows, Decimal(-45_000 if is_card else 450_000), is_card)


@dataclass(frozen=True)
class Sheet:
    title: list[list[str]]
    header: list[str]
    rows: list[list[str]]
    footer: list[list[str]]
    money: list[int]  # the columns of amounts and balances

    @property
    def lines(self):
        return [*self.title, [], self.header, *self.rows, [], *self.footer]


def sheet(own, random, *, scheme=None, has_summary=None):
    pick, form = random.choice, random.choice(DAYS)
    scheme = scheme or pick(("pair", "signed", "marker", "suffix"))
    spell = pick((lambda amount: grouped(amount, 2), lambda amount: f"{amount:.2f}"))
    owed = (lambda amount: f"{spell(abs(amount))}{' Cr' if amount > 0 else ''}") if own.is_card else spell
    unused = pick(("", "", "0.00", "-"))
    amounts = {
        "pair": lambda amount: [spell(-amount), unused] if amount < 0 else [unused, spell(amount)],
        "signed": lambda amount: [spell(-amount if own.is_card else amount)],
        "marker": lambda amount: [spell(abs(amount)), "Dr" if amount < 0 else "Cr"],
        "suffix": lambda amount: [
            f"{spell(abs(amount))}{' Cr' if amount > 0 else '' if own.is_card else ' Dr'}"
        ],
    }[scheme]
    named = list(pick(HEADINGS["pair"])) if scheme == "pair" else [pick(HEADINGS["amount"])]
    named += [pick(HEADINGS["marker"])] if scheme == "marker" else []
    extras = [name for name in ("Value Date", "Ref No.") if random.random() < 0.4]
    header = [pick(HEADINGS["date"]), pick(HEADINGS["narration"]), *extras, *named]
    header += [] if own.is_card else [pick(HEADINGS["balance"])]
    rows, balance = [], own.opening
    for number, (day, narration, amount) in enumerate(own.rows):
        balance += amount
        more = {"Value Date": f"{day:{form}}", "Ref No.": str(700_100 + number)}
        rows.append([f"{day:{form}}", narration, *map(more.get, extras), *amounts(amount)])
        rows[-1] += [] if own.is_card else [spell(balance)]
    number = ["Card Number", "4000 XXXX XXXX 4321"] if own.is_card else ["Account No :", "30400055554321"]
    title = [["Example Bank Ltd"], ["Name :", "NILA VARMA"], number, ["Period : 01 Apr 2025 to 30 Apr 2025"]]
    summary = [
        ["Opening Balance", "Total Amount Due" if own.is_card else "Closing Balance"],
        [owed(own.opening), owed(own.closing)],
    ]
    has_summary = own.is_card or (random.random() < 0.5 if has_summary is None else has_summary)
    money = [
        place for place in range(2 + len(extras), len(header)) if header[place] not in HEADINGS["marker"]
    ]
    footer = [["This statement needs no signature."]]
    if has_summary:
        title, footer = ([*title, *summary], footer) if own.is_card else (title, [*summary, *footer])
    return Sheet(title, header, rows[:: pick((1, 1, -1))], footer, money)


def as_text(own, random):
    text = io.StringIO()
    csv.writer(text, delimiter=random.choice(",;\t|")).writerows(own.lines)
    return text.getvalue().encode(random.choice(("utf-8", "utf-8-sig", "utf-16")))


def as_workbook(own, _random):
    return workbook(Sheet=[[cell or None for cell in line] for line in own.lines])


def as_page(own, _random):
    rows = (
        "<tr>" + "".join(f"<td>{html.escape(cell)}</td>" for cell in line) + "</tr>" for line in own.lines
    )
    return f"<html><body><table>{''.join(rows)}</table></body></html>".encode()


def as_pdf(own, random, *, password=None, without_page=None):
    pick, size = random.choice, random.choice((7, 8))
    font, padding = pick(("Helvetica", "Times-Roman", "Courier")), pick((1, 2, 4))
    style = ParagraphStyle("cell", fontName=font, fontSize=size, leading=size * 1.2)
    every = ("FONT", (0, 0), (-1, -1), font, size, size * 1.2)
    rules = [every, ("VALIGN", (0, 0), (-1, -1), pick(("TOP", "TOP", "MIDDLE", "BOTTOM")))]
    rules += [(side, (0, 0), (-1, -1), padding) for side in ("TOPPADDING", "BOTTOMPADDING")]
    rules += [("ALIGN", (place, 1), (place, -1), "RIGHT") for place in own.money]
    rules += [
        ("ALIGN", (0, 0), (-1, 0), pick(("LEFT", "CENTER"))),
        *pick(([], [("GRID", (0, 0), (-1, -1), 0.3, "grey")])),
    ]
    rows = [own.header, *([row[0], Paragraph(html.escape(row[1]), style), *row[2:]] for row in own.rows)]
    widths = [84, pick((150, 200)), *[84] * (len(own.header) - 2)]
    parts = [
        Table([line + [""] * (2 - len(line)) for line in own.title], hAlign="LEFT", style=[every]),
        Spacer(1, 14),
        Table(rows, widths, repeatRows=pick((1, 1, 0)), style=rules),
        Spacer(1, 14),
        Table([line + [""] * (2 - len(line)) for line in own.footer], hAlign="LEFT", style=[every]),
    ]

    class Numbered(Canvas):
        pages = ()

        def showPage(self):  # noqa: N802
            self.pages = (*self.pages, dict(self.__dict__))
            self._startPage()

        def save(self):
            pages = self.pages
            for number, page in enumerate(pages, start=1):
                if number != without_page:
                    self.__dict__.update(page | {"_pageNumber": self._doc.pageCounter})
                    self.drawString(400, 20, f"Page {number} of {len(pages)}")
                    super().showPage()
            super().save()

    written = io.BytesIO()
    SimpleDocTemplate(written, pagesize=landscape(A4), leftMargin=20, rightMargin=20, encrypt=password).build(
        parts, canvasmaker=Numbered
    )
    return written.getvalue()


def with_rows(own, rows):
    return replace(own, rows=rows)


CONTAINERS = (as_text, as_workbook, as_page, as_pdf)
