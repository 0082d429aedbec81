"""PDFs as banks set them, their passwords, and their limits."""

import io
import zipfile
from random import Random

import pytest
import pyzipper
from reportlab.pdfgen.canvas import Canvas

from pfetl_assets import limits
from pfetl_assets.sources.model import Rejected, Unrecognised
from pfetl_assets.sources.pdf import words
from pfetl_assets_tests.books.cases import home
from pfetl_assets_tests.homes import make_home, pfetl, publish, put
from pfetl_assets_tests.sources.files import only, read
from pfetl_assets_tests.statements.layouts import account, as_pdf, as_workbook, sheet
from pfetl_assets_tests.tiny import TINY

OWN = account(Random(1), 12)
SHEET = sheet(OWN, Random(1))


def drawn(*pages, turned=False):
    """Each page is its lines from the top, and each line its texts by their distance from the left."""
    written = io.BytesIO()
    canvas = Canvas(written)
    for lines in pages:
        if turned:
            canvas.translate(600, 0)
            canvas.rotate(90)
        canvas.setFont("Helvetica", 8)
        for number, line in enumerate(lines):
            for left, text in line.items():
                canvas.drawString(left, 560 - 10 * number, text)
        canvas.showPage()
    canvas.save()
    return written.getvalue()


FIRST_PAGE = [
    {20: "Example Bank Credit Card Statement"},
    {20: "Card No 4000 XXXX XXXX 4321"},
    {20: "Previous Balance", 120: "Total Amount Due"},
    {20: "`1,000.00", 120: "`1,730.50"},
    {},
    {
        200: "Date",
        250: "SerNo.",
        310: "Transaction Details",
        440: "Reward",
        480: "Intl.",
        520: "Amount (in`)",
    },
    {440: "Points", 480: "amount"},
    {},
    {
        20: "Travel 40%",
        200: "13/04/2025",
        250: "7260000001",
        310: "SAMPLE BOOKS",
        440: "12",
        480: "9.99 USD",
        530: "830.50",
    },
    {20: "Dining 60%", 310: "LONDON GB"},
    {200: "14/04/2025", 250: "7260000002", 310: "PAYMENT RECEIVED", 440: "0", 530: "1,000.00 CR"},
]
SECOND_PAGE = [
    {20: "Date", 70: "SerNo.", 130: "Transaction Details", 440: "Reward", 480: "Intl.", 520: "Amount (in`)"},
    {440: "Points", 480: "amount"},
    {},
    {20: "4000XXXXXXXX8765"},
    {20: "15/04/2025", 70: "7260000003", 130: "SAMPLE CAFE", 440: "9", 530: "900.00"},
]


@pytest.mark.parametrize("turned", [False, True])
def test_text_beside_the_table_and_a_second_card_leave_one_debt(turned):
    reading = read(drawn(FIRST_PAGE, SECOND_PAGE, turned=turned))
    assert only(reading)["narration", "amount", "_sheet"].rows() == [
        ("SAMPLE BOOKS LONDON GB", "-830.5", "page 1"),
        ("PAYMENT RECEIVED", "1000", "page 1"),
        ("SAMPLE CAFE", "-900", "page 2"),
    ]
    assert (reading.account, str(reading.closing_balance)) == ("Example card 4321", "-1730.50")


def test_a_pdf_and_a_workbook_of_one_statement_count_once():
    books = home(as_pdf(SHEET, Random(1)), as_workbook(sheet(OWN, Random(2)), None))
    assert books.rows("w_Bank_Rows", "amount") == [(amount,) for *_, amount in OWN.rows]
    assert books.owned()["Example 4321"] == OWN.closing


def zipped(content, password=None):
    written = io.BytesIO()
    with pyzipper.AESZipFile(
        written, "w", zipfile.ZIP_DEFLATED, encryption=password and pyzipper.WZ_AES
    ) as archive:
        archive.setpassword(password)
        archive.writestr("statement", content)
    return written.getvalue()


@pytest.mark.parametrize(
    "content",
    [
        as_pdf(SHEET, Random(1), password="open-sesame"),
        zipped(as_pdf(SHEET, Random(1), password="open-sesame")),
        zipped(as_pdf(SHEET, Random(1)), b"open-sesame"),
        zipped(as_workbook(SHEET, None), b"open-sesame"),
    ],
    ids=["PDF", "PDF in a zip", "zip of a PDF", "zip of a workbook"],
)
def test_a_password_opens_it(content, monkeypatch):
    monkeypatch.setenv("PFETL_PASSWORD", "wrong")
    with pytest.raises(Rejected, match="none of those that are set"):
        read(content)
    monkeypatch.setenv("PFETL_PASSWORD_BANK", "open-sesame")
    assert only(read(content)).height == 12


@pytest.mark.parametrize(
    ("content", "said"),
    [
        (drawn([{20: "Scanned by an app"}]), "scan"),
        (drawn([{20: f"Dear customer, this is line {n} of a letter."} for n in range(9)]), "no statement"),
        (as_pdf(SHEET, Random(1))[:900], "cut or corrupt"),
    ],
    ids=["scan", "letter", "cut"],
)
def test_what_is_no_statement_says_what_it_is(content, said):
    with pytest.raises((Rejected, Unrecognised), match=said):
        read(content)


@pytest.mark.parametrize("limit", ["PDF_PAGES", "PDF_BYTES", "PDF_CHARACTERS"])
def test_a_pdf_past_a_limit_is_refused_before_its_words_are_taken(limit, monkeypatch):
    monkeypatch.setattr(limits, limit, 1)
    monkeypatch.delattr(words, "_words")
    with pytest.raises(Rejected, match="more than"):
        read(drawn(FIRST_PAGE, SECOND_PAGE))


def test_a_stored_pdf_is_parsed_once_and_its_proof_is_listed(tiny_home, monkeypatch):
    put(tiny_home, {"april.pdf": as_pdf(SHEET, Random(1))})
    publish(tiny_home, TINY)
    monkeypatch.delattr(words, "opened")
    assert not publish(tiny_home, TINY, rebuild=True).failures
    assert "Proved by the running balance in 11 of 11 steps" in " ".join(
        pfetl(tiny_home, "files").stdout.split()
    )


@pytest.mark.slow
def test_a_figure_is_traced_to_its_page_and_line(tmp_path):
    own = make_home(tmp_path, {"april.pdf": drawn(FIRST_PAGE, SECOND_PAGE)})
    assert not publish(own).failures
    assert (
        "april.pdf, page 2, line 4"
        in pfetl(own, "explain", "Core_Monthly_Fact", "month=2025-04", "expense").stdout
    )
