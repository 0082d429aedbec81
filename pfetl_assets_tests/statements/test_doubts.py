"""What is read where there is no arithmetic, and what is refused with its cause."""

import tomllib
from datetime import date

import pytest

from pfetl_assets.settings import Settings
from pfetl_assets.sources.model import Rejected, Unrecognised
from pfetl_assets.sources.read import read_file
from pfetl_assets_tests.sources.files import only, read

CARD = "Example Bank\nCredit Card Statement\nCard No: XXXX XXXX XXXX 4321\n"


def amounts(text):
    return only(read(text)).sort("_turn")["amount"].to_list()


@pytest.mark.parametrize(
    "table",
    [
        "Date,Details,Amount,Sign\n13/04/2025,SHOP,70,\n14/04/2025,SHOP,20,CR\n",
        "Date,Details,Amount\n13/04/2025,SHOP,70.00 D\n14/04/2025,SHOP,20.00 C\n",
        "Date,Details,Amount\n13/04/2025,SHOP,70\n14/04/2025,PAYMENT RECEIVED,-20\n",
        "Date,Details,Amount\n13/04/2025,SHOP,-70\n14/04/2025,PAYMENT RECEIVED,20\n",
        "Date,Details,Intl. Amount,Amount (in Rs)\n13/04/2025,SHOP,0.82,70\n14/04/2025,SHOP,0,20 Cr\n",
        "Date,Details,Reward Points,Debit,Credit\n13/04/2025,SHOP,4,70,\n14/04/2025,SHOP,0,,20\n",
        "Statement Date: 20/04/2025\nDate,Details,Amount\n13 Apr,SHOP,70\n14 Apr,SHOP,20 Cr\n",
    ],
)
def test_a_cards_headings_and_markers_leave_one_reading(table):
    reading = read(CARD + table)
    assert amounts(CARD + table) == ["-70", "20"]
    assert only(reading)["_date"].to_list() == [date(2025, 4, 13), date(2025, 4, 14)]
    assert (reading.account, reading.proof.startswith("Read by its headings")) == ("Example card 4321", True)


@pytest.mark.parametrize(
    ("text", "doubt", "answer"),
    [
        ("Date,Details,Amount\n13/04/2025,SHOP,70\n14/04/2025,CAFE,20\n", "money in or out", "debit"),
        (f"{CARD}Date,Details,Amount\n13/04/2025,SHOP,70\n14/04/2025,CAFE,-20\n", "money in or out", "debit"),
        ("Date,Details,Debit,Credit\n13/04/2025,SHOP,70,\n", "a bank's or a card's", None),
    ],
)
def test_a_doubt_is_named_with_a_mapping_that_settles_it(text, doubt, answer):
    with pytest.raises(Unrecognised, match=doubt) as refusal:
        read(text)
    lines = str(refusal.value).partition("pfetl.toml:\n")[2].replace("debit or credit", str(answer))
    options = Settings.model_validate(tomllib.loads(lines)).for_file("a.csv")
    assert only(read_file(text.encode(), "a.csv", options))["amount"][0] == "-70"


ROWS = ["{},A,10,,90", "{},B,5,,85", "{},C,,20,105", "{},D,1,,104"]


def dated(*days, title="", header="Date,Details,Debit,Credit,Balance"):
    return "\n".join([title, header, *(row.format(day) for row, day in zip(ROWS, days, strict=True)), ""])


@pytest.mark.parametrize(
    ("days", "title"),
    [
        (("02/04/2025", "03/04/2025", "09/04/2025", "11/04/2025"), ""),
        (("04/02/2025", "04/03/2025", "04/13/2025", "04/19/2025"), ""),
        (("04/02/2025", "04/03/2025", "04/09/2025", "04/11/2025"), "Period: 01 Apr 2025 to 30 Apr 2025"),
        (("04/02/2025", "04/12/2025", "05/01/2025", "05/03/2025"), ""),
    ],
)
def test_the_order_of_day_and_month_is_found(days, title):
    assert only(read(dated(*days, title=title)))["_date"][0] == date(2025, 4, 2)


def test_dates_that_could_be_either_are_refused():
    with pytest.raises(Rejected, match="date_order"):
        read(dated("04/02/2025", "04/03/2025", "04/09/2025", "04/11/2025"))


DAYS = ("13/04/2025", "14/04/2025", "15/04/2025", "16/04/2025")


@pytest.mark.parametrize("header", ["Date,Text,Gone,Came,Left", "दिनांक,विवरण,नामे,जमा,शेष", ""])
def test_arithmetic_alone_proves_columns_whose_headings_say_nothing(header):
    assert amounts(dated(*DAYS, header=header)) == ["-10", "-5", "20", "-1"]


def test_a_table_that_no_arithmetic_proves_is_no_statement():
    with pytest.raises(Unrecognised, match="no header"):
        read("Day,Place,Low,High\n" + "".join(f"{day},Pune,{n},{n * 7}\n" for n, day in enumerate(DAYS, 11)))


@pytest.mark.parametrize(
    "text",
    [
        "Date,Details,Amount,Dr/Cr,Balance,Dr/Cr\n13/04/2025,A,10,DR,90,CR\n14/04/2025,B,95,DR,5,DR\n",
        "Date,Details,Amount,,Balance\n,,Debit,Credit,\n13/04/2025,A,10,,90\n14/04/2025,B,95,,-5\n",
        "Date,Details,Debit,Credit,Balance\n13/04/2025,A,10,,90\n,B,95,,-5\n",
        "Date,Details,Debit,Credit,Balance\n13/04/2025,B,95,,-5\n13/04/2025,A,10,,90\n",
        "Date        Details    Debit  Credit  Balance\n13/04/2025  A SHOP     10.00            90.00\n"
        "14/04/2025  B          95.00            -5.00\n",
    ],
    ids=[
        "two columns of markers",
        "a header of two rows",
        "a date left out",
        "newest first",
        "lined up with spaces",
    ],
)
def test_odd_shapes(text):
    frame = only(read(text)).sort("_turn")
    assert frame["amount", "balance"].rows() == [("-10", "90"), ("-95", "-5")]


def test_a_days_rows_are_put_in_the_order_of_their_balances():
    rows = ["12/04/2025,Z,1,,100", "13/04/2025,B,5,,85", "13/04/2025,A,10,,90", "14/04/2025,C,2,,83"]
    text = "\n".join(["Date,Details,Debit,Credit,Balance", *rows, ""])
    assert (amounts(text), read(text).is_partial) == (["-1", "-10", "-5", "-2"], False)


@pytest.mark.parametrize(
    ("title", "account"),
    [
        ("Kotak Mahindra Bank\nAccount No 1234567890", "Kotak 7890"),
        ("Near SBI ATM\nIFSC : YESB0000001\nA/c No. XXXXXX7890", "Yes Bank 7890"),
        ("Account Number,Branch\n1234567890,Pune", "Bank 7890"),
        ("", "Bank"),
    ],
)
def test_the_account_is_named_for_its_bank_and_number(title, account):
    assert read(dated(*DAYS, title=title)).account == account
