"""Which loan each payout and payment is of."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import date
from decimal import Decimal
from typing import NamedTuple

from pfetl_assets.finance.books.chart import Chart, last_digits
from pfetl_assets.finance.books.model import (
    INSTALMENTS,
    Account,
    Booking,
    Bookings,
    Reason,
    Row,
    said,
)
from pfetl_assets.finance.books.narrations import Narration, read_narration
from pfetl_assets.finance.books.vocabulary import Meaning, lender_named, product_named

_PAYMENTS = (Meaning.INSTALMENT, Meaning.PART_PAYMENT, Meaning.LENDER)
_EXCESS = re.compile(r"(?i)\bexcess\b")
_NOT_PRINCIPAL = re.compile(r"(?i)\b(int|interest|charges?|fees?|cash ?back)\b")
_LOWEST_RATE = Decimal("0.06")  # an instalment that would not cover this is of some smaller loan
FEES = Decimal("0.05")  # of a loan: the most that is kept back from its payout
SANCTION_DAYS = 45
_FIRST_INSTALMENT_DAYS = 62  # a loan paid out late in a month skips the next


class Marks(NamedTuple):
    """What tells one loan from another. Any may be unknown."""

    number: str | None
    product: str | None
    lender: str | None

    def agreement(self, other: "Marks") -> int | None:
        """How surely the two are one loan; None if they cannot be."""
        if self.number and self.number == other.number:
            return 4
        both = [(one, two) for one, two in zip(self, other, strict=True) if one and two]
        return len(both) if all(one == two for one, two in both) else None


@dataclass
class Loan:
    account: Account
    marks: Marks
    debts: list[tuple[date, Decimal]]  # each day on which it is known what was owed
    paid_in: set[date] = field(default_factory=set)  # the months that have an instalment
    is_paid_out: bool = False

    def owed_near(self, day: date) -> Decimal:
        return min(self.debts, key=lambda debt: abs(debt[0] - day))[1]

    def add(self, marks: Marks) -> None:
        self.marks = Marks(*(own or other for own, other in zip(self.marks, marks, strict=True)))


def loans(rows: list[Row], chart: Chart) -> Bookings:
    known = [
        Loan(account, _named(account.name), [(line.date, -line.balance) for line in chart.stated[account]])
        for account in chart.stated_of("loan")
    ]
    series = defaultdict(list)
    for row in rows:
        if row.says.meaning in _PAYMENTS and row.amount < 0:
            # Payments that nothing else tells apart are of one loan if they are of one amount.
            series[marks := _marks(row.says), None if any(marks) else row.amount].append(row)
    unnamed = _unnamed_payouts(rows, list(series.values()), known)
    bookings: Bookings = {}
    for row in rows:
        if row.says.meaning is Meaning.LOAN_PAYOUT:
            bookings[row] = Booking(_paid_out(row, _marks(row.says), known, chart).account, said(row))
        elif first := unnamed.get(row):
            reason = Reason("match", f"Instalments to its sender began on {first.date}.", "unnamed_payout")
            bookings[row] = Booking(_paid_out(row, _marks(first.says), known, chart).account, reason)
    ranked = [(_candidates(marks, own, known), marks, own) for (marks, _), own in series.items()]
    for _, marks, own in sorted(ranked, key=lambda each: -max((sure for sure, _ in each[0]), default=0)):
        choices = _candidates(marks, own, known) or _by_mandate(marks, own, known)
        if not choices:
            bookings |= {row: Booking(INSTALMENTS, said(row).asking("unknown_loan")) for row in own}
            continue
        sureness, loan = choices[0]
        is_guess = not sureness or any(other == sureness for other, _ in choices[1:])
        loan.add(marks._replace(number=marks.number if sureness else None))
        loan.paid_in |= _months(own)
        bookings |= {
            row: Booking(loan.account, said(row).asking("which_loan" if is_guess else None)) for row in own
        }
    served = {booking.target for booking in bookings.values()}
    return bookings | dict(_refunded(rows, [loan for loan in known if loan.account in served]))


def _refunded(rows: list[Row], served: list[Loan]) -> Iterator[tuple[Row, Booking]]:
    """An instalment that a lender gives back is no income, and no less spending: it is owed again."""
    for row in rows if served else ():
        if (marks := _marks_of_refund(row)) is None:
            continue
        if fitting := [(sure, loan) for loan in served if (sure := marks.agreement(loan.marks)) is not None]:
            sureness, loan = max(fitting, key=lambda each: each[0])
            is_only = sum(other == sureness for other, _ in fitting) == 1
            is_sure = sureness and is_only and (marks.number or marks.product)
            yield row, Booking(loan.account, said(row).asking(None if is_sure else "which_loan"))


def _marks_of_refund(row: Row) -> Marks | None:
    """None unless it gives back a payment to a lender. A shop's refund may name an instalment and a bank too."""
    if row.amount < 0 or row.says.meaning is not Meaning.REFUND or row.account.kind == "card":
        return None
    paid = read_narration(row.narration, is_credit=False, is_card=False)
    marks = _marks(paid)
    if paid.meaning not in _PAYMENTS or _NOT_PRINCIPAL.search(row.narration or ""):
        return None
    names_a_loan = paid.meaning is Meaning.INSTALMENT and (marks.number or marks.product)
    return marks if names_a_loan or _EXCESS.search(row.narration or "") else None


