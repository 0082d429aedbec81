"""Puts a price file's closes back to what was traded.

After one share becomes five, Yahoo shows an old close of 500 as 100, which would value the shares held then at
a fifth. But a file downloaded before the split, or from elsewhere, still shows 500. So each file is judged by
its own closes: it is restated for an action if it has no jump at the ex-date. If it has no closes around that
day, it is compared with the prices that trades and statements give.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from datetime import date, timedelta
from decimal import Decimal
from itertools import chain, pairwise
from math import log, prod

import polars as pl

from pfetl_assets.decimals import PRICE, rounded, wide
from pfetl_assets.finance.investments.actions.model import BONUS, SPLIT, Action, actions_of, is_near
from pfetl_assets.sources.common import PRICE_FILE, code

Point = tuple[date, float]  # a day, and the logarithm of its price
Event = list[Action]  # a split and a bonus may go ex together, and make one jump

_FILE = ("series", "_artifact_id")
_UNMISTAKABLE = log(1.24)  # a day's trading seldom moves a price so far
_WIDEST_GAP = timedelta(days=14)
_STEPS = pl.Schema(dict.fromkeys(_FILE, pl.String()) | {"ex_date": pl.Date(), "scale": pl.Decimal(38, 18)})


def as_traded(
    quoted: pl.DataFrame, files: pl.DataFrame, actions: pl.DataFrame, known: pl.DataFrame
) -> pl.DataFrame:
    """`files` are the price files whole, for overlaps and the as-of date may have cut the jump from `quoted`.

    `known` has prices that were never restated, by `date` and `isin`.
    """
    resizing = actions_of(actions.filter(pl.col("kind").is_in([SPLIT, BONUS])))
    downloads = quoted.filter(source=PRICE_FILE).group_by(_FILE).agg(pl.col("isin").unique())
    closes = files.select("_artifact_id", series=code("ticker"), date="_date", price=wide("close"))
    steps = []
    for series, artifact, priced in downloads.iter_rows():
        isins = _renumbered(set(priced), resizing)
        if events := _events([action for action in resizing if action.isin in isins]):
            own = _points(closes.filter(series=series, _artifact_id=artifact))
            restated = _restated_for(events, own, _points(known.filter(pl.col("isin").is_in(isins))))
            steps += [(series, artifact, action.date, _scale(restated, action.date)) for action in restated]
    scales = pl.DataFrame(steps, schema=_STEPS, orient="row").sort("ex_date")
    return (
        quoted.sort("date")
        .join_asof(
            scales,
            left_on="date",
            right_on="ex_date",
            by=_FILE,
            strategy="forward",
            allow_exact_matches=False,
            check_sortedness=False,
        )
        .with_columns(price=pl.coalesce(rounded(wide("price") * pl.col("scale"), PRICE), "price"))
    )


def _renumbered(isins: set[str], actions: list[Action]) -> set[str]:
    """With the ISINs that the same share had earlier or later."""
    links = [{action.isin, action.to_isin} for action in actions if action.to_isin]
    while more := {isin for link in links if link & isins for isin in link} - isins:
        isins = isins | more
    return isins


def _events(actions: list[Action]) -> list[Event]:
    """Earliest first. An action has a row for each of its share's ISINs, and counts once."""
    events: list[Event] = []
    for action in sorted((a for a in actions if a.factor != 1), key=lambda action: action.date):
        if not events or not is_near(events[-1][0].date, action.date):
            events.append([action])
        elif all(other.kind != action.kind for other in events[-1]):
            events[-1].append(action)
    return events


def _points(prices: pl.DataFrame) -> list[Point]:
    priced = prices.filter(pl.col("price") > 0).select("date", pl.col("price").cast(pl.Float64).log())
    return sorted(priced.drop_nulls().rows())


def _restated_for(events: list[Event], closes: list[Point], known: list[Point]) -> list[Action]:
    """Of the events that the closes do not settle, a download reflects those up to the day it was made."""
    settled = [event for event in events if _gap(event, closes) <= _WIDEST_GAP]
    unsettled = [event for event in events if event not in settled and event[-1].date > closes[0][0]]
    certain = [action for event in settled if _is_smooth(event, closes) for action in event]
    likely = [_gap(event, closes) < timedelta.max and _is_smooth(event, closes) for event in unsettled]
    options = [list(chain(certain, *unsettled[:count])) for count in range(len(unsettled) + 1)]

    def doubt(count: int) -> tuple[float, int]:
        surprises = sum(is_likely != (place < count) for place, is_likely in enumerate(likely))
        return round(_misfit(options[count], closes, known), 6), surprises

    return options[min(range(len(options)), key=doubt)]


def _around(event: Event, closes: list[Point]) -> tuple[int, int]:
    """The places of the last close before the event and the first after it. Either may be out of range."""
    days = [day for day, _ in closes]
    return bisect_left(days, event[0].date) - 1, bisect_left(days, event[-1].date)


def _gap(event: Event, closes: list[Point]) -> timedelta:
    before, after = _around(event, closes)
    return closes[after][0] - closes[before][0] if before >= 0 and after < len(closes) else timedelta.max


def _is_smooth(event: Event, closes: list[Point]) -> bool:
    """A hand-kept date can be some days out, so a large jump is also looked for near it."""
    expected = log(prod(action.factor for action in event))
    before, after = _around(event, closes)
    fall = closes[before][1] - closes[after][1]
    nearby = (a - b for (_, a), (day, b) in pairwise(closes) if is_near(day, event[0].date))
    is_misdated = abs(expected) > _UNMISTAKABLE and any(abs(each / expected - 1) < 0.25 for each in nearby)
    return abs(fall) < abs(fall - expected) and not is_misdated


def _misfit(restated: Sequence[Action], closes: list[Point], known: list[Point]) -> float:
    """How far the known prices are from the closes, once those are put back."""
    days, total = [day for day, _ in closes], 0.0
    for day, price in known:
        closed, close = closes[max(bisect_right(days, day) - 1, 0)]
        if is_near(day, closed):
            total += abs(close + sum(log(action.factor) for action in restated if action.date > day) - price)
    return total


def _scale(restated: Sequence[Action], ex_date: date) -> Decimal:
    """What a close just before the ex-date was divided by."""
    factor = prod(action.factor for action in restated if action.date >= ex_date)
    return round(Decimal(factor.numerator) / factor.denominator, 15)
