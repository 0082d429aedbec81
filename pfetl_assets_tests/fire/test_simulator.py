"""The simulator against closed forms, and against a plain month-by-month loop."""

import os
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest

from pfetl_assets.finance.planning.fire.future import Future
from pfetl_assets.finance.planning.fire.life import MONTHS, Life, Loan, Lock, target_years
from pfetl_assets.finance.planning.fire.markets import by_year, draw
from pfetl_assets.settings.fire import FireSettings

PLAIN = {
    **dict.fromkeys(("fat_tails", "regimes", "glide_path", "guardrails"), False),
    **dict.fromkeys(("inflation", "inflation_volatility", "fee", "job_loss_chance", "withdrawal_tax"), 0),
    "equity_share": 1,
}
CERTAIN = PLAIN | {"equity_return": 0.03, "equity_volatility": 0, "paths": 100}


def success(withdrawal_rate, **settings):
    fire = FireSettings(withdrawal_rate=withdrawal_rate, **settings)
    return Future(fire).forecast(Life(fire, target_years(fire), 0)).success_probability


@pytest.mark.parametrize(("rate", "wanted"), [(0.051018, 1), (0.051020, 0)])
def test_a_certain_three_percent_sustains_an_annuity_for_thirty_years(rate, wanted):
    assert success(rate, **CERTAIN, retirement_years=30, withdraw_at="year_end") == wanted


def test_ruin_agrees_with_milevsky_and_robinson():
    """Their 7% is a continuous rate, and their spending is continuous too. The sampling error is 0.25%."""
    market = {"equity_return": np.expm1(0.07), "equity_volatility": 0.2, "paths": 40_000, "months": 240}
    assert 1 - success(0.05, **PLAIN, **market, retirement_years=240) == pytest.approx(0.584, abs=0.008)


def test_with_no_chance_the_months_to_independence_are_the_annuitys():
    growth = 1.03 ** (1 / 12)
    months = np.log((25 * (growth - 1) + 0.05) / (2 * (growth - 1) + 0.05)) / np.log(growth)
    fire = FireSettings(**CERTAIN, withdrawal_rate=0.04)
    forecast = Future(fire).forecast(Life(fire, start=2, saving=0.05))
    assert forecast[:4] == (np.ceil(months),) * 3 + (1,)


def test_paths_that_never_arrive_count_as_failures():
    future = Future(fire := FireSettings(**CERTAIN))
    assert future.forecast(Life(fire, start=1, saving=0)) == (None, None, None, 0, 0)
    assert future.runway(1) == (12, 12)


@pytest.mark.parametrize("regimes", [False, True])
@pytest.mark.parametrize("fat_tails", [False, True])
def test_the_stated_return_is_delivered_over_years_and_decades(regimes, fat_tails):
    equity = draw(FireSettings(paths=4000, regimes=regimes, fat_tails=fat_tails)).equity
    assert np.exp(by_year(equity)).mean() == pytest.approx(1.12, abs=1e-4)
    assert by_year(equity).std() == pytest.approx(0.18, abs=1e-4)
    assert np.exp(equity[:120].sum(axis=0)).mean() ** 0.1 == pytest.approx(1.12, abs=0.005)
    kurtosis = (((equity - equity.mean()) / equity.std()) ** 4).mean()
    assert (kurtosis > 3.5) == (regimes or fat_tails)


def test_inflation_returns_to_its_mean_and_jobs_are_lost_as_often_as_stated():
    markets = draw(FireSettings(paths=4000, job_loss_chance=0.1, job_loss_months=5))
    assert np.expm1(markets.inflation.mean() * 12) == pytest.approx(0.055, abs=0.001)
    assert (markets.inflation[[100, -1]] * 12).std(axis=1) == pytest.approx(0.015, abs=0.001)
    assert (~markets.employed[:12]).any(axis=0).mean() == pytest.approx(0.1, abs=0.015)
    losses = (markets.employed[:-1] & ~markets.employed[1:]).sum()
    assert (~markets.employed).sum() / losses == pytest.approx(5, abs=0.2)


def test_the_shared_sums_give_what_a_loop_gives():
    fire = FireSettings(paths=500, glide_path=False, job_loss_chance=0.3)
    markets, wealth, months = draw(fire), np.full(500, 3.0), np.full(500, np.inf)
    for month in range(fire.months):
        growth = 0.7 * np.exp(markets.equity[month]) + 0.3 * np.exp(markets.debt[month])
        wealth *= growth * 0.995 ** (1 / 12) / np.exp(markets.inflation[month])
        wealth += np.where(markets.employed[month], 0.12, -1 / 12)
        months[(wealth >= target_years(fire)) & np.isinf(months)] = month + 1
    wanted = np.quantile(months, [0.1, 0.5, 0.9], method="inverted_cdf")
    assert Future(fire).forecast(Life(fire, 3.0, 0.12))[:3] == tuple(wanted)


def test_a_loan_a_goal_and_a_lock_give_what_a_loop_gives():
    fire = FireSettings(paths=500, glide_path=False, job_loss_chance=0, withdrawal_tax=0)
    events = np.zeros(MONTHS)
    events[60] = -4
    life = Life(fire, 8, 0.2, [Loan(5, 0.09, 0.06)], events, [Lock(300, 11)])
    markets, owed, months = draw(fire), 5.0, np.full(500, np.inf)
    free, locked, discount = np.full(500, 2.0), np.full(500, 11.0), 1 / (1 + 0.035 / 12)
    for month in range(1, fire.months + 1):
        nominal = 0.7 * np.exp(markets.equity[month - 1]) + 0.3 * np.exp(markets.debt[month - 1])
        growth, prices = (
            nominal * 0.995 ** (1 / 12) / np.exp(markets.inflation[month - 1]),
            1.055 ** (month / 12),
        )
        paid = min(0.06, owed * 1.0075)
        owed = owed * 1.0075 - paid
        free, locked = free * growth + 0.2 - paid / prices + events[month], locked * growth
        needed = owed / prices + (4 * discount ** (60 - month) if month < 60 else 0)
        until_unlocked = (1 - discount ** (300 - month)) / 0.035
        is_there = (free + locked >= needed + 1 / 0.035) & (
            (month >= 300) | (free >= needed + until_unlocked)
        )
        months[is_there & np.isinf(months)] = month
    assert (Future(fire).months_to_target(life) == months).mean() > 0.99  # the rest differ by 32-bit rounding
    assert np.median(months) > Future(fire).forecast(replace(life, locks=())).months_to_fi_p50


def test_the_number_of_threads_changes_nothing():
    code = (
        "from pfetl_assets.finance.planning.fire.future import Future, Life, FireSettings as S;"
        "f = Future(s := S(paths=1000)); l = Life(s, 3, 0.1); print(f.forecast(l), f.bands(l, [0.5]).tolist())"
    )
    names = ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "POLARS_MAX_THREADS")
    outputs = {
        subprocess.check_output([sys.executable, "-c", code], env=os.environ | dict.fromkeys(names, threads))
        for threads in ("1", "4")
    }
    assert len(outputs) == 1