def _named(name: str) -> Marks:
    return Marks(last_digits(name), product_named(name), lender_named(name))


def _marks(says: Narration) -> Marks:
    return Marks(last_digits(says.number), says.product, says.institution)


def _months(rows: list[Row]) -> set[date]:
    return {row.date.replace(day=1) for row in rows if row.says.meaning is not Meaning.PART_PAYMENT}


def _usual(payments: list[Row]) -> Decimal:
    return Counter(-row.amount for row in payments).most_common(1)[0][0]


def _could_repay(instalment: Decimal, owed: Decimal) -> bool:
    return owed * _LOWEST_RATE / 12 <= instalment <= owed


def _unnamed_payouts(rows: list[Row], series: list[list[Row]], known: list[Loan]) -> dict[Row, Row]:
    """Credits that give only a lender's name, each with the first of the instalments that followed it."""
    credits: dict[str | None, list[Row]] = defaultdict(list)
    for row in rows:
        if row.amount > 0 and row.says.meaning is None and row.says.payee:
            credits[row.says.payee].append(row)
    found = {}
    for payments in series:
        first, usual = payments[0], _usual(payments)
        fitting = [row for row in credits[first.says.institution] if _could_repay(usual, row.amount)]
        # A lender that sends money again and again is an employer, or pays a deposit's interest.
        if len(fitting) != 1 or not 0 < (first.date - fitting[0].date).days <= _FIRST_INSTALMENT_DAYS:
            continue
        older = [loan for loan in known if (fitting[0].date - loan.debts[0][0]).days > SANCTION_DAYS]
        if not any(_marks(first.says).agreement(loan.marks) for loan in older):
            found[fitting[0]] = first
    return found


def _paid_out(row: Row, marks: Marks, known: list[Loan], chart: Chart) -> Loan:
    """The loan that the balances file has under its own name, an earlier payout's, or else a new one."""

    def fit(loan: Loan) -> int:
        sureness, (first_day, first_owed) = marks.agreement(loan.marks), loan.debts[0]
        if sureness is None or (loan.is_paid_out and sureness < 2):
            return 0
        is_the_sum = abs(first_owed - row.amount) <= row.amount * FEES
        is_since = (row.date - first_day).days <= SANCTION_DAYS
        # With nothing else to go by, a later and smaller balance may be what is left of it.
        is_the_rest = is_since and not loan.is_paid_out and first_owed <= row.amount * (1 + FEES)
        return 2 * sureness * (is_since or sureness > 1) + 2 * (is_the_sum and is_since) + is_the_rest

    loan = max((loan for loan in known if fit(loan)), key=fit, default=None)
    if loan is None:
        name = " ".join(filter(None, (marks.lender, marks.product, "loan", marks.number)))
        account = (chart.open if marks.number else lambda *names: chart.open_for(row, *names))(
            name[0].upper() + name[1:], "loan"
        )
        known.append(loan := Loan(account, marks, []))
    loan.add(marks)
    loan.is_paid_out = True
    loan.debts = sorted([*loan.debts, (row.date, row.amount)])
    return loan


def _candidates(marks: Marks, payments: list[Row], known: list[Loan]) -> list[tuple[int, Loan]]:
    """The likeliest first. With no mark in common, the instalment must suit the debt and find its months free."""
    usual, months, found = _usual(payments), _months(payments), []
    for loan in known:
        sureness, owed = marks.agreement(loan.marks), loan.owed_near(payments[0].date)
        if sureness is None or (loan.is_paid_out and payments[0].date < loan.debts[0][0] and sureness < 4):
            continue
        is_suited = not months or (_could_repay(usual, owed) and months.isdisjoint(loan.paid_in))
        if sureness or is_suited:
            found.append((sureness, is_suited, loan))
    return [(sureness, loan) for sureness, _, loan in sorted(found, key=lambda each: (-each[0], not each[1]))]


def _by_mandate(marks: Marks, payments: list[Row], known: list[Loan]) -> list[tuple[int, Loan]]:
    """The number in a NACH debit may be the mandate's, so it rules out no loan that lacks those instalments."""
    if not marks.number or payments[0].says.channel != "NACH":
        return []
    unpaid = [loan for loan in known if _months(payments).isdisjoint(loan.paid_in)]
    return [
        (0, loan) for sureness, loan in _candidates(marks._replace(number=None), payments, unpaid) if sureness
    ]
