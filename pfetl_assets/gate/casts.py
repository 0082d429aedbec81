"""Gives fields their declared types, and keeps beside each the value that it came with."""

from collections.abc import Iterable, Mapping

from pfetl_assets.gate.rows import R
from pfetl_assets.registry.ddl import quoted
from pfetl_assets.registry.fields import WORKING, ColumnType
from pfetl_assets.registry.steps import words_in

_RAW, _TYPED = f"{WORKING}raw_", f"{WORKING}typed_"


def comparable(rows: R, names: Iterable[str], types: Mapping[str, ColumnType]) -> tuple[R, dict[str, str]]:
    """For each field, a column that holds it as its declared type, so that 9 sorts before 10."""
    columns = {
        name: _TYPED + name if types.get(name, rows.types[name]) != rows.types[name] else name
        for name in names
    }
    wanted = {typed: (name, types[name]) for name, typed in columns.items() if typed not in rows.types}
    return rows.converted(wanted), columns


def typed(rows: R, types: Mapping[str, ColumnType]) -> R:
    """A value that is not of its type becomes null."""
    rows, columns = comparable(rows, types, types)
    changed = {name: column for name, column in columns.items() if column != name}
    kept = {name: changed.get(name, name) for name in rows.types if name not in changed.values()}
    return rows.selected(kept | {_RAW + name: name for name in changed}) if changed else rows


def raw_column(rows: R, name: str) -> str:
    return _RAW + name if _RAW + name in rows.types else name


def as_they_came(rows: R) -> R:
    return rows.selected({name: raw_column(rows, name) for name in rows.types})


def without_raw_values(rows: R) -> R:
    return rows.only(*(name for name in rows.types if not name.startswith((_RAW, _TYPED))))


def unreadable(rows: R) -> dict[str, str]:
    """For each field that was cast, the condition that its cast failed."""
    return {
        name: f"({quoted(name)} IS NULL AND {quoted(_RAW + name)} IS NOT NULL)"
        for name in rows.types
        if _RAW + name in rows.types
    }


def excuses(rows: R, sql: str) -> list[str]:
    """The conditions under which `sql` would judge a null that only a failed cast put there."""
    words = words_in(sql)
    return [condition for name, condition in unreadable(rows).items() if name.lower() in words]
