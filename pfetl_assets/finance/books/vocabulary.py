"""The words of bank and card narrations, loaded from `reference/vocabulary` and looked up.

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
from enum import StrEnum, auto
from functools import cache, lru_cache
from importlib.resources import files
from typing import Literal, NamedTuple


class Meaning(StrEnum):
    INCOME = auto()
    SPENDING = auto()
    REFUND = auto()
    REIMBURSEMENT = auto()
    OWN_ACCOUNT = auto()
    CARD_BILL = auto()  # as the paying account shows it
    CARD_PAYMENT = auto()  # as the card shows it
    DEPOSIT = auto()
    SCHEME = auto()
    LOAN_PAYOUT = auto()
    INSTALMENT = auto()
    PART_PAYMENT = auto()
    LENDER = auto()
    BROKER = auto()
    FUND = auto()
    REMITTANCE = auto()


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


class Wording(NamedTuple):
    """A narration's words, sorted out but not yet given a meaning."""

    channel: str | None
    payee: str | None
    seller: Term | None  # the payee's, if it is a merchant or names a trade
    terms: dict[str, Term]  # the first of each kind

    def first(self, *kinds: str) -> Term | None:
        for kind in kinds:
            if kind in self.terms:
                return self.terms[kind]
        return None


class _Index(NamedTuple):
    whole: dict[str, Terms]
    beginnings: frozenset[str]  # of every phrase, to know when to stop reading ahead
    cut: dict[str, Terms]  # what is left of a phrase at the end of a truncated field
    stems: dict[str, Terms]  # names that letters may follow
    endings: dict[str, Terms]  # trades that letters may precede


SAME_DIGITS = str.maketrans("012345678", "999999999")
_TOKEN = re.compile(r"(?:A/C|M/S|[IO]/W)\b|[A-Z9]+|[-_*/:|,;()#@]")
_GLUED = re.compile(r"([A-Z]*)(9+)([A-Z]*)")
_ADDRESS = -1  # the field of what a VPA says
_IN_ADDRESS = frozenset({"merchant", "trade", "broker", "fund", "lender", "issuer", "bill_app"})
_NAMING = _IN_ADDRESS | {"shop", "plain", "purpose", "namesake", "foreign_broker", "app"}
_JOINERS = frozenset("-_*")  # these end a field, but also occur within `PART-PAYMENT`


def _phrases(text: str) -> list[Phrase]:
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


def read_wording(text: str, addresses: str, *, is_card: bool) -> Wording:
    """Finds the channel and the payee. `addresses` are the VPAs' own names, which count last."""
    phrases = _phrases(text)
    kinds = [(t.kind, t.value) for _, _, terms in phrases for t in terms]
    channels = [value for kind, value in kinds if kind == "channel"]
    channel = next((c for c in channels if c != "transfer"), "transfer" if channels else None)
    names = [phrase for phrase in phrases if _NAMING.issuperset([t.kind for t in phrase[2]])]
    home = names[-1 if ("payee_last", None) in kinds else 0][1] if names else _ADDRESS
    found = list(_in_context(phrases, names, home, "POS" if is_card else channel))
    found += [(_ADDRESS, term) for term in _terms_in_address(addresses)]
    terms = {t.kind: t for _, t in reversed(found)}
    own = {t.kind: t for place in (_ADDRESS, home) for field, t in found if field == place}
    payee = next((t.name for field, t in found if field == home and t.name and t.kind != "bank"), None)
    if "bank" in terms:  # most banks in a narration only carry the money
        owed = {home, *(field for field, t in found if t.kind in ("card_bill", "loan", "borrowing", "emi"))}
        for field, term in reversed(found):
            is_party = (channel == "NACH" and field < home) or not (names or channel == "UPI")
            if term.kind == "bank" and (field in owed or is_party):
                terms["creditor"] = term
    if names and channel and any(t.kind == "charge" and (f > home or channel == "UPI") for f, t in found):
        del terms["charge"]  # a remark on what the payee charged
    seller = own.get("merchant") or own.get("trade") or own.get("shop")
    return Wording(channel, payee or _as_written([p for p in phrases if p[1] == home]), seller, terms)


def _as_written(field: list[Phrase]) -> str | None:
    """A field's name, without the channel before it or the city after it."""
    kinds = [{term.kind for term in terms} for _, _, terms in field]
    first = next((at for at, each in enumerate(kinds) if each <= _NAMING | {"place", "bank"}), 0)
    last = max((at for at, each in enumerate(kinds) if each <= _NAMING or "suffix" in each), default=-1)
    return " ".join(words for words, _, _ in field[first : last + 1]) or None


def _in_context(
    phrases: list[Phrase], names: list[Phrase], home: int, channel: str | None
) -> Iterator[tuple[int, Term]]:
    """The senses that hold where they stand, with their fields. `home` is the payee's field."""
    for phrase in phrases:
        words, field, terms = phrase
        if field != home and any(term.kind == "app" for term in terms):
            continue
        for term in terms:
            if term.kind == "noise":
                continue
            # A short word in a UPI payee is part of the name, or what is left of it: RAVI SAL(UNKE).
            is_stub = channel == "UPI" and field == home and len(words) < 4 and term.kind not in _NAMING
            if term.mark == "=" or (is_stub and term.kind != "bank"):
                others = [other[2] for other in names if other[1] == field and other is not phrase]
                is_crowded = not all(others) if is_stub and not term.mark else bool(others)
                if term.name and (field != home or channel == "POS"):
                    is_crowded = field != home or any(others)  # a card pays no persons
                if is_crowded:
                    continue
            yield field, term


@lru_cache(maxsize=1 << 12)
def _terms_in_address(names: str) -> Terms:
    return tuple(t for t in _terms_in(names) if t.kind in _IN_ADDRESS and t.mark in ("", "*"))


def institution_named(text: str) -> str | None:
    """The broker or platform that a name or a source's id mentions."""
    return next((t.name for t in _terms_in(text) if t.name and t.kind in ("broker", "foreign_broker")), None)


def lender_named(text: str) -> str | None:
    """The lender or bank that an account's name mentions."""
    return next((t.name for t in _terms_in(text) if t.name and t.kind in ("lender", "bank")), None)


def product_named(text: str) -> str | None:
    """The kind of loan that an account's name suggests: home, car, personal, education or gold."""
    terms = _terms_in(text)
    kinds = ("loan", "purpose", "lender")
    return next((t.value for kind in kinds for t in terms if t.value and t.kind == kind), None)


@cache
def categories(side: Literal["income", "expense"]) -> frozenset[str]:
    """Every built-in category of one side."""
    return frozenset(row["category"] for row in _rows("categories") if row["side"] == side)


@cache
def retail_categories() -> frozenset[str]:
    """Where a credit from the seller is a refund, and not a claim, a wage or a rent."""
    return frozenset(row["category"] for row in _rows("categories") if row["is_retail"] == "yes")


def _terms_in(text: str) -> list[Term]:
    return [term for _, _, terms in _phrases(text.upper().translate(SAME_DIGITS)) for term in terms]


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


def _rows(name: str) -> Iterator[dict[str, str]]:
    text = (files("pfetl_assets.reference") / "vocabulary" / f"{name}.csv").read_text(encoding="utf-8")
    return csv.DictReader(line for line in text.splitlines() if not line.startswith("#"))


def _terms() -> Iterator[Term]:
    seen: set[str | None] = set()
    for file in ("channels", "cues", "institutions", "merchants", "trades"):
        for row in _rows(file):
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
