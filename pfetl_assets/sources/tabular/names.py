"""Turns a source's headers into column names."""

import re
from collections.abc import Iterable
from functools import lru_cache

_SYMBOLS = {"p&l": "pnl", "$": " usd ", "₹": " inr ", "%": " pct "}
_LONGEST = 60


@lru_cache(maxsize=8192)
def snake(header: str) -> str:
    """`assetUid` is `asset_uid`, `Price ($)` is `price_usd`. Empty if there is no Latin letter or digit."""
    text = re.sub(r"(?<=[a-z0-9])(?=[A-Z][a-z])", "_", header).lower()
    for symbol, word in _SYMBOLS.items():
        text = text.replace(symbol, word)
    return "_".join(re.findall(r"[a-z0-9]+", text))


def key(header: str) -> str:
    """What is left of a header when case, spaces and punctuation are ignored."""
    return snake(header).replace("_", "")


def unused_name(header: str, position: int, taken: Iterable[str]) -> str:
    """A name for an extra column that starts with a letter and clashes with none of `taken`."""
    stem = snake(header)[:_LONGEST] or str(position + 1)
    if stem[0].isdigit():
        stem = f"column_{stem}"
    name, number, used = stem, 1, set(taken)
    while name in used:
        number += 1
        name = f"{stem}_{number}"
    return name
