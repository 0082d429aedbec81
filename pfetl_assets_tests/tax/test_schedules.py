"""The schedules of a return. Every expected figure is worked out by hand."""

import random
from datetime import date, timedelta
from decimal import Decimal

import pytest

from pfetl_assets_tests.pipeline import Pipeline

INFY, TCS, APPLE = "INE009A01021", "INE467B01029", "US0378331005"
SCHEDULES = ("Tax_Schedule_112A", "Tax_Advance_Periods", "Tax_Schedule_FA", "Tax_Foreign_Dividends")
INSTRUMENTS = f"""isin,name,tax_type,currency,fmv_2018
{INFY},Infosys & Co. (Ltd),listed_equity,INR,300
{TCS},TCS,listed_equity,INR,
{APPLE},Apple,foreign_equity,USD,
"""
TOTALS = ("consideration", "tax_cost", "actual_cost", "grandfathered_value", "value_2018", "balance")
VALUES = ("initial_value", "peak_value", "closing_value", "gross_paid", "gross_proceeds")


def built(*trades, as_of="2025-03-31", actions=(), prices=(), bank=(), settings=None):
    def file(header, lines):
        return "".join(f"{line}{',' * (header.count(',') - line.count(','))}\n" for line in (header, *lines))

    header = "date,isin,side,quantity,price,account,charges,fx_rate,foreign_tax,to_account"
    files = {"instruments.csv": INSTRUMENTS, "trades.csv": file(header, trades)}
    files |= {"actions.csv": file("date,isin,kind,new,old", actions)} if actions else {}
    files |= {"prices.csv": file("date,isin,price", prices)} if prices else {}
    files |= {"SBI_REFERENCE_RATES_USD.csv": file("DATE,TT BUY", bank)} if bank else {}
    return Pipeline(files, as_of=as_of, settings=settings)


def test_no_files_give_empty_schedules():
    nothing = Pipeline({})
    assert [len(nothing[table]) for table in SCHEDULES] == [0, 0, 0, 0]


def test_later_lots_are_one_row_on_each_side_of_the_change_in_rates():
    tables = built(
        f"2018-02-01,{INFY},buy,30,100,a,30",
        f"2020-01-01,{TCS},buy,10,200,a",
        f"2024-06-01,{TCS},buy,1,200,a",
        f"2024-07-22,{INFY},sell,10,150.05,a,5.5",
        f"2024-07-23,{INFY},sell,20,160,a",
        f"2024-12-02,{TCS},sell,11,300,a",  # the eleventh is short-term
    )
    columns = ("acquired", "transferred", "isin", "name", "quantity", "expenses", *TOTALS)
    assert tables.rows("Tax_Schedule_112A", *columns) == [
        ("AE", "BE", "INNOTREQUIRD", "CONSOLIDATED", None, 6, 1501, 1010, 1010, None, None, 485),
        ("AE", "AE", "INNOTREQUIRD", "CONSOLIDATED", None, 0, 6200, 4020, 4020, None, None, 2180),
    ]


@pytest.mark.parametrize(
    ("costs", "sale_prices", "rows"),
    [
        pytest.param((100, 200), (400, 600), [(1000, 600, 300, 600, 600, 400)], id="alike"),
        pytest.param(
            (100, 500),
            (400, 400),
            [(400, 300, 100, 300, 300, 100), (400, 500, 500, 300, 300, -100)],
            id="one cost above the 2018 value",
        ),
        pytest.param(
            (100, 100),
            (200, 400),
            [(200, 200, 100, 200, 300, 0), (400, 300, 100, 300, 300, 100)],
            id="one sale below the 2018 value",
        ),
        pytest.param(
            (500, 500), (200, 400), [(600, 1000, 1000, 600, 600, -400)], id="netting changes nothing"
        ),
    ],
)
def test_grandfathered_lots_share_a_row_only_if_the_gain_stays_the_same(costs, sale_prices, rows):
    buys = [f"2018-01-{30 + n},{INFY},buy,1,{cost},a" for n, cost in enumerate(costs)]
    sales = [f"2024-09-0{2 + n},{INFY},sell,1,{price},a" for n, price in enumerate(sale_prices)]
    assert built(*buys, *sales).rows("Tax_Schedule_112A", *TOTALS) == rows


def test_a_split_divides_the_2018_price_and_an_unknown_one_is_zero_since_the_portal_drops_a_blank():
    tables = built(
        f"2017-01-02,{INFY},buy,10,100,a",
        f"2017-01-02,{TCS},buy,10,100,a",
        f"2024-09-02,{INFY},sell,20,250,a",
        f"2024-09-02,{TCS},sell,15,250,a",  # five have no purchase
        actions=[f"2020-01-01,{INFY},split,2,1"],
    )
    assert tables.rows("Tax_Schedule_112A", "name", "quantity", "price_2018", *TOTALS) == [
        ("Infosys Co Ltd", 20, 150, 5000, 3000, 1000, 3000, 3000, 2000),
        ("TCS", 10, 0, 2500, 1000, 1000, 0, 0, 1500),
    ]


def test_periods_end_on_the_15th_and_losses_come_off_the_earliest_gains():
    days = ("2025-06-15", "2025-06-16", "2025-12-15", "2026-03-15", "2026-03-16")
    tables = built(
        f"2024-04-01,{TCS},buy,2,1000,a",
        f"2025-03-03,{TCS},sell,1,910,a",  # a loss of 90 is brought forward
        f"2025-04-01,{INFY},buy,5,1000,a",
        *(
            f"{day},{INFY},sell,1,{1000 + gain},a"
            for day, gain in zip(days, (100, 50, -30, 7, 9), strict=True)
        ),
        f"2025-09-15,{TCS},sell,1,1400,a",  # long-term, and within the exemption
        as_of="2026-03-31",
    )

    def gains(term):
        return [
            gain
            for (gain,) in tables.rows("Tax_Advance_Periods", "gain_after_set_off", fy="2025-26", term=term)
        ]

    assert gains("short") == [0, 30, 0, 7, 9]
    assert gains("long") == [0, 400, 0, 0, 0]


