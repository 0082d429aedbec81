import random
from collections import Counter
from decimal import Decimal
from functools import cache

import polars as pl
import pytest

from pfetl_assets.finance.books import postings
from pfetl_assets_tests.books.cases import BANK, CARD, OTHER_BANK, VISA, Books, bank, home
from pfetl_assets_tests.books.households import LAST, Household

seeds = pytest.mark.parametrize("seed", range(4))
SETTINGS = {"banks": {"layouts": {"Visa": CARD}}}


def books_of(files):
    return Books({f"{name}.csv": text for name, text in files.items()}, as_of=LAST, settings=SETTINGS)


@cache
def generated(seed):
    household = Household(seed)
    return household, books_of(household.files())


@seeds
def test_every_entry_balances(seed):
    journal = generated(seed)[1]["f_Journal"]
    assert set(journal.group_by("entry").agg(pl.col("amount").sum())["amount"]) == {0}


@seeds
def test_each_statement_row_is_in_one_entry(seed):
    household, books = generated(seed)
    for account, rows in household.rows.items():
        own = books["f_Journal"].filter(account=account).drop_nulls("narration")
        entries = own.group_by("entry", "date", "narration").agg(pl.col("amount").sum()).drop("entry")
        assert Counter(entries.rows()) == Counter(rows)


@seeds
def test_the_bridge_closes(seed):
    books, last = generated(seed)[1], 0
    terms = ("opening", "income", "expense", "investment_gain", "currency_gain", "adjustments", "closing")
    for opening, income, expense, *others, closing in books.rows("Wealth_Bridge", *terms):
        assert (opening, opening + income - expense + sum(others)) == (last, closing)
        last = closing
    core = books.rows("Core_Monthly_Fact", "income", "expense", "net_worth_market")
    assert books.rows("Wealth_Bridge", "income", "expense", "closing") == core
    assert books["Wealth_Bridge"]["adjustments"][1:].to_list() == [0] * 5


@seeds
def test_an_account_has_its_statements_balance_at_each_months_end(seed):
    household, books = generated(seed)
    for account in (BANK, OTHER_BANK, VISA):
        found = books.rows("Wealth_Asset_Breakdown", "closing_date", "closing_balance", account=account)
        assert found == [(day, household.balance(account, day)) for day in books.monthly("closing_date")]


@seeds
def test_all_the_money_is_where_it_was_put(seed):
    household, books = generated(seed)
    at_banks = {account: amount for account in household.rows if (amount := household.balance(account, LAST))}
    assert books.owned() == at_banks | household.elsewhere


@seeds
def test_the_order_and_names_of_files_change_nothing(seed):
    household, books = generated(seed)
    texts = list(household.files().values())
    random.Random(seed).shuffle(texts)
    # A blank line changes a file's fingerprint, which is the other thing that files could be ordered by.
    shuffled = books_of({number: text + "\n" for number, text in enumerate(texts)})
    columns = ("entry", "line", "date", "account", "amount", "payee", "rule", "question")
    assert sorted(shuffled.rows("f_Journal", *columns)) == sorted(books.rows("f_Journal", *columns))
    assert shuffled["Wealth_Bridge"].equals(books["Wealth_Bridge"])
    queue = ("rank", "question", "amount", "lines")
    assert shuffled.rows("Review_Queue", *queue) == books.rows("Review_Queue", *queue)


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize(
    ("file", "speaks_of"),
    [
        ("trades", ("Zerodha",)),
        ("card", (VISA, "In transit")),
        ("other", (OTHER_BANK, "Own account", "In transit")),
        ("balances", ("PPF", "Car loan")),
        ("corrections", ()),
    ],
)
def test_one_more_file_leaves_alone_the_money_that_it_says_nothing_about(seed, file, speaks_of):
    household, books = generated(seed)
    without = books_of({name: text for name, text in household.files().items() if name != file})

    def others(books, day):
        return {name: amount for name, amount in books.owned(day).items() if not name.startswith(speaks_of)}

    for day in ("31/01", "28/02", "31/03", "30/04", "31/05", "30/06"):
        assert others(books, day) == others(without, day)


ROWS = [("02/01", "UPI-SWIGGY", -310), ("02/01", "UPI-SWIGGY", -310), ("09/02", "SALARY FEB", 5000)]


def entries(*files):
    rows = home(*files)["f_Journal"].filter(account=BANK).drop_nulls("narration")
    return rows["date", "amount", "entry"].rows()


def test_an_entry_keeps_its_name_whichever_downloads_tell_of_it():
    first, later = bank(*ROWS, period=("01/01", "15/02")), ("20/03", "UPI-ZOMATO", -90)
    overlapping = bank(("09/02", "NEFT/SALARY/FEB", 5000), later, opening=899_380, period=("01/02", "31/03"))
    whole = entries(bank(*ROWS, later))
    assert len({entry for *_, entry in whole}) == 4
    assert (entries(first), entries(overlapping), entries(overlapping, first)) == (
        whole[:3],
        whole[2:],
        whole,
    )


def test_an_entry_that_does_not_balance_stops_the_run(monkeypatch):
    """A posting is lost between the two sides' being written and the journal's check."""
    both_sides = postings._both_sides
    monkeypatch.setattr(
        postings, "_both_sides", lambda *given: both_sides(*given).filter(pl.col("amount") != 310)
    )
    assert home(bank(*ROWS)).blocked_by("f_Journal") == ["entries_balance"]


@pytest.mark.parametrize(
    ("table", "column", "checked", "rule"),
    [
        ("gold.Core_Monthly_Fact", "net_worth_market", "Wealth_Bridge", "bridge_closes"),
        ("gold.Wealth_Asset_Breakdown", "market_value", "Wealth_Bridge", "bridge_closes"),
        (
            "gold.Wealth_Asset_Breakdown",
            "closing_balance",
            "Cashflow_Activity_Summary",
            "cash_flow_reconciles",
        ),
    ],
)
def test_a_paisa_from_nowhere_stops_the_run(table, column, checked, rule):
    class Tampered(Books):
        def __getitem__(self, name):
            rows = super().__getitem__(name)
            return rows.with_columns(pl.col(column) + Decimal("0.01")) if name == table else rows

    assert Tampered({"bank.csv": bank(*ROWS)}).blocked_by(checked) == [rule]
