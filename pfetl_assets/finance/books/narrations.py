"""Reads a bank's or a card's narration: its channel, payee, meaning, account number and references.

`wording` finds the channel and the payee, and `meanings` what the words say. Both see every digit as 9,
so whatever depends on the digits is read here.
"""

import re
from functools import lru_cache
from typing import NamedTuple

from pfetl_assets.finance.books.meanings import BETWEEN_BANKS, meaning_of, refunded_category
from pfetl_assets.finance.books.narration_parts import NAMELESS_UPI, read_wording
from pfetl_assets.finance.books.phrases import SAME_DIGITS
from pfetl_assets.finance.books.vocabulary import Meaning, merchant_codes


class Narration(NamedTuple):
    channel: str | None = None
    payee: str | None = None  # the other party; a known one by its usual name
    meaning: Meaning | None = None
    category: str | None = None  # of income or spending, or of the spending that a refund undoes
    institution: str | None = None  # the broker, the lender or the card's issuer
    product: str | None = None  # the kind of deposit, scheme or loan
    number: str | None = None  # digits of the deposit, scheme, loan, card or other party's account
    references: tuple[str, ...] = ()  # what the two sides of a transfer, or a reversal, have in common
    words: str | None = None  # the phrase that decided the meaning


_LOANS = frozenset({Meaning.LOAN_PAYOUT, Meaning.INSTALMENT, Meaning.PART_PAYMENT, Meaning.LENDER})
_NUMBERED = _LOANS | {Meaning.DEPOSIT, Meaning.SCHEME, Meaning.CARD_BILL}
_CATEGORISED = frozenset({Meaning.INCOME, Meaning.SPENDING})

_VPA_OR_IFSC = re.compile(r"(?<![A-Z0-9.])(?:[A-Z0-9.]++(?:-\d{1,2})?@|[A-Z]{4}0[A-Z0-9]{6}(?![A-Z0-9]))")
_VPA = re.compile(r"(?<![A-Z0-9._])[A-Z0-9._]++(?:-\d{1,2})?@")
# SBI's clearing accounts, each of which is on many rows.
_CLEARING = re.compile(r"\b009\d{10}(?= AT \d{5})")
_MERCHANT_CODE = re.compile(r"UPIOUT/.*/(\d{4})\s*")  # as Federal Bank ends a row
_CODE = re.compile(r"[A-Z0-9]{9,}")
_DIGITS = re.compile(r"[1-9][0-9]{8,}")
_MASKED = re.compile(r"(?:XX|\*\*) ?([0-9]{4,})(?![0-9X*])")
# Four letters and fourteen digits are a mandate's or its collector's code.
_NUMBER = re.compile(r"(?<![A-Z0-9])(?![A-Z]{4}[0-9]{14})([A-Z]{0,5})([0-9]{4,})(?![A-Z0-9]|\.[0-9])")
_DATE = re.compile(r"(0[1-9]|[12]\d|3[01])(0[1-9]|1[0-2])(20)?[1-3]\d|20[1-3]\d(0[1-9]|1[0-2])([0-3]\d)?")
_REFERENCE_LABEL = re.compile(r"\b(REF|UTR|RRN|CHQ|CHEQUE|TXN|UMRN|ONL|BPAY|INFT)\W*(NO|ID)?\W*$")
_CHEQUE_LABEL = re.compile(r"\b(CHQ|CHEQUE)( NO)?[ .:]*[A-Z]?[X*]*$")
_ACCOUNT_LABEL = re.compile(r"\b(A/?C|ACCT?|ACCOUNT|LAN|PRAN|LOAN|FD|RD|PPF|CARD|ENDING)[ .:#]*(NO)?[ .:#]*$")


def read_narration(text: str | None, *, is_credit: bool, is_card: bool) -> Narration:
    """What a row's narration says. Whatever it does not say is null."""
    text = (text or "").upper()
    # Rows repeat but for their digits, so the words are read once for all of them.
    read = _read_words(text.translate(SAME_DIGITS), is_credit, is_card)
    if read.channel == "UPI":
        read = _with_upi_codes(read, text, is_credit)
    codes = _VPA_OR_IFSC.sub("/", _CLEARING.sub("", text) if " AT " in text else text)
    number = _number(codes, read)
    return read._replace(number=number, references=_references(codes, number))


