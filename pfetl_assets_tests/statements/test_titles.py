"""What a statement says around its rows: its balances and its holders."""

from decimal import Decimal

import pytest

from pfetl_assets.control.model import Ruling
from pfetl_assets.privacy import name_keys
from pfetl_assets.settings.banks import BankLayout
from pfetl_assets.sources.model import Rejected
from pfetl_assets.warehouse.bronze import bronze_rows
from pfetl_assets_tests.sources.files import everything, only, read

CARD = "Posted,Merchant,Value\n13/01/2025,SHOP,700\n14/01/2025,PAYMENT,1000 Cr\n"
HEADER = "Tran Date,CHQNO,PARTICULARS,DR,CR,BAL\n"
ROWS = "13-01-2025,-,SHOP,700,,500\n14-01-2025,000123,PAY,,1000,1500\n"
BANK = HEADER + ROWS


def read_card(text, **columns):
    layout = BankLayout(date="Posted", narration="Merchant", amount="Value", is_card=True, **columns)
    return read(text, banks={"Visa": layout})


def figures(reading):
    return reading.opening_balance, reading.closing_balance, only(reading).height, reading.warnings


@pytest.mark.parametrize(
    "text",
    [
        '"Previous Balance: 1,200.00"\nMinimum Amount Due: 45\nTotal Amount Due: 900\n' + CARD,
        "Previous Balance: 1,200.00\nTotal Amount Due :- Rs. 900/-\n" + CARD,
        'Total Payment Due ₹ 900.00,Credit Limit ₹ 5000,"Opening Balance ₹ 1,200.00"\n' + CARD,
        "Opening Balance,1.2E+03\nTotal Due,9e2\n" + CARD,
        "Opening Balance,,1200 Dr\nTotal Dues,900,Dr\n" + CARD,
        "Previous Balance: 1200 Total Amount Due: 900 Credit Limit: 5000\n" + CARD,
        "Reward Points Opening Balance,77\nOpening Balance (INR),1200\nClosing Balance,900\n" + CARD,
        "Minimum Amount Due,Total Amount Due,Previous Balance\n45,900,1200\n" + CARD,
        CARD + "\nPrevious Balance,Minimum Amount Due,Total Amount Due\n1200,45,900\n",
        CARD.replace("Value\n", "Value\n01/01/2025,Balance B/F,1200\n")
        + ",Total Amount Due,900\n,Minimum Amount Due,45\n",
    ],
)
def test_what_a_card_owes_is_negative(text):
    assert figures(read_card(text)) == (-1200, -900, 2, ())


@pytest.mark.parametrize("opening", ['"Previous Balance: 1,200 Cr"', "Previous Balance: -1200"])
def test_a_card_in_credit_is_positive(opening):
    text = f"{opening}\nTotal Amount Due: 0.00\nClosing Balance: 1500.00 CR\n{CARD}"
    assert figures(read_card(text)) == (1200, 1500, 2, ())


def test_a_balance_among_the_rows_takes_its_side_from_the_column_of_directions():
    text = "Posted,Merchant,Value,Sign\n01/01/2025,Opening Balance,50,CR\n13/01/2025,SHOP,700,DR\n"
    assert figures(read_card(text, direction="Sign")) == (50, None, 1, ())


@pytest.mark.parametrize(
    ("text", "opening", "closing"),
    [
        (BANK, None, None),
        (f"Opening Balance as on 01-01-2025 : 1200\nOD Limit : 9000\n{BANK}", 1200, None),
        (f"Opening Balance,1200 Cr\n{BANK}", 1200, None),
        (f"{HEADER},,OPENING BALANCE,0.00,0.00,1200\n{ROWS},,CLOSING BALANCE,,,1500\n", 1200, 1500),
        (f"{BANK}\nOpening Balance,,,Debits,Credits,Closing Bal\n1200,,,700,1000,1500\n", 1200, 1500),
        (BANK.replace("500\n14", "500\n,,Carried Forward,,,500\n,,Brought Forward,,,500\n14"), None, None),
    ],
)
def test_a_banks_balances(text, opening, closing):
    assert figures(read(text)) == (opening, closing, 2, ())


