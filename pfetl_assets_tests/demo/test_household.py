"""The generated files, read back with none of pfetl's readers, must say what `Truth` says."""

import csv
import json
import sqlite3
from collections import Counter
from contextlib import closing
from datetime import date, datetime
from decimal import ROUND_HALF_UP, Decimal

import openpyxl
import pytest

from pfetl_assets.demo.household import MOBILE, PAN, Holding, write_household
from pfetl_assets.demo.instruments import instruments, with_check_digit
from pfetl_assets.demo.layouts.groww import StockOrder

UNTIL = date(2026, 11, 22)  # a Sunday, part-way through a month


@pytest.fixture(scope="module")
def household(tmp_path_factory):
    inbox = tmp_path_factory.mktemp("inbox")
    return inbox, write_household(inbox, until=UNTIL)


def contents(inbox):
    return {path.relative_to(inbox): path.read_bytes() for path in inbox.rglob("*") if path.is_file()}


def cells(path):
    return list(openpyxl.load_workbook(path).worksheets[0].values)


def table(inbox, pattern, first_header):
    """The rows under a header in every matching workbook, less blank rows and footers."""
    for path in inbox.rglob(pattern):
        rows = cells(path)
        start = [row[0] for row in rows].index(first_header)
        yield from (dict(zip(rows[start], row, strict=True)) for row in rows[start + 1 :] if row[1])


def csv_rows(path):
    return list(csv.DictReader(path.read_text(encoding="utf-8").splitlines()))


def closes(inbox, ticker):
    return {row["Date"]: Decimal(row["Close"]) for row in csv_rows(inbox / "market" / f"{ticker}.csv")}


def isins(inbox):
    return {row["name"]: row["isin"] for row in csv_rows(inbox / "instruments.csv")}


def number(cell):
    return Decimal(str(cell).replace(",", ""))


def paise(amount):
    return amount.quantize(Decimal("0.01"), ROUND_HALF_UP)


def query(inbox, sql):
    with closing(sqlite3.connect(next(inbox.rglob("*.mmbak")))) as database:
        return database.execute(sql).fetchall()


def orders(inbox):
    """(ISIN, is a buy, quantity, rupees) for every order."""
    isin, rates = isins(inbox), closes(inbox, "USDINR=X")
    for row in table(inbox, "Stocks_Order*", "Stock name"):
        yield row["ISIN"], row["Type"] == "BUY", number(row["Quantity"]), number(row["Value"])
    for row in table(inbox, "Mutual_Funds_Order*", "Scheme Name"):
        bought = row["Transaction Type"] == "PURCHASE"
        yield isin[row["Scheme Name"]], bought, number(row["Units"]), number(row["Amount"])
    for row in table(inbox, "IND-*", "Stock Name"):
        day = datetime.strptime(row["Order Execution Time"], "%d %b %Y, %I:%M %p").date()
        rupees = paise(number(row["Order Amount ($)"]) * rates[day.isoformat()])
        yield isin[row["Stock Name"]], row["Transaction Type"] == "BUY", number(row["Quantity"]), rupees


def test_the_same_arguments_give_the_same_bytes_and_another_seed_does_not(tmp_path):
    for name, seed in [("first", 1), ("again", 1), ("other", 2)]:
        write_household(tmp_path / name, until=UNTIL, months=6, seed=seed)
    assert contents(tmp_path / "first") == contents(tmp_path / "again") != contents(tmp_path / "other")


def test_the_ledger_and_the_balances_file_add_up_to_the_truth(household):
    inbox, truth = household
    balances, totals = Counter(), Counter()
    for name, do_type, amount in query(
        inbox, "SELECT NIC_NAME, DO_TYPE, ZMONEY FROM INOUTCOME JOIN ASSETS ON ASSETS.uid = assetUid"
    ):
        balances[name] += Decimal(amount) * (1 if do_type in "047" else -1)
        totals[do_type] += Decimal(amount)
    stated = {row["account"]: Decimal(row["balance"]) for row in csv_rows(inbox / "balances.csv")}
    assert stated.keys() == {"NPS", "Flat"}
    assert (dict(balances), stated) == (truth.balances, truth.stated_balances)
    assert (totals["0"], totals["1"]) == (truth.income, truth.expense)
    assert (
        totals["7"] - totals["8"] + truth.income - truth.expense + sum(stated.values())
        == truth.book_net_worth
    )


def test_investment_accounts_stand_at_cost(household):
    _, truth = household
    invested = sum(truth.balances[name] for name in ("Stocks & ETFs", "Mutual Funds", "US Stocks"))
    assert invested == sum(held.cost for held in truth.holdings.values())


