"""Time-weighted return and drawdown, from a valuation on every day.

Each day has two parts, so that new money neither shares in nor dilutes what was earned before it came.
First, what was held overnight moves to the day's price and earns its dividends. Then the day's trades are
made, and any gap between their prices, with charges, and the day's price is the second part's return.
"""

from dataclasses import dataclass

import numpy as np
import polars as pl

from pfetl_assets.finance.investments.returns.flows import POSITION
from pfetl_assets.finance.investments.returns.money_weighted import Indexes, Members, day_numbers
from pfetl_assets.finance.investments.xirr import DAYS_IN_YEAR, Floats


@dataclass(frozen=True)
class Days:
    """Positions by days, in the base currency. NaN is unknown."""

    overnight: Floats  # yesterday's value of what is held this morning
    repriced: Floats  # today's value of the same
    dividends: Floats
    paid: Floats
    received: Floats
    value: Floats  # after the day's trades

    def measures(self, members: Members, closings: Indexes) -> dict[str, Floats]:
        """`closings` are places among the days."""
        overnight, repriced, dividends, paid, received, value = (
            m[members].sum(axis=0) for m in vars(self).values()
        )
        is_invested = (overnight != 0) | (paid != 0)
        index = np.cumprod(
            _growth(repriced + dividends, overnight) * _growth(value + received, repriced + paid)
        )
        drawdown = index / np.maximum.accumulate(np.maximum(index, 1)) - 1
        years = np.cumsum(overnight != 0)[closings] / DAYS_IN_YEAR
        growth = np.where(np.cumsum(is_invested) > 0, index, np.nan)[closings]
        known = np.where(np.isnan(growth), np.nan, 1)
        return {
            "twr": growth - 1,
            "twr_yearly": np.where(years >= 1, growth ** (1 / np.maximum(years, 1)) - 1, np.nan),
            "drawdown": drawdown[closings] * known,
            "max_drawdown": np.minimum.accumulate(drawdown)[closings] * known,
        }


def _growth(end: Floats, start: Floats) -> Floats:
    grown: Floats = np.divide(np.maximum(end, 0), start, out=np.ones_like(end), where=start != 0)
    return grown


def daily_values(
    journal: pl.DataFrame,
    dividends: pl.DataFrame,
    index: pl.DataFrame,
    unit_values: pl.DataFrame,
    days: Indexes,
) -> Days:
    """`index` numbers each `position`; `unit_values` has each instrument's `unit_value` from a `date` on."""

    def matrix(rows: pl.DataFrame, amount: pl.Expr) -> Floats:
        cells = (
            rows.join(index, on=POSITION).group_by("position", "date").agg(cell=amount.sum().cast(pl.Float64))
        )
        found = np.zeros((index.height, len(days)))
        found[cells["position"].to_numpy(), day_numbers(cells["date"]) - days[0]] = cells["cell"].to_numpy()
        return found

    trades = journal.drop_nulls("trade")
    # Rounded, so that what a full exit leaves is exactly nothing.
    units = matrix(journal, pl.col("quantity")).cumsum(axis=1).round(6)
    # A transfer of the day's own purchases follows the trades, and counts from the next morning.
    is_late = pl.col("trade").is_not_null().cum_sum().over("date", order_by="number") > 0
    moved = journal.with_columns(is_late=is_late).drop_nulls("move")
    evening = (units - matrix(moved.filter("is_late"), pl.col("quantity"))).round(6)
    morning = (evening - matrix(trades, pl.col("quantity"))).round(6)
    price = _carried_forward(unit_values, index, days)
    value = np.where(units != 0, units * price, 0)
    overnight = np.concatenate([np.zeros((index.height, 1)), value[:, :-1]], axis=1)
    _follow_moves(overnight, moved.filter(~pl.col("is_late")).join(index, on=POSITION), days)
    return Days(
        overnight,
        repriced=np.where(morning != 0, morning * price, 0),
        dividends=matrix(dividends, pl.col("amount")),
        paid=matrix(trades.filter(pl.col("sale_value").is_null()), pl.col("cost")),
        received=matrix(trades, pl.col("sale_value") - pl.col("charges")),
        value=np.where(evening != 0, evening * price, 0),
    )


def _carried_forward(unit_values: pl.DataFrame, index: pl.DataFrame, days: Indexes) -> Floats:
    prices = np.full((index.height, len(days)), np.nan)
    series = unit_values.partition_by("isin", as_dict=True)
    for position, isin in index.select("position", "isin").iter_rows():
        if (steps := series.get((isin,))) is not None:
            known = np.searchsorted(day_numbers(steps["date"]), days, side="right")
            prices[position] = np.concatenate([[np.nan], steps["unit_value"].to_numpy()])[known]
    return prices


def _follow_moves(overnight: Floats, moved: pl.DataFrame, days: Indexes) -> None:
    """Yesterday's value goes with the units in a transfer or corporate action, which are no cash flows."""
    leaves = pl.col("share").is_not_null()
    moves = moved.group_by("move").agg(
        day=pl.col("date").first().cast(pl.Int64) - days[0],
        share=pl.col("share").max(),
        source=pl.col("position").filter(leaves).first(),
        target=pl.col("position").filter(~leaves).first(),
    )
    for _, day, share, source, target in moves.sort("move").iter_rows():
        amount = overnight[source, day] * share
        overnight[source, day] -= amount
        if target is not None:
            overnight[target, day] += amount
