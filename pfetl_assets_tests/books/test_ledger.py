from datetime import date

import pytest

from pfetl_assets.demo.layouts.money_manager import Account, Category, Entry, backup
from pfetl_assets_tests.books.cases import Books
from pfetl_assets_tests.books.ledgers import FEB, JAN, MAR, SALARY, edited, openings

TRANSFER = Entry(JAN, "transfer", 300, to_account="Wallet")


def ledger(entries, *statements, categories=(), **options):
    return Books({"a.mmbak": edited(backup(entries, categories=categories), *statements)}, **options)


def test_deleted_and_later_entries_are_counted_as_filtered():
    books = ledger([SALARY, Entry(JAN, "income", 5, deleted=True), Entry(MAR, "income", 7)], as_of=FEB)
    assert books.rows("f_Income_Transactions", "amount") == [(1000,)]
    assert books.gated("silver.w_Ledger_Entries").verdict.counts.filtered == 2


@pytest.mark.parametrize(
    ("edit", "value"),
    [
        ("ZMONEY = 'lots'", "lots"),
        ("WDATE = 'soon'", "soon"),
        ("WDATE = '0025-01-01'", "0025"),
        ("DO_TYPE = '5'", "5"),
    ],
)
def test_a_bad_entry_is_quarantined_with_its_row_and_value(edit, value):
    books = ledger([SALARY, SALARY], f"UPDATE INOUTCOME SET {edit} WHERE AID = 2")
    (reject,) = books.rejects("w_Ledger_Entries")
    assert reject.place.row == 2
    assert [value in error for error in reject.errors] == [True]


def test_a_date_may_carry_a_time():
    books = ledger([SALARY], "UPDATE INOUTCOME SET WDATE = '2025-01-31 23:59'")
    assert books.rows("f_Income_Transactions", "date") == [(date(2025, 1, 31),)]


def test_every_expense_has_a_category_in_the_dimension():
    paths = ["Food/Lunch", "Food", "Old/DVDs", "Lost"]
    books = ledger(
        [Entry(JAN, "expense", 1, category=path) for path in paths],
        "DELETE FROM ZCATEGORY WHERE NAME = 'Lost'",
        categories=[Category("Old", deleted=True), Category("Unused", deleted=True)],
    )
    wanted = [("Food", "Lunch"), ("Food", "Food"), ("Old", "DVDs"), ("Uncategorised", "Uncategorised")]
    assert books.rows("f_Expense_Transactions", "category", "subcategory") == wanted
    assert books.rows("d_Expense_Subcategory", "category", "subcategory") == sorted(wanted)


@pytest.mark.parametrize(
    "edit", ["", "UPDATE INOUTCOME SET DO_TYPE = DO_TYPE - 7"], ids=["by type", "by category"]
)
def test_adjustments_are_neither_income_nor_expense(edit):
    books = ledger([Entry(JAN, "raise", 500), Entry(JAN, "lower", 120)], edit)
    assert books.rows("f_Opening_Balances", "amount") == [(500,), (-120,)]
    assert books.latest("income", "expense", "net_worth_book") == (0, 0, 380)


@pytest.mark.parametrize("edit", ["", "UPDATE INOUTCOME SET txUidTrans = ''"], ids=["by id", "by likeness"])
def test_a_transfer_is_one_row(edit):
    books = ledger([TRANSFER, TRANSFER, Entry(JAN, "transfer", 9, to_account="Bank")], edit)
    assert books.rows("f_Transfer_Transactions", "from_account", "to_account", "amount", "is_paired") == [
        ("Bank", "Wallet", 300, True),
        ("Bank", "Wallet", 300, True),
        ("Bank", "Bank", 9, True),
    ]
    assert books.accounts() == {"Bank": -600, "Wallet": 600}