@pytest.mark.parametrize("seed", range(3))
def test_schedules_of_any_history_add_up_to_the_years_gains(seed):
    draw = random.Random(seed)

    def trade(side, first, days, most):
        day, price = first + timedelta(draw.randrange(days)), draw.randrange(10000, 50000) / 100
        return f"{day},{INFY},{side},{draw.randint(1, most)},{price},a,{draw.randrange(900) / 100}"

    tables = built(
        *(trade("buy", date(2017, 1, 1), 700, 30) for _ in range(30)),
        *(trade("sell", date(2023, 4, 1), 730, 15) for _ in range(40)),
    )
    periods, lines = tables["Tax_Advance_Periods"], tables["Tax_Schedule_112A"]
    assert periods["gain_after_set_off"].min() >= 0
    for row in tables["Tax_Capital_Gains"].to_dicts():
        own = periods.filter(fy=row["fy"], rate=row["rate"])
        assert own["gain_after_set_off"].sum() == row["taxable_gain"] + row["exemption_used"]
        listed = lines.filter(fy=row["fy"], transferred="BE" if row["rate"] == Decimal("0.1") else "AE")
        assert abs(listed["balance"].sum() - row["gain"]) <= 2 * len(listed)
    for line in lines.filter(acquired="BE").to_dicts():
        assert abs(line["quantity"] * line["sale_price"] - line["consideration"]) <= Decimal("0.5")
        assert abs(line["quantity"] * line["price_2018"] - line["value_2018"]) <= Decimal("0.5")


@pytest.fixture(scope="module")
def abroad():
    rates = {"2023-06-01": 80, "2023-12-29": 81, "2024-02-01": 82, "2024-05-02": 83, "2024-07-31": 84}
    rates |= {"2024-08-16": 85, "2024-10-01": 84, "2024-12-31": 86, "2025-01-31": 87}
    return built(
        f"2023-06-01,{APPLE},buy,10,100,us,,70",
        f"2024-02-01,{APPLE},buy,5,120,us,,70",
        f"2024-08-16,{APPLE},dividend,30,1,us,,70,7.5",
        f"2024-10-01,{APPLE},sell,16,90,us,4,70",
        f"2024-11-01,{APPLE},transfer,14,0,us,,,,other",
        actions=[f"2024-06-10,{APPLE},split,2,1"],
        prices=[f"2023-12-29,{APPLE},110", f"2024-05-02,{APPLE},170", f"2024-12-31,{APPLE},95"],
        bank=[f"{day} 09:00,{rate}" for day, rate in rates.items()],
    )


def test_foreign_shares_are_valued_through_a_split_a_partial_sale_and_a_transfer(abroad):
    assert abroad.rows("Tax_Schedule_FA", "fy", *VALUES, "peak_date", "uses_fallback_rate")[:2] == [
        ("2023-24", 1000 * 80, 1100 * 81, 1100 * 81, 0, 0, date(2023, 12, 29), False),
        (
            "2024-25",
            1000 * 80 + 600 * 82,
            30 * 90 * 84,
            14 * 95 * 86,
            30 * 85,
            16 * 90 * 84,
            date(2024, 10, 1),
            False,
        ),
    ]


def test_a_year_that_has_not_ended_has_no_closing_value_and_counts_only_units_left(abroad):
    columns = ("is_year_ended", "closing_value", "initial_value", "acquired_on")
    assert abroad.rows("Tax_Schedule_FA", *columns, fy="2025-26") == [
        (False, None, 200 * 80 + 600 * 82, date(2023, 6, 1))
    ]


def test_a_dividend_takes_the_rate_of_the_month_before(abroad):
    columns = ("fy", "amount_local", "foreign_tax_local", "tt_date", "amount", "foreign_tax")
    assert abroad.rows("Tax_Foreign_Dividends", *columns) == [
        ("2024-25", 30, Decimal("7.5"), date(2024, 7, 31), 2520, 630)
    ]


def test_without_bank_rates_other_rates_stand_in_and_an_old_price_closes_nothing():
    tables = built(f"2024-03-01,{APPLE},buy,10,100,us,,83", f"2024-03-04,{INFY},dividend,1,5,a")
    # From 9 March the price is over a week old: 298 days.
    assert tables.rows(
        "Tax_Schedule_FA", *VALUES, "uses_fallback_rate", "days_without_value", fy="2024-25"
    ) == [(83000, 83000, None, 0, 0, True, 298)]
    assert tables["Tax_Foreign_Dividends"].is_empty()


def test_an_unknown_purchase_leaves_the_initial_value_blank_and_a_full_sale_closes_at_nothing():
    tables = built(f"2024-03-01,{APPLE},sell,10,100,us,,83")
    assert tables.rows("Tax_Schedule_FA", "acquired_on", *VALUES) == [(None, None, 83000, 0, 0, 83000)]


def test_a_gift_is_declared_by_both_people():
    tables = built(
        f"2024-12-20,{APPLE},buy,10,100,us,,83",
        f"2024-12-23,{APPLE},gift,4,0,us,,,,hers",
        settings={"people": {"spouse": ["hers"]}},
    )
    assert tables.rows("Tax_Schedule_FA", "person", "initial_value", "closing_value", fy="2024-25") == [
        ("self", 83000, 49800),
        ("spouse", 33200, 33200),
    ]
