"""A titled table with its notes. The terminal prints these, and the pack has a sheet of them for each schedule."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Section:
    title: str
    header: Sequence[str] = ()
    rows: Sequence[Sequence[object]] = ()  # a decimal is rupees, and None an unknown amount
    notes: Sequence[str] = ()

    def __bool__(self) -> bool:
        return bool(self.rows or self.notes)


def listing(
    title: str, rows: Iterable[Mapping[str, Any]], columns: Mapping[str, str], notes: Sequence[str] = ()
) -> Section:
    """`columns` has each field's heading."""
    return Section(title, list(columns.values()), [[row[field] for field in columns] for row in rows], notes)
