"""Casts on Polars. Engines disagree about text, so the forms that are accepted are spelt out here."""

import polars as pl

from pfetl_assets.registry.contract import Contract
from pfetl_assets.registry.fields import ColumnType

WHOLE_NUMBER = r"^([+-]?[0-9]+)(?:\.0*)?$"  # 17.0 is one; 17.6 is not
NUMBER = r"^([+-]?(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][+-]?[0-9]{1,3})?)$"
_CLOCK = r"[T ][0-9]{2}:[0-9]{2}(?::[0-9]{2}(?:\.[0-9]{1,9})?)?"
_DAY = r"[1-9][0-9]{3}-[0-9]{2}-[0-9]{2}"  # Polars alone would put 05-03-24 in the year 5
DATE = rf"^({_DAY})(?:{_CLOCK})?$"
TIMESTAMP = rf"^({_DAY}(?:{_CLOCK}.*)?)$"
BOOLEANS = dict.fromkeys(("true", "t", "yes", "y", "1"), True) | dict.fromkeys(
    ("false", "f", "no", "n", "0"), False
)
_TIMESTAMP_FORMATS = ("%Y-%m-%d %H:%M:%S%.f", "%Y-%m-%d %H:%M", "%Y-%m-%d")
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


def schema_of(contract: Contract) -> pl.Schema:
    return pl.Schema({column.name: dtype_of(column.column_type) for column in contract.columns})


def emptied(value: pl.Expr, dtype: pl.DataType) -> pl.Expr:
    """Null in place of the other ways of saying nothing: blank text, NaN and infinity."""
    if dtype == pl.String:
        return pl.when(value.str.strip_chars() != "").then(value)
    return pl.when(value.is_finite()).then(value) if dtype.is_float() else value


def cast(value: pl.Expr, dtype: pl.DataType, kind: ColumnType) -> pl.Expr:
    """The value as the declared type, or null if it is not one."""
    target = dtype_of(kind)
    if dtype in (target, pl.Null) or kind.name == "string":
        return value.cast(target)
    if dtype.is_numeric() and kind.name == "double":
        return value.cast(target)
    if (dtype.is_integer() or dtype.is_decimal()) and kind.name == "decimal":
        return _rounded(value, kind)
    if dtype.is_integer() and target.is_integer():
        return value.cast(target, strict=False)
    return _from_text(value.cast(pl.String).str.strip_chars(), kind)


def _from_text(text: pl.Expr, kind: ColumnType) -> pl.Expr:
    match kind.name:
        case "int" | "long":
            return text.str.extract(WHOLE_NUMBER).cast(dtype_of(kind), strict=False)
        case "double":
            return emptied(text.str.extract(NUMBER).cast(pl.Float64, strict=False), pl.Float64())
        case "decimal":
            spare_places = min(kind.scale + 12, 38 - kind.precision + kind.scale)
            return _rounded(text.str.extract(NUMBER).cast(pl.Decimal(38, spare_places), strict=False), kind)
        case "boolean":
            return text.str.to_lowercase().replace_strict(BOOLEANS, default=None, return_dtype=pl.Boolean)
        case "date":
            return text.str.extract(DATE).str.to_date("%Y-%m-%d", strict=False)
        case _:
            return _timestamp(text.str.extract(TIMESTAMP).str.replace("T", " ", literal=True))


def _rounded(number: pl.Expr, kind: ColumnType) -> pl.Expr:
    """A plain cast would round halves to even."""
    return number.round(kind.scale, mode="half_away_from_zero").cast(dtype_of(kind), strict=False)


def _timestamp(text: pl.Expr) -> pl.Expr:
    """UTC, without a zone."""
    plain = [text.str.to_datetime(form, time_unit="us", strict=False) for form in _TIMESTAMP_FORMATS]
    zoned = [
        text.str.to_datetime(f"{form}%#z", time_unit="us", strict=False).dt.replace_time_zone(None)
        for form in _TIMESTAMP_FORMATS[:2]
    ]
    return pl.coalesce(*plain, *zoned)
