"""XIRR for many sets of flows at once.

Newton's method alone fails on short or heavy losses and cannot choose between roots. So the present value is
first taken on a grid of x = ln(1 + rate), which is one matrix product for all sets. The sign change nearest
zero on each side gives a bracket, and Newton's method is then kept inside it.
"""

from collections import defaultdict
from collections.abc import Iterable
from datetime import date
from decimal import Decimal
from functools import cache

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
DAYS_IN_YEAR = 365
_LARGEST_GAIN = 700.0  # exp overflows just beyond
_LARGEST_LOSS = 1e5  # all but a trace, lost in a day
_SMALLEST_POWER = -700.0  # below it come subnormal numbers, which processors multiply slowly
_PRECISION = 1e-13


def xirr(flows: Iterable[tuple[date, Decimal | float]]) -> float | None:
    by_day: defaultdict[int, Decimal] = defaultdict(Decimal)
    for day, amount in flows:
        by_day[day.toordinal()] += Decimal(str(amount))
    days = sorted(day for day, amount in by_day.items() if amount)
    amounts = np.array([[float(by_day[day]) for day in days]])
    (rate,) = xirr_rows(np.array(days), amounts, steps=4000)
    return None if np.isnan(rate) else float(rate)


def xirr_rows(days: NDArray[np.int64], amounts: Floats, steps: int = 50) -> Floats:
    """A rate for each row of `amounts`, whose columns are the ascending `days`. NaN where there is none.

    Two roots closer than 1 / `steps` can be missed.
    """
    rates = np.full(len(amounts), np.nan)
    solvable = np.flatnonzero(
        (amounts > 0).any(axis=1) & (amounts < 0).any(axis=1) & ~np.isnan(amounts).any(axis=1)
    )
    if solvable.size:
        used = amounts[solvable].any(axis=0)
        flows, years = amounts[solvable][:, used], (days[used] - days[used][0]) / DAYS_IN_YEAR
        gain = np.expm1(_first_root(flows, years, _grid(steps, _LARGEST_GAIN)))
        backwards = years[-1] - years  # a loss is a gain, with time reversed
        loss = -np.expm1(-_first_root(flows, backwards, _grid(steps, _LARGEST_LOSS)))
        rates[solvable] = np.where(np.isnan(gain) | (loss < gain), -loss, gain)
    return np.where(rates == 0, 0.0, rates)  # no negative zero


@cache
def _grid(steps: int, largest: float) -> Floats:
    return np.concatenate([np.linspace(0, 1, steps, endpoint=False), np.geomspace(1, largest, steps)])


def _first_root(flows: Floats, years: Floats, grid: Floats) -> Floats:
    """The least x >= 0 at which each row's sum of flow * exp(-x * years) is zero."""
    powers = np.outer(years, -grid)
    discounts = np.exp(powers, out=np.zeros_like(powers), where=powers > _SMALLEST_POWER)
    at_zero = flows.sum(axis=1)
    values = (flows @ discounts) * np.sign(at_zero)[:, None]
    crossed = values < 0  # an underflow to zero is no crossing
    crossed[:, 0] = False
    roots = np.where(at_zero == 0, 0.0, np.nan)
    rows = np.flatnonzero(crossed.any(axis=1))
    if rows.size:
        cell = crossed[rows].argmax(axis=1)
        low, high, above, below = grid[cell - 1], grid[cell], values[rows, cell - 1], values[rows, cell]
        guess = low + (high - low) * np.clip(above / (np.abs(above) - below), 0.01, 0.99)
        roots[rows] = _refined(flows[rows] * np.sign(at_zero[rows])[:, None], years, guess, low, high)
    return roots


def _refined(flows: Floats, years: Floats, x: Floats, low: Floats, high: Floats) -> Floats:
    """Each row's value is positive at `low` and negative at `high`. A row that has converged drops out."""
    roots, rows = x.copy(), np.arange(len(x))
    for _ in range(100):
        terms = flows * np.exp(np.outer(-x, years))
        value, slope = terms.sum(axis=1), -(terms @ years)
        low, high = np.where(value >= 0, x, low), np.where(value <= 0, x, high)
        with np.errstate(all="ignore"):
            newton = x - value / slope
        roots[rows] = better = np.where((low <= newton) & (newton <= high), newton, (low + high) / 2)
        moving = np.abs(better - x) > _PRECISION * np.maximum(better, 1)
        if not moving.any():
            break
        x = better
        if not moving.all():
            rows, flows, x, low, high = rows[moving], flows[moving], x[moving], low[moving], high[moving]
    return roots
