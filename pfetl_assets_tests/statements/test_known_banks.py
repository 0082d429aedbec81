from datetime import date
from decimal import Decimal

import pytest

from pfetl_assets.sources.model import Rejected
from pfetl_assets_tests.books.cases import CARD, card, hdfc, home
from pfetl_assets_tests.sources.files import everything, read, workbook

EXPECTED = [
    (date(2025, 1, 2), "ACME, PAY", 250_000, 251_000),
    (date(2025, 1, 3), "SHOP", Decimal("-0.16"), Decimal("250999.84")),
]


def hdfc_sheet(debits=0.16):
    stars = ["********"] * 7
    return workbook(
        Sheet=[
            ["HDFC BANK Ltd."],
            [None] * 4 + ["Account No :50100000001234   OTHER"],
            ["Statement From  :  01/01/2025  To  :  31/01/2025"],
            stars,
            [
                "Date",
                "Narration",
                "Chq./Ref.No.",
                "Value Dt",
                "Withdrawal Amt.",
                "Deposit Amt.",
                "Closing Balance",
            ],
            stars,
            ["02/01/25", "ACME, PAY", "0000", "01/01/25", None, 250000, 251000],
            ["03/01/25", "SHOP", "0000", "03/01/25", 0.16, None, 250999.84],
            [],
            stars,
            ["STATEMENT SUMMARY  :-"],
            ["Opening Balance", None, None, None, "Debits", "Credits", "Closing Bal"],
            [1000, None, None, None, debits, 250000, 250999.84],
            [None] * 4 + ["Dr Count", "Cr Count"],
            [None] * 4 + [1, 1],
        ]
    )


def icici(unit, first, second):
    figures = [name + unit for name in ("Withdrawal Amount", "Deposit Amount", "Balance")]
    rows = [
        ["Account Number", None, "000000001234 ( INR )  - A HOLDER"],
        ["S No.", "Value Date", "Transaction Date", "Cheque Number", "Transaction Remarks", *figures],
        ["1", second, first, "-", "ACME,", "0.00", "250000.00", "251000.00"],
        [None] * 4 + ["PAY"],
        ["2", second, second, "-", "SHOP", "0.16", "0.00", "250999.84"],
        ["Legends Used in Account Statement"],
        ["1. INFT - Internal Fund Transfer"],
    ]
    return workbook(Sheet=[[None, *row] for row in rows])


SBI_TEXT = """Account Number     :\t_00000030000001234
Txn Date\tValue Date\tDescription\tRef No./Cheque No.\t        Debit\tCredit\tBalance\t
2 Jan 2025\t1 Jan 2025\tACME, PAY\tREF\t \t2,50,000.00\t2,51,000.00
3 Jan 2025\t3 Jan 2025\tSHOP\tREF\t0.16\t \t2,50,999.84

**This is a computer generated statement and does not require a signature
"""
SBI_SHEET = [
    ["Account Number : 30000001234"],
    ["Date", "Details", "Ref No/Cheque No", "Debit", "Credit", "Balance"],
    ["02/01/2025", "ACME,", None, None, "250000.00", "2,51,000.00CR"],
    [None, "PAY"],
    ["03/01/2025", "SHOP", None, "0.16", None, "2,50,999.84CR"],
    [],
    ["Statement Summary : 01-01-2025 To 31-01-2025"],
    ["Brought Forward", "Dr Count", "Cr Count", "Total Debits", "Total Credits", "Closing Balance"],
    ["1,000.00CR", "1", "1", "0.16", "2,50,000.00", "2,50,999.84CR"],
]
AXIS = """Name :- A HOLDER
Statement of Account No - 910000000001234 for the period (From : 01-01-2025  To : 31-01-2025)

Tran Date,CHQNO,PARTICULARS,DR,CR,BAL,SOL
02-01-2025,-,ACME, PAY, ,  250000.00,  251000.00,100
03-01-2025,-,SHOP,   .16, ,  250999.84,100

"Unless told otherwise, we take this to be correct."
Legends :
ICONN-Transaction through Internet Banking
"""
FILES = {
    "HDFC 1234/sheet": hdfc_sheet(),
    "HDFC/delimited": hdfc(
        ("02/01", "ACME, PAY", 250_000), ("03/01", "SHOP", -0.16), opening=1000, number=None
    ),
    "ICICI 1234/older": icici(" (INR )", "02/01/2025", "03/01/2025"),
    "ICICI 1234/newer": icici("(INR)", "02-Jan-2025", "03-Jan-2025"),
    "SBI 1234/text": SBI_TEXT,
    "SBI 1234/sheet": workbook(Sheet=SBI_SHEET),
    "Axis 1234/text": AXIS,
}


