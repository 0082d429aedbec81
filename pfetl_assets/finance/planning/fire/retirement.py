"""Whether wealth lasts, year by year. Wealth is in years of planned spending, at today's prices."""

import numpy as np
from numpy.typing import NDArray

from pfetl_assets.finance.investments.xirr import Floats
from pfetl_assets.finance.planning.fire.life import Life, target_years
from pfetl_assets.finance.planning.fire.markets import Grid, Markets, by_year
from pfetl_assets.settings.fire import FireSettings

_TAKEN_AT_START = {"year_start": 1.0, "through_year": 0.5, "year_end": 0.0}
_GUARDRAIL, _STEP = 0.2, 0.1  # how far the withdrawal rate may stray, and how much spending then changes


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
