from decimal import Decimal

import polars as pl
import pytest

from pfetl_assets_tests.books.cases import (
    BANK,
    OTHER_BANK,
    bank,
    corrections,
    home,
    on,
    other_bank,
    stated,
    trades,
)

HERS = bank(("01/01", "SALARY JAN", 90_000), ("10/01", "UPI-BIGBASKET", -3000), opening=13_000)
HIS = other_bank(("02/01", "SALARY JAN", 40_000), holder="DEV RAO")


def by_person(books):
    """Each one's income and spending in January, and net worth at its end."""
    rows = books.rows("Core_By_Person", "person", "income", "expense", "net_worth_market", month=on("01/01"))
    return {person: tuple(figures) for person, *figures in rows}


@pytest.mark.parametrize(
    ("settings", "wanted", "asks"),
    [
        pytest.param({}, {"self": (130_000, 3000, 140_000)}, [], id="nobody listed"),
        pytest.param(
            {"people": {"dev": [OTHER_BANK]}},
            {"self": (90_000, 3000, 100_000), "dev": (40_000, 0, 40_000)},
            [],
            id="one listed, and the rest is self's",
        ),
        pytest.param(
            {"people": {"nila": [], "dev": ["hdfc 5678"]}},
            {"nila": (90_000, 3000, 100_000), "dev": (40_000, 0, 40_000)},
            ["whose"],
            id="two listed, and no third is invented",
        ),
        pytest.param(
            {"people": {"dev": [OTHER_BANK], "self": []}},
            {"self": (90_000, 3000, 100_000), "dev": (40_000, 0, 40_000)},
            [],
            id="two listed, of whom one is self",
        ),
        pytest.param(
            {"people": {"nila": [BANK], "dev": [BANK, OTHER_BANK]}},
            {"nila": (45_000, 1500, 50_000), "dev": (85_000, 1500, 90_000)},
            [],
            id="a joint account in equal parts",
        ),
        pytest.param(
            {
                "people": {"nila": [], "dev": [OTHER_BANK]},
                "accounts": {BANK: {"owners": {"nila": 0.7, "dev": 0.3}}},
            },
            {"nila": (63_000, 2100, 70_000), "dev": (67_000, 900, 70_000)},
            [],
            id="by stated shares",
        ),
        pytest.param(
            {"people": {"dev": ["HDFC 5687"]}},
            {"self": (130_000, 3000, 140_000)},
            ["name"],
            id="a mistyped account is asked about",
        ),
    ],
)
def test_each_persons_figures(settings, wanted, asks):
    books = home(HERS, HIS, settings=settings)
    assert (by_person(books), books.asked()) == (wanted, asks)


def test_a_correction_gives_one_entry_to_one_person():
    mended = corrections(("10/01", 3000, {"person": "Dev"}))
    books = home(HERS, HIS, mended, settings={"people": {"nila": [BANK], "dev": [OTHER_BANK]}})
    assert by_person(books) == {"nila": (90_000, 0, 100_000), "dev": (40_000, 3000, 40_000)}


def test_savings_go_with_the_account_that_paid_into_them():
    def saving(statement, deposit, amount):
        texts = (f"FD BOOKED 5030000000{deposit}", "PPF DEPOSIT", "UPI-ZERODHA BROKING")
        return statement(*(("10/01", text, -amount) for text in texts), opening=3 * amount)

    files = saving(bank, 7301, 1000), saving(other_bank, 7302, 20_000)
    books = home(*files, settings={"people": {"nila": [BANK], "dev": [OTHER_BANK]}})
    assert by_person(books) == {"nila": (0, 0, 3000), "dev": (0, 0, 60_000)}


def test_thirds_add_up_to_the_households_figures_to_the_paisa():
    rows = [
        ("01/01", "SALARY JAN", Decimal("1000.01")),
        ("05/01", "HOME LOAN EMI", -20_000),
        ("06/01", "UPI-ZERODHA BROKING", -1000),
        ("10/02", "UPI-BIGBASKET", Decimal("-0.01")),
    ]
    everyone = {name: [BANK, "Home loan", "Zerodha"] for name in ("nila", "dev", "ira")}
    files = (
        bank(*rows),
        stated(("01/01", "Home loan", 1_000_000, "8.35%")),
        trades(("07/01", "buy", 7, "100.01")),
    )
    books = home(*files, settings={"people": everyone})

    def totals(table, by, *columns):
        return books[table].group_by("month", *by).agg(pl.col(columns).sum()).sort(pl.all()).rows()

    figures = ("income", "expense", "savings", "net_worth_book", "net_worth_market", "assets", "liabilities")
    assert totals("Core_By_Person", [], *figures) == totals("Core_Monthly_Fact", [], *figures)
    values = (["account"], "closing_balance", "market_value")
    assert totals("Wealth_By_Person", *values) == totals("Wealth_Asset_Breakdown", *values)
    assert books["Cashflow_By_Person"].filter(side="expense")["amount"].sum() == sum(books.spent().values())
    assert set(books["Core_By_Person"]["person"]) == set(everyone)
