"""Gains and payouts that have a rule of their own."""

import pytest

from pfetl_assets_tests.brokers.files import ACME, TRADEBOOK, fill, tradebook
from pfetl_assets_tests.investments.portfolios import SHARE, figures, portfolio
from pfetl_assets_tests.pipeline import Pipeline

MARRIED = {"people": {"meera": ["hers"]}, "tax": {"people": {"meera": {"spouse": "self"}}}}
GIFT = "2020-06-01,SHARE,buy,1000,500,,his 2025-05-01,SHARE,gift,500,,,his,hers "
BANK_RATES = (
    "DATE,PDF FILE,TT BUY,TT SELL,BILL BUY,BILL SELL,FOREX TRAVEL CARD BUY,FOREX TRAVEL CARD SELL,CN BUY,CN SELL\n"
    + "".join(
        f"{day} 09:30,,{rate},0,0,0,0,0,0,0\n" for day, rate in {"2025-05-31": 80, "2026-03-31": 90}.items()
    )
)


def events(book, *columns, **equal_to):
    return figures(book.rows("f_Tax_Events", *columns, **equal_to))


@pytest.mark.parametrize(
    ("settings", "taxed"), [(MARRIED, "self"), ({"people": {"meera": ["hers"]}}, "meera")]
)
def test_the_gain_on_a_gift_is_the_givers_only_between_spouses(settings, taxed):
    book = portfolio(GIFT + "2025-07-10,SHARE,sell,500,750,,hers", settings=settings)
    assert events(book, "person", "taxable_amount") == [(taxed, 125000)]


def test_a_dividend_is_divided_between_the_gift_and_the_spouses_own_shares():
    book = portfolio(
        GIFT + "2025-06-02,SHARE,buy,1500,600,,hers 2025-08-01,SHARE,dividend,2000,10,,hers", settings=MARRIED
    )
    assert sorted(events(book, "person", "holder", "taxable_amount")) == [
        ("meera", None, 15000),
        ("self", "meera", 5000),
    ]


def test_a_rights_entitlement_costs_nothing():
    sale = fill(2, "2025-11-26", "sell", 30, 500, isin="INE423A20016", symbol="ADANI-RE")
    book = Pipeline({TRADEBOOK: tradebook(sale)})
    assert events(book, "term", "taxable_amount", "status") == [("short", 15000, "complete")]


def test_a_buybacks_loss_stays_out_of_schedule_112a():
    book = portfolio(
        "2023-01-10,SHARE,buy,100,1500 2025-11-28,SHARE,buyback,20,1800 2025-12-01,SHARE,sell,10,1600"
    )
    assert book.rows("Tax_Schedule_112A", "balance") == [(1000,)]
    assert book.rows("Tax_Year_Summary", "long_term_gain", "dividend_income", fy="2025-26") == [
        (-29000, 36000)
    ]


@pytest.mark.parametrize(
    ("bought", "taxable"), [("2018-11-13", 0), ("2018-11-15", 0), ("2018-12-05", 120000)]
)
def test_only_a_gold_bonds_subscriber_is_exempt_at_maturity(bought, taxable):
    book = portfolio(f"{bought},GOLD,buy,10,3000 2026-11-13,GOLD,redemption,10,15000")
    assert events(book, "taxable_amount") == [(taxable,)]


@pytest.mark.parametrize(("side", "gain"), [("buy", 200 * 90), ("vest", 200 * 80)])
def test_a_foreign_share_sold_on_the_day_that_it_came_has_one_rate(side, gain):
    trades = f"2025-06-10,ABROAD,{side},100,200,,,,85 2025-06-10,ABROAD,sell,100,202,,,,85"
    book = portfolio(trades, files={"SBI_REFERENCE_RATES_USD.csv": BANK_RATES}, as_of="2026-04-01")
    assert events(book, "taxable_amount") == [(gain,)]


def test_a_trusts_payout_is_taxed_in_its_parts_and_repaid_capital_lowers_the_cost():
    parts = {"interest": 2, "dividend": 1, "exempt_dividend": 3, "repayment": 4}
    lines = [
        "2025-04-07,buy,100,300",
        *(f"2025-06-10,{side},100,{each}" for side, each in parts.items()),
        "2025-09-01,sell,100,310",
    ]
    book = Pipeline(
        {
            "trades.csv": "isin,date,side,quantity,price\n"
            + "".join(f"INE041025011,{line}\n" for line in lines)
        }
    )
    assert sorted(events(book, "rule", "taxable_amount")) == [
        ("dividend", 100),
        ("dividend_exempt", 0),
        ("equity_2024", 1400),
        ("interest", 200),
    ]
    assert not book.messages("f_Tax_Events")


@pytest.mark.parametrize(
    ("actions", "prices", "status"),
    [
        ("", "", "action_may_be_missing"),
        ("2025-06-02,SHARE,demerger,1,1,OTHER,50%", "", "complete"),
        ("", "2025-07-01,SHARE,500", "complete"),
    ],
)
def test_a_sale_at_half_the_last_price_says_that_an_action_may_be_missing(actions, prices, status):
    book = portfolio("2025-04-07,SHARE,buy,10,1000 2025-07-01,SHARE,sell,10,500", actions, prices)
    assert events(book, "status", isin=SHARE) == [(status,)]
    assert book.rows("Tax_Year_Summary", "is_complete") == [(status == "complete",)]


def test_futures_are_business_income_and_an_open_position_is_shown_as_open():
    def future(number, day, side, price, symbol="NIFTY25JUNFUT"):
        return fill(number, day, side, 75, price, symbol=symbol, isin="", segment="FO")

    fills = [
        future(1, "2025-06-02", "sell", 24800),
        future(2, "2025-06-13", "buy", 24500),
        future(3, "2025-06-16", "buy", 90, "NIFTY25JUL25000CE"),
    ]
    book = Pipeline({TRADEBOOK: tradebook(*fills, fill(4, "2025-06-02"))})
    assert figures(book.rows("Tax_Trading", "kind", "profit", "turnover", "open_positions")) == [
        ("futures", 22500, 22500, 0),
        ("options", 0, 0, 1),
    ]
    assert events(book, "head", "taxable_amount") == [("business", 22500)]
    assert book.rows("w_Trades", "isin") == [(ACME,)]


def test_table_a2_has_each_foreign_accounts_peak_closing_and_credits():
    trades = """2025-06-02,ABROAD,buy,10,100,,ib,,80 2025-06-05,ABROAD,dividend,10,1,,ib,,80
        2025-06-10,ABROAD,sell,10,150,,ib,,80"""
    book = portfolio(
        trades,
        prices="2025-06-06,ABROAD,160",
        files={"SBI_REFERENCE_RATES_USD.csv": BANK_RATES},
        as_of="2026-04-01",
    )
    columns = ("account", "peak_balance", "peak_date", "closing_balance", "dividends", "proceeds")
    assert figures(book.rows("Tax_Schedule_FA_Accounts", *columns)) == [
        ("ib", 128000, "2025-06-06", 0, 800, 120000)
    ]