def test_the_orders_add_up_to_the_holdings_and_the_realized_gain(household):
    inbox, truth = household
    quantities, paid_in = Counter(), 0
    for isin, bought, quantity, rupees in orders(inbox):
        quantities[isin] += quantity if bought else -quantity
        paid_in += rupees if bought else -rupees
    assert dict(quantities) == {isin: held.quantity for isin, held in truth.holdings.items()}
    assert sum(held.cost for held in truth.holdings.values()) - paid_in == truth.realized_gain


def test_the_last_statements_and_prices_agree_with_the_truth(household):
    inbox, truth = household
    isin, stated = isins(inbox), {}
    for row in table(inbox, "Stocks_Holdings*22-11-2026.xlsx", "Stock Name"):
        stated[row["ISIN"]] = Holding(
            *(number(row[key]) for key in ("Quantity", "Buy value", "Closing value"))
        )
    for row in table(inbox, "Mutual_Funds_1*22-11-2026.xlsx", "Scheme Name"):
        figures = (number(row[key]) for key in ("Units", "Invested Value", "Current Value"))
        stated[isin[row["Scheme Name"]]] = Holding(*figures)
    assert stated == {key: held for key, held in truth.holdings.items() if key[:2] == "IN" and held.quantity}

    held = truth.holdings[isin["Halcyon Compute Inc."]]
    price, rate = (closes(inbox, ticker)["2026-11-20"] for ticker in ("HLCYQ", "USDINR=X"))
    assert held.market_value == paise(held.quantity * price * rate)


def test_daily_prices_value_indian_holdings_as_the_truth_does(household):
    inbox, truth = household
    prices = {
        row["isin"]: closes(inbox, row["ticker"])["2026-11-20"]
        for row in csv_rows(inbox / "instruments.csv")
        if row["ticker"].endswith(".NS")
    }
    for fund in (json.loads(path.read_bytes()) for path in inbox.rglob("*.json")):
        prices[fund["meta"]["isin_growth"]] = Decimal(fund["data"][0]["nav"])
    assert {isin: paise(truth.holdings[isin].quantity * price) for isin, price in prices.items()} == {
        isin: held.market_value for isin, held in truth.holdings.items() if isin.startswith("IN")
    }


def test_the_household_saves_and_has_a_gain_a_loss_and_an_exit(household):
    inbox, truth = household
    gains = query(
        inbox,
        "SELECT AMOUNT_ACCOUNT FROM INOUTCOME JOIN ZCATEGORY c ON c.uid = ctgUid WHERE NAME LIKE 'Capital%'",
    )
    assert min(gains)[0] < 0 < max(gains)[0]
    assert [held.quantity for held in truth.holdings.values()].count(0) == 1
    assert 0.3 < 1 - truth.expense / truth.income < 0.65


def test_fund_statements_carry_the_personal_details_that_privacy_tests_look_for(household):
    inbox, _ = household
    assert {PAN, MOBILE} <= {row[1] for row in cells(next(inbox.rglob("Mutual_Funds_Order*")))}


def test_scale_multiplies_instruments_and_entries(tmp_path):
    sizes = []
    for scale in (1, 3):
        inbox = tmp_path / str(scale)
        truth = write_household(inbox, until=UNTIL, months=6, scale=scale)
        sizes.append((len(truth.holdings), query(inbox, "SELECT count(DISTINCT uid) FROM INOUTCOME")[0][0]))
    assert sizes[1] == (3 * sizes[0][0], pytest.approx(3 * sizes[0][1], rel=0.02))


@pytest.mark.parametrize("until", [date(2026, 4, 1), date(2024, 2, 29), date(2026, 3, 9)])
def test_nothing_is_dated_after_the_last_day(tmp_path, until):
    write_household(tmp_path, until=until, months=1)
    assert query(tmp_path, "SELECT max(WDATE) FROM INOUTCOME")[0][0] <= until.isoformat()
    assert max(closes(tmp_path, "^NSEI")) <= until.isoformat()


@pytest.mark.parametrize("size", [{"months": 0}, {"scale": 0}, {"scale": 1000}])
def test_an_impossible_size_is_refused(tmp_path, size):
    with pytest.raises(ValueError, match="months must be 1 or more and scale from 1"):
        write_household(tmp_path, until=UNTIL, **size)


@pytest.mark.parametrize("isin", ["US0378331005", "INE009A01021", "INF204KB14I2", StockOrder.isin])
def test_check_digits(isin):
    assert with_check_digit(isin[:-1]) == isin


def test_every_copy_of_an_instrument_has_its_own_isin():
    assert len({each.isin for each in instruments(10)}) == 130
