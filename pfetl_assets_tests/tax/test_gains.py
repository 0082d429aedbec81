"""One disposal at a time. Expected figures are worked out from the Act's formulas."""

import pytest

from pfetl_assets_tests.investments.portfolios import SHARE, figures, portfolio

SBI = (
    "DATE,PDF FILE,TT BUY,TT SELL,BILL BUY,BILL SELL,FOREX TRAVEL CARD BUY,FOREX TRAVEL CARD SELL,CN BUY,CN SELL\n"
    "2024-08-30 09:00,,83,84,83,84,82,85,82,85\n2024-08-31 09:00,,0.00,0.00,83,84,82,85,82,85\n"
    "2024-09-02 09:00,,90,91,83,84,82,85,82,85\n"
)
RATES = {"SBI_REFERENCE_RATES_USD.csv": SBI}


def events(book, *columns):
    return figures(book.rows("f_Tax_Events", *columns))


@pytest.mark.parametrize(
    ("name", "bought", "sold", "side", "wanted"),
    [
        ("SHARE", "2023-03-14", "2024-03-14", "sell", ("short", "111A", 0.15, 1000)),
        ("SHARE", "2023-03-14", "2024-03-15", "sell", ("long", "112A", 0.10, 1000)),
        ("SHARE", "2024-02-29", "2025-03-01", "sell", ("long", "112A", 0.125, 1000)),
        ("FUND", "2024-01-10", "2024-07-23", "sell", ("short", "111A", 0.20, 1000)),
        ("DEBT", "2019-06-03", "2023-06-05", "sell", ("long", "112", 0.20, 795.85)),  # 348 / 289
        ("DEBT", "2022-06-03", "2024-07-22", "sell", ("short", "slab", 0.30, 1000)),
        ("DEBT", "2022-06-03", "2024-07-23", "sell", ("long", "112", 0.125, 1000)),
        ("DEBT", "2023-04-01", "2026-06-01", "sell", ("short", "50AA", 0.30, 1000)),
        ("GOLD", "2019-06-03", "2023-06-05", "sell", ("long", "112", 0.10, 1000)),  # 100 is less than 159.17
        ("GOLD", "2011-06-03", "2023-06-05", "sell", ("long", "112", 0.20, 108.70)),  # 348 / 184
        ("GOLD", "2019-06-03", "2025-06-05", "redemption", ("long", "47(viic)", 0, 0)),
        ("GOLD", "2020-06-03", "2026-06-05", "redemption", ("long", "112", 0.125, 1000)),
        ("GOLD", "2018-06-05", "2026-06-05", "redemption", ("long", "47(viic)", 0, 0)),
        ("SHARE", "2022-06-03", "2024-09-30", "buyback", ("long", "10(34A)", 0, 0)),
        ("SHARE", "2022-06-03", "2026-04-01", "buyback", ("long", "112A", 0.125, 1000)),
        ("SHARE", "2025-06-03", "2025-06-03", "sell", ("intraday", "43(5)", 0.30, 1000)),
    ],
)
def test_the_rule_follows_from_class_and_dates(name, bought, sold, side, wanted):
    book = portfolio(f"{bought},{name},buy,10,100 {sold},{name},{side},10,200")
    assert events(book, "term", "section", "rate", "taxable_amount") == [wanted]


def test_a_buyback_of_2025_is_a_dividend_and_its_cost_a_capital_loss():
    book = portfolio("2022-06-03,SHARE,buy,10,100 2025-01-06,SHARE,buyback,10,200")
    assert events(book, "head", "rule", "taxable_amount") == [
        ("capital_gains", "buyback_as_dividend", -1000),
        ("other_sources", "buyback_as_dividend", 2000),
    ]


@pytest.mark.parametrize(
    ("value", "price", "gain"), [(150, 200, 490), (250, 200, -10), (50, 200, 990), (150, 80, -210)]
)
def test_grandfathering_lifts_the_cost_but_never_above_the_sale_value(value, price, gain):
    book = portfolio(f"2018-01-31,SHARE,buy,10,100 2021-06-01,SHARE,sell,10,{price},10", fmv_2018=value)
    assert events(book, "taxable_amount") == [(gain,)]


