from datetime import date
from decimal import Decimal

import polars as pl
import pytest

from pfetl_assets.demo.layouts.money_manager import Entry, backup
from pfetl_assets.finance.currency import base_currency, with_rate
from pfetl_assets_tests.books.cases import Books
from pfetl_assets_tests.books.ledgers import FEB, IN_DOLLARS, JAN, MAR, SALARY, edited, prices

MAPPING = "UID,Currency_Code,Target_Currency_Code,yF_Ticker,Currency_Name,Is_Active\n"
IN_PESOS = (
    "UPDATE CURRENCY SET uid = 'PHP_PHP', ISO = 'PHP', MAIN_ISO = 'PHP'",
    "UPDATE ASSETS SET currencyUid = 'PHP_PHP'",
    "UPDATE INOUTCOME SET currencyUid = 'PHP_PHP'",
)


def rates(books, currency="USD"):
    return books.rows("f_Currency_FX_Rates", "date", "rate", "source", currency=currency)


@pytest.mark.parametrize(
    "files",
    [
        {"USDINR=X.csv": prices({JAN: 80})},
        {"INR=X.csv": prices({JAN: 80})},
        {"INRUSD=X.csv": prices({JAN: 0.0125})},
        {"DOLLAR=X.csv": prices({JAN: 80}), "m.csv": MAPPING + "INR_USD,USD,INR,DOLLAR=X,Dollar,true\n"},
    ],
    ids=["pair", "short", "inverse", "mapped"],
)
def test_the_ticker_names_the_pair(files):
    assert rates(Books(files)) == [(JAN, 80, "market")]


def test_of_overlapping_files_the_later_download_wins_and_nothing_follows_the_as_of_date():
    files = {
        "a/USDINR=X.csv": prices({JAN: 80, FEB: 81, MAR: 82}),
        "b/USDINR=X.csv": prices({JAN: 80, FEB: 89}),
    }
    assert rates(Books(files, as_of=FEB)) == [(JAN, 80, "market"), (FEB, 81, "market")]


def test_a_rate_can_go_through_a_third_currency():
    files = {"USDINR=X.csv": prices({JAN: 80}), "EURUSD=X.csv": prices({JAN: 1.1})}
    assert rates(Books(files), "EUR") == [(JAN, 88, "cross")]


def test_weaker_evidence_counts_only_once_the_stronger_is_stale():
    spent = [Entry(day, "expense", 900, "Abroad") for day in (date(2025, 1, 2), date(2025, 4, 1))]
    trades = "".join(f"{day},US0378331005,buy,1,10,USD,85\n" for day in ("2025-01-03", FEB))
    files = {
        "USDINR=X.csv": prices({JAN: 80}),
        "trades.csv": "date,isin,side,quantity,price,currency,fx_rate\n" + trades,
        "a.mmbak": edited(backup(spent), IN_DOLLARS, "UPDATE INOUTCOME SET AMOUNT_ACCOUNT = 10"),
    }
    assert rates(Books(files)) == [(JAN, 80, "market"), (FEB, 85, "trade"), (date(2025, 4, 1), 90, "ledger")]


def test_a_row_gets_the_last_rate_and_never_a_later_one():
    known = Books({"USDINR=X.csv": prices({FEB: 80})})["f_Currency_FX_Rates"]
    rows = pl.DataFrame({"day": [MAR, JAN, MAR, FEB, None], "unit": ["USD", "USD", "INR", "EUR", "USD"]})
    found = with_rate(rows, known, "INR", on="day", currency="unit").select("fx_rate", "fx_date").rows()
    assert found == [(80, FEB), (None, None), (1, MAR), (None, None), (None, None)]


def test_a_foreign_account_keeps_its_balance_and_is_valued_at_each_close():
    content = edited(
        backup([Entry(JAN, "income", 800, "Abroad")]), IN_DOLLARS, "UPDATE INOUTCOME SET AMOUNT_ACCOUNT = 10"
    )
    books = Books({"a.mmbak": content, "USDINR=X.csv": prices({JAN: 80, FEB: 85})})
    columns = ("closing_balance_local", "closing_balance", "revaluation", "foreign_exposure")
    assert books.rows("Wealth_Asset_Breakdown", *columns) == [(10, 800, 0, 800), (10, 850, 50, 850)]
    assert books.rows("f_Income_Transactions", "amount", "amount_local") == [(800, 10)]


def test_the_ledger_gives_the_base_currency():
    books = Books({"a.mmbak": edited(backup([SALARY]), *IN_PESOS)})
    assert (base_currency(books["d_Currency"]), *books.latest("income")) == ("PHP", 1000)


def test_a_ledger_in_another_currency_is_converted_or_refused():
    files, settings = {"a.mmbak": edited(backup([SALARY]), *IN_PESOS)}, {"base_currency": "INR"}
    assert "PHPINR=X.csv" in Books(files, settings=settings).messages("w_Cash_Rows")[0]
    books = Books(files | {"PHPINR=X.csv": prices({JAN: 1.500005, FEB: 2})}, settings=settings)
    assert books.rows("Core_Monthly_Fact", "income", "net_worth_book") == [
        (Decimal("1500.01"), Decimal("1500.01")),
        (0, 2000),
    ]
