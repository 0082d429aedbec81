"""Finds a share's ISIN from its company's name or a symbol that it has had.

Brokers cut names short: `Gujarat Narmada Valley Fert & Chem`. A name counts if it is one company's alone, whole or
with each word shortened. Anything less is offered to the user and never used.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from functools import cache

from pfetl_assets.reference import shipped_table
from pfetl_assets.reference.securities import connect, nse_symbols

Words = tuple[str, ...]
_FILLERS = {"limited", "ltd", "the", "and", "of", "co", "company", "india", "i", "eq"}
_SHORT_FORMS = {"engg": "engineering", "inds": "industries", "corpn": "corporation", "mfg": "manufacturing"}
_COMPANIES = """SELECT issuer, isin, symbol IS NOT NULL FROM isin
    WHERE type = 'EQUITY SHARES' AND status = 'ACTIVE' AND isin LIKE 'INE____01%'"""


def isins_by_symbol() -> dict[str, str]:
    """Today's ISIN under each symbol of today, and under the well-known former ones."""
    today = {symbol: isin for isin, symbol in nse_symbols().items() if symbol}
    former = shipped_table("former_names").filter(kind="symbol").select("former", "present").iter_rows()
    etfs = dict(shipped_table("etf_symbols").iter_rows())
    return {old: today[new] for old, new in former if new in today} | etfs | today


def isins_by_company(names: Iterable[str], listed: Mapping[str, str]) -> dict[str, str]:
    """`listed` has ISINs by name from NSE's own list, which may be newer than the database."""
    found = {name: _candidates(_words(name), listed) for name in names}
    return {name: min(isins) for name, isins in found.items() if len(isins) == 1}


def similar_companies(name: str, limit: int = 3) -> list[tuple[str, str]]:
    """The ISINs and names of the nearest listed companies, nearest first."""
    from rapidfuzz import fuzz, process  # only a run that is about to be refused needs it

    names = {isin: issuer for issuer, isin, is_listed in _companies() if is_listed}
    nearest = process.extract(
        name,
        names,
        scorer=fuzz.WRatio,
        processor=lambda text: " ".join(_words(text)),
        limit=limit,
        score_cutoff=80,
    )
    return [(isin, issuer) for issuer, _, isin in nearest]


def _candidates(words: Words, listed: Mapping[str, str]) -> set[str]:
    """From the surest list that has any. One word is too little to go by unless it is the whole name."""
    if not words:
        return set()
    on_nse = [(_words(name), isin) for name, isin in listed.items()]
    whole = (
        _by_key(is_listed=True).get("".join(words)),
        {isin for own, isin in on_nse if "".join(own) == "".join(words)},
    )
    if exact := next(filter(None, whole), None) or _by_key(is_listed=False).get("".join(words)):
        return exact
    return {isin for own, isin in (*_listed(), *on_nse) if len(words) > 1 and _shortens(words, own)}


def _shortens(short: Words, whole: Words) -> bool:
    return len(short) <= len(whole) and short[0] == whole[0] and all(map(str.startswith, whole, short))


@cache
def _words(name: str) -> Words:
    words = re.findall(r"[a-z0-9]+", name.lower().replace("'", ""))
    return tuple(_SHORT_FORMS.get(word, word) for word in words if word not in _FILLERS)


@cache
def _companies() -> list[tuple[str, str, bool]]:
    with connect() as database:
        return [row for row in database.execute(_COMPANIES) if row[0]]


@cache
def _listed() -> list[tuple[Words, str]]:
    symbols = isins_by_symbol()
    former = shipped_table("former_names").filter(kind="company").select("former", "present").iter_rows()
    named = [(name, isin) for name, isin, is_listed in _companies() if is_listed]
    return [(_words(name), isin) for name, isin in named] + [
        (_words(name), symbols[new]) for name, new in former if new in symbols
    ]


@cache
def _by_key(*, is_listed: bool) -> dict[str, set[str]]:
    """Spaces do not count: `GM Breweries` is `G M Breweries`."""
    companies = (
        _listed() if is_listed else ((_words.__wrapped__(name), isin) for name, isin, _ in _companies())
    )
    isins = defaultdict(set)
    for words, isin in companies:
        isins["".join(words)].add(isin)
    return isins
