"""Tells when two sources name one payer: `Acme 1234` and `ACME BANK LIMITED`."""

import re
from collections.abc import Iterable
from functools import cache

from pfetl_assets.sources.statements.institutions import institution_in

UNNAMED = "unnamed"
_FILLERS = {"limited", "ltd", "pvt", "private", "llp", "the", "of", "and", "co", "company", "india", "m", "s"}
_LETTERS = 4  # of each word that are compared, since banks and brokers cut names short


def payer_keys(names: Iterable[str], *, are_banks: bool) -> dict[str, str]:
    """A name takes the key of a shorter one that begins it, unless that begins another name too."""
    words = {name: _words(name, is_bank=are_banks) for name in names}
    spellings = set(words.values())

    def key(own: tuple[str, ...]) -> str:
        longer = [other for other in spellings if len(other) > len(own) and other[: len(own)] == own]
        return " ".join(longer[0] if own and len(longer) == 1 else own)

    return {name: key(own) for name, own in words.items()}


@cache
def _words(name: str, *, is_bank: bool) -> tuple[str, ...]:
    plain = (is_bank and institution_in(name)) or name
    return tuple(word[:_LETTERS] for word in re.findall(r"[a-z]+", plain.lower()) if word not in _FILLERS)
