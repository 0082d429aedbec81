"""Invented prices: a trend, the market's swings (one of them a deep fall) and each price's own wandering.

The wandering is pulled back towards the trend, so that every seed tells much the same story.
"""

import math
from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from decimal import Decimal
from random import Random

from pfetl_assets.demo.instruments import GILTS, GOLD, NIFTY, SP500, USDINR, Instrument, Walk
from pfetl_assets.demo.timeline import Timeline

INDICES = {
    NIFTY: Walk(16_800, 0.115, 0, beta=1),
    SP500: Walk(4_050, 0.10, 0, beta=1),
    GILTS: Walk(22, 0.068, 0.015),
    GOLD: Walk(44, 0.125, 0.09, beta=-0.2),
    USDINR: Walk(79, 0.03, 0.025, beta=-0.08),
}
_WEEKDAYS_A_YEAR = 261
_MEMORY = 0.985  # the part of a departure from the trend that is left the next day
_MARKET_VOLATILITY = 0.11
_FALL, _FALL_DAYS, _RECOVERY_DAYS = 0.2, 45, 150


@dataclass(frozen=True)
class Market:
    """Closes on each weekday, by ISIN for instruments and by ticker for indices and the dollar."""

    days: list[date]
    closes: dict[str, list[Decimal]]

    def close(self, key: str, day: date) -> Decimal:
        """The last close on or before the day."""
        return self.closes[key][bisect_right(self.days, day) - 1]

    def history(self, key: str) -> dict[date, Decimal]:
        return dict(zip(self.days, self.closes[key], strict=True))

    def rupees_per_unit_of_currency(self, instrument: Instrument, day: date) -> Decimal:
        return self.close(USDINR, day) if instrument.venue == "us" else Decimal(1)


def simulate_market(instruments: Sequence[Instrument], timeline: Timeline, seed: int) -> Market:
    first = timeline.start - timedelta(days=7)  # so that the first day has a close behind it
    calendar = (first + timedelta(days=offset) for offset in range((timeline.until - first).days + 1))
    days = [day for day in calendar if day.weekday() < 5]
    india, america = (_swings(len(days), Random(f"{seed}/{place}")) for place in ("India", "America"))
    walks = INDICES | {each.isin: each.walk for each in instruments}
    american = {SP500, *(each.isin for each in instruments if each.venue == "us")}
    closes = {
        key: _closes(walk, america if key in american else india, Random(f"{seed}/{key}"))
        for key, walk in walks.items()
    }
    return Market(days, closes)


def _closes(walk: Walk, swings: Sequence[float], random: Random) -> list[Decimal]:
    own = _wander(len(swings), walk.volatility, random)
    daily_trend = math.log1p(walk.trend) / _WEEKDAYS_A_YEAR
    logs = (daily_trend * day + walk.beta * swing + own[day] for day, swing in enumerate(swings))
    return [Decimal(f"{max(walk.start * math.exp(log), 1):.2f}") for log in logs]


def _swings(days: int, random: Random) -> list[float]:
    trough = round(days * 0.45)
    wander = _wander(days, _MARKET_VOLATILITY, random)
    return [offset - _fall(day - trough) * min(days / 500, 1) for day, offset in enumerate(wander)]


def _fall(days_after_trough: int) -> float:
    length = _FALL_DAYS if days_after_trough < 0 else _RECOVERY_DAYS
    return _FALL * max(1 - abs(days_after_trough) / length, 0)


def _wander(days: int, volatility: float, random: Random) -> list[float]:
    step = volatility / math.sqrt(_WEEKDAYS_A_YEAR)
    offsets = [0.0]
    while len(offsets) < days:
        offsets.append(offsets[-1] * _MEMORY + random.gauss(0, step))
    return offsets
