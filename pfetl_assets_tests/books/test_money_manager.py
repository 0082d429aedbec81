from datetime import date, datetime

import pytest

from pfetl_assets.demo.layouts.money_manager import Entry, backup
from pfetl_assets.sources.model import Rejected
from pfetl_assets_tests.books.cases import home
from pfetl_assets_tests.books.ledgers import IN_DOLLARS, edited
from pfetl_assets_tests.sources.files import archive, database, read, workbook

IOS = """
CREATE TABLE ZCURRENCY (ZUID, ZISO, ZRATE, ZISMAINCURRENCY); INSERT INTO ZCURRENCY VALUES ('x', 'INR', 1, 1);
CREATE TABLE ZASSETGROUP (ZUID, ZASSETGROUPNAME, ZSTATUS, ZISDEL);
INSERT INTO ZASSETGROUP VALUES ('g', 'Accounts', 1, 0);
CREATE TABLE ZASSET (ZUID, ZNICNAME, ZGROUPUID, ZCURRENCYUID, ZISDEL, ZISREFLECT);
INSERT INTO ZASSET VALUES ('a', 'Bank', 'g', 'x', 0, 0), ('b', 'Wallet', 'g', 'x', 3, 0);
CREATE TABLE ZCATEGORY (ZUID, ZNAME, ZDOTYPE, ZPUID, ZISDEL);
INSERT INTO ZCATEGORY VALUES ('s', 'Salary', 0, NULL, 0), ('f', 'Food', 1, NULL, 0);
CREATE TABLE ZINOUTCOME (ZUID, ZDO_TYPE, ZTXDATESTR, ZDATE, ZAMOUNT, ZAMOUNTSUB, ZASSETUID, ZTOASSETUID,
    ZCATEGORYUID, ZISDEL, ZCARDDIVIDEMONTH, ZCURRENCYUID DEFAULT 'x', ZMONEY);
INSERT INTO ZINOUTCOME VALUES
    ('1', '0', '2025-01-13', NULL, 1000.0, 1000.0, 'a', NULL, 's', NULL, 0, 'x', NULL),
    ('2', '1', NULL, 758493000, 0.0, 30.0, 'b', NULL, 'f', 0, 0, 'x', NULL),
    ('3', '3', '2025-01-15', NULL, 200.0, 200.0, 'a', 'b', NULL, 0, 0, 'x', NULL),
    ('4', '4', '2025-01-15', NULL, 200.0, 200.0, 'b', 'a', NULL, 0, 0, 'x', NULL),
    ('deleted', '1', '2025-01-15', NULL, 7.0, 7.0, 'a', NULL, 'f', 1, 0, 'x', NULL),
    ('template', '1', '2025-01-15', NULL, 9.0, 9.0, 'a', NULL, 'f', 0, 1903911, 'x', NULL);
"""
A = "Date,Account,Category,Subcategory,Note,INR,Income/Expense,Note,Amount,Currency,Account"
B = A.replace("Expense,Note", "Expense,Description")
C = "Period,Accounts,Category,Subcategory,Note,INR,Income/Expense,Description,Amount,Currency,Accounts"
PAY = ("13/01/2025", "Bank", "Salary", 1000, "Income")
FOOD = ("14/01/2025", "Wallet", "Food", 30, "Expense")
OUT = ("15/01/2025", "Bank", "Wallet", 200, "Transfer-Out")
IN = ("15/01/2025", "Wallet", "Bank", 200, "Transfer-In")
LATER = ("20/01/2025", "Wallet", "Food", 5, "Expense")
DEARER = (*FOOD[:3], 45, "Expense")


def cells(day, account, category, amount, kind):
    return [day, account, category, "", "", amount, kind, "", amount, "INR", amount]


def export(*rows, header=A):
    return "\n".join([header, *(",".join(map(str, cells(*row))) for row in reversed(rows)), ""])


def dated(day, *rest):
    return cells(datetime.strptime(day, "%d/%m/%Y"), *rest)


