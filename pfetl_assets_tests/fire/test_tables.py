from datetime import date
from functools import cache

import pytest

from pfetl_assets.demo.layouts.money_manager import Account, Entry, Group, backup
from pfetl_assets.errors import UsageError
from pfetl_assets.finance.planning.fire.tables import fire_analytics
from pfetl_assets.settings import Settings
from pfetl_assets.settings.fire import FireSettings
from pfetl_assets_tests.pipeline import Pipeline

QUICK = {"paths": 1000}
ACCOUNTS = [Account("PPF", Group.INVESTMENTS), Account("Flat", Group.OTHERS), Account("Loan", Group.LOAN)]
OF_A_LIFE = {"until_age", "goals", "income", "locked_until_age"}  # see test_life.py
CHANGES = {
    "paths": 1100, "months": 180, "seed": 2, "withdrawal_rate": 0.04, "retirement_years": 60,
    "withdraw_at": "year_start", "coast_years": 10, "monthly_spending": 900, "monthly_savings": 100,
    "equity_return": 0.1, "equity_volatility": 0.25, "debt_return": 0.06, "debt_volatility": 0.08,
    "fat_tails": False, "regimes": False, "inflation": 0.07, "inflation_volatility": 0, "equity_share": 0.9,
    "glide_path": False, "glide_years": 5, "retired_equity_share": 0.2, "fee": 0, "job_loss_chance": 0,
    "job_loss_months": 24, "withdrawal_tax": 0, "guardrails": False, "spending_floor": 0.6,
}  # fmt: skip


@cache
def household(months=6):
    entries = [
        Entry(date(2025, 1, 1), kind, 10000, account.name)
        for kind, account in zip(("raise", "raise", "lower"), ACCOUNTS, strict=True)
    ]
    for month in range(1, months + 1):
        day = date(2025, month, 1)
        entries += [
            Entry(day, "income", 1500, category="Salary"),
            Entry(day, "income", 70, category="Interest"),
        ]
        entries += [Entry(day, "expense", 400, category="Rent"), Entry(day, "expense", 200, category="Fun")]
    return Pipeline(
        {"a.mmbak": backup(entries, ACCOUNTS)},
        settings={"fire": QUICK | {"withdrawal_tax": 0.2, "withdrawal_rate": 0.03}},
    )


def test_targets_follow_from_the_spending_of_complete_months():
    columns = ("corpus", "locked_corpus", "monthly_spending", "monthly_savings", "target", "lean_target")
    rows = household().rows("Wealth_FIRE_Analytics", *columns)
    assert rows[1] == (1940, 10000, None, None, None, None)
    assert rows[5] == (5820, 10000, 600, 900, 300000, 200000)


def test_a_months_forecast_ignores_what_came_later():
    assert household(5)["Wealth_FIRE_Analytics"][:4].equals(household()["Wealth_FIRE_Analytics"][:4])


def test_the_latest_month_has_bands_and_scenarios():
    bands = household().rows("Wealth_FIRE_Bands", "p10", "p25", "p50", "p75", "p90")
    assert bands[0] == (5820,) * 5
    assert all(len(set(row)) == 5 and list(row) == sorted(row) for row in bands[1:])
    sooner = dict(household().rows("Wealth_FIRE_Scenarios", "scenario", "months_sooner"))
    assert sooner["lower_return"] < sooner["base"] == 0 < sooner["save_more"] < sooner["spend_less"]


def test_stated_spending_stands_in_for_a_ledger():
    files = {"balances.csv": "date,account,balance\n2025-01-31,EPF,5000000\n"}
    books = Pipeline(files, settings={"fire": QUICK | {"monthly_spending": 1000, "monthly_savings": 0}})
    assert books.rows(
        "Wealth_FIRE_Analytics", "months_to_fi_p90", "success_probability", "runway_months"
    ) == [(0, 1, None)]
    assert Pipeline(files)["Wealth_FIRE_Scenarios"].is_empty()


@cache
def latest(**changes):
    flows, accounts = household()["w_Monthly_Flows"].tail(1), household()["Wealth_Asset_Breakdown"]
    settings = Settings.model_validate({"fire": QUICK | changes})
    forecast = fire_analytics(
        flows, accounts, household()["d_Account"], household()["Loan_Schedule"], settings
    )
    return forecast.drop("monthly_spending", "monthly_savings").row(0)


@pytest.mark.parametrize("setting", sorted(FireSettings.model_fields.keys() - OF_A_LIFE))
def test_every_setting_changes_the_result(setting):
    assert latest(**{setting: CHANGES[setting]}) != latest()


def paying_rent(amount, **settings):
    entries = [Entry(date(2025, month, 1), "expense", amount, category="Rent") for month in range(1, 6)]
    return Pipeline({"a.mmbak": backup(entries)}, settings={"fire": QUICK} | settings)


def test_smoothing_over_fewer_than_three_months_still_gives_a_forecast():
    home = paying_rent(400, budget={"smoothing_months": 2})
    assert home.rows("Wealth_FIRE_Analytics", "monthly_spending", "runway_months")[:2] == [
        (None, None),
        (400, 0),
    ]


def test_refunds_beyond_spending_give_no_target():
    figures = paying_rent(-400).rows(
        "Wealth_FIRE_Analytics", "monthly_spending", "target", "lean_target", "coverage"
    )
    assert figures[-1] == (-400, None, None, None)


def test_the_lean_target_is_never_above_that_of_stated_spending():
    home = paying_rent(400, fire=QUICK | {"monthly_spending": 100})
    target, lean = home.rows("Wealth_FIRE_Analytics", "target", "lean_target")[-1]
    assert lean == target > 0


def assuming(**fire):
    stated = {"paths": 100, "monthly_spending": 1000, "monthly_savings": 0}
    return Pipeline(
        {"b.csv": "date,account,balance\n2025-01-31,EPF,5000000\n"}, settings={"fire": stated | fire}
    )


def test_figures_too_large_to_be_money_are_unknown():
    rich = assuming(equity_return=0.5, debt_return=0.5, months=1200)
    assert rich.rows("Wealth_FIRE_Bands", "years_ahead", "p90")[-1] == (100, None)
    poor = assuming(equity_return=-0.2, debt_return=-0.2, inflation=0.5, coast_years=100)
    assert poor.rows("Wealth_FIRE_Analytics", "coast_target") == [(None,)]


def test_assumptions_that_would_overflow_are_refused():
    with pytest.raises(UsageError, match="lower months"):
        assuming(equity_return=-0.2, debt_return=-0.2, inflation=0.5, fee=0.2, months=1200)[
            "Wealth_FIRE_Analytics"
        ]
