"""Each corporate action once for each ISIN that it touches.

NSE announces an action for a share, which may be in the user's files under several ISINs: a split usually
brings a new one, and some brokers then show old orders under it. Where a hand-kept line describes the same
event, its date and terms replace NSE's for all of them.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import replace
from datetime import date
from math import prod

import polars as pl

from pfetl_assets.finance.investments.actions.announced import first_seen
from pfetl_assets.finance.investments.actions.model import BONUS, SPLIT, Action, actions_of, frame_of, is_near
from pfetl_assets.finance.investments.actions.splits import provider_splits
from pfetl_assets.finance.investments.instruments.isins import share_of


def corporate_actions(
    w_action_lines: pl.DataFrame,
    w_announced_actions: pl.DataFrame,
    r_yahoo_closes: pl.DataFrame,
    w_orders: pl.DataFrame,
    w_holdings: pl.DataFrame,
    w_instrument_references: pl.DataFrame,
    d_investment_master: pl.DataFrame,
) -> pl.DataFrame:
    seen = dict(first_seen(w_orders, w_holdings, w_instrument_references).iter_rows())
    shares: dict[str, dict[str, date]] = defaultdict(dict)
    for isin in d_investment_master["isin"]:
        shares[share_of(isin)][isin] = seen.get(isin, date.max)
    lines = actions_of(w_action_lines)
    announced = actions_of(w_announced_actions.drop_nulls("new").with_columns(source=pl.lit("nse")))
    splits = provider_splits(r_yahoo_closes, d_investment_master)
    announced += actions_of(splits.filter("is_applied").with_columns(source=pl.lit("yahoo")))
    found = []
    for share, siblings in shares.items():
        own, public = ([a for a in rows if share_of(a.isin) == share] for rows in (lines, announced))
        found += _of_share(own, public, siblings)
    # A stated change of ISIN comes before the rows that it implies, and so is the one kept.
    found += [replace(a, isin=a.to_isin, to_isin=None) for a in found if a.kind == SPLIT and a.to_isin]
    currencies = dict(d_investment_master["isin", "currency"].iter_rows())
    return (
        frame_of(_distinct(found))
        .with_columns(pl.col("isin", "to_isin").replace(currencies).name.suffix("_currency"))
        .sort("date", "isin", "kind", "to_isin")
    )


def _of_share(lines: list[Action], announced: list[Action], siblings: Mapping[str, date]) -> list[Action]:
    """`siblings` gives the day on which each of the share's ISINs is first seen."""
    confirmed, others = _matched(lines, announced)
    events = confirmed + others
    splits = [action.date for action in (*lines, *others) if action.kind == SPLIT]
    spread = [row for event in events for row in _for_each_isin(event, siblings, splits)]
    stated = [line for line in lines if line.isin in siblings and (line.to_isin or line not in confirmed)]
    return stated + spread


def _matched(lines: list[Action], announced: list[Action]) -> tuple[list[Action], list[Action]]:
    """The lines that stand for an announcement, and the announcements that no line stands for."""
    confirmed: list[Action] = []
    left = list(announced)
    for closeness in range(4):
        for line in lines:
            if line.kind not in (SPLIT, BONUS) or any(_is_same(line, other) for other in confirmed):
                continue
            near = [action for action in left if is_near(action.date, line.date)]
            if meant := _candidates(line, near)[closeness]:
                confirmed.append(line)
                left = [action for action in left if action not in meant]
    return confirmed, left


def _candidates(line: Action, near: list[Action]) -> list[list[Action]]:
    """What a line may stand for, likeliest first. It may give a split and a bonus as one ratio."""
    return [
        [action for action in near if (action.kind, action.factor) == (line.kind, line.factor)],
        near if prod(action.factor for action in near) == line.factor else [],
        [action for action in near if action.factor == line.factor],
        [action for action in near if action.kind == line.kind],
    ]


def _for_each_isin(event: Action, siblings: Mapping[str, date], splits: list[date]) -> Iterator[Action]:
    until = min(
        (day for day in splits if day > event.date and not is_near(day, event.date)), default=date.max
    )
    arrivals = sorted((day, isin) for isin, day in siblings.items() if event.date <= day < until)
    successor = event.to_isin or (arrivals[0][1] if arrivals and event.kind == SPLIT else None)
    for isin, day in siblings.items():
        moves = day < event.date and isin != successor
        yield replace(event, isin=isin, to_isin=successor if moves else None)


def _is_same(one: Action, other: Action) -> bool:
    return one.kind == other.kind and is_near(one.date, other.date)


def _distinct(actions: list[Action]) -> list[Action]:
    """The first split or bonus of each ISIN in any ten days. Other kinds come only from distinct lines."""
    kept: dict[str, list[Action]] = defaultdict(list)
    for action in actions:
        if action.kind not in (SPLIT, BONUS) or not any(_is_same(action, a) for a in kept[action.isin]):
            kept[action.isin].append(action)
    return [action for group in kept.values() for action in group]
