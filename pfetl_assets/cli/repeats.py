"""Shortens a failure that says one thing of many rows, so that the failures around it can be seen."""

import re
from collections import Counter

SHOWN = 3
# A table's heading, or an indented finding with the lines to copy that follow it.
_ENTRY = re.compile(r"\n(?=  |(?:bronze|silver|gold|meta)\.)")
_PLACE_OR_DAY = re.compile(r"\brow \d+|\d{4}-\d\d-\d\d")


def abridged(message: str, run_id: str) -> str:
    """Findings are alike if they differ only in row and date. One with a line to copy is always shown."""
    seen: Counter[str] = Counter()
    kept = []
    for entry in _ENTRY.split(message):
        gist = entry if "\n" in entry else _PLACE_OR_DAY.sub("", entry)
        seen[gist] += 1
        if seen[gist] <= SHOWN:
            kept.append(entry)
        elif seen[gist] == SHOWN + 1:
            kept.append(f"  and more like these: see `pfetl status --run {run_id[:8]}`.")
    return "\n".join(kept)
