"""The years of saving, worked out once for every month-end.

Count money in years of spending. With G the real growth so far, wealth in a month is

    G * (start + saving * sum(employed / G) - sum(idle / 12 / G) + sum(flows / G))

where the flows are instalments, goals and later income. The draws and the first two sums are the same for every
month-end. So a forecast is a few comparisons over the grid, with no simulation of its own.
"""

from collections.abc import Sequence
from functools import cache, cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pfetl_assets.errors import UsageError
from pfetl_assets.finance.investments.xirr import Floats
from pfetl_assets.finance.planning.fire.life import Life, target_years
from pfetl_assets.finance.planning.fire.markets import Grid, Markets, by_year, chances, draw
from pfetl_assets.settings.fire import FireSettings

_PATHS_AT_ONCE = 250  # fits the processor's cache
_MOST_GROWTH = 1e28  # or its inverse; beyond it the sums overflow 32-bit floats
_TAKEN_AT_START = {"year_start": 1.0, "through_year": 0.5, "year_end": 0.0}
_GUARDRAIL, _STEP = 0.2, 0.1  # how far the withdrawal rate may stray, and how much spending then changes


class Forecast(NamedTuple):
    """Months are None if they lie beyond the horizon."""

    months_to_fi_p10: int | None
    months_to_fi_p50: int | None
    months_to_fi_p90: int | None
    fi_probability: float
    success_probability: float