def test_the_2018_value_follows_the_lot_through_a_split_and_a_demerger():
    actions = "2019-01-07,SHARE,split,2,1 2020-01-06,SHARE,demerger,1,4,OTHER,0.2"
    book = portfolio("2017-01-02,SHARE,buy,10,100 2021-06-01,OTHER,sell,5,100", actions, fmv_2018=150)
    assert events(book, "actual_cost", "value_2018", "taxable_amount") == [(200, 300, 200)]


def test_a_missing_2018_value_marks_the_year_and_says_what_to_add():
    book = portfolio("2017-01-02,SHARE,buy,10,100 2021-06-01,SHARE,sell,10,200")
    assert book.rows("Tax_Year_Summary", "is_complete", fy="2021-22") == [(False,)]
    assert f"give {SHARE} an fmv_2018" in book.messages("f_Tax_Events")[0]


@pytest.mark.parametrize(
    ("bought", "record", "sold", "units", "gains"),
    [
        pytest.param("2025-03-16", "2025-06-16", "2026-03-16", 10, [0, 100], id="at both limits"),
        pytest.param("2025-03-15", "2025-06-16", "2025-07-01", 10, [-400, 500], id="bought too early"),
        pytest.param("2025-05-05", "2025-06-16", "2026-03-17", 10, [-400, 500], id="sold too late"),
        pytest.param("2025-05-05", "2025-06-16", "2025-07-01", 20, [-400, 600], id="no bonus still held"),
        pytest.param(
            "2021-05-05", "2021-06-16", "2021-07-01", 10, [-400, 500], id="before it covered shares"
        ),
    ],
)
def test_bonus_stripping_moves_the_loss_into_the_bonus(bought, record, sold, units, gains):
    rest = "2026-09-01,SHARE,sell,10,50" if units == 10 else ""
    book = portfolio(
        f"{bought},SHARE,buy,10,100 {sold},SHARE,sell,{units},60 {rest}", f"{record},SHARE,bonus,1,1"
    )
    assert book["f_Tax_Events"]["taxable_amount"].to_list() == gains
    assert book["f_Investment_Realized_Events"]["gain"][0] == -400


@pytest.mark.parametrize(
    ("files", "method", "wanted"),
    [
        (RATES, "convert_gain", ("convert_gain", 83000, 83000, 91000)),
        (RATES, "convert_each_leg", ("convert_each_leg", 91000, 83000, 91000)),
        ({}, "convert_gain", ("trade_rates", 93000, None, None)),
    ],
)
def test_rule_115_takes_the_last_rate_of_the_month_before(files, method, wanted):
    trades = "2022-01-03,ABROAD,buy,10,100,,,,75 2024-09-16,ABROAD,sell,10,200,,,,84"
    book = portfolio(trades, files=files, settings={"tax": {"foreign_method": method}})
    assert events(book, "fx_method", "taxable_amount", "gain_converted", "gain_each_leg") == [wanted]


def test_a_foreign_dividend_is_taxed_gross_and_keeps_the_tax_withheld():
    book = portfolio(
        "2022-01-03,ABROAD,buy,10,100,,,,75 2024-09-16,ABROAD,dividend,10,2,,,,84,5", files=RATES
    )
    assert events(book, "head", "amount", "taxable_amount", "foreign_tax") == [
        ("other_sources", 1680, 1660, 415)
    ]


def test_no_tax_is_claimed_in_another_base_currency():
    book = portfolio(
        "2022-01-03,ABROAD,buy,10,100 2024-09-16,ABROAD,sell,10,200", settings={"base_currency": "USD"}
    )
    assert book.rows("Tax_Year_Summary", "capital_gains_tax", "is_complete", fy="2024-25") == [(None, False)]


@pytest.mark.parametrize(
    ("name", "paid", "wanted"),
    [
        ("SHARE", "2020-03-31", ("exempt", "10(34)", 0, 0)),
        ("DEBT", "2020-03-31", ("exempt", "10(35)", 0, 0)),
        ("SHARE", "2020-04-01", ("other_sources", "slab", 100, 31.2)),
        ("GOLD", "2020-03-31", ("other_sources", "slab", 100, 31.2)),
    ],
)
def test_indian_dividends_were_exempt_until_april_2020(name, paid, wanted):
    book = portfolio(f"2019-01-03,{name},buy,10,100 {paid},{name},dividend,10,10")
    assert events(book, "head", "section", "taxable_amount", "tax") == [wanted]
