"""A payment app holds no money. Its statement tells again of rows of banks and cards, with better payees."""

import re
from collections.abc import Hashable, Iterator
from datetime import date
from decimal import Decimal
from typing import NamedTuple

import polars as pl

from pfetl_assets.finance.books.matching import pairs

_DAYS = (-1, 3)  # by which a bank's row may follow the app's
_REFERENCE = re.compile(r"(?<!\d)\d{12}(?!\d)")  # UPI's


class _Payment(NamedTuple):
    number: int
    date: date
    amount: Decimal
    text: str


def told_once(rows: pl.DataFrame) -> pl.DataFrame:
    """Without the apps' rows that a statement or a ledger has too. Their narrations go to those, as `retold`."""
    is_of_app = pl.col("statement_kind").eq_missing("app")
    if not rows.select(is_of_app.any()).item():
        return rows.with_columns(retold=pl.lit(None, pl.String))
    numbered = rows.with_row_index("number")
    text = pl.concat_str("narration", "reference", separator=" ", ignore_nulls=True)
    told, others = (
        [_Payment(*row) for row in own.select("number", "date", "amount_local", text).iter_rows()]
        for own in (
            numbered.filter(is_of_app),
            numbered.filter(~is_of_app, pl.col("kind").ne_missing("opening")),
        )
    )
    same = pairs(told, others, _by_reference, _by_reference, (-7, 7))
    taken = set(same.values())
    # Two references that differ are of two payments.
    same |= pairs(
        (each for each in told if each not in same),
        (each for each in others if each not in taken),
        lambda app: [(app.amount, False), *([] if _REFERENCE.search(app.text) else [(app.amount, True)])],
        lambda other: [(other.amount, bool(_REFERENCE.search(other.text)))],
        _DAYS,
    )
    narrations = {other.number: rows["narration"][app.number] for app, other in same.items()}
    return (
        numbered.filter(~pl.col("number").is_in([app.number for app in same]))
        .with_columns(
            retold=pl.col("number").replace_strict(narrations, default=None, return_dtype=pl.String)
        )
        .drop("number")
    )


def _by_reference(payment: _Payment) -> Iterator[Hashable]:
    return ((payment.amount, reference) for reference in _REFERENCE.findall(payment.text))