@pytest.mark.parametrize(
    ("lost", "balances"), [(3, {"Bank": 0, "Wallet": 300}), (4, {"Bank": -300, "Wallet": 0})]
)
def test_a_leg_without_a_partner_stays_and_warns(lost, balances):
    books = ledger([TRANSFER], f"DELETE FROM INOUTCOME WHERE DO_TYPE = '{lost}'")
    assert books.rows("f_Transfer_Transactions", "from_account", "to_account", "amount") == [
        ("Bank", "Wallet", 300)
    ]
    assert books.accounts() == balances
    assert "recorded only in" in books.messages("f_Transfer_Transactions")[0]


def test_net_worth_counts_the_accounts_that_the_app_counts():
    amounts = {"Hidden": 1, "Apart": 20, "Closed": 300, "Lost": 4000}
    entries = [Entry(day, "income", amount, name) for name, amount in amounts.items() for day in (JAN, FEB)]
    content = edited(
        backup(entries, [Account("Apart", in_totals=False), Account("Closed", deleted=True)]),
        "UPDATE ASSETS SET ZDATA = '3' WHERE NIC_NAME = 'Hidden'",
        "DELETE FROM ASSETS WHERE NIC_NAME = 'Lost'",
    )
    books = Books({"a.mmbak": content})
    assert books.rows("Core_Monthly_Fact", "income", "net_worth_book") == [(4321, 4301), (4321, 2)]
    assert books.accounts() == {"Apart": 40, "Closed": 600, "Hidden": 2, "Unknown account": 8000}
    assert "does not list" in books.messages("w_Ledger_Accounts")[0]


@pytest.mark.parametrize("order", [list, reversed])
def test_two_ledgers_with_the_same_uids_and_names_stay_apart(order):
    files = [
        ("his.mmbak", backup([SALARY], [Account("Bank (2)")])),
        (
            "hers.mmbak",
            edited(
                backup([Entry(FEB, "income", 70, category="Salary")]), "UPDATE ZCATEGORY SET NAME = 'Fees'"
            ),
        ),
    ]
    books = Books(dict(order(files)), settings={"people": {"asha": ["Bank (3)"]}})
    assert books.rows("f_Income_Transactions", "account", "category") == [
        ("Bank", "Salary"),
        ("Bank (3)", "Fees"),
    ]
    assert books.accounts("person") == {"Bank": "self", "Bank (2)": "self", "Bank (3)": "asha"}


def test_opening_balances_are_placed_by_uid_or_name_and_never_doubled():
    content = edited(
        backup([Entry(JAN, "raise", 50, uid="both")], [Account("Card")]),
        "UPDATE ASSETS SET uid = 'c1' WHERE NIC_NAME = 'Card'",
    )
    rows = [("Bank", JAN, 7, 900), ("c1", JAN, 8, 40), ("Bank", JAN, 7, 50, "both"), ("Bnak", JAN, 7, 1)]
    books = Books({"a.mmbak": content, "opening.csv": openings(*rows)})
    assert books.accounts() == {"Bank": 950, "Card": -40}
    assert [reject.values["reference"] for reject in books.rejects("w_Opening_Balances")] == ["Bnak"]


def test_opening_balances_without_a_ledger_only_warn():
    books = Books({"opening.csv": openings(("Bank", JAN, 7, 900))})
    assert books["Core_Monthly_Fact"].is_empty()
    assert not books.rejects("w_Opening_Balances")
    assert "no ledger" in books.messages("w_Opening_Balances")[0]


@pytest.mark.parametrize(
    ("edit", "rename"),
    [
        pytest.param("RENAME ZMONEY TO SUM2", "SUM2,ZMONEY", id="to the known name"),
        pytest.param("RENAME ZMONEY TO SUM2", "SUM2,BASE_AMOUNT", id="to the plain name"),
        pytest.param("ADD SUM2 DEFAULT '5'", "SUM2,ZMONEY", id="ignored beside the known column"),
    ],
)
def test_renamed_backup_columns(edit, rename):
    content = edited(backup([SALARY]), f"ALTER TABLE INOUTCOME {edit}")
    books = Books({"a.mmbak": content, "c.csv": f"TABLE_NAME,OLD_COLUMN,NEW_COLUMN\nINOUTCOME,{rename}\n"})
    assert books.rows("f_Income_Transactions", "amount") == [(1000,)]
