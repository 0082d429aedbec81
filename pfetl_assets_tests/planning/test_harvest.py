import pytest

from pfetl_assets_tests.investments.portfolios import FUND, OTHER, SHARE, figures, portfolio
from pfetl_assets_tests.pipeline import Pipeline

TODAY = "2026-01-15"
# A short-term gain of 50,000, on which the tax is 10,400 with cess.
GAIN = "2025-05-01,OTHER,buy,100,500 2025-06-01,OTHER,sell,100,1000 "
ELSS = "INFZ00001029"
ELSS_FILE = {"more.csv": f"isin,name,tax_type\n{ELSS},Steady ELSS Tax Saver Fund,equity_fund\n"}


# It uses up the basic exemption, and is above the rebate.
INCOME = {"income.csv": "fy,person,item,amount\n2025-26,self,other_income,2000000\n"}


def book(trades, prices, actions="", files=INCOME, **options):
    today = " ".join(f"{TODAY},{price}" for price in prices.split())
    return portfolio(trades, actions, today, as_of=TODAY, files=files, **options)


def plan(book, *columns):
    columns = columns or ("purpose", "isin", "quantity", "taxable_gain", "tax_change", "tax_saved")
    return figures(book.rows("Tax_Harvest_Plan", *columns))


def filed_loss(fy, amount):
    return {"tax": {"people": {"self": {"years": {fy: {"long_term_loss": amount}}}}}}


@pytest.mark.parametrize(
    ("trades", "prices", "expected"),
    [
        pytest.param(
            "2023-01-02,SHARE,buy,1000,100",
            "SHARE,400",
            [("use_exemption", SHARE, 416, 124_800, 0, 16_224)],
            id="whole shares up to the exemption",
        ),
        pytest.param(
            "2023-01-02,FUND,buy,1000,100",
            "FUND,400",
            [("use_exemption", FUND, 416.663, 124_998.9, 0.29, 16_249.86)],  # total income is rounded up
            id="a fund stops a rupee short",
        ),
        pytest.param(
            "2023-01-02,SHARE,buy,1000,100 2025-05-02,SHARE,sell,500,300",
            "SHARE,350",
            [("use_exemption", SHARE, 100, 25_000, 0, 3_250)],
            id="only what is left of it",
        ),
        pytest.param(
            "2023-01-02,SHARE,buy,10,100 2025-06-02,SHARE,buy,500,100",
            "SHARE,400",
            [("use_exemption", SHARE, 10, 3_000, 0, 390)],
            id="stops at a short-term gain",
        ),
        pytest.param(
            GAIN + "2025-07-01,SHARE,buy,1000,300",
            "SHARE,200",
            [("book_loss", SHARE, 500, -50_000, -10_400, 10_400)],
            id="no more loss than the gain needs",
        ),
        pytest.param(
            GAIN + "2025-06-02,SHARE,buy,100,150 2025-07-01,SHARE,buy,100,400",
            "SHARE,200",
            [("book_loss", SHARE, 200, -15_000, -3_120, 3_120)],
            id="through an older gain to reach a loss",
        ),
        pytest.param(
            GAIN + "2025-07-01,SHARE,buy,100,300 2023-01-02,FUND,buy,100,100",
            "SHARE,200 FUND,200",
            [
                ("book_loss", SHARE, 100, -10_000, -2_080, 2_080),
                ("use_exemption", FUND, 100, 10_000, 0, 1_300),
            ],
            id="losses and then the exemption",
        ),
        pytest.param("2025-07-01,SHARE,buy,1000,300", "SHARE,200", [], id="a loss with no tax to lower"),
        pytest.param(GAIN + "2023-07-03,SHARE,buy,1000,300", "SHARE,200", [], id="long loss, short gain"),
        pytest.param("2023-01-02,SHARE,buy,2,100", "SHARE,400", [], id="too small to bother with"),
        pytest.param("2023-01-02,SHARE,buy,5000,399", "SHARE,400", [], id="charges would eat the saving"),
        pytest.param("2017-01-02,SHARE,buy,100,100", "SHARE,400", [], id="no 2018 value"),
        pytest.param(
            f"2023-01-02,SHARE,buy,100,100 {TODAY},SHARE,buy,1,400", "SHARE,400", [], id="bought today"
        ),
    ],
)
def test_plan(trades, prices, expected):
    assert plan(book(trades, prices)) == expected


def test_with_no_other_income_there_is_no_tax_to_lower_and_the_basic_exemption_is_left_alone():
    held = book(
        GAIN + "2025-07-01,SHARE,buy,1000,300 2023-01-02,FUND,buy,1000,100", "SHARE,200 FUND,400", files={}
    )
    assert plan(held) == [("use_exemption", FUND, 416.663, 124_998.9, 0, 16_249.86)]


