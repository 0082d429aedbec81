"""What the books are made of.

A `Row` is one piece of evidence. The classifier gives it a `Booking`: the account at its other end, and why.
Bookings become `Movement`s, each an amount that enters one account and leaves another, and so two postings.
"""

import hashlib
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from functools import cache
from typing import NamedTuple

from pfetl_assets.finance.books import vocabulary
from pfetl_assets.finance.books.names import UNCATEGORISED
from pfetl_assets.finance.books.narrations import Narration

SILENT = Narration(None, None, None, None, None, None, None, (), None)


class Account(NamedTuple):
    name: str
    kind: str  # one of `kinds.KINDS`
    category: str | None = None  # these two are for income and expense
    subcategory: str | None = None


def category_path(name: str) -> tuple[str, str]:
    """`Food / Groceries` as its two levels. A top-level category is its own subcategory."""
    top, _, own = (part.strip() for part in name.partition("/"))
    return top or own or UNCATEGORISED, own or top or UNCATEGORISED


@cache
def category(side: str, top: str, own: str | None = None) -> Account:
    """The account of an income or expense category, given as its two levels or as one path."""
    path = (top, own) if own else category_path(top)
    return Account(f"{side.capitalize()}: {' / '.join(dict.fromkeys(path))}", side, *path)


def transit(sender: str) -> Account:
    return Account(f"In transit from {sender}", "transit")


OPENING = Account("Equity: Opening balances", "opening")
ADJUSTMENTS = Account("Equity: Adjustments", "adjustment")
REALIZED = Account("Gains: Realized", "gain")
REVALUATION = Account("Gains: Stated values", "gain")
CURRENCY = Account("Gains: Currency", "currency")

DIVIDENDS = category("income", "Dividends")
DEPOSIT_INTEREST = category("income", "Interest / Deposits")
PAID_INTO_FUNDS = category("income", "Salary / Provident fund and NPS")
FUND_INTEREST = category("income", "Interest / Provident fund, tax-free")
BROKER_INTEREST = category("income", "Interest / At brokers")
TRADING = Account("Gains: Futures and options", "gain")
BROKER_FEES = category("expense", "Bank charges / Brokers")
STT = category("expense", "Taxes / Securities transaction tax")
CASHBACK = category("income", "Cashback")
UNEXPLAINED = category("income", UNCATEGORISED)
UNKNOWN_SPENDING = category("expense", UNCATEGORISED)
CARD_BILLS = category("expense", "Credit card / Card bill")
INSTALMENTS = category("expense", "Loans / EMI")
LOAN_INTEREST = category("expense", "Loans / Interest")
EXCHANGE_COST = category("expense", "Bank charges / Currency exchange")
TAX_DEDUCTED = category("expense", "Taxes / Advance tax and TDS")
FOREIGN_TAX = category("expense", "Taxes / Paid abroad")
REIMBURSED = category("expense", "Reimbursed")
_OWN_CATEGORIES = {
    "income": (DIVIDENDS, DEPOSIT_INTEREST, PAID_INTO_FUNDS, FUND_INTEREST, BROKER_INTEREST),
    "expense": (
        CARD_BILLS,
        INSTALMENTS,
        LOAN_INTEREST,
        EXCHANGE_COST,
        TAX_DEDUCTED,
        FOREIGN_TAX,
        REIMBURSED,
        BROKER_FEES,
        STT,
    ),
}


def built_in_categories(side: str) -> set[str]:
    worded = vocabulary.categories("income" if side == "income" else "expense")
    return {*worded, *(f"{each.category} / {each.subcategory}" for each in _OWN_CATEGORIES[side])}


def entry_id(*identity: object) -> str:
    """A name for an entry that follows from what happened, not from the file that tells of it."""
    return hashlib.blake2b("|".join(map(str, identity)).encode(), digest_size=8).hexdigest()


@dataclass(slots=True, eq=False)
class Row:
    """A row of a statement, a ledger, a broker's file or the balances file. Money in is positive."""

    entry: str
    date: date
    source: str  # statement, ledger, trades, scheme, balances or rates
    account: Account
    amount: Decimal  # in the base currency
    artifact_id: str | None = None
    source_row: int | None = None
    narration: str | None = None
    amount_local: Decimal | None = None
    currency: str | None = None
    # What a ledger says of it.
    entry_id: str | None = None
    kind: str | None = None
    category: str | None = None
    subcategory: str | None = None
    other_account: str | None = None
    transfer: str | None = None
    # What a statement says of it.
    sequence: int | None = None
    balance: Decimal | None = None
    says: Narration = SILENT
    payee: str | None = None
    # What a correction says of it.
    person: str | None = None
    note: str | None = None

    @property
    def size(self) -> Decimal:
        """The amount as the user sees it, without its sign."""
        return abs(self.amount if self.amount_local is None else self.amount_local)


class Reason(NamedTuple):
    rule: str  # correction, rule, ledger, match, wording, unexplained, statement, stated, trade or outside
    text: str
    question: str | None = None  # the kind of doubt, for the review queue

    def asking(self, question: str | None) -> "Reason":
        return self._replace(question=question or self.question)


class Booking(NamedTuple):
    target: Account
    reason: Reason
    partner: Row | None = None  # the other leg of a transfer, on the target's own statement or ledger
    part: tuple[Account, Decimal] | None = None  # a share of the row's amount that goes elsewhere
    isin: str | None = None
    closes: bool = False  # whether nothing is left in the target after it


Bookings = dict[Row, Booking]


class Movement(NamedTuple):
    """`amount` enters `account` and leaves `other`."""

    row: Row
    account: Account
    other: Account
    amount: Decimal
    reason: Reason
    counterpart: str | None = None  # the far end of money in transit, or the loan that interest is on
    transfer: str | None = None  # shared by the two legs of a transfer
    is_sent: bool | None = None  # which leg it is; a ledger's transfer may be of nothing, or less
    entry: str | None = None  # if it is not the row's own
    isin: str | None = None
    quantity: Decimal | None = None


def movement(row: Row, other: Account, reason: Reason, amount: Decimal | None = None) -> Movement:
    """The row's amount, or a part of it, between its own account and another."""
    return Movement(row, row.account, other, row.amount if amount is None else amount, reason)


def said(row: Row) -> Reason:
    return Reason("wording", f'The narration says "{row.says.words}".')
