"""What the vocabulary offers the books: meanings, categories, and the institution or loan in a name."""

from enum import StrEnum, auto
from functools import cache
from typing import Literal

from pfetl_assets.finance.books.phrases import terms_in, vocabulary_rows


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


def institution_named(text: str) -> str | None:
    """The broker or platform that a name mentions."""
    return next((t.name for t in terms_in(text) if t.name and t.kind in ("broker", "foreign_broker")), None)


def institution_of_source(source: str) -> str | None:
    """A kind of file begins with its platform's name."""
    return institution_named(source.replace("_", " ")) or institution_named(source.partition("_")[0])


def lender_named(text: str) -> str | None:
    """The lender or bank that an account's name mentions."""
    return next((t.name for t in terms_in(text) if t.name and t.kind in ("lender", "bank")), None)


def product_named(text: str) -> str | None:
    """The kind of loan that an account's name suggests: home, car, personal, education or gold."""
    terms = terms_in(text)
    kinds = ("loan", "purpose", "lender")
    return next((t.value for kind in kinds for t in terms if t.value and t.kind == kind), None)


@cache
def categories(side: Literal["income", "expense"]) -> frozenset[str]:
    """Every built-in category of one side."""
    return frozenset(row["category"] for row in vocabulary_rows("categories") if row["side"] == side)


@cache
def retail_categories() -> frozenset[str]:
    """Where a credit from the seller is a refund, and not a claim, a wage or a rent."""
    return frozenset(row["category"] for row in vocabulary_rows("categories") if row["is_retail"] == "yes")


@cache
def merchant_codes() -> dict[str, str]:
    """The category of each four-digit merchant category code."""
    return {
        code: row["value"] for row in vocabulary_rows("merchant_codes") for code in row["codes"].split("|")
    }


def is_foreclosure(words: str | None) -> bool:
    return any(term.kind == "foreclosure" for term in terms_in(words or ""))