def test_rows_that_miss_the_closing_balance_are_refused():
    assert read_card(f"Previous Balance: 1200\nTotal Amount Due: 901\n{CARD}").warnings == ()
    with pytest.raises(
        Rejected, match=r"-1,200.00 and rows of 300.00 come to -900.00, but .* closes at -950.00"
    ):
        read_card(f"Previous Balance: 1200\nTotal Amount Due: 950\n{CARD}")


def test_a_payment_of_what_was_due_is_an_entry():
    text = CARD.replace("PAYMENT", "MINIMUM AMOUNT DUE") + "31/01/2025,Total Amount Due,900\n"
    assert figures(read_card(text)) == (None, -900, 2, ())


def test_a_month_with_no_rows_still_has_its_balances():
    text = "Previous Balance: 0.00\nTotal Amount Due: 0.00\nPosted,Merchant,Value\n"
    assert figures(read_card(text)) == (0, 0, 0, ())


def keys(*names):
    return tuple(key for name in names for key in name_keys(name))


@pytest.mark.parametrize(
    ("title", "names"),
    [
        ("Name :- MEERA EXAMPLE\nJoint Holder :- -\nDR SAMPLE LANE", ["Meera Example"]),
        ("Account Name :,Mrs. Meera K Example\nBranch Name : SAMPLE TOWN", ["Meera K Example"]),
        ("Customer Name,MEERA EXAMPLE W/O RAVI SAMPLE\nNominee Name : TARA SAMPLE", ["Meera Example"]),
        ("Name: MEERA EXAMPLE & RAVI SAMPLE", ["Meera Example", "Ravi Sample"]),
        ("MS    MEERA EXAMPLE,,Address :X\nJOINT HOLDERS : RAVI SAMPLE", ["Ravi Sample", "Meera Example"]),
        ("JOINT HOLDERS :,,OD Limit :0.00\nNominee,MR RAVI SAMPLE", []),
        ("Transactions List - MEERA EXAMPLE (INR) - 000000001234", ["Meera Example"]),
        ("Name: SAMPLE BANK LTD\nSAMPLE TOWN", []),
    ],
)
def test_holders_are_kept_as_digests(title, names):
    reading = read(f"{title}\n{BANK}")
    assert reading.holders == keys(*names)
    assert "meera" not in everything(reading).lower()


@pytest.mark.parametrize(
    ("line", "names"), [("MEERA EXAMPLE", ["Meera Example"]), ("Amazon Pay", []), ("Account Summary", [])]
)
def test_a_bare_name_above_a_cards_number(line, names):
    assert read_card(f"Sample Bank\n{line}\nCard No: XXXX 9876\n{CARD}").holders == keys(*names)


def test_balances_and_holders_reach_bronze():
    def row(text):
        frame = bronze_rows(read_card(text), "id", "card.csv", Ruling())["statements"]
        return frame.select("opening_balance", "closing_balance", "holders").row(0)

    titled = f"Name: Meera K Example\nPrevious Balance: 1200.50\nTotal Amount Due: 900.50\n{CARD}"
    assert row(titled) == (Decimal("-1200.50"), Decimal("-900.50"), " ".join(keys("Meera K Example")))
    assert row(CARD) == (None, None, None)


@pytest.mark.parametrize(
    "header",
    [
        HEADER,
        "Date,Chq./Ref.No.,Narration,Withdrawal Amt.,Deposit Amt.,Closing Balance\n",
        "Date,Chq/Ref Number,Narration,Debit Amount,Credit Amount,Closing Balance\n",
        "Txn Date,Ref No./Cheque No.,Description,Debit,Credit,Balance\n",
        "Transaction Date,Cheque Number,Transaction Remarks,Withdrawal Amount (INR),Deposit Amount (INR),"
        "Balance (INR)\n",
    ],
)
@pytest.mark.parametrize("nothing", ["-", "0000"])
def test_every_known_bank_gives_its_references(header, nothing):
    assert only(read(header + ROWS.replace(",-,", f",{nothing},")))["reference"].to_list() == [None, "000123"]
