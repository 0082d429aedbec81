"""Whether wealth lasts, year by year. Wealth is in years of planned spending, at today's prices."""

import numpy as np

from pfetl_assets.finance.planning.fire.markets import Flags, Grid, Markets, by_year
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
    laps = -(-fire.retirement_years // len(years))
    chained = np.concatenate([np.roll(years, -lap, axis=1) for lap in range(1, laps + 1)], dtype=np.float32)
    return chained[: fire.retirement_years]


def survives(start: float, growth: Grid, fire: FireSettings) -> Flags:
    wealth, spending = np.full(growth.shape[1], start), np.ones(growth.shape[1])
    early, is_solvent = _TAKEN_AT_START[fire.withdraw_at], np.ones(growth.shape[1], np.bool_)
    for year in growth:
        withdrawal = spending / (1 - fire.withdrawal_tax)
        wealth = (wealth - early * withdrawal) * year - (1 - early) * withdrawal
        is_solvent &= wealth >= 0
        if fire.guardrails:
            planned = wealth * fire.withdrawal_rate
            spending[withdrawal > planned * (1 + _GUARDRAIL)] *= 1 - _STEP
            spending[withdrawal < planned * (1 - _GUARDRAIL)] *= 1 + _STEP
            spending = spending.clip(fire.spending_floor, 1)
    return is_solvent
