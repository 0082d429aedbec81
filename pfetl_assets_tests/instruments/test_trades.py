from datetime import date
from decimal import Decimal

import pytest

from pfetl_assets.demo.layouts import groww
from pfetl_assets_tests.instruments.files import (
    DOLLARS,
    NAMED_FUND,
    SHARE,
    US_SHARE,
    at,
    extended_us_order,
    sip,
    trades,
    us_orders,
)
from pfetl_assets_tests.pipeline import Pipeline


@pytest.mark.parametrize(
    "table",
    [
        *("d_Investment_Master", "f_Investment_Purchase_Data", "f_Investment_Sale_Data"),
        *("f_Investment_Market_Data", "f_Investment_Benchmark_Data"),
    ],
)
def test_an_empty_inbox_gives_empty_tables(table):
    assert Pipeline({})[table].is_empty()


def test_execution_order():
    """Each row's quantity is the place that it should take."""
    rows = [(2, "sell", 6, ""), (2, "buy", 5, "14:00"), (2, "sell", 4, "09:30"), (2, "buy", 2, "")]
    rows += [(2, "buy", 3, ""), (1, "sell", 1, "")]
    lines = (f"2025-06-0{day},{SHARE},{side},{n},{100 - n},{time}" for day, side, n, time in rows)
    found = Pipeline({"t.csv": trades(*lines, more=",time")}).rows("w_Trades", "sequence", "quantity")
    assert found == [(n, n) for n in range(1, 7)]


@pytest.mark.parametrize(
    ("files", "rate", "amount", "charges"),
    [
        pytest.param({"o": us_orders()}, "85.5", "1752.75", "4.28", id="that day's rate"),
        pytest.param(
            {"o.csv": extended_us_order("R1")}, "86", "1763.01", "4.30", id="the statement's rupees"
        ),
        pytest.param(
            {"t.csv": trades(f"2025-06-02,{US_SHARE},buy,2,10.25,80", more=",fx_rate")},
            *("80", "1640", "0"),
            id="a hand-kept rate, in the instrument's currency",
        ),
        pytest.param(
            {"t.csv": trades(f"2025-06-02,{SHARE},buy,0.5,1.25")}, "1", "0.63", "0", id="half a paisa"
        ),
    ],
)
def test_amounts_in_rupees(files, rate, amount, charges):
    found = Pipeline({**files, **DOLLARS}).rows("f_Investment_Purchase_Data", "fx_rate", "amount", "charges")
    assert found == [(Decimal(rate), Decimal(amount), Decimal(charges))]


@pytest.mark.parametrize(
    ("files", "severity", "words"),
    [
        pytest.param({"o": us_orders(day=date(2025, 6, 1))}, "block", "USDINR=X.csv", id="only a later rate"),
        pytest.param({"o": us_orders(day=date(2025, 6, 10))}, "warn", "rate of 2025-06-02", id="an old rate"),
        pytest.param(
            {"t.csv": trades(f"2025-06-02,{US_SHARE},buy,2,850,INR", more=",currency")},
            *("block", 'instrument has "USD"'),
            id="rupees for a dollar share",
        ),
    ],
)
def test_doubtful_conversions_are_reported(files, severity, words):
    (finding,) = Pipeline({**files, **DOLLARS}).gated("silver.w_Trades").verdict.findings
    assert finding.severity == severity
    assert words in finding.examples[0].message


def test_trades_belong_to_their_accounts_owner():
    files = {
        "o": groww.stock_orders([groww.StockOrder(at(10), "SELL", 3, 100)]),
        "t.csv": trades(f"2025-06-03,{SHARE},sell,1,40"),
    }
    pipeline = Pipeline(files, settings={"people": {"asha": [groww.CLIENT]}})
    assert pipeline.rows("f_Investment_Sale_Data", "account", "person", "price_local") == [
        (groww.CLIENT, "asha", Decimal("33.33333333")),
        ("manual", "self", 40),
    ]


@pytest.mark.parametrize(("units", "tolerance"), [(["10.61", "10.6"], "0.005"), (["10.61", "10.612"], "0")])
def test_only_rounded_units_have_a_tolerance(units, tolerance):
    pipeline = Pipeline({"o": groww.fund_orders([sip(units=each) for each in units]), **NAMED_FUND})
    assert set(pipeline["w_Trades"]["quantity_tolerance"]) == {Decimal(tolerance)}
