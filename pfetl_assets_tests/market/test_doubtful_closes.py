"""A provider's closes, held against each other and against the household's trades."""

from pfetl_assets.market.model import Series
from pfetl_assets.reference.trading_days import CURRENCIES
from pfetl_assets_tests.market.fetching import CLOSES, FIRST, LAST, june
from pfetl_assets_tests.market.stand_ins import daily
from pfetl_assets_tests.market.test_splits import INDIAN, holding, prices, split
from pfetl_assets_tests.pipeline import Pipeline

SHELL = "GB00BP6MXD84"
LONDON = Series(SHELL, "shares", CURRENCIES, FIRST, isin=SHELL, ticker="SHEL.L")


def test_a_spike_that_reverts_is_left_out_with_a_note(fetch, yahoo):
    yahoo.closes["ZED.NS"] = daily(FIRST, LAST, 120) | daily(june(5), june(6), 1.2)
    fetch("yahoo", INDIAN)
    pipeline = holding(fetch, INDIAN)
    assert set(prices(pipeline).values()) == {120}
    (note,) = pipeline.messages("f_Investment_Market_Data")
    assert "from 2025-06-05 to 2025-06-06 are left out" in note


def test_a_benchmarks_spike_is_left_out():
    closes = {1: 100, 2: 1, 3: 1.01, 4: 101, 5: 40, 6: 41}
    lines = [f"2025-07-0{day},1,1,1,{close}" for day, close in closes.items()]
    pipeline = Pipeline({"^NSEI.csv": "\n".join(["Date,Open,High,Low,Close", *lines, ""])})
    assert pipeline["f_Investment_Benchmark_Data"]["price"].to_list() == [100, 101, 40, 41]


def test_closes_that_yahoo_scaled_for_a_demerger_are_raised_to_the_traded_price(fetch, yahoo):
    yahoo.closes["ZED.NS"] = daily(FIRST, LAST, 100)
    fetch("yahoo", INDIAN)
    files = {
        "trades.csv": f"date,isin,side,quantity,price\n{FIRST},{INDIAN.isin},buy,10,110\n",
        "instruments.csv": f"isin,name,ticker\n{INDIAN.isin},Zed,ZED.NS\n",
        "actions.csv": "date,isin,kind,new,old,to_isin,cost_share\n"
        f"{june(9)},{INDIAN.isin},demerger,1,1,INEZ00201018,5%\n",
    }
    pipeline = Pipeline(files | fetch.replies())
    assert prices(pipeline) == daily(FIRST, june(6), 110) | daily(june(9), LAST, 100)
    assert "raised by 10.0%" in pipeline.messages("f_Investment_Market_Data")[0]


def test_a_split_that_is_listed_and_not_applied_does_not_double_earlier_closes(fetch, yahoo):
    split(yahoo, "HLCYQ", 2, 1)
    yahoo.unadjusted.add("HLCYQ")
    fetch("yahoo", CLOSES)
    assert prices(holding(fetch, CLOSES)) == yahoo.closes["HLCYQ"]


def in_london(fetch, currency):
    files = {
        "trades.csv": f"date,isin,side,quantity,price,currency,fx_rate\n{FIRST},{SHELL},buy,10,25,{currency},100\n",
        "instruments.csv": f"isin,name,ticker\n{SHELL},Shell,SHEL.L\n",
    }
    return Pipeline(files | fetch.replies())


def test_london_is_asked_for_and_its_pence_are_not_pounds(fetch, yahoo):
    yahoo.closes["SHEL.L"] = daily(FIRST, LAST, 2550)
    fetch("yahoo", LONDON)
    pipeline = in_london(fetch, "GBP")
    assert pipeline.rows("w_Market_Series", "ticker", series=SHELL) == [("SHEL.L",)]
    assert set(prices(pipeline).values()) == {25.5}


def test_closes_in_another_currency_than_the_trades_are_not_used(fetch, yahoo):
    yahoo.closes["SHEL.L"] = daily(FIRST, LAST, 2550)
    fetch("yahoo", LONDON)
    pipeline = in_london(fetch, "EUR")
    assert prices(pipeline) == {FIRST: 25}
    assert "in GBP" in pipeline.messages("w_Published_Prices")[0]