@pytest.mark.parametrize("name", FILES)
def test_each_bank_gives_the_same_rows(name):
    books, reading = home(FILES[name]), read(FILES[name])
    assert books.rows("w_Bank_Rows", "date", "narration", "amount", "balance") == EXPECTED
    assert (reading.account, reading.warnings) == (name.split("/")[0], ())
    assert "00001234" not in everything(reading)


def test_a_summary_that_disagrees_is_refused():
    with pytest.raises(Rejected, match=r"statement says 500\.00"):
        read(hdfc_sheet(debits=500))


def test_an_overdrawn_balance_is_negative():
    overdrawn = workbook(Sheet=[*SBI_SHEET[:2], ["02/01/2025", "SHOP", None, "70.00", None, "20.00DR"]])
    assert home(overdrawn).rows("w_Bank_Rows", "amount", "balance") == [(-70, -20)]


def mapped(lines, **layout):
    header = ",".join(["Posted", "Merchant", "Value", *layout.values()])
    return home("\n".join([header, *lines, ""]), layouts={"Mine": CARD | {"is_card": False} | layout})


@pytest.mark.parametrize(
    ("first", "second", "layout"),
    [
        ("500", "-20", {}),
        ("500.00 Cr", "20.00 Dr", {}),
        ("500,CR", "20,DR", {"direction": "Type"}),
        ("500,Credit", "-20,Debit", {"direction": "Type"}),
        ("500,Deposit", "20,Withdrawal", {"direction": "Type"}),
    ],
)
def test_a_mapped_bank_newest_first(first, second, layout):
    books = mapped([f"14/01/2025,B,{second}", f"13/01/2025,A,{first}"], **layout)
    assert books.rows("w_Bank_Rows", "narration", "amount") == [("A", 500), ("B", -20)]


def test_balances_give_the_order_within_one_day():
    books = mapped(["14/01/2025,C,-5,75", "14/01/2025,B,-20,80", "14/01/2025,A,100,100"], balance="Left")
    assert books.rows("w_Bank_Rows", "narration", "balance") == [("A", 100), ("B", 80), ("C", 75)]


@pytest.mark.parametrize("debit", ["20", "-20"])
def test_a_mapped_debit_is_money_out_whatever_the_banks_sign(debit):
    layout = {"date": "Posted", "narration": "Merchant", "debit": "Out", "credit": "In"}
    books = home(
        f"Posted,Merchant,Out,In\n13/01/2025,A,,500\n14/01/2025,B,{debit},\n", layouts={"Mine": layout}
    )
    assert books.rows("w_Bank_Rows", "amount") == [(500,), (-20,)]


def test_an_unknown_direction_is_refused():
    with pytest.raises(Rejected, match=r"row 2.*Cheque.*neither Dr nor Cr"):
        mapped(["14/01/2025,A,20,Cheque"], direction="Type")


def test_swapped_columns_are_refused():
    swapped = hdfc(*[(f"0{n}/01", "SHOP", -n) for n in (1, 2, 4, 8)]).replace(
        "Debit Amount ,Credit", "Credit Amount ,Debit"
    )
    with pytest.raises(Rejected, match="may be swapped"):
        read(swapped)


def test_a_cards_amounts_are_spending_and_its_earlier_balance_is_not():
    books = home(card(("01/01", "Opening Balance", -900), ("02/01", "SHOP", -70), ("03/01", "SHOP", 20)))
    assert books.rows("w_Bank_Rows", "account", "amount") == [("Visa 9876", -70), ("Visa 9876", 20)]


def test_an_unreadable_amount_is_quarantined():
    books = home(hdfc(("02/01", "A", -70), ("03/01", "B", -5)).replace(" 70.00", " 7O.00"))
    assert (len(books.rejects("w_Bank_Rows")), books["w_Bank_Rows"].height) == (1, 1)
