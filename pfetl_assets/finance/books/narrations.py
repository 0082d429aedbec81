"""Reads a bank's or a card's narration: its channel, payee and references, and what its words mean.

`UPI-SIP AND BITE CAFE-sip@bank-510512345678-PAYMENT` is split into fields. The channel, codes, banks and
the VPA are set aside, the first field that still names somebody is the payee, and the rest is the remark.
Whole phrases of those decide the meaning, in the order given by `_credit`, `_debit` or `_card`.
"""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from pfetl_assets.finance.books import vocabulary
from pfetl_assets.finance.books.vocabulary import Meaning, Term, Wording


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


# Meanings in order of precedence, each with its evidence. The first that has any is taken.
_Choices = Iterator[tuple[Meaning | None, Term | None]]

_LOANS = frozenset({Meaning.LOAN_PAYOUT, Meaning.INSTALMENT, Meaning.PART_PAYMENT, Meaning.LENDER})
_NUMBERED = _LOANS | {Meaning.DEPOSIT, Meaning.SCHEME, Meaning.CARD_BILL}
_BETWEEN_BANKS = frozenset({"UPI", "IMPS", "NEFT", "RTGS"})
_CASH = Term("cash", "Cash / Withdrawals", None, "atm", "")
_CATEGORISED = frozenset({Meaning.INCOME, Meaning.SPENDING})

_VPA_OR_IFSC = re.compile(r"(?<![A-Z0-9.])(?:[A-Z0-9.]++(?:-\d{1,2})?@|[A-Z]{4}0[A-Z0-9]{6}(?![A-Z0-9]))")
# Some banks print a VPA's own name alone, after the code of its bank.
_VPA = re.compile(r"(?<![A-Z9.])([A-Z9.]++)(?:-99?)?@[A-Z]*|(UPI/[DC]R/9+/[^/]*/[A-Z]{4}/)([^/]*)")
_SENDER = re.compile(r"(?:NEFT|RTGS) CR-[A-Z]{4}9\w{6}-([^-]+)-")  # the beneficiary follows
_CARD_NUMBER = re.compile(r"9{4,6}X{6,8}9{4}")
_CODE = re.compile(r"[A-Z0-9]{9,}")
_DIGITS = re.compile(r"[1-9][0-9]{8,}")
_MASKED = re.compile(r"(?:XX|\*\*) ?([0-9]{4,})(?![0-9X*])")
# Four letters and fourteen digits are a mandate's or its collector's code.
_NUMBER = re.compile(r"(?<![A-Z0-9])(?![A-Z]{4}[0-9]{14})([A-Z]{0,5})([0-9]{4,})(?![A-Z0-9]|\.[0-9])")
_DATE = re.compile(r"(0[1-9]|[12]\d|3[01])(0[1-9]|1[0-2])(20)?[1-3]\d|20[1-3]\d(0[1-9]|1[0-2])([0-3]\d)?")
_REFERENCE_LABEL = re.compile(r"\b(REF|UTR|RRN|CHQ|CHEQUE|TXN|UMRN|ONL|BPAY|INFT)\W*(NO|ID)?\W*$")
_ACCOUNT_LABEL = re.compile(r"\b(A/?C|ACCT?|ACCOUNT|LAN|PRAN|LOAN|FD|RD|PPF|CARD|ENDING)[ .:#]*(NO)?[ .:#]*$")


def read_narration(text: str | None, *, is_credit: bool, is_card: bool) -> Narration:
    """What a row's narration says. Whatever it does not say is null."""
    text = (text or "").upper()
    # Rows repeat but for their digits, so the words are read once for all of them.
    read = _read_words(text.translate(vocabulary.SAME_DIGITS), is_credit, is_card)
    codes = _VPA_OR_IFSC.sub("/", text)
    number = _number(codes, read)
    return Narration(*read[:6], number, _references(codes, number), read.words)