FILES = {
    "iOS": [database(IOS)],
    "zipped": [archive({"ledger.sqlite": database(IOS)})],
    "A, one leg": [export(PAY, FOOD, OUT)],
    "B, the other leg": [export(PAY, FOOD, IN, header=B)],
    "C, both legs": [export(PAY, (*FOOD[:4], "Exp."), OUT, IN, header=C)],
    "month first": [
        export(PAY, FOOD, OUT).replace("13/01", "01/13").replace("14/01", "01/14").replace("15/01", "01/15")
    ],
    "overlapping": [
        export(PAY, FOOD, OUT),
        workbook(Sheet=[C.split(","), *(dated(*row) for row in (IN, OUT, FOOD))]),
    ],
}


@pytest.mark.parametrize("name", FILES)
def test_every_form_gives_the_same_entries(name):
    entries = home(*FILES[name]).rows("w_Ledger_Entries", "date", "kind", "account", "category", "amount")
    assert sorted(entries) == [
        (date(2025, 1, 13), "income", "Bank", "Salary", 1000),
        (date(2025, 1, 14), "expense", "Wallet", "Food", 30),
        (date(2025, 1, 15), "transfer_in", "Wallet", None, 200),
        (date(2025, 1, 15), "transfer_out", "Bank", None, 200),
    ]


def test_equal_entries_in_one_export_both_count():
    assert home(export(FOOD, FOOD), export(PAY, FOOD, FOOD))["w_Export_Rows"]["amount"].sum() == 1060


@pytest.mark.parametrize(
    ("newer", "spent"),
    [
        pytest.param((PAY, DEARER, OUT, LATER), 50, id="edited"),
        pytest.param((PAY, OUT, LATER), 5, id="deleted"),
    ],
)
@pytest.mark.parametrize("order", [list, reversed])
def test_of_overlapping_exports_the_later_wins(newer, spent, order):
    books = home(*order([export(PAY, FOOD, OUT), export(*newer)]))
    assert (books.totals(), books.messages("w_Export_Rows")) == ((1000, spent, 1000 - spent), [])


def test_exports_that_end_together_and_differ_are_warned_of():
    books = home(export(PAY, FOOD, OUT), export(PAY, OUT))
    assert books.spent() == {}
    assert "1.csv lacks 1 row worth 30.00" in books.rulings["0.csv"].warning


def test_an_export_saved_again_without_its_seconds_counts_once():
    exact, cut = (export((f"14/01/2025 {time}", *FOOD[1:])) for time in ("09:30:15", "09:30"))
    assert home(exact, cut).spent() == {"Food": 30}


@pytest.mark.parametrize(
    ("older", "newer"),
    [
        pytest.param((PAY, FOOD, OUT), (FOOD, IN, LATER), id="a later period, and the other leg"),
        pytest.param((PAY, OUT), (PAY, FOOD, OUT, LATER), id="an entry typed in late"),
        pytest.param((FOOD,), (PAY, LATER), id="another ledger"),
    ],
)
def test_exports_that_only_add_to_each_other_agree(older, newer):
    assert home(export(*older), export(*newer)).messages("w_Export_Rows") == []


def test_beside_a_backup_an_export_adds_only_what_is_later():
    assert home(database(IOS), export(PAY, FOOD, OUT, LATER)).totals() == (1000, 35, 965)


def test_an_exported_entry_in_a_foreign_account_is_in_its_currency():
    ledger = edited(backup([Entry(date(2025, 1, 1), "raise", 100, "Abroad")]), IN_DOLLARS)
    books = home(ledger, f"{A}\n20/01/2025,Abroad,Food,,,850,Expense,,10,USD,10\n")
    assert books.rows("w_Ledger_Entries", "amount", "amount_local", "currency", kind="expense") == [
        (850, 10, "USD")
    ]


def test_a_month_between_two_exports_is_provisional():
    months = [
        export((f"01/{month}/2025", *PAY[1:]), (f"31/{month}/2025", *PAY[1:])) for month in ("01", "03")
    ]
    assert home(*months)["Core_Monthly_Fact"]["is_provisional"].to_list() == [False, True, False]


def test_ambiguous_dates_are_refused_until_the_settings_decide():
    content = export(("01/02/2025", *PAY[1:]), ("03/04/2025", *FOOD[1:]))
    with pytest.raises(Rejected, match="date_order"):
        read(content)
    assert read(content, date_order="mdy").period == (date(2025, 1, 2), date(2025, 3, 4))
