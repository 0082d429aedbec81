import json
from datetime import date

import pytest

from pfetl_assets.sources.model import Unrecognised, Versioning
from pfetl_assets_tests.sources.files import STATEMENT, only, read, workbook

NOTES = [["date", "amount", "category"], ["2025-03-13", 500, "Gifts"]]


def test_corrections_are_hand_kept_and_never_move_the_as_of_date():
    reading = read('Date,Amount,Transfer To,Part,nth\n13/01/2025,"-1,200.50",Gold,"1,000",2\n')
    assert (reading.kind, reading.versioning) == ("hand_kept_corrections", Versioning.HAND_KEPT)
    assert reading.latest is None
    row = only(reading).select("date", "amount", "transfer_to", "part", "nth", "category").row(0)
    assert row == ("2025-01-13", "-1200.5", "Gold", "1000", "2", None)


def test_a_plus_sign_stays_knowable():
    frame = only(read("date,amount,payee\n2025-01-13,+500,A\n2025-01-13,500,B\n"))
    assert frame["amount"].to_list() == ["500", "500"]
    assert [json.loads(typed or "{}").get("amount") for typed in frame["_original"]] == ["+500", None]


def test_what_finds_an_entry_is_masked_as_narrations_are():
    frame = only(read("date,amount,account,contains,payee\n2025-01-13,5,Pay 9876543210,9876543210@ok,A\n"))
    assert frame.select("account", "contains").row(0) == ("Pay ******3210", "******3210@ok")


def test_corrections_can_be_a_sheet_of_a_hand_kept_workbook():
    reading = read(workbook(A=[["date", "account", "balance"], ["2025-01-31", "EPF", 5]], B=NOTES))
    assert (reading.kind, reading.latest) == ("hand_kept_workbook", date(2025, 1, 31))
    assert reading.tables["manual_corrections_raw"]["category"].to_list() == ["Gifts"]


def test_notes_beside_a_statement_are_not_corrections():
    assert read(workbook(Statement=STATEMENT, Notes=NOTES)).kind == "bank_statement"


@pytest.mark.parametrize(
    "header",
    [
        "date,amount",
        "date,amount,account,note",
        "Date,Transaction Details,Amount,Category",
        "Date,Merchant Name,Amount,Category",
        "Date,Payee,Amount,Running Balance",
        "Date,Account,Category,Amount,Income/Expense",
        "fy,person,item,amount,date",
    ],
)
def test_other_tables_of_dates_and_amounts_are_not_corrections(header):
    try:
        said = read(header + "\n").kind
    except Unrecognised as refusal:
        said = str(refusal)
    assert "corrections" not in said
