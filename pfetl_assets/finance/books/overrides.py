"""A default that names suggest, or the setting that overrides it, with the reason."""

import re
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from pfetl_assets.settings.household import name_key
from pfetl_assets.settings.section import Section


class Judgement(NamedTuple):
    value: Any
    reason: str


def says(name: str, pattern: str) -> str | None:
    """The whole words of a name that match."""
    found = re.search(rf"\b({pattern})\b", name, re.IGNORECASE)
    return found[0] if found else None


def overridden(section: str, entries: Mapping[str, Section], names: Sequence[str]) -> dict[str, Judgement]:
    """What the settings say under any of the names. A later name is more particular, and wins."""
    return {
        trait: Judgement(value, f'The settings, under {section}."{key}".')
        for name in names
        for key, entry in entries.items()
        if name_key(key) == name_key(name)
        for trait, value in entry.model_dump(exclude_none=True).items()
    }
