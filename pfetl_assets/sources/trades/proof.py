"""Holds trades to their arithmetic: an amount is a quantity times a price, before or after charges."""

import polars as pl

from pfetl_assets.sources.model import Rejected
from pfetl_assets.sources.tabular.grid import place
from pfetl_assets.sources.totals import REMEDY

_STAMP_DUTY = 0.0001  # a fund takes it out of the amount
_MOST_UNLISTED = (0.015, 50)  # charges that no column has: a share of the amount, and a flat fee


def _size(name: str) -> pl.Expr:
    return pl.col(name).cast(pl.Float64, strict=False).abs()


def _excess() -> pl.Expr:
    """What a buyer paid above the units' worth, or a seller got below it."""
    sign = pl.when(side="sell").then(-1).otherwise(1)
    return sign * (_size("amount") - _size("quantity") * _size("price"))


def _rounding() -> pl.Expr:
    """Of the amount to the rupee, the price to the paisa, and a fund's units."""
    places = pl.col("quantity").str.extract(r"\.(\d+)").str.len_chars().max()
    units = (0.5 / 10.0 ** places.cast(pl.Float64)).fill_null(0)
    return 1 + _size("quantity") * 0.005 + _size("price") * units + _size("amount") * _STAMP_DUTY


def is_gross() -> pl.Expr:
    """Null where a figure is lacking or unreadable."""
    return _excess().abs() <= _rounding()


def check_amounts(rows: pl.DataFrame, charges: pl.Expr | None = None) -> None:
    """Raises `Rejected` unless each `amount` follows from its `side`, `quantity` and `price`."""
    most = _size("amount") * _MOST_UNLISTED[0] + _MOST_UNLISTED[1]
    is_net = (
        _excess().is_between(0, most)
        if charges is None
        else (_excess() - charges.cast(pl.Float64, strict=False)).abs() <= _rounding()
    )
    wrong = rows.filter(~is_gross() & ~is_net, pl.col("side").is_in(["buy", "sell"]))
    for row in wrong.head(1).iter_rows(named=True):
        raise Rejected(
            f"In {place(row['_sheet'], row['_source_row'])}, {row['quantity']} at {row['price']} does not come to "
            f"{row['amount']}. That is so in {wrong.height} of its {rows.height} trades. {REMEDY}"
        )


def doubt() -> pl.Expr:
    """The same as a warning, for platforms that let their users edit orders."""
    text = "{} units at {} do not come to {}. The units and the amount are used: check them with the fund."
    return pl.when(~is_gross()).then(pl.format(text, "quantity", "price", "amount"))
