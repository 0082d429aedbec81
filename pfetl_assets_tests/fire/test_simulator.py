"""The simulator against closed forms, and against a plain month-by-month loop."""

import os
import subprocess
import sys

import numpy as np
import pytest

from pfetl_assets.finance.planning.fire.future import Future, target_years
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
    return Future(fire).forecast(target_years(fire), 0).success_probability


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
    forecast = Future(FireSettings(**CERTAIN, withdrawal_rate=0.04)).forecast(start=2, saving=0.05)
    assert forecast[:4] == (np.ceil(months),) * 3 + (1,)


def test_paths_that_never_arrive_count_as_failures():
    future = Future(FireSettings(**CERTAIN))
    assert future.forecast(start=1, saving=0) == (None, None, None, 0, 0)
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
    assert Future(fire).forecast(3.0, 0.12)[:3] == tuple(wanted)


def test_the_number_of_threads_changes_nothing():
    code = (
        "from pfetl_assets.finance.planning.fire.future import Future, FireSettings as S;"
        "f = Future(S(paths=1000)); print(f.forecast(3, 0.1), f.bands(3, 0.1, [0.5]).tolist())"
    )
    names = ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "POLARS_MAX_THREADS")
    outputs = {
        subprocess.check_output([sys.executable, "-c", code], env=os.environ | dict.fromkeys(names, threads))
        for threads in ("1", "4")
    }
    assert len(outputs) == 1
