"""Loans: which one each payout and payment is of, and how a payment divides into interest and principal.

Owe 30,00,000 at 9% and pay 30,000: a twelfth of the year's interest is 22,500, and 7,500 repays the debt.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from datetime import date
from decimal import Decimal
from typing import NamedTuple

from pfetl_assets.decimals import ZERO, to_paisa
from pfetl_assets.finance.books.chart import Chart, Stated, last_digits
from pfetl_assets.finance.books.model import (
    ADJUSTMENTS,
    INSTALMENTS,
    LOAN_INTEREST,
    OPENING,
    Account,
    Booking,
    Bookings,
    Movement,
    Reason,
    Row,
    movement,
    said,
)
from pfetl_assets.finance.books.vocabulary import Meaning, lender_named, product_named

_PAYMENTS = (Meaning.INSTALMENT, Meaning.PART_PAYMENT, Meaning.LENDER)
_MONTH_DAYS = 30.44
_LOWEST_RATE = Decimal("0.06")  # an instalment that would not cover this is of some smaller loan
_MOST_INTEREST = Decimal("0.40")  # for a year; a larger difference from a stated balance is something else
_FEES = Decimal("0.05")  # of a loan: the most that is kept back from its payout
_SANCTION_DAYS = 45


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
    bookings: Bookings = {}
    for row in rows:
        if row.says.meaning is Meaning.LOAN_PAYOUT:
            bookings[row] = Booking(_paid_out(row, known, chart).account, said(row))
    series = defaultdict(list)
    for row in rows:
        if row.says.meaning in _PAYMENTS and row.amount < 0:
            # Payments that nothing else tells apart are of one loan if they are of one amount.
            series[marks := _marks(row), None if any(marks) else row.amount].append(row)
    ranked = [(_candidates(marks, own, known), marks, own) for (marks, _), own in series.items()]
    for _, marks, own in sorted(ranked, key=lambda each: -max((sure for sure, _ in each[0]), default=0)):
        choices = _candidates(marks, own, known)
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
    return bookings


def _named(name: str) -> Marks:
    return Marks(last_digits(name), product_named(name), lender_named(name))


def _marks(row: Row) -> Marks:
    return Marks(last_digits(row.says.number), row.says.product, row.says.institution)


def _months(rows: list[Row]) -> set[date]:
    return {row.date.replace(day=1) for row in rows if row.says.meaning is not Meaning.PART_PAYMENT}


def _paid_out(row: Row, known: list[Loan], chart: Chart) -> Loan:
    """The loan that the balances file has under its own name, an earlier payout's, or else a new one."""
    marks = _marks(row)

    def fit(loan: Loan) -> int:
        sureness, (first_day, first_owed) = marks.agreement(loan.marks), loan.debts[0]
        if sureness is None or (loan.is_paid_out and sureness < 2):
            return 0
        is_the_sum = abs(first_owed - row.amount) <= row.amount * _FEES
        is_since = (row.date - first_day).days <= _SANCTION_DAYS
        # With nothing else to go by, a later and smaller balance may be what is left of it.
        is_the_rest = is_since and not loan.is_paid_out and first_owed <= row.amount * (1 + _FEES)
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
    usual = Counter(-row.amount for row in payments).most_common(1)[0][0]
    months, found = _months(payments), []
    for loan in known:
        sureness, owed = marks.agreement(loan.marks), loan.owed_near(payments[0].date)
        if sureness is None or (loan.is_paid_out and payments[0].date < loan.debts[0][0] and sureness < 4):
            continue
        is_suited = not months or (
            owed * _LOWEST_RATE / 12 <= usual <= owed and months.isdisjoint(loan.paid_in)
        )
        if sureness or is_suited:
            found.append((sureness, is_suited, loan))
    return [(sureness, loan) for sureness, _, loan in sorted(found, key=lambda each: (-each[0], not each[1]))]


def monthly_interest(owed: Decimal, rate: float) -> Decimal:
    return to_paisa(owed * Decimal(str(rate)) / 12)


