"""Finds the phrases of `reference/vocabulary` in a text.

A row of those files gives a `kind`, a `value` (a category, product or channel), a party's `name`, and
`words`: phrases parted by `|`. A party's name is one of its phrases. A phrase can be marked:

    =rd       counts only in a field with no other name in it, so `MG RD` is a road
    ^ref      counts only as the narration's first word
    acme*     may run on into other letters, as any name of eight letters or more may

The longest phrase wins, so `security deposit` hides `deposit`. Spaces do not matter in a phrase of six
letters or more, and all digits are alike.
"""

import csv
import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache, lru_cache
from importlib.resources import files
from typing import NamedTuple


class Term(NamedTuple):
    """One sense of a phrase."""

    kind: str
    value: str | None
    name: str | None
    words: str
    mark: str


Terms = tuple[Term, ...]
# A word or phrase as written, the number of its field, and its senses, if it has any.
Phrase = tuple[str, int, Terms]


class _Index(NamedTuple):
    whole: dict[str, Terms]
    beginnings: frozenset[str]  # of every phrase, to know when to stop reading ahead
    cut: dict[str, Terms]  # what is left of a phrase at the end of a truncated field
    stems: dict[str, Terms]  # names that letters may follow
    endings: dict[str, Terms]  # trades that letters may precede


SAME_DIGITS = str.maketrans("012345678", "999999999")
_TOKEN = re.compile(r"(?:A/C|M/S|[IO]/W)\b|[A-Z9]+|[-_*/:|,;()#@]")
_GLUED = re.compile(r"([A-Z]*)(9+)([A-Z]*)")
_JOINERS = frozenset("-_*")  # these end a field, but also occur within `PART-PAYMENT`


def find_phrases(text: str) -> list[Phrase]:
    """Splits upper-case text, whose digits are all 9, into fields and known phrases. Codes are left out."""
    whole, beginnings, cut, _, _ = _index()
    tokens, fields = _tokens(text)
    found: list[Phrase] = []
    start = 0
    while start < len(tokens):
        end = at = start + 1
        if letters := tokens[start]:
            terms: Terms = ()
            while letters in beginnings:
                senses = whole.get(letters if len(letters) >= 6 else " ".join(tokens[start:at]))
                if senses or (fields[at] != fields[at - 1] and (senses := cut.get(letters))):
                    terms, end = senses, at
                if not tokens[at]:
                    break
                letters += tokens[at]
                at += 1
            if found and terms and any(term.mark == "^" for term in terms):
                terms = tuple(term for term in terms if term.mark != "^")
            found.append((" ".join(tokens[start:end]), fields[start], terms or _run_together(tokens[start])))
        start = end
    return found


def terms_in(text: str) -> list[Term]:
    """Every sense of every phrase in any text."""
    return [term for _, _, terms in find_phrases(text.upper().translate(SAME_DIGITS)) for term in terms]


def _tokens(text: str) -> tuple[list[str], list[int]]:
    """Words and their fields' numbers. An empty word is a break that no phrase crosses, and ends the list."""
    whole = _index().whole
    tokens: list[str] = []
    fields: list[int] = []
    field = 0
    for token in _TOKEN.findall(text.replace("'", "")):
        if token in _JOINERS:
            field += 1
        elif (token.isalpha() and "XXX" not in token and token != "XX") or token in whole:
            tokens.append(token)
            fields.append(field)
        else:
            for word in _words_of_code(token):
                field += not word
                tokens.append(word)
                fields.append(field)
    return [*tokens, ""], [*fields, field + 1]


@lru_cache(maxsize=1 << 12)
def _words_of_code(code: str) -> list[str]:
    """A break, with any word that is glued to a number, as in `EMI9999` or `POS999999999999CORNER`."""
    if code.isdigit() or "XX" in code or not (parts := _GLUED.fullmatch(code)):
        return [""]
    before, digits, after = parts.groups()
    whole = _index().whole
    is_word = len(before) > 6 or (len(before) > 1 and any(t.kind != "bank" for t in whole.get(before, ())))
    is_name = len(after) > 2 and (len(digits) > 5 or after in whole)
    return [before] * is_word + [""] + [after] * is_name


@lru_cache(maxsize=1 << 15)
def _run_together(word: str) -> Terms:
    """The senses of a name at the start of a word, or of a trade at its end: `ACMELTD`, `SAIMEDICALS`."""
    index = _index()
    for size in range(len(word) - 1, 4, -1):
        if terms := index.stems.get(word[:size]) or index.endings.get(word[-size:]):
            return terms
    return ()


def vocabulary_rows(name: str) -> Iterator[dict[str, str]]:
    """The rows of one file, without its comments."""
    text = (files("pfetl_assets.reference") / "vocabulary" / f"{name}.csv").read_text(encoding="utf-8")
    return csv.DictReader(line for line in text.splitlines() if not line.startswith("#"))


def _terms() -> Iterator[Term]:
    seen: set[str | None] = set()
    for file in ("channels", "cues", "institutions", "merchants", "trades"):
        for row in vocabulary_rows(file):
            name = row.get("name") or None
            phrases = [phrase for phrase in row["words"].split("|") if phrase]
            if name and name not in seen and name.lower() not in {p.strip("=^*") for p in phrases}:
                phrases.append(name.lower())
            seen.add(name)
            for phrase in phrases:
                words = phrase.strip("=^*")
                mark = phrase.replace(words, "")
                yield Term(row.get("kind", "merchant"), row["value"] or None, name, words, mark)


def _safe_cuts(term: Term, words: list[str]) -> range:
    """The lengths at which a truncated phrase is still itself. `ANAND RA` could be anybody."""
    size = len("".join(words))
    if term.mark in ("=", "^") or term.kind in ("noise", "place", "plain", "channel"):
        return range(0)
    if len(words) > 1:
        return range(max(12, size - len(words[-1]) + 2) if not term.name else 12, size)
    return range(8 if term.name else 6, size if size >= 8 else 0)


@cache
def _index() -> _Index:
    whole: dict[str, Terms] = defaultdict(tuple)
    cut: dict[str, Terms] = defaultdict(tuple)
    stems: dict[str, Terms] = defaultdict(tuple)
    endings: dict[str, Terms] = defaultdict(tuple)
    beginnings: set[str] = set()
    for term in _terms():
        words = re.findall(r"[A-Z9/]+", term.words.upper().replace("'", "").translate(SAME_DIGITS))
        letters = "".join(words)
        whole[letters if len(letters) >= 6 else " ".join(words)] += (term,)
        beginnings.update(letters[: size + 1] for size in range(len(letters)))
        for size in _safe_cuts(term, words):
            cut[letters[:size]] += (term,)
        if term.mark == "*" or (term.name and not term.mark and len(letters) >= 8):
            stems[letters] += (term,)
        if term.kind in ("trade", "shop") and not term.mark and len(letters) >= 7:
            endings[letters] += (term,)
    certain = {key: terms for key, terms in cut.items() if len({t.name or t.value for t in terms}) == 1}
    return _Index(dict(whole), frozenset(beginnings), certain, dict(stems), dict(endings))
