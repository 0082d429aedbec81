"""The years of saving, worked out once for every month-end.

Count money in years of spending. With G the real growth so far, wealth in a month is

    G * (start + saving * sum(employed / G) - sum(idle / 12 / G))

Only `start` and `saving` differ between month-ends. So the sums are made once, and a forecast is a single
comparison over the grid, with no simulation of its own.
"""

from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np

from pfetl_assets.errors import UsageError
from pfetl_assets.finance.investments.xirr import Floats
from pfetl_assets.finance.planning.fire.markets import Grid, Markets, draw
from pfetl_assets.finance.planning.fire.retirement import retired_growth, survives
from pfetl_assets.settings.fire import FireSettings

_PATHS_AT_ONCE = 250  # fits the processor's cache
_MOST_GROWTH = 1e28  # or its inverse; beyond it the sums overflow 32-bit floats


class Forecast(NamedTuple):
    """Months are None if they lie beyond the horizon."""

    months_to_fi_p10: int | None
    months_to_fi_p50: int | None
    months_to_fi_p90: int | None
    fi_probability: float
    success_probability: float


def target_years(fire: FireSettings) -> float:
    """The target, in years of spending."""
    return 1 / (fire.withdrawal_rate * (1 - fire.withdrawal_tax))


class Future:
    def __init__(self, fire: FireSettings) -> None:
        markets = draw(fire)
        self._fire, self._retired = fire, retired_growth(markets, fire)
        self._lasts_from_target = survives(target_years(fire), self._retired, fire)
        self._growth = _working_growth(markets, fire)  # from here on, paths by months
        employed = np.ascontiguousarray(markets.employed.T)
        self._saved = (employed / self._growth).cumsum(axis=1)
        self._spent_idle = (~employed / self._growth / np.float32(12)).cumsum(axis=1)
        self._needed = np.float32(target_years(fire)) / self._growth + self._spent_idle

    def forecast(self, start: float, saving: float) -> Forecast:
        """`saving` is for a month. A path succeeds if it reaches the target and then lasts its retirement."""
        if start >= target_years(self._fire):
            return Forecast(0, 0, 0, 1.0, float(survives(start, self._retired, self._fire).mean()))
        months = self._months_to_target(np.float32(start), np.float32(saving))
        p10, p50, p90 = map(_within, np.quantile(months, [0.1, 0.5, 0.9], method="inverted_cdf"))
        reached = np.isfinite(months)
        return Forecast(
            p10, p50, p90, float(reached.mean()), float((reached & self._lasts_from_target).mean())
        )

    def runway(self, start: float) -> tuple[int | None, ...]:
        """The months that wealth would last with no income: in the worst tenth of paths, and the median."""
        months = (int(np.searchsorted(curve, start, side="right")) for curve in self._cost_of_months)
        return tuple(count if count < self._fire.months else None for count in months)

    def bands(self, start: float, saving: float, levels: list[float]) -> Floats:
        """Quantiles of wealth by years, from today, if the saving goes on."""
        growth, saved, spent = (grid[:, 11::12] for grid in (self._growth, self._saved, self._spent_idle))
        later = np.quantile(growth.astype(np.float64) * (start + saving * saved - spent), levels, axis=0)
        return np.concatenate([np.full((len(levels), 1), start), later], axis=1)

    @cached_property
    def median_growth(self) -> float:
        """Real, for a year, while working."""
        return float(np.median(self._growth[:, -1]) ** (12 / self._fire.months))

    @cached_property
    def _cost_of_months(self) -> Floats:
        monthly = np.float32(1 / 12 / (1 - self._fire.withdrawal_tax))
        costs = np.sort((monthly / self._growth).cumsum(axis=1).T, axis=1)
        return costs[:, [int(self._fire.paths * 0.9), self._fire.paths // 2]].T.astype(np.float64)

    def _months_to_target(self, start: np.float32, saving: np.float32) -> Floats:
        months = np.empty(self._fire.paths)
        for first in range(0, self._fire.paths, _PATHS_AT_ONCE):
            paths = slice(first, first + _PATHS_AT_ONCE)
            worth = self._saved[paths] * saving
            worth += start
            is_there = worth >= self._needed[paths]
            found = is_there.argmax(axis=1)
            months[paths] = np.where(is_there[np.arange(len(found)), found], found + 1, np.inf)
        return months


@lru_cache(maxsize=1)
def future_of(fire: FireSettings) -> Future:
    """Shared by the tables of one run."""
    return Future(fire)


def _within(months: float) -> int | None:
    return int(months) if np.isfinite(months) else None


def _working_growth(markets: Markets, fire: FireSettings) -> Grid:
    glided = np.minimum(np.arange(fire.months) / (12 * fire.glide_years), 1) * fire.glide_path
    share = (fire.equity_share + glided * (fire.retired_equity_share - fire.equity_share)).astype(np.float32)[
        :, None
    ]
    nominal = share * np.exp(markets.equity) + (1 - share) * np.exp(markets.debt)
    real = nominal * np.exp(np.float32(np.log1p(-fire.fee) / 12) - markets.inflation)
    with np.errstate(over="ignore"):
        growth = real.cumprod(axis=0)
    if not 1 / _MOST_GROWTH < float(growth.min()) <= float(growth.max()) < _MOST_GROWTH:
        raise UsageError(
            f"pfetl.toml: fire: over {fire.months} months these returns, fee and inflation compound beyond "
            "what can be computed. Bring the returns nearer to inflation, or lower months."
        )
    return np.ascontiguousarray(growth.T)
