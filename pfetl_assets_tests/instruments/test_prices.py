from datetime import date

import pytest

from pfetl_assets.demo.layouts import groww, yahoo
from pfetl_assets_tests.instruments.files import DAY, DOLLARS, NAMED_FUND, SHARE, at, trades, us_orders
from pfetl_assets_tests.pipeline import Pipeline

PRICES = "f_Investment_Market_Data"
NEXT = date(2025, 6, 3)
ORDERS = {"orders": groww.stock_orders([groww.StockOrder(at(h), "BUY", 1, 90 + h) for h in (9, 10)])}
EVIDENCE = [
    *ORDERS.items(),
    ("held", groww.stock_holdings([groww.StockHolding(2, 199, 101)], as_on=DAY)),
    ("TAMRABANK.NS.csv", yahoo.prices({DAY: 102})),
    ("prices.csv", f"date,isin,price\n{DAY},{SHARE},103\n"),
]


@pytest.mark.parametrize(
    ("files", "source", "price"),
    [(1, "trade", 100), (2, "statement", 101), (3, "price_file", 102), (4, "hand_kept", 103)],
)
def test_the_best_evidence_gives_the_days_price(files, source, price):
    assert Pipeline(dict(EVIDENCE[:files])).rows(PRICES, "source", "price") == [(source, price)]


def test_a_price_file_gives_its_closes_up_to_the_as_of_date():
    lines = ["Date,Open,High,Low,Close,Adj Close,Volume", "2025-06-02,1,1,1,10.5,9,0"]
    lines += ["2025-06-03,null,null,null,null,null,null", "2025-06-04,1,1,1,11,10,0"]
    pipeline = Pipeline({"o": us_orders("BRK.B"), "BRK-B.csv": "\n".join(lines), **DOLLARS}, as_of=NEXT)
    assert pipeline.rows(PRICES, "date", "isin", "price", "currency") == [(DAY, "US:BRK.B", 10.5, "USD")]
    assert pipeline.gated("silver.w_Quotes").verdict.counts.filtered == 2


def test_the_later_download_corrects_an_unfinished_day():
    files = {"a/^NSEI.csv": yahoo.prices({DAY: 5, NEXT: 6}), "b/^NSEI.csv": yahoo.prices({DAY: 4})}
    found = Pipeline(files).rows("f_Investment_Benchmark_Data", "benchmark", "price", "currency")
    assert found == [("^NSEI", 5, "INR"), ("^NSEI", 6, "INR")]


@pytest.mark.parametrize(
    ("lists", "is_used"),
    [
        pytest.param({}, False, id="it may be a US namesake"),
        pytest.param({"i.csv": f"isin,name,ticker\n{SHARE},Bank,TAMRABANK\n"}, True, id="the user says so"),
    ],
)
def test_a_bare_ticker_for_an_indian_share(lists, is_used):
    pipeline = Pipeline({**ORDERS, "TAMRABANK.csv": yahoo.prices({NEXT: 99}), **lists})
    assert (NEXT in pipeline[PRICES]["date"]) is is_used
    assert len(pipeline.messages("w_Price_Series", "prices_are_used")) == (not is_used)


def test_a_split_adjusted_price_file_warns():
    pipeline = Pipeline({**ORDERS, "TAMRABANK.NS.csv": yahoo.prices({DAY: 50})})
    (message,) = pipeline.messages(PRICES)
    assert "traded at 100" in message


def test_two_hand_kept_prices_for_a_day_must_agree():
    pipeline = Pipeline({"p.csv": f"date,isin,price\n{DAY},{SHARE},1\n{DAY},{SHARE},2\n"})
    (message,) = pipeline.messages("w_Quotes", "no_conflicting_rows")
    assert "1 against 2" in message


def test_free_units_give_no_price():
    assert Pipeline({"t.csv": trades(f"{DAY},{SHARE},buy,5,0")})[PRICES].is_empty()


def test_a_funds_price_comes_from_its_largest_folio():
    folios = [
        groww.FundHolding("0.003", 1, "0.04"),
        groww.FundHolding(1000, 1, 12345, folio="2", source="External"),
    ]
    pipeline = Pipeline({"held": groww.fund_holdings(folios, as_on=DAY), **NAMED_FUND})
    assert [float(price) for price in pipeline[PRICES]["price"]] == [12.345]
    ((quantity, external),) = pipeline.rows("w_Statement_Holdings", "quantity", "external_quantity")
    assert (float(quantity), external) == (1000.003, 1000)