class Future:
    def __init__(self, fire: FireSettings) -> None:
        markets = draw(fire)
        self._fire, self._retired = fire, retired_growth(markets, fire)
        # Paths by months. The worth is that today of a unit in that month.
        self._worth, self._saved, self._spent_idle = np.empty((3, fire.paths, fire.months), np.float32)
        for paths in _batches(fire):
            worth = self._worth[paths] = 1 / _working_growth(markets, paths, fire)
            employed = np.ascontiguousarray(markets.employed[:, paths].T)
            (employed * worth).cumsum(axis=1, out=self._saved[paths])
            (~employed * worth / np.float32(12)).cumsum(axis=1, out=self._spent_idle[paths])

    def forecast(self, life: Life) -> Forecast:
        """A path succeeds if it reaches the target and then lasts its retirement."""
        months = self.months_to_target(life)
        p10, p50, p90 = map(_within, np.quantile(months, [0.1, 0.5, 0.9], method="inverted_cdf"))
        reached = np.isfinite(months)
        years = np.ceil((life.last_month - months) / 12) if life.last_month else self._fire.retirement_years
        lasts = self._years_lasted(life, months) >= years
        return Forecast(p10, p50, p90, float(reached.mean()), float((reached & lasts).mean()))

    def months_to_target(self, life: Life) -> Floats:
        """For each path, the first month in which the corpus covers the target, and its free part every lock."""
        tests = [(0.0, life.target), *life.bridges]
        if all(life.start - locked >= needed[0] for locked, needed in tests):
            return np.zeros(self._fire.paths)
        owed, months = life.repayments[1], np.empty(self._fire.paths)
        (_, target), *bridges = [
            (np.float32(locked), (needed + owed[: len(needed)])[1 : self._fire.months + 1].astype(np.float32))
            for locked, needed in tests
        ]
        for paths in _batches(self._fire):
            wealth, worth = self._discounted(life, paths), self._worth[paths]
            is_there = wealth >= worth * target
            for locked, needed in bridges:
                until = len(needed)
                is_there[:, :until] &= wealth[:, :until] - locked >= worth[:, :until] * needed
            found = is_there.argmax(axis=1)
            months[paths] = np.where(is_there[np.arange(len(found)), found], found + 1, np.inf)
        return months

    def chance_to_pay(self, life: Life, due: Sequence[int]) -> float | None:
        """The share of paths with the money for a goal in each of these months. None beyond the horizon."""
        retired, is_paid = self.months_to_target(life), np.ones(self._fire.paths, np.bool_)
        wealth, lasted = self._discounted(life, slice(None)), self._years_lasted(life, retired)
        for month in due:
            is_working = retired >= month
            if month > self._fire.months and is_working.any():
                return None
            has_it = wealth[:, min(month, self._fire.months) - 1] >= life.locked_in(month)
            is_paid &= np.where(is_working, has_it, lasted >= np.ceil((month - retired) / 12))
        return float(is_paid.mean())

    def runway(self, start: float) -> tuple[int | None, ...]:
        """The months that wealth would last with no income: in the worst tenth of paths, and the median."""
        months = (int(np.searchsorted(curve, start, side="right")) for curve in self._cost_of_months)
        return tuple(count if count < self._fire.months else None for count in months)

    def bands(self, life: Life, levels: list[float]) -> Floats:
        """Quantiles of the corpus by years, from today, if the saving goes on."""
        yearly = np.concatenate([self._discounted(life, paths)[:, 11::12] for paths in _batches(self._fire)])
        wealth = yearly.astype(np.float64) / self._worth[:, 11::12]
        later = np.quantile(wealth, levels, axis=0) - life.repayments[1][12 : self._fire.months + 1 : 12]
        return np.concatenate([np.full((len(levels), 1), life.start), later], axis=1)

    def _discounted(self, life: Life, paths: slice) -> Grid:
        """Wealth before the loans that are being repaid, over G."""
        paid, owed = life.repayments
        wealth: Grid = self._saved[paths] * np.float32(life.saving)
        wealth -= self._spent_idle[paths]
        wealth += np.float32(life.start + owed[0])
        flows = np.trim_zeros((life.events - paid)[1 : self._fire.months + 1], "b").astype(np.float32)
        if last := len(flows):
            added = (self._worth[paths, :last] * flows).cumsum(axis=1)
            wealth[:, :last] += added
            wealth[:, last:] += added[:, -1:]
        return wealth

    def _years_lasted(self, life: Life, months: Floats) -> Floats:
        """Each path retires in its own month, with just that month's target unless it has more today."""
        first = np.nan_to_num(months, posinf=0).astype(np.intp)
        if first.any() and not life.events.any():
            return self._lasted_from_target
        return years_lasted(np.where(months == 0, life.start, life.target[first]), self._retired, life, first)

    @cached_property
    def _lasted_from_target(self) -> Floats:
        start = np.full(self._fire.paths, target_years(self._fire))
        return years_lasted(start, self._retired, Life(self._fire, 0, 0), np.zeros(self._fire.paths, np.intp))

    @cached_property
    def median_growth(self) -> float:
        """Real, for a year, while working."""
        return float(np.median(1 / self._worth[:, -1]) ** (12 / self._fire.months))

    @cached_property
    def _cost_of_months(self) -> Floats:
        monthly = np.float32(1 / 12 / (1 - self._fire.withdrawal_tax))
        costs = np.empty(self._worth.T.shape, np.float32)
        for paths in _batches(self._fire):
            costs[:, paths] = (monthly * self._worth[paths]).cumsum(axis=1).T
        costs.sort(axis=1)
        return costs[:, [int(self._fire.paths * 0.9), self._fire.paths // 2]].T.astype(np.float64)


@cache
def future_of(fire: FireSettings) -> Future:
    """Shared by the tables of one run."""
    future_of.cache_clear()  # each takes 50 MB, so the last one goes before the next is made
    return Future(fire)


def release_futures() -> None:
    future_of.cache_clear()
    chances.cache_clear()


def _within(months: float) -> int | None:
    return int(months) if np.isfinite(months) else None


def _batches(fire: FireSettings) -> list[slice]:
    return [slice(first, first + _PATHS_AT_ONCE) for first in range(0, fire.paths, _PATHS_AT_ONCE)]


def _working_growth(markets: Markets, paths: slice, fire: FireSettings) -> Grid:
    """Real, since today. Paths by months."""
    glided = np.minimum(np.arange(fire.months) / (12 * fire.glide_years), 1) * fire.glide_path
    share = (fire.equity_share + glided * (fire.retired_equity_share - fire.equity_share)).astype(np.float32)[
        :, None
    ]
    nominal = share * np.exp(markets.equity[:, paths]) + (1 - share) * np.exp(markets.debt[:, paths])
    real = nominal * np.exp(np.float32(np.log1p(-fire.fee) / 12) - markets.inflation[:, paths])
    with np.errstate(over="ignore"):
        growth = real.cumprod(axis=0)
    if not 1 / _MOST_GROWTH < float(growth.min()) <= float(growth.max()) < _MOST_GROWTH:
        raise UsageError(
            f"pfetl.toml: fire: over {fire.months} months these returns, fee and inflation compound beyond "
            "what can be computed. Bring the returns nearer to inflation, or lower months."
        )
    return np.ascontiguousarray(growth.T)


def retired_growth(markets: Markets, fire: FireSettings) -> Grid:
    """Real growth after fees, years by paths. A path retires into the draws of the paths that follow it."""
    share = fire.retired_equity_share if fire.glide_path else fire.equity_share
    equity, debt, prices = (
        np.exp(by_year(logs)) for logs in (markets.equity, markets.debt, markets.inflation)
    )
    years = (share * equity + (1 - share) * debt) * (1 - fire.fee) / prices
    longest = max(fire.retirement_years, fire.until_age)
    laps = -(-longest // len(years))
    chained = np.concatenate([np.roll(years, -lap, axis=1) for lap in range(1, laps + 1)], dtype=np.float32)
    return chained[:longest]


def years_lasted(wealth: Floats, growth: Grid, life: Life, first: NDArray[np.intp]) -> Floats:
    """For each path that retires in the month `first`, the years in which it could pay for everything."""
    fire, early = life.fire, _TAKEN_AT_START[life.fire.withdraw_at]
    in_year = np.convolve(life.events[1:], np.ones(12), "valid")  # that follows each month
    set_aside = life.target - target_years(fire)
    spending, lasted, is_solvent = np.ones(len(wealth)), np.zeros(len(wealth)), np.ones(len(wealth), np.bool_)
    for year, factor in enumerate(growth):
        withdrawal = (spending - in_year.take(first + 12 * year, mode="clip")) / (1 - fire.withdrawal_tax)
        wealth = (wealth - early * withdrawal) * factor - (1 - early) * withdrawal
        is_solvent &= wealth >= 0
        lasted += is_solvent
        if fire.guardrails:
            usual = spending / (1 - fire.withdrawal_tax)
            planned = (wealth - set_aside.take(first + 12 * year + 12, mode="clip")) * fire.withdrawal_rate
            step = _STEP * (usual < planned * (1 - _GUARDRAIL)) - _STEP * (usual > planned * (1 + _GUARDRAIL))
            spending = (spending * (1 + step)).clip(fire.spending_floor, 1)
    return lasted
