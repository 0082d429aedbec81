import pytest

from pfetl_assets_tests.investments.portfolios import (
    FUND,
    OTHER,
    SHARE,
    figures,
    latest,
    lots,
    portfolio,
    sales,
)

BOUGHT = "2023-01-10,SHARE,buy,100,10"


@pytest.mark.parametrize(
    ("actions", "held"),
    [
        pytest.param("2024-03-01,SHARE,split,5,1", [(SHARE, "2023-01-10", 500, 1000)], id="split"),
        pytest.param("2024-03-01,SHARE,split,1,10", [(SHARE, "2023-01-10", 10, 1000)], id="consolidation"),
        pytest.param(
            "2024-03-01,SHARE,split,2,1,OTHER", [(OTHER, "2023-01-10", 200, 1000)], id="split to a new ISIN"
        ),
        pytest.param(
            "2024-03-01,SHARE,bonus,1,3",
            [(SHARE, "2023-01-10", 100, 1000), (SHARE, "2024-03-01", 33, 0)],
            id="a bonus gives whole shares",
        ),
        pytest.param(
            "2024-03-01,SHARE,bonus,4,1 2024-03-01,SHARE,split,2,1,OTHER",
            [(OTHER, "2023-01-10", 200, 1000), (OTHER, "2024-03-01", 800, 0)],
            id="split and bonus on one day",
        ),
        pytest.param("2024-03-01,SHARE,merger,42,25,OTHER", [(OTHER, "2023-01-10", 168, 1000)], id="merger"),
        pytest.param(
            "2024-03-01,SHARE,demerger,1,2,OTHER,0.3",
            [(SHARE, "2023-01-10", 100, 700), (OTHER, "2023-01-10", 50, 300)],
            id="demerger",
        ),
        pytest.param(
            "2023-01-10,SHARE,split,2,1", [(SHARE, "2023-01-10", 100, 1000)], id="bought on the ex-date"
        ),
        pytest.param(
            "2024-07-01,SHARE,split,2,1", [(SHARE, "2023-01-10", 100, 1000)], id="after the as-of date"
        ),
    ],
)
def test_a_corporate_action_changes_the_lots_and_not_their_value(actions, held):
    book = portfolio(BOUGHT, actions, as_of="2024-06-30")
    assert lots(book) == held
    ((value, priced, rate),) = latest(book, "Investment_By_Portfolio", "market_value", "price_date", "twr")
    lost_fraction = 2.5 if "bonus,1,3" in actions else 0
    assert (value, priced) == (1000 - lost_fraction, "2023-01-10")
    assert rate == pytest.approx(-lost_fraction / 1000, abs=1e-8)


def test_two_demergers_on_one_day_each_take_their_share_of_the_first_cost():
    book = portfolio(
        BOUGHT,
        "2024-03-01,SHARE,demerger,1,1,OTHER,0.3 2024-03-01,SHARE,demerger,1,1,FUND,0.2",
        as_of="2024-06-30",
    )
    assert lots(book, "isin", "cost", "market_value") == [
        (SHARE, 500, 500),
        (OTHER, 300, 300),
        (FUND, 200, 200),
    ]


def test_a_days_buy_and_sell_are_intraday_and_leave_older_lots_alone():
    book = portfolio(f"{BOUGHT} 2024-06-03,SHARE,sell,8,20 2024-06-03,SHARE,buy,5,19")
    assert sales(book) == [("intraday", 5, 5), ("long", 3, 30)]
    assert lots(book) == [(SHARE, "2023-01-10", 97, 970)]


def test_a_vest_that_is_sold_the_same_day_is_not_intraday():
    assert sales(portfolio("2024-06-03,SHARE,vest,10,50 2024-06-03,SHARE,sell,3,51")) == [("short", 3, 3)]


def test_charges_enter_cost_and_reduce_proceeds():
    book = portfolio("2024-01-10,SHARE,buy,3,100,10 2024-06-03,SHARE,sell,1,120,2")
    assert sales(book, "proceeds", "cost") == [(118, 103.33)]
    assert lots(book, "cost") == [(206.67,)]


