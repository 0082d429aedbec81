"""Invented PDFs, through the real parser, against what they print of themselves."""

import pytest

from pfetl_assets.sources.model import Rejected
from pfetl_assets_tests.cas.statements import FUND, OTHER, PAN, cas, folio, outdated, row
from pfetl_assets_tests.pipeline import Pipeline
from pfetl_assets_tests.sources.files import read

COLUMNS = (20, 90, 340, 410, 470, 530)
HEADER = [("Date", "Transaction", "Amount", "Units", "Price", "Unit"), ("", "", "", "", "", "Balance"), ()]


def pdf(*pages):
    """Each page is lines, and each line is text or the cells of `COLUMNS`."""
    objects = ["<</Type/Catalog/Pages 2 0 R>>", "", "<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>"]
    for lines in pages:
        shown = "\n".join(
            f"BT /F 7 Tf {x} {800 - 12 * number} Td <{cell.encode().hex()}> Tj ET"
            for number, line in enumerate(lines)
            for x, cell in zip(COLUMNS, [line] if isinstance(line, str) else line, strict=False)
        )
        objects.append(f"<</Length {len(shown)}>> stream\n{shown}\nendstream")
        layout = "/MediaBox[0 0 595 842]/Resources<</Font<</F 3 0 R>>>>"
        objects.append(f"<</Type/Page/Parent 2 0 R{layout}/Contents {len(objects)} 0 R>>")
    kids = " ".join(f"{5 + 2 * number} 0 R" for number in range(len(pages)))
    objects[1] = f"<</Type/Pages/Kids[{kids}]/Count {len(pages)}>>"
    body = "".join(f"{number} 0 obj {each} endobj\n" for number, each in enumerate(objects, start=1))
    return f"%PDF-1.4\n{body}trailer <</Root 1 0 R>>\n%%EOF".encode()


def cover(total):
    investor = ["Email Id: holder@example.com", "Test Holder", "1 Test Lane", "Mobile: 9876543210"]
    summary = [
        "PORTFOLIO SUMMARY",
        ("Acme Mutual Fund", "", "2,000.00", total),
        ("Total", "", "2,000.00", total),
    ]
    return [
        "CAMSCASWS",
        "Consolidated Account Statement",
        "01-Jan-2023 To 30-Jun-2024",
        *investor,
        *summary,
        (),
    ]


def scheme(number, isin, name="Acme Flexi Cap Fund", words="Purchase", value="2,000.00"):
    return [
        *HEADER,
        "Acme Mutual Fund",
        f"Folio No: {number} PAN: {PAN} KYC: OK PAN: OK",
        f"ZZ{number}-{name} - ISIN: {isin}(Advisor: DIRECT) Registrar : CAMS",
        "Opening Unit Balance: 0.000",
        ("01-Feb-2023", words, "1,000.00", "100.0", "10.00", "100.0"),
        f"Closing Unit Balance: 100.000 NAV on 28-Jun-2024: INR 20.00 Market Value on 28-Jun-2024: INR {value}",
    ]


FIRST = [*cover("4,000.00"), *scheme(111, FUND), "Page 1 of 2"]
SECOND = [*scheme(222, OTHER), "Page 2 of 2"]


def test_a_whole_statement_is_read():
    reading = read(pdf(FIRST, SECOND))
    rows = reading.tables["cas_raw"].filter(type="PURCHASE").select("isin", "description").rows()
    assert (rows, reading.warnings) == ([(FUND, "Purchase"), (OTHER, "Purchase")], ())


@pytest.mark.parametrize(
    ("pages", "fault"),
    [
        pytest.param([FIRST], "It has 1 page, but they are numbered as of 2", id="a page alone"),
        pytest.param([FIRST[:-1]], "worth 2,000.00, but its own total is 4,000.00", id="with no number"),
        pytest.param([FIRST, SECOND, SECOND], "repeated", id="a page twice"),
        pytest.param(
            [FIRST, [line for line in SECOND if "ZZ" not in line]],
            "2 schemes, and only 1",
            id="a scheme with no title",
        ),
        pytest.param(
            [FIRST, [line for line in SECOND if "Purchase" not in line]],
            "closes with 100.000 units, but its rows come to 0",
            id="a lost row",
        ),
        pytest.param(
            [FIRST, scheme(222, OTHER, value="2,500.00")], "worth 2,500.00.* 2,000.00", id="a wrong value"
        ),
    ],
)
def test_a_statement_that_is_not_whole_is_refused(pages, fault):
    with pytest.raises(Rejected, match=fault):
        read(pdf(*pages))


def test_a_break_in_the_running_balance_is_refused():
    with pytest.raises(Rejected, match="discontinuity"):
        read(cas(folio(), warnings=["'Acme' [Z]: unit-balance discontinuity at 2023-02-01"]))


def test_an_outdated_copy_is_checked_with_what_it_has():
    with pytest.raises(Rejected, match="closes with 130 units, but its rows come to 100"):
        read(outdated(cas(folio(row("2024-06-03", "PURCHASE", 100, 1900), close=130))))


def test_each_unclaimed_scheme_is_held_at_its_own_stated_value():
    def parked(number, value):
        return scheme(number, "UNCLAIMDISIN", "Unclaimed Redemption Scheme", "Unclaimed Dividend", value)

    built = Pipeline(
        {"cas.pdf": pdf([*cover("5,000.50"), *parked(111, "2,000.00")], parked(222, "3,000.50"))}
    )
    assert built["Investment_By_Portfolio"]["market_value"][-1] == 5000.5
    assert built.rows("d_Investment_Master", "isin", "name", "tax_type") == [
        (f"UNCLAIMED:{number}", "Unclaimed Redemption Scheme", "debt_fund") for number in (111, 222)
    ]
    assert not built.messages("d_Investment_Master")
    assert built["f_Investment_Dividends"].is_empty()