@dataclass
class Debt:
    """One loan, replayed day by day."""

    account: Account
    rate: float | None
    corrected_until: date  # the last stated balance, which makes good any interest not worked out before it
    owed: Decimal | None = None  # None until a payout or a stated balance
    known_on: date = date.min
    most_owed: Decimal = ZERO  # since that day
    interest: Decimal = ZERO  # charged since that day
    is_served: bool = False  # whether any payment was seen since that day
    first_instalment: date | None = None
    instalments: int = 0

    def pay_out(self, row: Row, reason: Reason) -> Iterator[Movement]:
        if not self.owed:
            self.known_on, self.first_instalment, self.instalments = row.date, None, 0
        self.owed = (self.owed or ZERO) + row.amount
        self.most_owed, self.is_served = self.owed, True
        yield movement(row, self.account, reason)

    def pay(self, row: Row, reason: Reason, *, is_instalment: bool) -> Iterator[Movement]:
        if self.owed is None:
            yield from self._pay_unknown(row, reason)
            return
        paid, self.is_served = -row.amount, True
        is_due = is_instalment and self._is_due(row.date)
        interest = min(monthly_interest(self.owed, self.rate or 0), paid) if is_due else ZERO
        interest = max(interest, paid - self.owed)  # nothing more can be repaid than is owed
        if self.rate is None and is_instalment and self.owed and row.date > self.corrected_until:
            reason = reason._replace(question="no_rate")
        if interest:
            why = (
                f"A twelfth of {self.rate:.2%} on {self.owed}."
                if is_due and self.rate
                else "The debt is repaid."
            )
            yield movement(
                row, LOAN_INTEREST, Reason(reason.rule, f"{reason.text} {why}"), -interest
            )._replace(counterpart=self.account.name)
        if paid - interest:
            yield movement(row, self.account, reason, interest - paid)
        self.owed, self.interest = self.owed - (paid - interest), self.interest + interest

    def _pay_unknown(self, row: Row, reason: Reason) -> Iterator[Movement]:
        """Before any balance of the loan is known. Money that the user says went to it was owed all along."""
        if reason.rule in ("correction", "rule") and self.corrected_until == date.min:
            yield Movement(row, self.account, OPENING, row.amount, reason._replace(question="unknown_debt"))
            yield movement(row, self.account, reason)
        else:
            text = f"{reason.text} No balance of {self.account.name} is known by then."
            spent = movement(row, INSTALMENTS, Reason(reason.rule, text, "early_instalment"))
            yield spent._replace(counterpart=self.account.name)

    def _is_due(self, day: date) -> bool:
        """Interest is charged once for each month, however the payments bunch."""
        self.first_instalment = self.first_instalment or day
        is_due = self.instalments <= round((day - self.first_instalment).days / _MONTH_DAYS)
        self.instalments += is_due
        return is_due

    def state(self, line: Stated) -> Iterator[Movement]:
        """The difference is interest, as far as interest could have come to it."""
        difference = -line.balance - (self.owed or ZERO)
        most = self.most_owed * (_FEES + _MOST_INTEREST * (line.date - self.known_on).days / 365)
        is_interest = self.is_served and -self.interest <= difference <= most
        if difference:
            reason = Reason("stated", f"The balances file says that {-line.balance} was owed.")
            yield movement(line.row, LOAN_INTEREST if is_interest else ADJUSTMENTS, reason, -difference)
        self.owed = self.most_owed = -line.balance
        self.known_on, self.interest, self.is_served = line.date, ZERO, False
        self.rate = self.rate if line.rate is None else line.rate


def repayments(account: Account, bookings: Bookings, lines: list[Stated]) -> Iterator[Movement]:
    """The loan's movements. A rate holds from the start until another is given."""
    rate = next((line.rate for line in lines if line.rate is not None), None)
    debt = Debt(account, rate, lines[-1].date if lines else date.min)
    amounts = Counter(row.amount for row in bookings)
    events: list[Row | Stated] = [*bookings, *_after_payout(lines, bookings)]
    for event in sorted(events, key=lambda event: (event.date, isinstance(event, Stated))):
        if isinstance(event, Stated):
            yield from debt.state(event)
        elif event.amount > 0:
            yield from debt.pay_out(event, bookings[event].reason)
        else:
            is_regular = amounts[event.amount] > 1 or -event.amount * 10 < (debt.owed or ZERO)
            meaning = event.says.meaning
            is_instalment = meaning is Meaning.INSTALMENT or (
                meaning is not Meaning.PART_PAYMENT and is_regular
            )
            yield from debt.pay(event, bookings[event].reason, is_instalment=is_instalment)


def _after_payout(lines: list[Stated], bookings: Bookings) -> list[Stated]:
    """People date a loan from its sanction. Stated before the payout and then paid out, it would be owed twice."""
    first = min(bookings, key=lambda row: row.date)
    for line in lines[:1]:
        is_the_sum = abs(line.balance + first.amount) <= first.amount * _FEES
        if is_the_sum and 0 < (first.date - line.date).days <= _SANCTION_DAYS:
            return [line._replace(row=replace(line.row, date=first.date)), *lines[1:]]
    return lines