@lru_cache(maxsize=1 << 15)
def _read_words(text: str, is_credit: bool, is_card: bool) -> Narration:
    said = _wording(text, is_card)
    choices = _card(said, is_credit) if is_card else _credit(said, text) if is_credit else _debit(said, text)
    meaning, term = next((choice for choice in choices if choice[1]), (None, None))
    if meaning is None or term is None:
        return Narration(said.channel, said.payee)
    payee = None if term.kind in ("cash", "fee") or said.channel == "ATM" else said.payee
    category = term.value if meaning in _CATEGORISED else None
    institution = product = None
    if meaning is Meaning.REFUND:
        undone = said.first("fee", "tax", "cash") or _spending(said) or said.first("emi", "charge")
        undone = undone or (_CASH if said.channel == "ATM" else None)
        category = undone.value if undone else None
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


def _wording(text: str, is_card: bool) -> Wording:
    """Sets the VPAs aside, and finds a payee where no field is an ordinary name."""
    addresses = (
        [match[1] or match[3] for match in _VPA.finditer(text)] if "@" in text or "UPI/" in text else []
    )
    rest = _VPA.sub(lambda match: f"{match[2] or ''}/", text) if addresses else text
    rest = rest.removesuffix("POS DEBIT").removesuffix("POSDEBIT")  # it hides where the payee was cut
    said = vocabulary.read_wording(rest, "/".join(addresses), is_card=is_card)
    if (sender := _SENDER.match(text)) and said.payee and said.payee in text[sender.end() :]:
        return said if said.payee in sender[1] else said._replace(payee=sender[1].strip(" 9") or None)
    if not said.payee and (bank := said.first("creditor")):
        return said._replace(payee=bank.name)
    return said


def _card(said: Wording, is_credit: bool) -> _Choices:
    if is_credit:
        yield Meaning.REFUND, said.first("refund")
        yield Meaning.CARD_PAYMENT, said.first("card_payment")
        if not said.seller:
            yield Meaning.CARD_PAYMENT, said.first("card_bill", "bill_app")
            if not said.payee or said.channel not in (None, "POS", "UPI"):
                yield Meaning.CARD_PAYMENT, said.first("payment", "channel")
        yield Meaning.REFUND, said.seller or Term("refund", None, None, "credit on a card", "")
    else:
        yield from _levies(said)
        yield Meaning.SPENDING, _interest_paid(said) or _spending(said) or said.first("emi", "charge")


def _credit(said: Wording, text: str) -> _Choices:
    yield Meaning.INCOME, said.first("tax_refund")
    yield Meaning.REFUND, said.first("refund") if not said.first("private_loan") else None
    if said.channel == "ATM" and "DEP" not in text:  # cash that the machine did not give
        yield Meaning.REFUND, _CASH
    yield Meaning.REIMBURSEMENT, said.first("reimbursement")
    if not said.first("own_account"):
        yield Meaning.INCOME, said.first("salary")
    yield Meaning.REMITTANCE, said.first("foreign_broker")
    yield Meaning.INCOME, said.first("dividend") or _interest_earned(said, text)
    yield None, said.first("private_loan")
    yield Meaning.LOAN_PAYOUT, said.first("loan")
    yield from _savings(said)
    if _is_institutional(said):
        yield Meaning.LOAN_PAYOUT, said.first("disbursal", "borrowing")
    yield from _investments(said)
    yield Meaning.REMITTANCE, said.first("remittance")
    yield Meaning.OWN_ACCOUNT, said.first("own_account") if said.channel != "cash" else None
    yield Meaning.INCOME, said.first("income")
    # A shop that sends money by NEFT or cheque is as likely a customer or an employer.
    # What a company sends by mandate is a dividend or a wage.
    if said.seller and said.channel != "NACH" and (said.seller.name or said.channel in (None, "UPI", "POS")):
        yield Meaning.REFUND, said.seller if said.seller.value in vocabulary.retail_categories() else None
    yield Meaning.FUND, said.first("sip")


