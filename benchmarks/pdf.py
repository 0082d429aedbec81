"""Times the reading of a bank's statement of 100 pages, with wrapped narrations."""

import io
import sys
import time
from datetime import date, timedelta
from decimal import Decimal
from random import Random

from reportlab.pdfgen.canvas import Canvas

from pfetl_assets.settings.files import FileSettings
from pfetl_assets.sources.read import read_file

PAGES, ROWS = 100, 35
HEADINGS = {30: "Date", 80: "Narration", 290: "Ref No.", 380: "Withdrawal", 450: "Deposit", 520: "Balance"}


def statement():
    written, random, balance = io.BytesIO(), Random(1), Decimal(5_000_000)
    canvas = Canvas(written)
    for page in range(PAGES):
        canvas.setFont("Helvetica", 7)
        canvas.drawString(
            30, 815, f"Example Bank    Account No: 30400055554321    Page {page + 1} of {PAGES}"
        )
        for left, heading in HEADINGS.items():
            canvas.drawString(left, 790, heading)
        for row in range(ROWS):
            amount, top = Decimal(random.randrange(-500_000, 400_000)) / 100, 770 - 21 * row
            balance += amount
            canvas.drawString(30, top, f"{date(2020, 1, 1) + timedelta((page * ROWS + row) // 3):%d/%m/%Y}")
            canvas.drawString(
                80, top, f"UPI-SAMPLE STORES AND PROVISIONS {random.randrange(999)}-sample@oksample"
            )
            canvas.drawString(80, top - 8, f"SMPL0000001-{random.randrange(10**12)}-PAYMENT FOR THE WEEK")
            canvas.drawString(290, top, str(random.randrange(10**15)))
            canvas.drawRightString(420 if amount < 0 else 480, top, f"{abs(amount):,.2f}")
            canvas.drawRightString(560, top, f"{balance:,.2f}")
        canvas.showPage()
    canvas.save()
    return written.getvalue()


def main():
    content, started = statement(), time.perf_counter()
    reading = read_file(content, "statement.pdf", FileSettings())
    (rows,) = reading.tables.values()
    print(f"{PAGES} pages, {rows.height:,} rows {time.perf_counter() - started:6.2f} s")
    if rows.height != PAGES * ROWS or reading.is_partial:
        sys.exit("It was misread.")


if __name__ == "__main__":
    main()
