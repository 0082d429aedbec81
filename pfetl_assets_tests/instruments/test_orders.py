from dataclasses import replace
from datetime import date
from decimal import Decimal

import pytest

from pfetl_assets.demo.layouts import groww, indmoney
from pfetl_assets_tests.instruments.files import DAY, SHARE, at, extended_us_order, sip, trades
from pfetl_assets_tests.pipeline import Pipeline

ORDER = groww.StockOrder(at(10), "BUY", 5, 500, order_id="1")
LATER = date(2025, 7, 2)
BUY = f"2025-06-02,{SHARE},buy,5,100"
stocks, funds = groww.stock_orders, groww.fund_orders


@pytest.mark.parametrize(
    ("first", "second", "orders"),
    [
        pytest.param(
            stocks([ORDER]), stocks([ORDER, replace(ORDER, order_id="2")]), 2, id="equal but for the id"
        ),
        pytest.param(stocks([ORDER]), stocks([ORDER], client="1000000043"), 2, id="two people's orders"),
        pytest.param(
            stocks([ORDER]), stocks([replace(ORDER, at=at(10, day=LATER))]), 2, id="an id reused later"
        ),
        pytest.param(funds([sip(), sip()]), funds([sip(), sip(), sip(LATER)]), 3, id="two equal SIPs"),
        pytest.param(trades(BUY, BUY), trades(BUY, BUY), 2, id="the same file twice"),
        pytest.param(funds([sip()]), funds([sip()], pan="ZZZPZ1111Z"), 2, id="two people's SIPs"),
        pytest.param(funds([sip()]), funds([sip(scheme="New Name")]), 1, id="a scheme renamed"),
        pytest.param(funds([sip(nav="10.00")]), funds([sip(scheme="B", nav="10.00")]), 2, id="two launches"),
        pytest.param(trades(BUY, BUY), trades(BUY), 2, id="an old copy of a hand-kept file"),
    ],
)
def test_overlapping_files_count_each_order_once(first, second, orders):
    forwards, backwards = Pipeline({"a": first, "b": second}), Pipeline({"y": second, "z": first})
    assert forwards["w_Orders"].height == orders
    assert forwards["w_Orders"].equals(backwards["w_Orders"])
    assert forwards.messages("w_Orders") == []


def test_two_copies_of_a_us_order_pool_what_they_know():
    native = indmoney.orders([indmoney.UsOrder(at(21), "BUY", 2, "10.25", brokerage="0.05", reference="R1")])
    pipeline = Pipeline({"native.xlsx": native, "extended.csv": extended_us_order("R1")})
    assert pipeline.rows("w_Orders", "account", "isin", "fx_rate") == [("DEMO000001", "USZZ00001008", 86)]
    assert pipeline.messages("w_Orders") == []


def test_of_one_order_with_two_quantities_the_later_counts_and_the_difference_is_shown():
    pipeline = Pipeline({"a": stocks([ORDER]), "b": stocks([replace(ORDER, quantity=6)])})
    assert pipeline.rows("w_Orders", "quantity") == [(6,)]
    assert "The later b changes 1 row" in pipeline.rulings["a"].warning


def test_orders_left_out_are_counted():
    others = [
        replace(ORDER, order_id="2", status="Cancelled"),
        replace(ORDER, order_id="3", status="Partly Executed"),
        replace(ORDER, order_id="4", at=at(10, day=LATER)),
    ]
    pipeline = Pipeline({"a": stocks([ORDER, *others])}, as_of=DAY)
    counts = pipeline.gated("silver.w_Orders").verdict.counts
    assert (counts.good, counts.filtered, counts.quarantined) == (1, 2, 1)


@pytest.mark.parametrize(
    ("line", "words"),
    [
        (f"2025-06-03,{SHARE},sell,four,110,,", '"four"'),
        (f"2025-06-03,{SHARE},sell,-4,110,,", "not above zero"),
        (f"2025-06-03,{SHARE},lend,4,110,,", '"lend"'),
        (f"2025-06-03,{SHARE},sell,4,,,", "neither a price"),
        (f"someday,{SHARE},sell,4,110,,", '"someday"'),
        ("2025-06-03,,sell,4,110,,", "names no instrument"),
        (f"2025-06-03,{SHARE},sell,4,110,noon,", '"noon"'),
        (f"2025-06-03,{SHARE},sell,4,110,,0", "fx_rate"),
    ],
)
def test_a_bad_row_is_quarantined_with_its_reason(line, words):
    (reject,) = Pipeline({"t.csv": trades(f"{BUY},,", line, more=",time,fx_rate")}).rejects("w_Orders")
    assert reject.place.row == 3
    (error,) = reject.errors
    assert words in error


def test_an_unknown_kind_of_fund_order_is_not_guessed():
    (reject,) = Pipeline({"a": funds([replace(sip(), side="SWITCH")])}).rejects("w_Orders")
    assert reject.values["side"] == "switch"


def test_a_holdings_statement_supersedes_the_open_lots_of_its_day():
    lots = [groww.PnlLot(date(2025, 1, 2), 5, 500, 600)] * 2
    files = {
        "june": groww.stock_pnl(lots, period=(date(2025, 4, 1), DAY)),
        "july": groww.stock_pnl(lots, period=(date(2025, 4, 1), LATER)),
        "held": groww.stock_holdings([groww.StockHolding(11, 1000, 130)], as_on=LATER),
    }
    held = Pipeline(files).rows("w_Statement_Holdings", "date", "quantity", "price", "value")
    assert held == [(DAY, 10, 120, 1200), (LATER, 11, 130, 1430)]


def test_two_statements_of_one_day_are_never_added_up():
    files = {str(n): groww.stock_holdings([groww.StockHolding(n, 100, 10)], as_on=DAY) for n in (10, 11)}
    pipeline = Pipeline(files)
    assert pipeline.rows("w_Holdings", "quantity") in ([(Decimal(10),)], [(Decimal(11),)])
    assert len(pipeline.messages("w_Holdings", "statements_agree")) == 1