@lru_cache(maxsize=1 << 15)
def _read_words(text: str, is_credit: bool, is_card: bool) -> Narration:
    said = read_wording(text, is_card=is_card)
    meaning, term = meaning_of(said, text, is_credit=is_credit, is_card=is_card)
    if meaning is None or term is None:
        return Narration(said.channel, said.payee)
    payee = None if term.kind in ("cash", "fee", "loan_number") or said.channel == "ATM" else said.payee
    category = term.value if meaning in _CATEGORISED else None
    institution = product = None
    if meaning is Meaning.REFUND:
        category = refunded_category(said)
    elif meaning is Meaning.BROKER:
        institution = term.name or payee
    elif meaning is Meaning.CARD_BILL:
        issuer = said.first("issuer", "creditor")
        institution = issuer.name if issuer else None
    elif meaning in _LOANS:
        lender = said.first("lender", "creditor")
        institution = (lender.name or payee) if lender else None
        product = next(
            (t.value for t in (said.first("loan"), lender, said.first("purpose")) if t and t.value), None
        )
    elif meaning in (Meaning.DEPOSIT, Meaning.SCHEME):
        product = term.value
    return Narration(said.channel, payee, meaning, category, institution, product, words=term.words)


def _with_upi_codes(read: Narration, text: str, is_credit: bool) -> Narration:
    """Where the words are silent, the VPA names the payee, and a merchant category code what was bought."""
    if not read.payee and read.meaning in (None, Meaning.INCOME, Meaning.SPENDING):
        nameless, address = NAMELESS_UPI.match(text), _VPA.search(text)
        # With two VPAs, one is the holder's own. The bank after the `@` is cut at any length.
        name = nameless[1] if nameless else address[0] if address and text.count("@") == 1 else None
        read = read._replace(payee=f"{name.partition('@')[0].lower()}@" if name else None)
    code = None if read.meaning or is_credit else _MERCHANT_CODE.fullmatch(text)
    if code and (category := merchant_codes().get(code[1])):
        return read._replace(meaning=Meaning.SPENDING, category=category, words=f"merchant code {code[1]}")
    return read


def _number(text: str, read: Narration) -> str | None:
    """A masked or labelled number; failing that, the first that is no reference, if an account is meant."""
    if read.channel in ("POS", "ATM"):
        return None  # it would be the holder's own debit card
    for masked in _MASKED.finditer(text) if "XX" in text or "**" in text else ():
        if not _CHEQUE_LABEL.search(text[: masked.start()]):
            return masked[1]
    is_meant = read.meaning in _NUMBERED or read.category == "Interest / Deposits"
    if read.channel == "UPI" and not is_meant:
        return None
    unlabelled = None
    for match in _NUMBER.finditer(text):
        before, (letters, digits) = text[max(match.start() - 16, 0) : match.start()], match.groups()
        if _REFERENCE_LABEL.search(before + letters) or _DATE.fullmatch(digits) or not digits.strip("0"):
            continue
        if _ACCOUNT_LABEL.search(before + letters) and not (len(digits) == 4 and digits.startswith("20")):
            return digits
        if read.channel in BETWEEN_BANKS:
            # Nothing tells an account's number from a reference here, but for a card's length.
            is_account = read.meaning is Meaning.CARD_BILL and not letters and len(digits) in (15, 16)
        elif is_meant:
            is_account = len(digits) >= (7 if read.channel == "cheque" else 5)
        else:
            is_account = read.channel == "transfer" and not letters and len(digits) >= 9
        unlabelled = unlabelled or (digits if is_account else None)
    return unlabelled


def _references(text: str, number: str | None) -> tuple[str, ...]:
    """Each long code, and its digits alone, since the other bank may drop its letters or leading zeros."""
    found = []
    for code in _CODE.findall(text):
        if code.isalpha() or "XXX" in code or (number and code.endswith(number) and len(number) > 4):
            continue
        if (code.isdigit() or sum(map(str.isdigit, code)) >= 6) and code.strip("0"):
            found += [code, *_DIGITS.findall(code)]
    return tuple(dict.fromkeys(found))