def test_carried_losses_are_kept_and_the_plan_says_so():
    held = book("2023-01-02,SHARE,buy,1000,100", "SHARE,400", settings=filed_loss("2022-23", 40_000))
    [(purpose, isin, warning)] = plan(held, "purpose", "isin", "warnings")
    assert (purpose, isin) == ("keep_losses", None)
    assert "₹1,25,000 of the exemption" in warning
    assert "₹40,000 of losses" in warning


def test_a_loss_that_overshoots_does_not_bar_the_exemption():
    held = book(GAIN + "2025-07-01,SHARE,buy,1000,500 2023-01-02,FUND,buy,100,100", "SHARE,200 FUND,200")
    assert plan(held) == [
        ("book_loss", SHARE, 167, -50_100, -10_400, 10_400),
        ("use_exemption", FUND, 100, 10_000, 0, 1_287),
    ]


def test_there_is_no_plan_in_another_base_currency():
    held = book("2023-01-02,ABROAD,buy,10,100", "ABROAD,200", settings={"base_currency": "USD"})
    assert plan(held) == []
    summary = held.rows("Investment_Portfolio_Summary", "market_value", "harvestable_gain")
    assert summary[-1] == (2_000, None)


def test_a_loss_in_its_last_year_is_not_worth_keeping():
    held = book("2023-01-02,SHARE,buy,1000,100", "SHARE,400", settings=filed_loss("2017-18", 40_000))
    assert plan(held, "quantity", "taxable_gain") == [(550, 165_000)]


def test_locked_elss_units_stay():
    held = book(
        f"2022-12-01,{ELSS},buy,100,100 2023-02-01,{ELSS},buy,100,100", f"{ELSS},200", files=ELSS_FILE
    )
    assert plan(held, "quantity") == [(100,)]
    assert held.rows("Investment_Portfolio_Summary", "harvestable_gain")[-1] == (10_000,)


def test_a_stripped_loss_needs_the_whole_bonus_sold():
    held = book(GAIN + "2025-08-01,SHARE,buy,500,1000", "SHARE,480", "2025-09-01,SHARE,bonus,1,1")
    assert plan(held) == [("book_loss", SHARE, 1000, -20_000, -4_160, 4_160)]
    assert "94(8)" in plan(held, "warnings")[0][0]
    assert held.rows("Investment_Portfolio_Summary", "harvestable_loss")[-1] == (20_000,)


def test_a_loss_bought_long_before_the_bonus_is_real():
    held = book(GAIN + "2025-04-01,SHARE,buy,500,1000", "SHARE,500", "2025-09-01,SHARE,bonus,1,1")
    assert plan(held, "quantity", "tax_change") == [(100, -10_400)]


def test_each_person_has_an_exemption():
    trades = "2023-01-02,SHARE,buy,1000,100,,A 2023-01-02,OTHER,buy,1000,100,,B"
    held = book(trades, "SHARE,350 OTHER,600", settings={"people": {"spouse": ["B"]}})
    assert plan(held, "person", "step", "account", "isin", "quantity") == [
        ("self", 1, "A", SHARE, 500),
        ("spouse", 1, "B", OTHER, 250),
    ]


def test_warnings():
    trades = GAIN + "2025-07-01,FUND,buy,100,300 2023-01-02,SHARE,buy,100,100 2025-08-01,DEBT,sell,1,10"
    held = portfolio(trades, prices=f"{TODAY},FUND,200 2025-12-01,SHARE,200", as_of=TODAY, files=INCOME)
    fund, share = (text for (text,) in plan(held, "warnings"))
    phrases = ("exit load", "intraday", "2025-12-01", "incomplete")
    assert [phrase in fund for phrase in phrases] == [True, False, False, True]
    assert [phrase in share for phrase in phrases] == [False, True, True, True]


def test_lots_that_turn_long_term_soon():
    days = ("2025-01-14", "2025-01-15", "2025-03-15", "2025-03-16")
    trades = " ".join(f"{day},SHARE,buy,100,100" for day in days) + " 2024-02-01,DEBT,buy,1,1"
    columns = ("long_term_on", "days_to_long_term", "tax_now", "tax_after_waiting", "tax_saved")
    assert figures(book(trades, "SHARE,200").rows("Tax_Upcoming_Long_Term", *columns)) == [
        ("2026-01-16", 1, 2_080, 1_300, 780),
        ("2026-03-16", 60, 2_080, 1_300, 780),
    ]
    sooner = book(trades, "SHARE,200", settings={"tax": {"long_term_notice_days": 59}})
    assert sooner["Tax_Upcoming_Long_Term"].height == 1


@pytest.mark.parametrize("settings", [{}, {"allocation": {"classes": {"equity": 1}}}])
def test_no_evidence_gives_no_rows(settings):
    empty = Pipeline({}, settings=settings)
    for table in (
        "Tax_Harvest_Plan",
        "Tax_Upcoming_Long_Term",
        "Investment_Portfolio_Summary",
        "Investment_Allocation",
    ):
        assert empty[table].is_empty()