def _debit(said: Wording, text: str) -> _Choices:
    yield from _levies(said)
    if said.channel == "cheque" and (own := said.first("own_account")):
        yield Meaning.SPENDING, _CASH._replace(words=own.words)
    yield Meaning.CARD_BILL, said.first("card_bill", "issuer")
    yield Meaning.CARD_BILL, said.first("bill_app") if not _spending(said) else None
    if said.channel == "bill payment" and _CARD_NUMBER.search(text):
        yield Meaning.CARD_BILL, said.first("channel")
    yield None, said.first("private_loan")
    loan = said.first("loan")
    if not loan:
        yield from _savings(said)
        yield from _investments(said)
    loan = loan or said.first("lender") or (said.first("borrowing") if _is_institutional(said) else None)
    if not loan and said.channel == "NACH" and not said.seller:
        loan = said.first("creditor")  # a bank collects by mandate only what it has lent
    is_loan = loan or not said.payee or said.first("creditor")
    yield Meaning.PART_PAYMENT, said.first("foreclosure") or (said.first("part_payment") if is_loan else None)
    yield Meaning.INSTALMENT, said.first("emi")
    yield Meaning.FUND, said.first("sip") if not (said.seller or loan) else None
    yield Meaning.INSTALMENT, said.first("instalment") if is_loan else None
    yield Meaning.LENDER, loan
    yield Meaning.SPENDING, _spending(said) if said.seller else None
    yield Meaning.OWN_ACCOUNT, said.first("own_account")
    yield Meaning.SPENDING, _interest_paid(said) or _spending(said)


def _levies(said: Wording) -> _Choices:
    """Tax, the bank's charges and cash, which come first because they mention what they were levied on."""
    yield Meaning.SPENDING, said.first("tax")
    if not said.seller or said.channel not in _BETWEEN_BANKS:
        yield Meaning.SPENDING, said.first("fee")
    charge = said.first("charge")
    if charge and not _spending(said) and not said.first("fund"):
        yield Meaning.SPENDING, charge._replace(kind="fee")
    yield Meaning.SPENDING, said.first("cash")
    if said.channel == "ATM":
        yield Meaning.SPENDING, _CASH


def _savings(said: Wording) -> _Choices:
    yield Meaning.SCHEME, said.first("scheme")
    if said.channel not in _BETWEEN_BANKS:
        yield Meaning.SCHEME, said.first("namesake")
    yield Meaning.DEPOSIT, said.first("sweep", "deposit")


def _investments(said: Wording) -> _Choices:
    broker = said.first("broker", "foreign_broker")
    yield Meaning.BROKER, broker if broker and broker.name else None
    yield Meaning.FUND, said.first("fund")
    yield Meaning.BROKER, broker


def _spending(said: Wording) -> Term | None:
    rent = said.first("income")
    if rent and rent.value == "Rent" and not said.first("merchant"):
        return rent._replace(value="Housing / Rent")  # whatever the landlord's trade
    return said.seller or said.first("merchant", "trade", "shop")


def _is_institutional(said: Wording) -> bool:
    """Whether a bare `LOAN` is a lender's, and not a remark on money sent to or by a person."""
    is_personal = said.payee and said.channel in _BETWEEN_BANKS
    return bool(not is_personal or said.first("lender", "disbursal", "creditor"))


def _interest_earned(said: Wording, text: str) -> Term | None:
    """Interest with no principal in it."""
    interest = said.first("interest")
    if interest is None:
        return None
    if said.first("sweep", "deposit"):
        is_aside = said.first("closure") and interest.words == "int"  # FD CLOSED, INT 500
        return None if is_aside or said.first("principal") else interest._replace(value="Interest / Deposits")
    is_savings = interest.value == "Interest / Deposits" and "9" * 9 not in text
    return interest._replace(value="Interest") if is_savings else interest


def _interest_paid(said: Wording) -> Term | None:
    interest = said.first("interest")
    return interest._replace(value="Bank charges / Interest") if interest else None


def _number(text: str, read: Narration) -> str | None:
    """A masked or labelled number; failing that, the first that is no reference, if an account is meant."""
    if read.channel in ("POS", "ATM"):
        return None  # it would be the holder's own debit card
    if ("XX" in text or "**" in text) and (masked := _MASKED.search(text)):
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
        if read.channel in _BETWEEN_BANKS:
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
