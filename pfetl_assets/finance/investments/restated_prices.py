"""Carries a price across a corporate action, so that an old price never meets a new quantity.

A share last seen at 900 splits three for one. Until a new price arrives it is worth 300, and that price is
still shown with the date of the 900.
"""

from bisect import bisect_left, insort
from datetime import date
from decimal import Decimal
from itertools import groupby
from typing import Any

import polars as pl

from pfetl_assets.decimals import PRICE

Step = tuple[date, Decimal, date]  # the day from which it holds, the price, and the day of its evidence
_SCHEMA = pl.Schema({"isin": pl.String(), "date": pl.Date(), "price": PRICE, "price_date": pl.Date()})
_SMALLEST_PRICE = Decimal("1e-8")


def restated_prices(
    w_corporate_actions: pl.DataFrame, f_investment_market_data: pl.DataFrame
) -> pl.DataFrame:
    isins = {*w_corporate_actions["isin"], *w_corporate_actions["to_isin"].drop_nulls()}
    steps: dict[str, list[Step]] = {isin: [] for isin in isins}
    known = f_investment_market_data.filter(pl.col("isin").is_in(isins)).sort("date")
    for isin, day, price in known.select("isin", "date", "price").iter_rows():
        steps[isin].append((day, price, day))
    rows = []
    for day, actions in groupby(w_corporate_actions.sort("date").to_dicts(), key=lambda row: row["date"]):
        before = {isin: found for isin in isins if (found := _before(steps[isin], day))}
        for isin, (price, seen) in _after(list(actions), before).items():
            if not any(step[0] == day for step in steps[isin]):
                insort(steps[isin], step := (day, price.quantize(_SMALLEST_PRICE), seen))
                rows.append((isin, *step))
    return pl.DataFrame(rows, _SCHEMA, orient="row").sort("date", "isin")


def _before(steps: list[Step], day: date) -> tuple[Decimal, date] | None:
    place = bisect_left(steps, day, key=lambda step: step[0])
    return steps[place - 1][1:] if place else None


def _after(
    actions: list[dict[str, Any]], before: dict[str, tuple[Decimal, date]]
) -> dict[str, tuple[Decimal, date]]:
    """The prices that leave each holding's value as it was, taking the actions in the order that the lots do."""
    prices, changed = dict(before), set()

    def offer(isin: str, price: Decimal, seen: date) -> None:
        """An instrument's own price is better evidence than one worked out from an older price of another."""
        if isin not in prices or prices[isin][1] < seen:
            prices[isin] = price, seen
            changed.add(isin)

    def scale(isin: str, factor: Decimal) -> None:
        prices[isin] = prices[isin][0] * factor, prices[isin][1]
        changed.add(isin)

    def of_kind(kind: str) -> list[dict[str, Any]]:
        return [action for action in actions if action["kind"] == kind and action["isin"] in prices]

    for split in of_kind("split"):
        scale(split["isin"], split["old"] / split["new"])
    renamed = {split["isin"]: split["to_isin"] for split in of_kind("split") if split["to_isin"]}
    for isin, target in renamed.items():
        offer(target, *prices[isin])
    for isin, bonus in {
        renamed.get(bonus["isin"], bonus["isin"]): bonus for bonus in of_kind("bonus")
    }.items():
        scale(isin, bonus["old"] / (bonus["old"] + bonus["new"]))
    whole = dict(prices)
    for action in (*of_kind("demerger"), *of_kind("merger")):
        price, seen = (whole if action["kind"] == "demerger" else prices)[action["isin"]]
        if action["kind"] == "demerger":
            price *= action["cost_share"]
            scale(action["isin"], 1 - price / prices[action["isin"]][0] if price else Decimal(1))
        offer(action["to_isin"], price * action["old"] / action["new"], seen)
    return {isin: prices[isin] for isin in changed}
