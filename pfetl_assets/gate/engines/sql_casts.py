"""Contracts' types in SQL."""

from pfetl_assets.gate import forms
from pfetl_assets.registry.ddl import literal
from pfetl_assets.registry.fields import ColumnType

_NUMBERS = ("int", "long", "decimal", "double")
_TIMES = ("date", "timestamp")


def trimmed(value: str) -> str:
    return f"trim({value}, {literal(forms.SPACES)})"


def emptied(value: str, kind: ColumnType | None) -> str:
    if kind and kind.name == "double":
        return f"CASE WHEN abs({value}) <= 1.7976931348623157e308 THEN {value} END"  # NaN is greater than all
    return f"CASE WHEN {trimmed(value)} <> '' THEN {value} END" if kind and kind.name == "string" else value


def cast(value: str, old: ColumnType | None, new: ColumnType) -> str:
    """The value as the declared type, or null if it is not one."""
    was = old.name if old else None
    if new.name == "string" or (was in _TIMES and new.name in _TIMES):
        return f"CAST({value} AS {new.sql})"
    if was in _NUMBERS and new.name in ("int", "long"):
        return f"CASE WHEN {value} % 1 = 0 THEN TRY_CAST({value} AS {new.sql}) END"
    if was in _NUMBERS and (new.name == "double" or (new.name == "decimal" and was != "double")):
        return f"TRY_CAST({value} AS {new.sql})"
    return _from_text(trimmed(f"CAST({value} AS VARCHAR)"), new)


def _from_text(text: str, kind: ColumnType) -> str:
    if kind.name == "boolean":
        cases = " ".join(f"WHEN '{word}' THEN {value}" for word, value in forms.BOOLEANS.items())
        return f"CASE lower({text}) {cases} END"
    if kind.name == "timestamp":
        return _timestamp(text)
    form = {"int": forms.WHOLE_NUMBER, "long": forms.WHOLE_NUMBER, "date": forms.DATE}.get(
        kind.name, forms.NUMBER
    )
    value = f"TRY_CAST({_group(text, form, 1)} AS {kind.sql})"
    return emptied(value, kind)


def _group(text: str, form: str, number: int) -> str:
    return f"nullif(regexp_extract({text}, {literal(form)}, {number}), '')"


def _timestamp(text: str) -> str:
    """UTC, without a zone."""
    day, clock, seconds, sign, hours, minutes = (
        _group(text, forms.TIMESTAMP, number) for number in range(1, 7)
    )
    local = f"{day} || ' ' || coalesce({clock}, '00:00') || ':' || substring(coalesce({seconds}, '00'), 1, 9)"
    offset = f"CAST({hours} AS INTEGER) * 60 + coalesce(CAST({minutes} AS INTEGER), 0)"
    ahead = f"CASE {sign} WHEN '+' THEN {offset} WHEN '-' THEN -({offset}) ELSE 0 END"
    return f"(TRY_CAST({local} AS TIMESTAMP) - ({ahead}) * INTERVAL '1' MINUTE)"
