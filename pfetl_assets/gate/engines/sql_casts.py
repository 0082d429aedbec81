"""Contracts' types in SQL."""

from pfetl_assets.gate import type_patterns
from pfetl_assets.registry.ddl import literal
from pfetl_assets.registry.fields import ColumnType

_NUMBERS = ("int", "long", "decimal", "double")
_TIMES = ("date", "timestamp")
_NOT_BLANK = f"[^{type_patterns.SPACES}]"


def trimmed(value: str) -> str:
    return f"trim({value}, {literal(type_patterns.SPACES)})"


def emptied(value: str, kind: ColumnType | None) -> str:
    if kind and kind.name == "double":
        return f"CASE WHEN abs({value}) <= 1.7976931348623157e308 THEN {value} END"  # NaN is greater than all
    return (
        f"CASE WHEN {_matches(value, _NOT_BLANK)} THEN {value} END"
        if kind and kind.name == "string"
        else value
    )


def cast(value: str, old: ColumnType | None, new: ColumnType) -> str:
    """The value as the declared type, or null if it is not one."""
    was = old.name if old else None
    if new.name == "string" or (was in _TIMES and new.name in _TIMES):
        return f"CAST({value} AS {new.sql})"
    if was in _NUMBERS and new.name in ("int", "long"):
        return f"CASE WHEN {value} % 1 = 0 THEN TRY_CAST({value} AS {new.sql}) END"
    if was in _NUMBERS and (new.name == "double" or (new.name == "decimal" and was != "double")):
        return f"TRY_CAST({value} AS {new.sql})"
    text = value if was == "string" else f"CAST({value} AS VARCHAR)"
    careful = _from_text(trimmed(text), new)
    if new.name in ("int", "long", "decimal"):
        form, quick = r"^[0-9]+\.?[0-9]*$" if new.name == "decimal" else "^[0-9]+$", text
    elif new.name in _TIMES:
        form = type_patterns.PLAIN_TIMESTAMP if new.name == "timestamp" else f"^{type_patterns.DAY}$"
        quick = f"left({text}, 19)"
    else:
        return careful
    # The commonest spelling needs one pass, and no trimming.
    return f"CASE WHEN {_matches(text, form)} THEN TRY_CAST({quick} AS {new.sql}) ELSE {careful} END"


def as_text(value: str, kind: ColumnType | None) -> str:
    """For a message."""
    text = f"CAST({value} AS VARCHAR)"
    is_padded = kind and kind.name == "decimal"
    return (
        f"regexp_replace({text}, {literal(type_patterns.NEEDLESS_ZEROS)}, '\\1', 'g')" if is_padded else text
    )


def _matches(text: str, form: str) -> str:
    return f"regexp_matches({text}, {literal(form)})"


def _from_text(text: str, kind: ColumnType) -> str:
    if kind.name == "boolean":
        cases = " ".join(f"WHEN '{word}' THEN {value}" for word, value in type_patterns.BOOLEANS.items())
        return f"CASE lower({text}) {cases} END"
    if kind.name == "timestamp":
        return _timestamp(text)
    form = {
        "int": type_patterns.WHOLE_NUMBER,
        "long": type_patterns.WHOLE_NUMBER,
        "date": type_patterns.DATE,
    }.get(kind.name, type_patterns.NUMBER)
    value = f"TRY_CAST({_group(text, form, 1)} AS {kind.sql})"
    return emptied(value, kind)


def _group(text: str, form: str, number: int) -> str:
    return f"nullif(regexp_extract({text}, {literal(form)}, {number}), '')"


def _timestamp(text: str) -> str:
    """UTC, without a zone."""
    day, clock, seconds, sign, hours, minutes = (
        _group(text, type_patterns.TIMESTAMP, number) for number in range(1, 7)
    )
    local = f"{day} || ' ' || coalesce({clock}, '00:00') || ':' || substring(coalesce({seconds}, '00'), 1, 9)"
    offset = f"CAST({hours} AS INTEGER) * 60 + coalesce(CAST({minutes} AS INTEGER), 0)"
    ahead = f"CASE {sign} WHEN '+' THEN {offset} WHEN '-' THEN -({offset}) ELSE 0 END"
    return f"(TRY_CAST({local} AS TIMESTAMP) - ({ahead}) * INTERVAL '1' MINUTE)"
