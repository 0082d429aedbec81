"""Loans, goals, later income, locks and ages in the forecast."""

from datetime import date

import pytest
from pydantic import ValidationError

from pfetl_assets.settings import Settings
from pfetl_assets_tests.books.cases import bank, corrections, home, stated

MONTHS = [f"{month:02d}" for month in range(1, 7)]
LIVING = [
    row
    for month in MONTHS
    for row in ((f"01/{month}", "NEFT CR-SALARY", 150_000), (f"03/{month}", "UPI-LANDLORD-RENT", -50_000))
]
INSTALMENTS = [(f"05/{month}", "ACH D- HOME LOAN EMI 4321", -40_000) for month in MONTHS]
LOAN = stated(("01/01", "Home loan 4321", 3_000_000, "9%"))
PLAIN_TARGET = 50_000 * 12 * 25
BORN = {"people": {"self": {"born": date(1985, 8, 20)}}}


def forecast(*files, rows=(), tax=None, **fire):
    fire = {"paths": 400, "withdrawal_rate": 0.04, "withdrawal_tax": 0} | fire
    statement = bank(*sorted([*LIVING, *rows], key=lambda row: row[0].split("/")[::-1]))
    return home(statement, *files, settings={"fire": fire, "tax": tax or {}}, as_of="2025-06-30")


def now(books, *columns):
    row = books.rows("Wealth_FIRE_Analytics", *columns)[-1]
    return row if len(row) > 1 else row[0]


def test_instalments_are_in_no_target_and_the_debt_counts_once():
    books = forecast(LOAN, rows=INSTALMENTS)
    figures = now(books, "monthly_spending", "target", "monthly_savings", "monthly_instalments")
    assert figures == (50_000, PLAIN_TARGET, 100_000, 40_000)
    assert now(books, "corpus") == books.latest("net_worth_market")[0]
    assert books.rows("Wealth_FIRE_Bands", "p50")[0] == (now(books, "corpus"),)
    for_ever = forecast(monthly_spending=90_000, monthly_savings=60_000)
    assert (
        now(forecast(), "months_to_fi_p50")
        < now(books, "months_to_fi_p50")
        < now(for_ever, "months_to_fi_p50")
    )


def test_an_unknown_loan_lowers_saving_and_is_in_no_target():
    assert now(forecast(rows=INSTALMENTS), "target", "monthly_savings") == (PLAIN_TARGET, 60_000)


def test_each_goal_has_its_own_chance():
    goals = [
        {"name": "Car", "amount": 500_000, "date": date(2026, 6, 1)},
        {"name": "House", "amount": 8_000_000, "date": date(2030, 6, 1)},
        {"name": "Island", "amount": 10**9, "date": date(2031, 6, 1)},
        {"name": "Past", "amount": 1, "date": date(2020, 1, 1)},
    ]
    chance = dict(forecast(goals=goals).rows("Wealth_FIRE_Goals", "goal", "probability"))
    assert chance.keys() == {"Car", "House", "Island"}
    assert (chance["Car"], chance["Island"]) == (1, 0)
    assert 0.1 < chance["House"] < 0.9


def test_a_goal_raises_the_target_until_it_is_paid():
    college = {"name": "College", "amount": 1_000_000, "age": 50, "years": 4, "inflation": 0.055}
    books = forecast(goals=[college], tax=BORN)
    assert books.rows("Wealth_FIRE_Goals", "first_due", "last_due", "cost") == [
        (date(2035, 12, 31), date(2038, 12, 31), 4_000_000)
    ]
    targets = dict(books.rows("Wealth_FIRE_Bands", "age", "target"))
    worth_today = sum(1_000_000 / (1 + 0.04 / 12) ** month for month in (126, 138, 150, 162))
    assert float(targets[39]) == pytest.approx(PLAIN_TARGET + worth_today)
    assert targets[54] == PLAIN_TARGET


def test_a_pension_lowers_the_target_but_cannot_pay_for_the_years_before_it():
    pension = {"name": "Pension", "amount": 500_000, "date": date(2035, 7, 1)}
    ten_years = sum(50_000 / (1 + 0.04 / 12) ** month for month in range(1, 121))
    assert float(now(forecast(income=[pension]), "target")) == pytest.approx(ten_years)


def test_locked_money_delays_independence_only_if_the_age_is_known():
    rich = stated(("01/01", "NPS", 20_000_000))
    assert now(forecast(rich), "months_to_fi_p50", "age_at_fi") == (0, None)
    months, age = now(forecast(rich, tax=BORN), "months_to_fi_p50", "age_at_fi")
    assert (36 < months < 120, age) == (True, (39 * 12 + 6 + months) // 12)
    assert now(forecast(rich, tax=BORN, locked_until_age={"nps": 30}), "months_to_fi_p50") == 0


def test_with_a_birth_date_the_money_must_last_to_an_age():
    shorter, longer = (now(forecast(tax=BORN, until_age=age), "success_probability") for age in (70, 110))
    assert shorter > longer


@pytest.mark.parametrize(
    ("goal", "complaint"),
    [({"age": 50}, "Give `born` under"), ({}, "either a date or an age")],
)
def test_a_goal_that_cannot_be_dated_is_refused(goal, complaint):
    with pytest.raises(ValidationError, match=complaint):
        Settings.model_validate({"fire": {"goals": [{"name": "House", "amount": 1} | goal]}})


def test_an_instalment_that_is_given_a_category_still_lowers_saving():
    others = [(f"07/{month}", "NEFT DR-ACME", -10_000) for month in MONTHS]
    told = corrections(*((day, amount, {"category": "Loans / EMI"}) for day, _, amount in others))
    assert now(forecast(LOAN, told, rows=[*INSTALMENTS, *others]), "monthly_savings") == 90_000
