"""Sorts a narration's words into its channel, its payee and the rest.

`UPI-SIP AND BITE CAFE-sip@bank-510512345678-PAYMENT` is split into fields. The channel, codes, banks and
the VPA are set aside, the first field that still names somebody is the payee, and the rest is the remark.
The text is in upper case, and its digits are all 9.
"""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from pfetl_assets.finance.books.phrases import Phrase, Term, Terms, find_phrases, terms_in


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


_ADDRESS = -1  # the field of what a VPA says
_IN_ADDRESS = frozenset({"merchant", "trade", "broker", "fund", "lender", "issuer", "bill_app"})
_NAMING = _IN_ADDRESS | {"shop", "plain", "purpose", "namesake", "foreign_broker", "app"}
_SELLING = frozenset({"merchant", "trade", "shop"})
# Words of these kinds are also found in names: FD FASHIONS, HOT SIP.
_IN_NAMES = frozenset({"deposit", "sweep", "scheme", "sip", "emi", "own_account", "salary", "tax"})

# SBI prints a VPA's own name alone, after the code of its bank.
_VPA = re.compile(r"(?<![A-Z9.])([A-Z9.]++)(?:-99?)?@[A-Z]*|(UPI/[DC]R/9+/[^/]*/)[A-Z]{4}/([^/]*)")
_BRANCH = re.compile(r"(TFR\b.*)\sAT 9{5}\s[^/*]*$", re.DOTALL)  # the holder's own, as one bank ends a row
# One bank prints a remark, a VPA that may be cut before its `@`, and a bank, but no name.
NAMELESS_UPI = re.compile(r"UPI/\d{12}/(?![DC]R/|P\d[AMV]/)[^/@]*/(?!UPI/)([^/ ]+)/[^/@]*BANK")
_GLUED_PREFIX = re.compile(r"\b(PAYMENTTO|PAYU|RAZP|BILLDK)(?=[A-Z]{4})")  # a gateway's, before the shop
_SENDER = re.compile(r"(?:NEFT|RTGS) CR-[A-Z]{4}9\w{6}-([^-]+)-")  # the beneficiary follows


def read_wording(text: str, *, is_card: bool) -> Wording:
    """Sets the branch and the VPAs aside, and finds a payee where no field is an ordinary name."""
    text = _BRANCH.sub(r"\1", text)
    text = _GLUED_PREFIX.sub(r"\1 ", text)
    text = text.removesuffix("POS DEBIT").removesuffix("POSDEBIT")  # it hides where the payee was cut
    if nameless := NAMELESS_UPI.match(text):
        rest = text[: nameless.start(1)]
        said = _sorted_out(find_phrases(rest), nameless[1].partition("@")[0], is_card)
        return said._replace(payee=next((t.name for t in said.terms.values() if t.name), None))
    addresses = [m[1] or m[3] for m in _VPA.finditer(text)] if "@" in text or "UPI/" in text else []
    rest = _VPA.sub(lambda match: f"{match[2] or ''}/", text) if addresses else text
    said = _sorted_out(find_phrases(rest), "/".join(addresses), is_card)
    if (sender := _SENDER.match(text)) and said.payee and said.payee in text[sender.end() :]:
        return said if said.payee in sender[1] else said._replace(payee=sender[1].strip(" 9") or None)
    if not said.payee and (bank := said.first("creditor")):
        return said._replace(payee=bank.name)
    return said


def _sorted_out(phrases: list[Phrase], addresses: str, is_card: bool) -> Wording:
    """Finds the channel and the payee. `addresses` are the VPAs' own names, which count last."""
    kinds = [(t.kind, t.value) for _, _, terms in phrases for t in terms]
    channels = [value for kind, value in kinds if kind == "channel"]
    channel = next((c for c in channels if c != "transfer"), "transfer" if channels else None)
    names = [phrase for phrase in phrases if _NAMING.issuperset([t.kind for t in phrase[2]])]
    home = names[-1 if ("payee_last", None) in kinds else 0][1] if names else _ADDRESS
    if channel in ("POS", "UPI") and not is_card:
        phrases = _with_whole_name(phrases, [name for name in names if name[1] == home], channel)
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


def _with_whole_name(phrases: list[Phrase], name: list[Phrase], channel: str) -> list[Phrase]:
    """Takes the meaning from words that are only part of the payee's name: `TDS SWEETS` is paid no tax."""
    kinds = {term.kind for _, _, terms in name for term in terms}
    is_unknown = any(not terms for _, _, terms in name)

    def is_in_name(term: Term) -> bool:
        if term.kind not in _IN_NAMES:
            return False
        if term.kind in ("tax", "salary", "emi") or " " in term.words:
            # MAID SALARY and SCHOOL EMI are remarks, which some banks print where a name would be.
            is_remark = channel == "UPI" and term.kind in ("salary", "emi")
            return bool(kinds & _SELLING) and not is_remark
        return bool(kinds & _SELLING) or (is_unknown and term.kind in ("deposit", "sweep", "sip"))

    return [
        (words, field, () if name and field == name[0][1] and any(map(is_in_name, terms)) else terms)
        for words, field, terms in phrases
    ]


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
                others = [other[2] for other in names if other[1] == field and other != phrase]
                is_crowded = not all(others) if is_stub and not term.mark else bool(others)
                if term.name and (field != home or channel == "POS"):
                    is_crowded = field != home or any(others)  # a card pays no persons
                if is_crowded:
                    continue
            yield field, term


@lru_cache(maxsize=1 << 12)
def _terms_in_address(names: str) -> Terms:
    if names.startswith("AMZN9"):  # any shop's QR code from Amazon Pay
        return ()
    return tuple(t for t in terms_in(names) if t.kind in _IN_ADDRESS and t.mark in ("", "*"))
