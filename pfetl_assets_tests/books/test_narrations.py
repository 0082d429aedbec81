"""The rows of `narrations.csv` are invented, in the wordings of real banks, and model-labelled."""

import csv
from importlib.resources import files
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pfetl_assets.finance.books.narrations import Narration, read_narration
from pfetl_assets.finance.books.vocabulary import (
    Meaning,
    categories,
    institution_named,
    lender_named,
    product_named,
)

FIELDS = ("payee", "meaning", "category", "institution", "product", "number")


def rows_of(file):
    lines = file.read_text(encoding="utf-8").splitlines()
    return list(csv.DictReader(line for line in lines if not line.startswith("#")))


def vocabulary(name):
    return rows_of(files("pfetl_assets.reference") / "vocabulary" / f"{name}.csv")


def debit(text):
    return read_narration(text, is_credit=False, is_card=False)


def credit(text):
    return read_narration(text, is_credit=True, is_card=False)


@pytest.mark.parametrize("case", rows_of(Path(__file__).with_name("narrations.csv")), ids=lambda c: c["text"])
def test_reading(case):
    read = read_narration(case["text"], is_credit="credit" in case["row"], is_card="card" in case["row"])
    assert {name: getattr(read, name) for name in FIELDS} == {name: case[name] or None for name in FIELDS}


@pytest.mark.parametrize(
    ("text", "channel", "references"),
    [
        ("UPI-KIRAN S-9000000001@ybl-YESB0000001-510512345678-UPI", "UPI", ("510512345678",)),
        ("TO TRANSFER-INB NEFT UTR NO: sbin125000111--ASHA RAO", "NEFT", ("SBIN125000111", "125000111")),
        ("IMPS-0000511812345678-ASHA RAO-XXXXXXXX004410", "IMPS", ("0000511812345678", "511812345678")),
        (
            "WDL TFR UPI/DR/510512345678/KIRAN S/SBIN/k/UPI 0097600000001 AT 10001 ALUVA",
            "UPI",
            ("510512345678",),
        ),
        ("RTGS/000000000000/ASHA RAO", "RTGS", ()),
        ("ACH D- HOME LOAN EMI-661200345", "NACH", ()),
        ("POS 400000XXXXXX0001 TEA STALL", "POS", ()),
        ("CHQ PAID 000123 LATHA MENON", "cheque", ()),
    ],
)
def test_channel_and_references(text, channel, references):
    assert (debit(text).channel, debit(text).references) == (channel, references)


def test_rows_that_differ_only_in_digits_keep_their_own_numbers():
    assert [debit(f"TRF TO FD {n}").number for n in ("50300011", "50300022")] == ["50300011", "50300022"]


def test_the_reason_is_the_deciding_phrase():
    assert debit("NEFT DR-LIC HOUSING FINANCE-PART PAYMENT").words == "part payment"


@pytest.mark.parametrize("text", [None, "", " -/- "])
def test_nothing_is_read_in_nothing(text):
    assert debit(text) == credit(text) == Narration()


def test_every_merchant_is_found_by_its_name_and_its_other_names():
    for row in vocabulary("merchants"):
        for words in filter(None, (row["name"], *row["words"].split("|"))):
            read = debit(f"UPI/P2M/510512345678/{words.strip('=*')}/Paymen/YES BANK")
            assert (words, read.payee, read.category) == (words, row["name"], row["value"])


def test_every_category_in_the_vocabulary_is_listed():
    used = {row["value"] for name in ("merchants", "trades", "merchant_codes") for row in vocabulary(name)}
    assert used <= categories("expense")
    named = {row["value"] for row in vocabulary("cues") if row["value"][:1].isupper()}
    assert named <= categories("income") | categories("expense")


WORDS = [words.strip("=^*") for row in vocabulary("cues") for words in row["words"].split("|")]
PIECES = st.sampled_from([*WORDS, "UPI", "ACH", "SWIGGY", "HDFC BANK", "CAFE", "a@b", "12345678"]) | st.text()


@given(st.lists(PIECES, max_size=6), st.sampled_from(" -/"), st.booleans(), st.booleans())
def test_any_text_gets_a_meaning_that_fits_its_row(pieces, separator, is_credit, is_card):
    read = read_narration(separator.join(pieces), is_credit=is_credit, is_card=is_card)
    if is_card:
        assert read.meaning in (
            (Meaning.REFUND, Meaning.CARD_PAYMENT) if is_credit else (Meaning.SPENDING, None)
        )
    if read.meaning in (Meaning.INCOME, Meaning.SPENDING):
        assert read.meaning is (Meaning.INCOME if is_credit else Meaning.SPENDING)
        assert read.category in categories("income" if is_credit else "expense")


@pytest.mark.parametrize(
    ("name", "broker"),
    [
        ("zerodha_trades", "Zerodha"),
        ("my Groww a/c", "Groww"),
        ("indmoney_orders", "INDmoney"),
        ("vested_trades", "Vested"),
        ("5paisa", "5paisa"),
        ("etrade", "E*TRADE"),
        ("Invested savings", None),
        ("demat", None),
    ],
)
def test_institution_named(name, broker):
    assert institution_named(name) == broker


@pytest.mark.parametrize(
    ("name", "product", "lender"),
    [
        ("Car loan", "car", None),
        ("Auto loan", "car", None),
        ("Housing loan HDFC", "home", "HDFC"),
        ("LIC Housing", "home", "LIC Housing Finance"),
        ("Loan for the flat (SBI)", "home", "SBI"),
        ("Bajaj Finserv personal loan", "personal", "Bajaj Finance"),
        ("Carpet loan", None, None),
    ],
)
def test_loan_named(name, product, lender):
    assert (product_named(name), lender_named(name)) == (product, lender)