def test_a_transferred_lot_keeps_its_date_cost_and_place_in_the_queue():
    book = portfolio(
        "2022-01-10,SHARE,buy,10,10,,a 2024-01-10,SHARE,buy,10,30,,b"
        " 2024-02-01,SHARE,transfer,4,,,a,b 2024-06-03,SHARE,sell,5,40,,b"
    )
    assert sales(book) == [("long", 4, 120), ("short", 1, 10)]
    assert lots(book, "account", "quantity") == [("a", 6), ("b", 9)]


def test_a_gift_is_taxed_in_the_hands_that_sell_it():
    trades = "2022-01-10,SHARE,buy,10,10 2024-02-01,SHARE,gift,4,,,,hers 2024-06-03,SHARE,sell,4,40,,hers"
    book = portfolio(trades, settings={"people": {"spouse": ["hers"]}})
    assert sales(book, "person", "term", "gain") == [("spouse", "long", 120)]


def test_a_gift_out_of_the_household_is_no_sale():
    book = portfolio(f"{BOUGHT} 2024-02-01,SHARE,gift,40")
    assert (sales(book), lots(book, "quantity", "cost")) == ([], [(60, 600)])


def test_a_sale_with_no_known_purchase_invents_nothing():
    book = portfolio(f"{BOUGHT} 2024-06-03,SHARE,sell,130,20")
    assert sales(book, "quantity", "cost", "gain", "status") == [
        (100, 1000, 1000, "complete"),
        (30, None, None, "missing_history"),
    ]
    assert latest(book, "Investment_By_ISIN", "quantity", "xirr") == [(0, None)]
    assert figures(book.rows("Tax_Year_Summary", "long_term_gain", "is_complete", fy="2024-25")) == [
        (1000, False)
    ]
    assert f"DATE,{SHARE},buy,QUANTITY,PRICE,manual" in book.messages("f_Investment_Realized_Events")[0]


def test_a_transfer_of_unknown_units_warns_and_carries_no_cost():
    book = portfolio("2024-02-01,SHARE,transfer,4,,,a,b")
    assert lots(book, "account", "quantity", "cost") == [("b", 4, None)]
    assert "have no known purchase" in book.messages("w_Lot_Movements")[0]


@pytest.mark.parametrize(
    ("line", "complaint"),
    [
        ("2024-02-01,SHARE,transfer,4", "needs a to_account"),
        ("2024-02-01,SHARE,transfer,4,,,a,a", "must differ"),
        ("2024-02-01,SHARE,sell,4,10,,a,b", "only on a transfer or gift"),
        ("2024-02-01,SHARE,sell,4,10,,,,,3", "only on a dividend"),
        ("2024-02-01,SHARE,gift,4,,25", "no part of any cost"),
        ("2024-02-01,SHARE,vest,4", "neither a price nor an amount"),
    ],
)
def test_a_line_that_cannot_be_meant_is_quarantined(line, complaint):
    (reject,) = portfolio(line).rejects("w_Orders")
    assert complaint in " ".join(reject.errors)


def test_shares_that_vest_and_move_on_one_day_are_held_once():
    book = portfolio(
        "2024-01-10,SHARE,buy,10,10,,hers 2024-06-03,SHARE,vest,100,12,,plan"
        " 2024-06-03,SHARE,transfer,100,,,plan,mine 2024-06-03,SHARE,gift,100,,,mine,hers",
        settings={"people": {"spouse": ["hers"]}},
    )
    assert lots(book, "account", "quantity", "cost") == [("hers", 10, 100), ("hers", 100, 1200)]
    rates = dict(book.rows("w_Returns", "member", "twr", closing_date=book.as_of))
    assert [rates[member] for member in ("All", "spouse", "self")] == pytest.approx([0.2, 0.2, 0])


def test_a_line_with_the_isin_from_before_a_split_means_the_same_share():
    book = portfolio(
        f"{BOUGHT} 2024-04-01,SHARE,buy,10,6 2024-06-03,SHARE,sell,150,8", "2024-03-01,SHARE,split,2,1,OTHER"
    )
    assert sales(book, "isin", "term", "gain") == [(OTHER, "long", 450)]
    assert lots(book, "isin", "quantity") == [(OTHER, 50), (OTHER, 10)]


def test_a_merger_into_another_currency_is_refused():
    book = portfolio("2024-01-10,ABROAD,buy,1,100,,,,80", "2024-03-01,ABROAD,merger,1,1,SHARE")
    assert "cost cannot carry over" in book.rejects("w_Corporate_Actions")[0].errors[0]
