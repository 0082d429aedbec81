from datetime import date

import pytest

from pfetl_assets.demo.layouts import groww
from pfetl_assets_tests.investments.portfolios import OTHER, SHARE, figures, lots, portfolio, sales

BOUGHT = "2024-01-10,SHARE,buy,100,10,,1000000001"
DAY = date(2024, 6, 30)


def statement(quantity, price=12, isin=SHARE, day=DAY):
    holdings = [groww.StockHolding(quantity, 1, price, isin=isin)] if quantity else []
    return {f"{day}.xlsx": groww.stock_holdings(holdings, as_on=day, client="1000000001")}


def events(book, *columns):
    return figures(book.rows("f_Investment_Reconciliation_Events", *(columns or ("kind", "difference"))))


def test_surplus_units_have_no_cost_and_known_lots_keep_theirs():
    book = portfolio(BOUGHT, files=statement(107))
    assert events(book, "kind", "difference", "probable_cause") == [("surplus", 7, None)]
    assert lots(book, "quantity", "cost") == [(7, None), (100, 1000)]


@pytest.mark.parametrize("stated", [93, 0])
def test_missing_units_leave_without_a_gain_and_the_year_is_incomplete(stated):
    book = portfolio(BOUGHT, files=statement(stated))
    assert (events(book), sales(book)) == ([("missing_units", stated - 100)], [])
    assert book.rows("Tax_Year_Summary", "is_complete", fy="2024-25") == [(False,)]


@pytest.mark.parametrize(
    ("stated", "cause"),
    [
        (500, "split of 1 into 5, or bonus of 4 for 1"),
        (133, "split of 3 into 4, or bonus of 1 for 3"),
        (10, "split of 10 into 1"),
    ],
)
def test_a_simple_ratio_is_reported_and_not_applied(stated, cause):
    book = portfolio(BOUGHT, files=statement(stated))
    assert events(book, "probable_cause") == [(cause,)]
    assert f"DATE,{SHARE},split," in book.messages("f_Investment_Reconciliation_Events")[0]


def test_a_split_is_suggested_across_its_change_of_isin():
    book = portfolio(BOUGHT, files=statement(200, isin="INEZ00101028"))
    assert f"DATE,{SHARE},split,2,1,INEZ00101028" in " ".join(
        book["f_Investment_Reconciliation_Events"]["remedy"]
    )


@pytest.mark.parametrize(
    ("more", "actions", "stated"),
    [
        pytest.param("", "2024-03-01,SHARE,split,5,1", 500, id="a known split"),
        pytest.param("2024-06-28,SHARE,buy,5,12,,1000000001", "", 100, id="an unsettled order"),
        pytest.param("", "2024-06-20,SHARE,bonus,1,1", 100, id="a bonus not yet credited"),
        pytest.param("2024-03-01,SHARE,buy,5,12,,elsewhere", "", 100, id="another account"),
    ],
)
def test_what_the_history_explains_is_no_event(more, actions, stated):
    assert events(portfolio(f"{BOUGHT} {more}", actions, files=statement(stated))) == []


def test_a_merger_that_the_statement_shows_is_no_event():
    assert (
        events(portfolio(BOUGHT, "2024-03-01,SHARE,merger,1,2,OTHER", files=statement(50, isin=OTHER))) == []
    )


@pytest.mark.parametrize(
    ("price", "failed"),
    [(12.1, []), (13, ["value_agrees_with_statement"]), (1200, ["value_is_on_the_statements_scale"])],
)
def test_our_value_is_compared_with_the_statements_own_total(price, failed):
    book = portfolio(BOUGHT, prices=f"{DAY},SHARE,{price}", files=statement(100))
    assert [found.rule for found in book.gated("silver.w_Statement_Totals").verdict.findings] == failed


def test_a_fraction_that_a_merger_left_is_probably_paid_in_cash():
    book = portfolio(BOUGHT, "2024-03-01,SHARE,merger,1,8,OTHER", files=statement(12, isin=OTHER))
    assert events(book, "probable_cause") == [("fraction paid in cash",)]
    assert f"DATE,{OTHER},sell,0.5,PRICE" in book.messages("f_Investment_Reconciliation_Events")[0]
