"""Random months for equity, debt, prices and work. Arrays are months by paths.

Each source of chance has a stream of its own, so switching one off leaves the others' draws as they were.
No sum here is split between threads, so the number of cores cannot change a result.
"""

from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from pfetl_assets.settings.fire import FireSettings

Grid = NDArray[np.float32]
Flags = NDArray[np.bool_]

# Student's t, cut at this many deviations so that its exponential has a mean.
_TAIL_DEGREES, _WORST_SHOCK = 5, 8
_BEAR_SHARE, _BEAR_MONTHS = 0.2, 12  # of all months, and the mean length of a spell
_BEAR_VOLATILITY, _BEAR_DRAG = 1.6, 0.45  # against a calm month's volatility
_INFLATION_HALF_LIFE = 18  # months
_TABLE = 2**16


@dataclass(frozen=True)
class Markets:
    equity: Grid  # the log of each month's growth
    debt: Grid
    inflation: Grid
    employed: Flags


def draw(fire: FireSettings) -> Markets:
    shocks = chances(fire.model_copy(update={"equity_return": 0, "debt_return": 0}))
    return replace(
        shocks,
        equity=_calibrated(shocks.equity, fire.equity_return, fire.equity_volatility),
        debt=_calibrated(shocks.debt, fire.debt_return, fire.debt_volatility),
    )


@lru_cache(maxsize=1)
def chances(fire: FireSettings) -> Markets:
    """With equity and debt not yet scaled to their returns, so that a scenario of other returns shares them."""
    equity, debt, regime, prices, work = np.random.default_rng(fire.seed).spawn(5)
    shape = (fire.months, fire.paths)
    shocks = _shocks(equity, shape, fat_tails=fire.fat_tails)
    if fire.regimes:
        is_bear = _spells(regime, shape, _BEAR_SHARE, _BEAR_MONTHS, at_first=_BEAR_SHARE)
        shocks[is_bear] = shocks[is_bear] * _BEAR_VOLATILITY - _BEAR_DRAG
    months_between_losses = (
        1 / (1 - (1 - fire.job_loss_chance) ** (1 / 12)) if fire.job_loss_chance else np.inf
    )
    idle_share = fire.job_loss_months / (fire.job_loss_months + months_between_losses)
    return Markets(
        equity=shocks,
        debt=_shocks(debt, shape, fat_tails=fire.fat_tails),
        inflation=_inflation(prices, shape, fire),
        employed=~_spells(work, shape, idle_share, fire.job_loss_months, at_first=0),
    )


def by_year(logs: Grid) -> Grid:
    years = len(logs) // 12
    totals: Grid = logs[: years * 12].reshape(years, 12, -1).sum(axis=1)
    return totals


def _shocks(stream: Generator, shape: tuple[int, int], *, fat_tails: bool) -> Grid:
    """Picks from a table of draws, which is many times quicker than drawing each."""
    picks = stream.integers(_TABLE, size=shape, dtype=np.uint16)
    half = stream.standard_t(_TAIL_DEGREES, _TABLE // 2) if fat_tails else stream.standard_normal(_TABLE // 2)
    table = np.sort(np.concatenate([half, -half]))
    return np.array((table / table.std()).clip(-_WORST_SHOCK, _WORST_SHOCK), np.float32)[picks]


def _spells(stream: Generator, shape: tuple[int, int], share: float, months: float, at_first: float) -> Flags:
    """A chain that is on for that `share` of the time, in spells of a mean length."""
    ends = 1 / months
    begins = ends * share / (1 - share)
    spells, is_on = np.empty(shape, np.bool_), stream.random(shape[1]) < at_first
    for month in range(shape[0]):
        chance = stream.random(shape[1], np.float32)
        is_on = spells[month] = (is_on & (chance >= ends)) | (~is_on & (chance < begins))
    return spells


def _calibrated(shocks: Grid, mean: float, volatility: float) -> Grid:
    """Scales and shifts the draws so that their years have just the stated volatility and mean return.

    Regimes and fat tails therefore change the shape of the risk, and never the return that the user asked for.
    """
    years = by_year(shocks).astype(np.float64)
    scale = volatility / years.std()
    drift = (np.log1p(mean) - np.log(np.exp(years * scale).mean())) / 12
    return shocks * np.float32(scale) + np.float32(drift)


def _inflation(stream: Generator, shape: tuple[int, int], fire: FireSettings) -> Grid:
    """The yearly rate starts at its mean, wanders, and is pulled back."""
    kept = np.float32(0.5 ** (1 / _INFLATION_HALF_LIFE))
    gaps = _shocks(stream, shape, fat_tails=False) * np.float32(
        fire.inflation_volatility * np.sqrt(1 - kept**2)
    )
    for month in range(1, shape[0]):
        gaps[month] += kept * gaps[month - 1]
    return np.asarray((gaps + np.float32(np.log1p(fire.inflation))) / 12, np.float32)
