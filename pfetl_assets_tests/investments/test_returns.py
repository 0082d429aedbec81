from datetime import date

import pytest

from pfetl_assets.demo.layouts import yahoo
from pfetl_assets_tests.investments.portfolios import OTHER, SHARE, figures, latest, lots, portfolio


def measure(book, *columns, table="Investment_By_Portfolio", **equal_to):
    (row,) = latest(book, table, *columns, **equal_to)
    return pytest.approx(row, abs=1e-7)


def index(*points):
    return {"^NSEI.csv": yahoo.prices({date.fromisoformat(day): str(level) for day, level in points})}


def test_time_weighted_return_ignores_when_money_came_in():
    book = portfolio("2021-01-01,FUND,buy,1,100 2022-01-01,FUND,buy,1000,200", prices="2023-01-01,FUND,150")
    assert measure(book, "twr", "twr_yearly", "drawdown") == (0.5, 1.5**0.5 - 1, -0.25)
    assert latest(book, "Investment_By_Portfolio", "xirr")[0][0] < -0.24


def test_drawdown_sees_a_fall_between_closing_dates():
    book = portfolio("2024-03-01,FUND,buy,10,100", prices="2024-03-12,FUND,60 2024-03-31,FUND,110")
    assert measure(book, "drawdown", "max_drawdown", "twr_yearly") == (0, -0.4, None)


def test_charges_and_dividends_are_part_of_the_return():
    book = portfolio("2023-01-01,SHARE,buy,10,99,10 2024-01-01,SHARE,dividend,10,11")
    assert measure(book, "xirr", "twr", "dividends", "market_value") == (0.1, 0.1, 110, 990)


def test_the_same_flows_go_into_the_benchmark():
    levels = index(("2021-01-01", 100), ("2022-01-01", 120), ("2023-01-01", 144))
    book = portfolio(
        "2021-01-01,SHARE,buy,10,100 2022-01-01,SHARE,sell,4,150", prices="2023-01-01,SHARE,225", files=levels
    )
    assert measure(book, "xirr", "benchmark_value", "benchmark_xirr", "excess_xirr") == (0.5, 720, 0.2, 0.3)
    assert lots(book, "benchmark_value") == [(864,)]


def test_a_benchmark_is_compared_only_with_the_positions_that_it_covers():
    levels = index(("2022-01-01", 100), ("2023-01-01", 110))
    prices = "2023-01-01,SHARE,150 2023-01-01,DEBT,100"
    book = portfolio("2022-01-01,SHARE,buy,1,100 2022-01-01,DEBT,buy,1.5,100", prices=prices, files=levels)
    assert measure(book, "xirr", "excess_xirr", "benchmark_coverage") == (0.2, 0.4, 0.5)


def test_a_stale_or_absent_benchmark_gives_no_figure():
    for levels in ({}, index(("2022-01-01", 100), ("2022-06-01", 110))):
        book = portfolio("2022-01-01,SHARE,buy,1,100", prices="2023-01-01,SHARE,150", files=levels)
        assert measure(book, "benchmark_value", "benchmark_xirr", "excess_xirr") == (None, None, None)


def test_after_tax_xirr_takes_the_tax_on_what_is_sold_and_what_is_held():
    book = portfolio("2024-08-01,SHARE,buy,10,100 2025-08-01,SHARE,sell,4,200")
    assert measure(book, "xirr", "after_tax_xirr") == (1, 1 - 0.2 * 1.04)
    assert lots(book, "term", "days_to_long_term", "tax_if_sold") == [("short", 1, 124.8)]


def test_a_merger_is_no_cash_flow_and_the_new_shares_inherit_the_return():
    book = portfolio(
        "2022-01-01,SHARE,buy,10,100", "2022-07-01,SHARE,merger,1,2,OTHER", "2023-01-01,OTHER,240"
    )
    assert measure(book, "xirr", "twr") == (0.2, 0.2)
    assert measure(book, "quantity", "xirr", table="Investment_By_ISIN", isin=OTHER) == (5, 0.2)
    assert measure(book, "quantity", "xirr", table="Investment_By_ISIN", isin=SHARE) == (0, None)


def test_a_foreign_gain_is_split_into_the_assets_part_and_the_currencys():
    book = portfolio("2022-01-03,ABROAD,buy,10,100,,,,75 2023-01-03,ABROAD,sell,4,200,,,,83")
    assert measure(book, "realized_gain", "unrealized_gain", "asset_gain", "currency_gain") == (
        36400,
        54600,
        83000,
        8000,
    )


def test_no_closing_date_uses_a_later_price_and_a_stale_one_warns():
    book = portfolio("2024-01-10,FUND,buy,10,100", prices="2024-03-05,FUND,120", as_of="2024-03-31")
    assert figures(book.rows("Investment_By_ISIN", "market_value", "price_date")) == [
        (1000, "2024-01-10"),
        (1000, "2024-01-10"),
        (1200, "2024-03-05"),
    ]
    assert "price of 2024-03-05" in book.messages("w_Positions", "prices_are_recent")[0]


def test_a_dividend_that_names_no_account_still_counts():
    def measures(account):
        book = portfolio(f"2023-01-10,SHARE,buy,100,10,,broker 2024-01-10,SHARE,dividend,100,1,,{account}")
        return latest(book, "Investment_By_Portfolio", "dividends", "twr", "xirr", "after_tax_xirr")[0]

    assert measures("")[:2] == pytest.approx((100, 0.1))
    assert measures("") == pytest.approx(measures("broker"))


def test_a_dividend_on_nothing_known_is_shown_with_no_return():
    book = portfolio("2024-01-10,SHARE,dividend,100,1")
    assert latest(book, "Investment_By_Portfolio", "dividends", "xirr", "is_complete") == [(100, None, False)]


def test_a_buybacks_capital_loss_does_not_lower_the_tax_on_its_dividend():
    book = portfolio("2024-01-07,SHARE,buy,10,100 2025-01-06,SHARE,buyback,10,200")
    assert latest(book, "Investment_By_Portfolio", "after_tax_xirr")[0] == pytest.approx((0.376,))


def test_tax_withheld_abroad_is_borne_even_above_the_slab_rate():
    book = portfolio(
        "2023-01-10,ABROAD,buy,10,100,,,,80 2024-01-10,ABROAD,dividend,10,10,,,,80,25"
        " 2024-01-10,ABROAD,sell,10,100,,,,80",
        settings={"tax": {"slab_rate": 0.05}},
    )
    assert latest(book, "Investment_By_Portfolio", "xirr", "after_tax_xirr")[0] == pytest.approx((0.1, 0.075))
