"""Limits by month, quarter and year, and prepaying a loan."""

import pytest

from pfetl_assets_tests.books.cases import bank, home, stated

SPENDING = bank(
    ("10/01", "UPI-SWIGGY", -1000),
    ("10/02", "UPI-SWIGGY", -7000),
    ("12/02", "UPI-SAMPLE SCHOOL FEES", -27_000),
    ("10/03", "UPI-SWIGGY", -2000),
    ("10/04", "UPI-SWIGGY", -3000),
    ("12/05", "UPI-SAMPLE SCHOOL FEES", -33_000),
)


def limited(column, **limits):
    return home(SPENDING, settings={"budget": {"limits": limits}})["Forecast_Category_Limits"][
        column
    ].to_list()


def test_a_limit_rolls_over_until_april():
    assert limited("variance", Food=4000) == [3000, -3000, 2000, 1000, 4000, 4000]
    assert limited("remaining", Food=4000) == [3000, 0, 2000, 1000, 5000, 9000]
    assert limited("carried", Food={"amount": 4000, "rolls_over": False}) == [0] * 6


@pytest.mark.parametrize(
    ("per", "amount", "remaining"),
    [
        ("quarter", 30_000, [30_000, 3000, 3000, 30_000, -3000, -3000]),
        ("year", 120_000, [120_000, 93_000, 93_000, 120_000, 87_000, 87_000]),
    ],
)
def test_a_school_fee_is_judged_by_its_period(per, amount, remaining):
    assert limited("remaining", Education={"amount": amount, "per": per}) == remaining


def test_a_month_without_evidence_carries_no_saving():
    books = home(SPENDING, settings={"budget": {"limits": {"Food": 4000}}}, as_of="2025-09-30")
    assert books["Forecast_Category_Limits"]["carried"].to_list()[-3:] == [9000] * 3


def test_money_put_in_a_deposit_is_invested():
    books = home(bank(("01/01", "NEFT CR-SALARY", 100_000), ("02/01", "FD BOOKED 50300001111", -40_000)))
    assert books.rows("Cashflow_Efficiency_Analytics", "invested", "investment_rate")[0] == (40_000, 0.4)


def prepayments(**settings):
    paid = bank(("05/01", "ACH D- HOME LOAN EMI 4321", -40_000), period=("01/01", "31/01"))
    books = home(paid, stated(("01/01", "Home loan 4321", 3_000_000, "9%")), settings=settings)
    return books, {row["amount"]: row for row in books["Loan_Prepayment"].to_dicts()}


def test_a_prepayment_saves_interest_and_beats_only_a_lower_return():
    books, choices = prepayments()
    to_come = books["Loan_Schedule"].filter("is_projected")
    everything = choices[max(choices)]
    assert (everything["interest_saved"], everything["months_saved"]) == (
        to_come["interest"].sum(),
        to_come.height,
    )
    lakh = choices[100_000]
    assert float(lakh["interest_saved"]) == pytest.approx(
        100_000 * (1.0075 ** (to_come.height - 3) - 1), rel=0.01
    )
    assert lakh["ahead_of_debt"] > 0 > lakh["ahead_of_equity"]


def test_investing_at_the_loans_own_rate_is_a_draw():
    _, choices = prepayments(fire={"equity_return": 1.0075**12 - 1, "withdrawal_tax": 0})
    assert [abs(row["ahead_of_equity"]) < 1 for row in choices.values()] == [True] * 5
