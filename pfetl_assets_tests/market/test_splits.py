"""Yahoo's adjusted closes and splits, from the request to the holdings."""

import pytest

from pfetl_assets.market.model import Series
from pfetl_assets.reference.trading_days import NSE
from pfetl_assets_tests.instruments.files import DOLLARS, SHARE, US_SHARE, trades
from pfetl_assets_tests.market.fetching import CLOSES, FIRST, LAST, june
from pfetl_assets_tests.market.stand_ins import daily
from pfetl_assets_tests.pipeline import Pipeline

EX_DATE = june(9)
INDIAN = Series(SHARE, "shares", NSE, FIRST, isin=SHARE, ticker="ZED.NS")


def split(yahoo, ticker, new, old):
    yahoo.closes[ticker] = daily(FIRST, june(6), 120) | daily(EX_DATE, LAST, 120 * old / new)
    yahoo.splits[ticker] = {EX_DATE: (new, old)}


def holding(fetch, series, *actions):
    files = {
        "trades.csv": trades(f"{FIRST},{series.isin},buy,1000,120"),
        "instruments.csv": f"isin,name,ticker\n{series.isin},Zed,{series.ticker}\n",
        "actions.csv": "\n".join(["date,isin,kind,new,old", *actions, ""]),
    }
    return Pipeline(files | DOLLARS | fetch.replies())


def prices(pipeline, table="f_Investment_Market_Data"):
    return dict(pipeline.rows(table, "date", "price"))


def test_closes_are_as_traded_even_when_the_split_is_after_the_period(fetch, yahoo):
    split(yahoo, "HLCYQ", 7, 1)
    fetch("yahoo", CLOSES, last=june(4))
    assert prices(holding(fetch, CLOSES)) == daily(FIRST, june(4), 120)


@pytest.mark.parametrize("lines", [[], [f"2025-06-10,{US_SHARE},split,4,1"]], ids=["alone", "hand-kept too"])
def test_a_us_split_is_applied_once_across_fetches(fetch, yahoo, lines):
    yahoo.closes["HLCYQ"] = daily(FIRST, june(3), 120)
    fetch("yahoo", CLOSES, last=june(3))
    split(yahoo, "HLCYQ", 4, 1)
    fetch("yahoo", CLOSES, last=june(5))
    fetch("yahoo", CLOSES)
    pipeline = holding(fetch, CLOSES, *lines)
    assert pipeline["r_Yahoo_Closes"]["split"].count() == 2
    assert prices(pipeline) == yahoo.closes["HLCYQ"]
    assert pipeline["w_Lot_Movements"]["quantity"].sum() == 4000
    assert not pipeline.messages("w_Unapplied_Actions") + pipeline.messages("f_Investment_Market_Data")


@pytest.mark.parametrize(("new", "old", "held"), [(1, 250, 4), (3, 2, 1500), (1046, 1000, 1000)])
def test_only_a_simple_ratio_is_applied(fetch, yahoo, new, old, held):
    split(yahoo, "HLCYQ", new, old)
    fetch("yahoo", CLOSES)
    pipeline = holding(fetch, CLOSES)
    assert pipeline["w_Lot_Movements"]["quantity"].sum() == held
    assert len(pipeline.messages("w_Unapplied_Actions")) == (held == 1000)


def test_an_indian_split_is_only_suggested_and_its_jump_warns_until_a_line_explains_it(fetch, yahoo):
    split(yahoo, "ZED.NS", 2, 1)
    fetch("yahoo", INDIAN)
    pipeline = holding(fetch, INDIAN)
    assert pipeline["w_Lot_Movements"]["quantity"].sum() == 1000
    (suggestion,) = pipeline.messages("w_Unapplied_Actions")
    assert f"{EX_DATE},{SHARE},split,2,1" in suggestion.splitlines()
    (jump,) = pipeline.messages("f_Investment_Market_Data", "no_unexplained_jump")
    assert f"from 120 to 60 on {EX_DATE}" in jump

    pipeline = holding(fetch, INDIAN, f"{EX_DATE},{SHARE},bonus,1,1")
    assert pipeline["w_Lot_Movements"]["quantity"].sum() == 2000
    assert not pipeline.messages("w_Unapplied_Actions") + pipeline.messages("f_Investment_Market_Data")


def test_a_benchmark_etfs_split_is_no_fall(fetch, yahoo):
    gold = Series("benchmark GOLDBEES.NS", "benchmarks", NSE, FIRST, ticker="GOLDBEES.NS")
    split(yahoo, gold.ticker, 100, 1)
    fetch("yahoo", gold, last=june(4))
    fetch("yahoo", gold)
    assert prices(Pipeline(fetch.replies()), "f_Investment_Benchmark_Data") == daily(FIRST, LAST, 120)


def test_the_split_line_and_the_bonus_line_that_are_offered_give_the_same_units(fetch, yahoo):
    split(yahoo, "ZED.NS", 3, 2)
    fetch("yahoo", INDIAN)
    (message,) = holding(fetch, INDIAN).messages("w_Unapplied_Actions")
    lines = message.splitlines()[2:-1]
    assert [line.split(",", 2)[2] for line in lines] == ["split,3,2", "bonus,1,2"]
    assert [holding(fetch, INDIAN, line)["w_Lot_Movements"]["quantity"].sum() for line in lines] == [
        1500,
        1500,
    ]
