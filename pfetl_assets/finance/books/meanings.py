"""Decides what a narration means. `_credit`, `_debit` and `_card` each list the meanings by precedence."""

import re
from collections.abc import Iterator

from pfetl_assets.finance.books.narration_parts import Wording
from pfetl_assets.finance.books.phrases import Term
from pfetl_assets.finance.books.vocabulary import Meaning, retail_categories

# Meanings in order of precedence, each with its evidence. The first that has any is taken.
_Choices = Iterator[tuple[Meaning | None, Term | None]]

BETWEEN_BANKS = frozenset({"UPI", "IMPS", "NEFT", "RTGS"})
_CASH = Term("cash", "Cash / Withdrawals", None, "atm", "")
# The kind of loan, its city and its number, which may be all that an instalment's narration gives.
_LOAN_NUMBER = re.compile(r"\bL[ABPU][A-Z]{3}9{11}\b")
_NUMBERED_LOAN = Term("loan_number", None, None, "a loan's number", "")
_CARD_NUMBER = re.compile(r"9{4,6}X{6,8}9{4}")


def meaning_of(
    said: Wording, text: str, *, is_credit: bool, is_card: bool
) -> tuple[Meaning | None, Term | None]:
    """The meaning, and the term that decided it."""
    choices = _card(said, is_credit) if is_card else _credit(said, text) if is_credit else _debit(said, text)
    return next((choice for choice in choices if choice[1]), (None, None))


def refunded_category(said: Wording) -> str | None:
    """The category of the spending that a refund undoes."""
    undone = said.first("fee", "tax", "cash") or _spending(said) or said.first("emi", "charge")
    undone = undone or (_CASH if said.channel == "ATM" else None)
    return undone.value if undone else None


def _card(said: Wording, is_credit: bool) -> _Choices:
    if is_credit:
        yield Meaning.REFUND, said.first("refund")
        yield Meaning.CARD_PAYMENT, said.first("card_payment")
        yield Meaning.REFUND, said.first("emi")  # a purchase turned into instalments, which are billed later
        if not said.seller:
            yield Meaning.CARD_PAYMENT, said.first("card_bill", "bill_app")
            if not said.payee or said.channel not in (None, "POS", "UPI"):
                yield Meaning.CARD_PAYMENT, said.first("payment", "channel")
        yield Meaning.REFUND, said.seller or Term("refund", None, None, "credit on a card", "")
    else:
        yield from _levies(said)
        yield Meaning.SPENDING, _interest_paid(said) or _spending(said) or said.first("emi", "charge")


def _credit(said: Wording, text: str) -> _Choices:
    # Anybody can type a remark, and a friend's says what the money is for, not where it comes from.
    is_instant = said.channel in ("UPI", "IMPS")
    is_personal = not (_is_institutional(said) or said.first("suffix"))
    yield Meaning.INCOME, said.first("tax_refund") if not is_instant else None
    if said.first("refund") and said.channel != "NACH" and not said.first("fee", "charge"):
        yield from _investments(
            said
        )  # money that was never spent; a mandate's return is matched to its debit
    yield Meaning.REFUND, said.first("refund") if not said.first("private_loan") else None
    if said.channel == "ATM" and "DEP" not in text:  # cash that the machine did not give
        yield Meaning.REFUND, _CASH
    yield Meaning.REIMBURSEMENT, said.first("reimbursement")
    if not said.first("own_account"):
        yield Meaning.INCOME, said.first("salary")
        yield Meaning.INCOME, said.first("extra_pay") if not (is_instant and is_personal) else None
    yield Meaning.REMITTANCE, said.first("foreign_broker")
    yield Meaning.INCOME, said.first("dividend") or _interest_earned(said, text)
    yield None, said.first("private_loan")
    if not is_personal and (said.first("disbursal") or not said.first("emi")):
        yield Meaning.LOAN_PAYOUT, said.first("loan")
    if not is_personal or said.first("closure", "principal"):
        yield from _savings(said)
    elif not is_instant:
        yield from (each for each in _savings(said) if each[1] and f"FOR {each[1].words.upper()}" not in text)
    if _is_institutional(said):
        yield Meaning.LOAN_PAYOUT, said.first("disbursal", "borrowing")
    yield from _investments(said)
    yield Meaning.REMITTANCE, said.first("remittance")
    yield Meaning.OWN_ACCOUNT, said.first("own_account") if said.channel != "cash" else None
    yield Meaning.INCOME, said.first("income")
    yield Meaning.REFUND, _refunding_seller(said, text)
    yield Meaning.FUND, said.first("sip") if not (is_instant and is_personal) else None


def _refunding_seller(said: Wording, text: str) -> Term | None:
    """A shop gives money back the way it came. What it sends by NEFT or mandate may be a wage or a dividend."""
    if not said.seller or said.seller.value not in retail_categories():
        return None
    is_bare = said.channel is None and not said.first("suffix") and not text.startswith("CMS")
    return said.seller if is_bare or said.channel in ("UPI", "POS") else None


def _debit(said: Wording, text: str) -> _Choices:
    yield from _levies(said)
    if said.channel == "cheque" and (own := said.first("own_account")):
        yield Meaning.SPENDING, _CASH._replace(words=own.words)
    yield Meaning.CARD_BILL, said.first("card_bill", "issuer")
    yield Meaning.CARD_BILL, said.first("bill_app") if not _spending(said) else None
    if said.channel == "bill payment" and _CARD_NUMBER.search(text):
        yield Meaning.CARD_BILL, said.first("channel")
    yield None, said.first("private_loan")
    loan = said.first("loan") or (_NUMBERED_LOAN if _LOAN_NUMBER.search(text) else None)
    is_to_person = said.channel == "UPI" and not (_is_institutional(said) or said.first("suffix"))
    if not loan:
        yield from (each for each in _savings(said) if not (is_to_person and each[0] is Meaning.DEPOSIT))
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
    if not said.seller or said.channel not in BETWEEN_BANKS:
        yield Meaning.SPENDING, said.first("fee")
    charge = said.first("charge")
    if charge and not _spending(said) and not said.first("fund"):
        yield Meaning.SPENDING, charge._replace(kind="fee")
    yield Meaning.SPENDING, said.first("cash")
    if said.channel == "ATM":
        yield Meaning.SPENDING, _CASH


def _savings(said: Wording) -> _Choices:
    yield Meaning.SCHEME, said.first("scheme")
    if said.channel not in BETWEEN_BANKS:
        yield Meaning.SCHEME, said.first("namesake")
    yield Meaning.DEPOSIT, said.first("sweep", "deposit")


def _investments(said: Wording) -> _Choices:
    broker = said.first("broker") if said.channel == "POS" else said.first("broker", "foreign_broker")
    yield Meaning.BROKER, broker if broker and broker.name else None
    yield Meaning.FUND, said.first("fund")
    yield Meaning.BROKER, broker


def _spending(said: Wording) -> Term | None:
    """The term that gives a payment its category: the payee's, or else the remark's."""
    rent = said.first("income")
    if rent and rent.value == "Rent" and not said.first("merchant"):
        return rent._replace(value="Housing / Rent")  # whatever the landlord's trade
    return said.seller or said.first("merchant", "trade", "shop")


def _is_institutional(said: Wording) -> bool:
    """Whether a bare `LOAN` is a lender's, and not a remark on money sent to or by a person."""
    is_between_people = said.channel in BETWEEN_BANKS or said.first("payee_last")
    is_personal = said.channel == "UPI" or (said.payee and is_between_people)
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
