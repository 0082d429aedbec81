"""Brokers' capital gains reports as a second opinion."""

from datetime import date
from decimal import Decimal

import pytest

from pfetl_assets.demo.layouts import groww
from pfetl_assets.finance.investments.instruments.isins import is_valid
from pfetl_assets_tests.brokers.files import (
    ACME,
    BOLT,
    FUND,
    TRADEBOOK,
    exit_row,
    fill,
    groww_fund_gains,
    groww_stock_gains,
    tax_pnl,
    tradebook,
)
from pfetl_assets_tests.homes import make_home, pfetl, publish, query
from pfetl_assets_tests.pipeline import Pipeline
from pfetl_assets_tests.sources.files import PAN, everything, read

TABLE = "Tax_Broker_Comparison"
FIGURES = ("our_gain", "broker_gain", "difference", "cause")
SOLD = {TRADEBOOK: tradebook(fill(1), fill(2, "2024-09-02", "sell", price="150"))}
LOT = ["Acme", ACME, 10, "03-06-2024", 100, 1000, "02-09-2024", 150, 1500, 500]
HEADER = "date,isin,side,quantity,price,charges,account\n"


def by_hand(bought="2024-06-03", charges=0, account="AB1234", sold=10):
    return {
        "trades.csv": f"{HEADER}{bought},{ACME},buy,10,100,{charges},{account}\n"
        f"2024-09-02,{ACME},sell,{sold},150,{charges},{account}\n",
        "instruments.csv": f"isin,name,tax_type,fmv_2018\n{ACME},Acme,listed_equity,120\n",
    }


# Our trades, the section and row of the report, and the three figures.
CASES = {
    "agrees": ({}, "short", {}, (500, 500, 0)),
    "rounding": ({}, "short", {"profit": 499.5001}, (500, 499.5, 0.5)),
    "charges": ({"charges": 7}, "short", {}, (486, 500, -14)),
    "missing_history": ({"sold": 12}, "short", {"quantity": 12}, (None, 500, None)),
    "different_quantity": ({}, "short", {"quantity": 20, "profit": 1000}, (500, 1000, -500)),
    "intraday_matching": ({}, "intraday", {"profit": 20}, (500, 20, 480)),
    "term": ({}, "long", {}, (500, 500, 0)),
    "grandfathering": ({"bought": "2017-01-02"}, "long", {"taxable": 250}, (300, 250, 50)),
    "corporate_action": ({}, "short", {"profit": 1000}, (500, 1000, -500)),
    "unexplained": ({}, "short", {"profit": 400}, (500, 400, 100)),
}
ISINS = dict(zip(CASES, filter(is_valid, (f"INEZ0{n // 10}10101{n % 10}" for n in range(100))), strict=True))


@pytest.fixture(scope="module")
def every_case():
    files = {"actions.csv": f"date,isin,kind,new,old\n2024-07-01,{ISINS['corporate_action']},bonus,1,1\n"}
    sections = {}
    for cause, (trades, term, row, _) in CASES.items():
        files |= {
            f"{cause}-{name}": text.replace(ACME, ISINS[cause]) for name, text in by_hand(**trades).items()
        }
        sections.setdefault(term, []).append(exit_row(ISINS[cause], **row))
    return Pipeline(files | {"tax.xlsx": tax_pnl(**sections)})


@pytest.mark.parametrize("cause", CASES)
def test_the_likely_cause(every_case, cause):
    assert every_case.rows(TABLE, *FIGURES, isin=ISINS[cause]) == [(*CASES[cause][-1], cause)]


def test_overlapping_reports_count_once_and_equal_lots_twice():
    halves = [exit_row(quantity=5, profit=250)] * 2
    built = Pipeline(SOLD | {"half.xlsx": tax_pnl(halves, until="2024-09-30"), "year.xlsx": tax_pnl(halves)})
    assert built.rows(TABLE, *FIGURES) == [(500, 500, 0, "agrees")]


@pytest.mark.parametrize(("until", "found"), [("2024-06-30", []), ("2024-09-30", [(10, 0, None)])])
def test_our_sales_are_compared_only_on_the_days_that_a_report_covers(until, found):
    built = Pipeline(SOLD | {"tax.xlsx": tax_pnl(until=until)})
    assert built.rows(TABLE, "our_quantity", "broker_quantity", "broker_gain") == found


