"""XIRR of any set of positions, at every closing date."""

import numpy as np
import polars as pl
from numpy.typing import NDArray

from pfetl_assets.finance.investments.xirr import Floats, xirr_rows

Indexes = NDArray[np.int64]
Members = NDArray[np.bool_]  # for each position, whether it is in the set


def day_numbers(dates: pl.Series) -> Indexes:
    return dates.cast(pl.Int64).to_numpy()


class Flows:
    """Flows and closing values in whole paise, so that those which should cancel do so exactly. NaN is unknown."""

    def __init__(self, flows: pl.DataFrame, values: Floats, closings: Indexes) -> None:
        """`flows` has `position`, `date`, `paid_on` and `amount`; `values` is closing dates by positions."""
        self._closings, self._values = closings, np.round(values * 100)
        self._position = flows["position"].to_numpy()
        self._first_closing = np.searchsorted(closings, day_numbers(flows["date"]))
        self._paid_on = day_numbers(flows["paid_on"])
        self._amount = np.round(flows["amount"].cast(pl.Float64).to_numpy() * 100)

    def value(self, members: Members) -> Floats:
        total: Floats = self._values[:, members].sum(axis=1) / 100
        return total

    def xirr(self, members: Members) -> Floats:
        """As if the members were sold at each closing date, knowing only the flows up to it."""
        own, count = members[self._position], len(self._closings)
        days, columns = np.unique(np.concatenate([self._closings, self._paid_on[own]]), return_inverse=True)
        amounts = np.zeros((count, len(days)))
        np.add.at(amounts, (self._first_closing[own], columns[count:]), self._amount[own])
        amounts = amounts.cumsum(axis=0)
        amounts[np.arange(count), columns[:count]] += self._values[:, members].sum(axis=1)
        return xirr_rows(days, amounts)


def as_matrix(rows: pl.DataFrame, value: pl.Expr, closings: Indexes, positions: int) -> Floats:
    """Closing dates by positions, zero where there is no row."""
    matrix = np.zeros((len(closings), positions))
    cells = np.searchsorted(closings, day_numbers(rows["closing_date"])), rows["position"].to_numpy()
    matrix[cells] = rows.select(value.cast(pl.Float64)).to_series().to_numpy()
    return matrix
