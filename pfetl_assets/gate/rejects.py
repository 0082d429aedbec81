"""Quarantined rows as records that outlive a run."""

from collections import Counter
from dataclasses import dataclass

import polars as pl

from pfetl_assets.gate.messages import as_text, places
from pfetl_assets.gate.verdict import ERRORS, Place
from pfetl_assets.registry.contract import Contract
from pfetl_assets.shipped import fingerprint

# Ids have no digits: one that looked like a phone number or a PAN would be masked in the message that gives it.
_DIGITS_TO_LETTERS = str.maketrans("0123456789", "ghjkmnpqrs")


@dataclass(frozen=True)
class Reject:
    id: str
    place: Place | None
    values: dict[str, str]
    errors: list[str]


def rejects(contract: Contract, bad: pl.DataFrame) -> list[Reject]:
    """An id follows from the row's values, so an acceptance survives edits to the rest of its file."""
    if bad.is_empty():
        return []
    fields = bad.columns if contract.keeps_unknown_fields else contract.types
    shown = [
        name
        for name in fields
        if name in bad.columns and contract.is_content(name) and name not in contract.later_fields
    ]
    texts = bad.select(as_text(name, bad.schema[name]) for name in shown).iter_rows(named=True)
    seen: Counter[str] = Counter()
    found = []
    for text, place, errors in zip(texts, places(bad), bad[ERRORS].to_list(), strict=True):
        values = {name: value for name, value in text.items() if value is not None}
        content = fingerprint(contract.table, sorted(values.items()))
        seen[content] += 1
        id_ = fingerprint(content, seen[content])[:10].translate(_DIGITS_TO_LETTERS)
        found.append(Reject(id_, next(iter(place), None), values, errors))
    return found
