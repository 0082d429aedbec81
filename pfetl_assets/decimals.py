"""Exact arithmetic on Polars decimals.

Polars gives a product or quotient the larger scale of its inputs, so 1.25 x 0.50 would be 0.62, and it
rounds halves to even. These helpers widen first and round halves away from zero.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from decimal import ROUND_HALF_UP, Decimal
from typing import Any

import polars as pl

MONEY = pl.Decimal(18, 2)
QUANTITY = pl.Decimal(24, 9)
PRICE = pl.Decimal(20, 8)
ZERO = Decimal(0)
PAISA = Decimal("0.01")
NO_MONEY = pl.lit(0, MONEY)


def wide(number: pl.Expr | str) -> pl.Expr:
    """A decimal, or text holding one, with room for a quantity times a price. Other text gives null."""
    return (pl.col(number) if isinstance(number, str) else number).cast(pl.Decimal(38, 18), strict=False)


def rounded(number: pl.Expr, dtype: pl.Decimal = MONEY) -> pl.Expr:
    return number.round(dtype.scale, mode="half_away_from_zero").cast(dtype, strict=False)


def ratio(numerator: pl.Expr, denominator: pl.Expr) -> pl.Expr:
    """A rate, as a float. Null where the denominator is zero."""
    return pl.when(denominator != 0).then(numerator.cast(pl.Float64) / denominator.cast(pl.Float64))


def known_sum(number: pl.Expr | str) -> pl.Expr:
    """A total that is null if any part is, where `sum` would take an unknown part for zero."""
    values = pl.col(number) if isinstance(number, str) else number
    return pl.when(values.null_count() == 0).then(values.sum())


def to_paisa(amount: Decimal) -> Decimal:
    return amount.quantize(PAISA, ROUND_HALF_UP)


def tuples_of(frame: pl.DataFrame) -> Iterator[tuple[Any, ...]]:
    """Its rows. `iter_rows` takes four times as long over decimals."""
    return zip(*(column.to_list() for column in frame), strict=True)


def frame_of(columns: Iterable[Sequence[Any]], schema: Mapping[str, pl.DataType]) -> pl.DataFrame:
    """Decimals go by way of text, which Polars reads four times as fast, and rounds alike."""

    def series(name: str, values: Sequence[Any]) -> pl.Series:
        if not schema[name].is_decimal():
            return pl.Series(name, values, schema[name])
        texts = [None if value is None else str(value) for value in values]
        return pl.Series(name, texts, pl.String).cast(schema[name])

    return pl.DataFrame([series(*column) for column in zip(schema, columns, strict=True)])
