"""Contracts' types on Polars."""

from functools import cache

import polars as pl

from pfetl_assets.gate import type_patterns
from pfetl_assets.registry.contract import Contract
from pfetl_assets.registry.fields import ColumnType

_DTYPES: dict[str, pl.DataType] = {
    "string": pl.String(),
    "int": pl.Int32(),
    "long": pl.Int64(),
    "double": pl.Float64(),
    "boolean": pl.Boolean(),
    "date": pl.Date(),
    "timestamp": pl.Datetime("us"),
}


def dtype_of(kind: ColumnType) -> pl.DataType:
    return _DTYPES.get(kind.name) or pl.Decimal(kind.precision, kind.scale)


@cache
def kind_of(dtype: pl.DataType) -> ColumnType | None:
    if isinstance(dtype, pl.Decimal):
        return ColumnType("decimal", dtype.precision, dtype.scale)
    is_other_time = isinstance(dtype, pl.Datetime) and (dtype.time_unit, dtype.time_zone) != ("us", None)
    return next(
        (ColumnType(name) for name, known in _DTYPES.items() if dtype == known and not is_other_time), None
    )


def schema_of(contract: Contract) -> pl.Schema:
    return pl.Schema({name: dtype_of(kind) for name, kind in contract.types.items()})


def emptied(value: pl.Expr, dtype: pl.DataType) -> pl.Expr:
    if dtype == pl.String:
        return pl.when(value.str.strip_chars() != "").then(value)
    return pl.when(value.is_finite()).then(value) if dtype.is_float() else value


def cast(value: pl.Expr, dtype: pl.DataType, kind: ColumnType) -> pl.Expr:
    """The value as the declared type, or null if it is not one."""
    target = dtype_of(kind)
    if isinstance(dtype, pl.Datetime) and dtype.time_zone:
        value = value.dt.convert_time_zone("UTC").dt.replace_time_zone(None)
    if dtype == pl.Datetime and kind.name == "string":
        return value.cast(pl.String).str.replace(type_patterns.NEEDLESS_ZEROS, "${1}")
    if dtype == pl.Null or kind.name == "string" or (dtype.is_numeric() and kind.name == "double"):
        return value.cast(target)
    if dtype in (pl.Date, pl.Datetime) and target.is_temporal():
        return value.cast(target)
    if (dtype.is_integer() or dtype.is_decimal()) and kind.name == "decimal":
        return _rounded(value, kind)
    if (dtype.is_integer() or dtype.is_float()) and target.is_integer():
        return pl.when(value == value.floor()).then(value).cast(target, strict=False)
    return _from_text(value.cast(pl.String).str.strip_chars(), kind)


def quick_cast(text: pl.Expr, kind: ColumnType) -> pl.Expr | None:
    """Agrees with `cast` wherever it gives a value, and reads the commonest spelling several times faster."""
    if kind.name in ("int", "long"):
        return text.cast(dtype_of(kind), strict=False)
    if kind.name == "timestamp":
        plain = pl.when(text.str.contains(type_patterns.PLAIN_TIMESTAMP)).then(
            text.str.head(19).str.replace("T", " ", literal=True)
        )
        return plain.str.to_datetime("%Y-%m-%d %H:%M:%S", time_unit="us", strict=False, cache=False)
    return None


def _from_text(text: pl.Expr, kind: ColumnType) -> pl.Expr:
    number = pl.when(text.str.contains(type_patterns.NUMBER)).then(text)
    match kind.name:
        case "int" | "long":
            return text.str.extract(type_patterns.WHOLE_NUMBER).cast(dtype_of(kind), strict=False)
        case "double":
            return emptied(number.cast(pl.Float64, strict=False), pl.Float64())
        case "decimal":
            # With few, 1.0049999999999999 would round up twice. One digit is left for the carry.
            spare_places = max(kind.scale, 37 - kind.precision + kind.scale)
            return _rounded(number.cast(pl.Decimal(38, spare_places), strict=False), kind)
        case "boolean":
            return text.str.to_lowercase().replace_strict(
                type_patterns.BOOLEANS, default=None, return_dtype=pl.Boolean
            )
        case "date":
            day = pl.when(text.str.contains(type_patterns.DATE)).then(text.str.head(10))
            return day.str.to_date("%Y-%m-%d", strict=False)
        case _:
            return _timestamp(text)


def _rounded(number: pl.Expr, kind: ColumnType) -> pl.Expr:
    """A plain cast would round halves to even."""
    return number.round(kind.scale, mode="half_away_from_zero").cast(dtype_of(kind), strict=False)


def _timestamp(text: pl.Expr) -> pl.Expr:
    """UTC, without a zone."""
    parts = text.str.extract_groups(type_patterns.TIMESTAMP).struct
    day, clock, seconds, sign, hours, minutes = (parts.field(str(group)) for group in range(1, 7))
    local = pl.format("{} {}:{}", day, clock.fill_null("00:00"), seconds.fill_null("00").str.head(9))
    ahead = ((sign + hours).cast(pl.Int64) * 60 + (sign + minutes.fill_null("0")).cast(pl.Int64)).fill_null(0)
    return local.str.to_datetime("%Y-%m-%d %H:%M:%S%.f", time_unit="us", strict=False) - pl.duration(
        minutes=ahead
    )