def test_a_report_may_use_the_isin_from_before_a_split():
    files = {
        TRADEBOOK: tradebook(fill(1), fill(2, "2024-09-02", "sell", "20", "75", isin=BOLT)),
        "actions.csv": f"date,isin,kind,new,old,to_isin\n2024-07-01,{ACME},split,2,1,{BOLT}\n",
        "tax.xlsx": tax_pnl([exit_row(quantity=20)]),
    }
    assert Pipeline(files).rows(TABLE, "isin", "cause") == [(BOLT, "agrees")]


def test_an_unreadable_gain_is_reported():
    built = Pipeline(SOLD | {"tax.xlsx": tax_pnl([exit_row(taxable="5oo")])})
    assert "5oo" in built.messages("w_Broker_Gains")[0]


@pytest.mark.parametrize(
    "content",
    [tax_pnl([exit_row()]), groww_stock_gains([LOT]), groww_stock_gains([LOT], title="Report")],
    ids=["zerodha", "groww", "groww with no title"],
)
def test_a_report_is_neither_trades_nor_holdings_and_moves_no_date(content):
    reading = read(content)
    assert (reading.latest, reading.warnings) == (None, ())
    assert PAN not in everything(reading)
    built = Pipeline({"report.xlsx": content})
    assert [built[table].height for table in ("w_Orders", "w_Holdings", "w_Statements")] == [0, 0, 0]
    assert built.rows("w_Broker_Gains", "isin", "term", "taxable_gain") == [(ACME, "short", 500)]


def test_growws_stock_report():
    report = groww_stock_gains(long=[LOT])
    built = Pipeline(by_hand("2017-01-02", account=read(report).account) | {"gains.xlsx": report})
    assert built.rows(TABLE, *FIGURES) == [(300, 500, -200, "grandfathering")]


def test_growws_fund_report_names_its_schemes():
    orders = [
        groww.FundOrder(date(2024, 6, 3), "PURCHASE", "10", "100", "1000", "Crest Fund"),
        groww.FundOrder(date(2024, 9, 2), "REDEEM", "10", "150", "1500", "Crest Fund"),
    ]
    lot = ["1", "Equity", "77", "P1", "2024-06-03", 10, 100, "R1", "2024-09-02", 0, 150, 499.95, 0]
    files = {
        "orders.xlsx": groww.fund_orders(orders, pan=PAN),
        "instruments.csv": f"isin,name,tax_type\n{FUND},Crest Fund,equity_fund\n",
        "gains.xlsx": groww_fund_gains([["CREST FUND", *lot]], [["Nameless Fund", *lot]]),
    }
    assert Pipeline(files).rows(TABLE, "isin", "difference", "cause") == [
        (None, None, "unknown_instrument"),
        (FUND, Decimal("0.05"), "rounding"),
    ]


def test_the_command_shows_each_isin(tmp_path):
    report = tax_pnl([exit_row(), exit_row(BOLT, 3, 60)])
    home = make_home(tmp_path, by_hand(charges=7) | {"tax.xlsx": report})
    assert not publish(home).failures
    printed = [" ".join(line.split()) for line in pfetl(home, "tax", "2024-25").stdout.splitlines()]
    assert any(line.endswith(f"{ACME} Acme ₹486.00 ₹500.00 -₹14.00 charges") for line in printed)
    assert any(BOLT in line and line.endswith("(0 against 3)") for line in printed)


def test_a_sale_that_only_a_statement_lists_makes_its_year_incomplete(tmp_path):
    lot = groww.PnlLot(date(2024, 6, 3), 10, 1000, 1500, sold=date(2024, 9, 2), isin=ACME)
    statement = {"pnl.xlsx": groww.stock_pnl([lot], period=(date(2024, 4, 1), date(2025, 3, 31)))}
    with_orders = Pipeline(statement | SOLD)
    assert with_orders.rows("Tax_Year_Summary", "is_complete", fy="2024-25") == [(True,)]

    home = make_home(tmp_path, statement)
    publish(home)
    assert (
        "1 sale from 2024-09-02 to 2024-09-02 that no order history has"
        in pfetl(home, "tax", "2024-25").output
    )
    assert query(home, "SELECT fy, is_complete FROM gold.Tax_Year_Summary") == [("2024-25", False)]
