"""Names by which users know their accounts and categories."""

from collections.abc import Collection
from itertools import count

import polars as pl

from pfetl_assets.settings import Settings

UNCATEGORISED = "Uncategorised"


def unique_names(names: pl.Series) -> pl.Series:
    """The first of equal names keeps it; the rest become `Cash (2)`, `Cash (3)`, skipping names in use."""
    taken: set[str] = set(names)
    given: dict[str, None] = {}
    for name in names:
        unique = free_name(name, taken) if name in given else name
        taken.add(unique)
        given[unique] = None
    return pl.Series(list(given), dtype=pl.String)


def free_name(name: str, taken: Collection[str]) -> str:
    numbered = (f"{name} ({number})" for number in count(2))
    return next(other for other in numbered if other not in taken) if name in taken else name


def personal(name: str, person: str, settings: Settings) -> str:
    """The name of one person's account, where others may have one like it."""
    return name if person == settings.default_person else f"{name} ({person})"
