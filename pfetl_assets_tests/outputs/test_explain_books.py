"""`explain` on the journal and all that is summed from it."""

import re
from decimal import Decimal

import pytest

from pfetl_assets.warehouse.connection import reading
from pfetl_assets.wording import money
from pfetl_assets_tests.homes import pfetl, query

AMOUNT = re.compile(r": (-?)₹([\d,.]+\d)")


def explained(home, *arguments):
    return pfetl(home, "explain", *arguments).stdout


def amount(line):
    sign, digits = AMOUNT.search(line).groups()
    return Decimal(sign + digits.replace(",", ""))


@pytest.mark.parametrize(
    ("table", "keys", "columns"),
    [
        ("Core_Monthly_Fact", "month", "income expense net_worth_market net_worth_book assets liabilities"),
        ("Core_By_Person", "month person", "income expense net_worth_market liabilities liquid_assets"),
        ("Wealth_Bridge", "month", "opening income expense investment_gain adjustments closing"),
        ("Wealth_Asset_Breakdown", "month account", "opening_balance expense transfers_in transfers_out"),
        ("Cashflow_Expense_Breakdown", "month category subcategory", "amount year_to_date"),
    ],
)
def test_a_figure_comes_first_and_is_the_sum_of_the_steps_under_it(books, table, keys, columns):
    keys, columns = keys.split(), columns.split()
    rows = query(books, f"SELECT {', '.join(keys + columns)} FROM gold.{table} WHERE month = '2025-03-01'")
    assert rows
    for row in rows:
        filters = [f"{key}={value}" for key, value in zip(keys, row, strict=False)]
        trails = explained(books, table, *filters, *columns).strip().split("\n\n")
        for column, figure, trail in zip(columns, row[len(keys) :], trails, strict=True):
            first, *rest = trail.splitlines()
            assert (first.split()[0], amount(first)) == (column, figure)
            assert sum(amount(line) for line in rest if line.startswith(("├─", "└─"))) == figure, trail


def test_gains_on_holdings_add_up_to_the_bridges(home):
    months = query(home, "SELECT month, investment_gain FROM gold.Wealth_Bridge WHERE investment_gain != 0")
    assert len(months) > 1
    for month, gain in months:
        lines = explained(home, "Wealth_Bridge", f"month={month}", "investment_gain").splitlines()
        assert sum(amount(line) for line in lines if line.startswith(("├─", "└─"))) == gain


@pytest.mark.parametrize(
    ("arguments", "opening", "words"),
    [
        (
            ["Core_Monthly_Fact", "month=2025-02", "EXPENSE"],
            "expense of February 2025: ₹1,500.00",
            ["Why: The narration says", "joint.csv, row 5", "A twelfth of 12.00% on 100000"],
        ),
        (
            ["Wealth_Bridge"],
            "March 2025: net worth went from",
            ["Adjustments ₹50,05,000.00", "balances.csv, row 3"],
        ),
        (
            ["Wealth_By_Person", "person=asha", "account=HDFC 1234"],
            "asha's 40% of HDFC 1234 on 2025-03-31: ₹89,000.00",
            ["balance ₹2,22,500.00", "joint.csv, row 12"],
        ),
        (
            ["Cashflow_By_Person", "person=asha", "month=2025-03", "category=Food"],
            "Mar 2025: ₹700.00",
            ["₹1,000.00 (asha's share is 40%)", "asha.csv, row 5"],
        ),
        (
            ["Cashflow_By_Person", "month=2025-02", "category=Food"],
            "asha, Food",
            ["Feb 2025: ₹500.00", "joint.csv, row 5"],
        ),
        (
            ["Loan_Schedule", "month=2025-04"],
            "interest ₹819.10",
            ["(projected)", "joint.csv, row 8", "Rate 12.00%", "balances.csv, row 2"],
        ),
        (
            ["d_Account", "account=HDFC 1234"],
            "HDFC 1234 on 2025-03-31: balance ₹2,22,500.00",
            ["making ₹79,500.00", *(f"joint.csv, row {row}" for row in range(3, 13))],
        ),
        (
            ["f_Journal", "amount=45000"],
            "HDFC 1234, 2025-03-10",
            ["This is a guess.", "Uncategorised: -₹45,000.00"],
        ),
        (["f_Income_Transactions", "amount=45000"], ": ₹45,000.00", ["joint.csv, row 9"]),
        (
            ["f_Transfer_Transactions", "amount=20000"],
            "to HDFC 5678",
            ["joint.csv, row 6", "asha.csv, row 3"],
        ),
        (
            ["Review_Queue", "amount=9000"],
            "MIRA SPECIMEN: ₹9,000.00",
            ["joint.csv, row 10", "joint.csv, row 11"],
        ),
        (
            ["Review_Queue", "question=correction"],
            "₹80,000.00",
            ["corrections.csv, row 3", "category: Travel"],
        ),
        (
            ["Cashflow_Activity_Summary", "financing"],
            "financing of March 2025: -₹9,090.00",
            ["joint.csv, row 8"],
        ),
    ],
)
def test_the_books_are_traced_to_their_rows(books, arguments, opening, words):
    trail = explained(books, *arguments)
    assert opening in trail.splitlines()[0]
    assert [each for each in words if each not in trail] == []


def test_every_public_table_can_be_explained(first_run):
    home = first_run[0]
    tables = query(
        home,
        """SELECT schema_name || '.' || table_name FROM duckdb_tables()
        WHERE schema_name IN ('silver', 'gold') AND table_name NOT LIKE 'w\\_%' ESCAPE '\\' AND estimated_size > 0""",
    )
    assert len(tables) > 40
    with reading(home):  # so that no command has to open the file anew
        assert [table for (table,) in tables if not explained(home, table, "--limit", "1").strip()] == []


def test_holdings_on_a_ledgers_account_are_listed_once(first_run):
    sql = (
        "SELECT market_value FROM gold.Investment_By_ISIN WHERE closing_date = '2025-06-30' AND quantity > 0"
    )
    worths = re.findall(r"worth (₹[\d,.]+\d), priced", explained(first_run[0], "Core_Monthly_Fact"))
    assert worths
    assert sorted(worths) == sorted(money(worth, places=2) for (worth,) in query(first_run[0], sql))
