"""`bean-check` audits the books: each entry balances, and each account has its statements' balances."""

import re
import shutil
from datetime import date

import pytest
from beancount import loader
from beancount.core import data

from pfetl_assets.demo.layouts.money_manager import Entry, backup
from pfetl_assets.demo.layouts.statements import Line, card_statement
from pfetl_assets.demo.layouts.yahoo import prices
from pfetl_assets.exporting.beancount import account_names
from pfetl_assets.home import Home
from pfetl_assets.shipped import PACKAGE
from pfetl_assets_tests import homes
from pfetl_assets_tests.books.cases import hdfc
from pfetl_assets_tests.outputs.audit import bean_check, exported
from pfetl_assets_tests.outputs.couple import ODD_NAME

PASSES = (0, "")


def assertions(path):
    return re.findall(r"(?m)^(\S+) balance \S+  (\S+)", path.read_text("utf-8"))


def test_a_households_books_pass_with_every_posting_and_its_text(books):
    path = exported(books)
    assert bean_check(path) == PASSES
    assert {("2025-01-02", "110000.00"), ("2025-04-01", "222500.00")} <= set(assertions(path))
    entries, *_ = loader.load_string(path.read_text("utf-8"))
    transactions = [entry for entry in entries if isinstance(entry, data.Transaction)]
    assert sorted(
        (each.meta["entry"], p.units.number) for each in transactions for p in each.postings
    ) == sorted(homes.query(books, "SELECT entry, amount FROM silver.f_Journal"))
    assert ODD_NAME in {entry.meta["name"] for entry in entries if isinstance(entry, data.Open)}
    (odd,) = (each for each in transactions if "QUOTED" in each.narration)
    assert (odd.narration, odd.flag, odd.meta["file"]) == ('ZZ "QUOTED" \\ ; #tag \\x1b[2J', "!", "asha.csv")


def test_a_ledger_with_hostile_names_and_trades_passes(home):
    assert bean_check(exported(home)) == PASSES


SALARY = "entry IN (SELECT entry FROM silver.f_Journal WHERE date = '2025-03-01')"


@pytest.mark.parametrize(
    ("change", "complaint"),
    [
        pytest.param(
            f"UPDATE silver.f_Journal SET amount = amount + 0.01 WHERE {SALARY} AND amount < 0",
            "does not balance",
            id="one posting is a paisa out",
        ),
        pytest.param(
            f"UPDATE silver.f_Journal SET amount = amount + sign(amount) * 0.01 WHERE {SALARY}",
            "Balance failed",
            id="a balanced entry is a paisa from its row",
        ),
        pytest.param(f"DELETE FROM silver.f_Journal WHERE {SALARY}", "Balance failed", id="a row is lost"),
        pytest.param(
            f"INSERT INTO silver.f_Journal SELECT * REPLACE ('again' AS entry) FROM silver.f_Journal WHERE {SALARY}",
            "Balance failed",
            id="a row is booked twice",
        ),
    ],
)
def test_tampered_books_fail(books, tmp_path, change, complaint):
    copy = Home(shutil.copytree(books.path, tmp_path / "copy"))
    homes.tamper(copy, change)
    status, complaints = bean_check(exported(copy))
    assert (status, complaint in complaints) == (1, True)


def test_a_linked_ledger_a_card_out_of_turn_and_a_foreign_base_currency_pass(tmp_path):
    ledger = backup(
        [
            Entry(date(2025, 1, 1), "income", 901, "Savings", "Salary"),
            Entry(date(2025, 1, 3), "expense", 33, "Savings", "Food"),
            Entry(date(2025, 1, 20), "expense", 17, "Savings", "Fun"),
        ]
    )
    lines = [Line(date(2025, 1, day), "SWIGGY", -day) for day in (5, 9, 7, 12)]
    files = {
        "a.mmbak": ledger,
        "bank.csv": hdfc(("01/01", "NEFT CR SALARY", 901), ("04/01", "SWIGGY", -33), ("10/02", "SWIGGY", -7)),
        "card.csv": card_statement(lines, "Tara Sample", "9876", (date(2025, 1, 1), date(2025, 1, 31)), -100),
        "INRUSD=X.csv": prices({date(2024, 12, 31): "0.0117", date(2025, 1, 31): "0.0113"}),
    }
    home = homes.make_home(tmp_path, files)
    home.settings_file.write_text('base_currency = "USD"')
    assert not homes.publish(home).failures
    assert homes.query(home, "SELECT booked_as FROM silver.w_Bank_Accounts WHERE kind = 'bank'") == [
        ("Savings",)
    ]
    path = exported(home)
    assert bean_check(path) == PASSES
    assert {("2025-02-11", "10861.00"), ("2025-01-10", "-121.00")} <= set(assertions(path))


def test_names_that_fold_to_one_stay_apart():
    assets = [
        {"account": name, "side": "asset", "kind": "other"} for name in ("a b", "A:B", "A-B-2", "घर", "सोना")
    ]
    spending = {"account": "Expense: Café / eating out", "side": "expense", "kind": "expense"}
    assert list(account_names([*assets, spending]).values()) == [
        *(f"Assets:Other:{name}" for name in ("A-B", "A-B-2", "A-B-2-2", "Account", "Account-2")),
        "Expenses:Cafe:Eating-Out",
    ]


def test_the_product_never_imports_beancount():
    imports = re.compile(r"(?m)^\s*(from|import) beancount")
    assert [path for path in PACKAGE.rglob("*.py") if imports.search(path.read_text("utf-8"))] == []
