"""How a loan's payments divide into interest and principal.

Owe 30,00,000 at 9% and pay 30,000: a twelfth of the year's interest is 22,500, and 7,500 repays the debt.
"""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import date
from decimal import Decimal

from pfetl_assets.decimals import ZERO, to_paisa
from pfetl_assets.finance.books.chart import Stated
from pfetl_assets.finance.books.loans import FEES, SANCTION_DAYS
from pfetl_assets.finance.books.model import (
    ADJUSTMENTS,
    INSTALMENTS,
    LOAN_INTEREST,
    OPENING,
    Account,
    Bookings,
    Movement,
    Reason,
    Row,
    movement,
)
from pfetl_assets.finance.books.vocabulary import Meaning, is_foreclosure

_IN_PART = re.compile(r"(?i)\bpart(ial|ly)?\b")
_MONTH_DAYS = 30.44
_LONGEST_WAIT = 55  # days between instalments, beyond which one is missing
_CLOSING_COSTS = Decimal("0.08")  # of a debt: the most for a foreclosure's fee, its GST and the last interest
_MOST_INTEREST = Decimal("0.40")  # for a year; a larger difference from a stated balance is something else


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
    paid_on: date = date.min

    def pay_out(self, row: Row, reason: Reason) -> Iterator[Movement]:
        if not self.owed:
            self.known_on, self.first_instalment, self.instalments = row.date, None, 0
        self.owed = (self.owed or ZERO) + row.amount
        self.most_owed, self.is_served = self.owed, True
        yield movement(row, self.account, reason)

    def pay(self, row: Row, reason: Reason, *, is_instalment: bool, is_last: bool) -> Iterator[Movement]:
        """`is_last` if it closes the loan, and so shows what was really owed."""
        if self.owed is None:
            yield from self._pay_unknown(row, reason)
            return
        paid, self.is_served = -row.amount, True
        if is_last and self._is_far_from(paid, row.date):
            yield self._restated(row, reason, self.owed, paid)
            self.owed = paid
        is_due = is_instalment and self._is_due(row.date)
        interest = min(monthly_interest(self.owed, self.rate or 0), paid) if is_due else ZERO
        interest = max(interest, paid - self.owed)  # nothing more can be repaid than is owed
        if _forecloses(row) and self.owed - paid <= min(self.interest, self.owed * FEES):
            interest = paid - self.owed  # the lender's count of the interest so far was the lower
        doubt, self.paid_on = self._doubt(row.date), row.date
        if self.rate is None and is_instalment and self.owed and row.date > self.corrected_until:
            reason = reason._replace(question="no_rate")
        if interest:
            why = (
                f"A twelfth of {self.rate:.2%} on {self.owed}."
                if is_due and self.rate
                else "The debt is repaid."
            )
            yield movement(
                row, LOAN_INTEREST, Reason(reason.rule, f"{reason.text} {why}", doubt), -interest
            )._replace(counterpart=self.account.name)
        if paid - interest:
            yield movement(row, self.account, reason, interest - paid)
        self.owed, self.interest = self.owed - (paid - interest), self.interest + interest

    def _is_far_from(self, paid: Decimal, day: date) -> bool:
        """Whether more lies between the debt and its last payment than fees and interest can explain."""
        owed = self.owed or ZERO
        if paid > owed:  # with no rate, the excess is the interest that was never counted
            return bool(owed) and self.rate is not None and paid - owed > owed * _CLOSING_COSTS
        is_part = paid * 2 <= owed  # or a fee
        return not is_part and day > self.corrected_until and owed - paid > min(self.interest, owed * FEES)

    def _restated(self, row: Row, reason: Reason, owed: Decimal, paid: Decimal) -> Movement:
        question = "foreclosed" if row.date > self.corrected_until else None
        why = Reason(reason.rule, f"{paid} closed the loan, of which {owed} seemed to be owed.", question)
        return Movement(row, self.account, ADJUSTMENTS, owed - paid, why, self.account.name)

    def give_back(self, row: Row, reason: Reason) -> Iterator[Movement]:
        """What was paid in excess had gone to the debt or, once that was repaid, to interest."""
        if self.owed:
            self.owed += row.amount
            yield movement(row, self.account, reason)
        else:
            spent = INSTALMENTS if self.owed is None else LOAN_INTEREST
            yield movement(row, spent, reason)._replace(counterpart=self.account.name)

    def _doubt(self, day: date) -> str | None:
        """What a payment on that day puts in question, unless a later balance settles it."""
        if self.rate is None or day <= self.corrected_until:
            return None
        if not self.owed:
            return "repaid"
        return "unseen_instalments" if (day - max(self.known_on, self.paid_on)).days > _LONGEST_WAIT else None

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
        most = self.most_owed * (FEES + _MOST_INTEREST * (line.date - self.known_on).days / 365)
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
    regular = _regular(bookings)
    served = {row.date.replace(day=1) for row in regular}
    closing = _closing(bookings)
    events: list[Row | Stated] = [*bookings, *_after_payout(lines, bookings)]
    for event in sorted(events, key=lambda event: (event.date, isinstance(event, Stated))):
        if isinstance(event, Stated):
            yield from debt.state(event)
        elif event.amount > 0 and event.says.meaning is Meaning.REFUND:
            yield from debt.give_back(event, bookings[event].reason)
        elif event.amount > 0:
            yield from debt.pay_out(event, bookings[event].reason)
        else:
            is_instalment = event in regular or (
                event.says.meaning is not Meaning.PART_PAYMENT
                and event.date.replace(day=1) not in served
                and -event.amount * 10 < (debt.owed or ZERO)
            )
            yield from debt.pay(
                event, bookings[event].reason, is_instalment=is_instalment, is_last=event is closing
            )


def _forecloses(row: Row) -> bool:
    return is_foreclosure(row.says.words) and not _IN_PART.search(row.narration or "")


def _closing(bookings: Bookings) -> Row | None:
    """The foreclosure that ends the loan. A mandate may take one more instalment; if more follow, it was of a part."""
    payments = sorted(
        (row for row in bookings if row.amount < 0), key=lambda row: (row.date, row.sequence or 0)
    )
    for row in reversed(payments[-2:]):
        if _forecloses(row) and (payments[-1].date - row.date).days <= _MONTH_DAYS:
            return row
    return None


def _regular(bookings: Bookings) -> set[Row]:
    """The payments that are instalments by their words, or because their amount recurs."""
    payments = [row for row in bookings if row.amount < 0 and row.says.meaning is not Meaning.PART_PAYMENT]
    amounts = Counter(row.amount for row in payments)
    return {row for row in payments if row.says.meaning is Meaning.INSTALMENT or amounts[row.amount] > 1}


def _after_payout(lines: list[Stated], bookings: Bookings) -> list[Stated]:
    """People date a loan from its sanction. Stated before the payout and then paid out, it would be owed twice."""
    first = min(bookings, key=lambda row: row.date)
    for line in lines[:1]:
        is_the_sum = abs(line.balance + first.amount) <= first.amount * FEES
        if is_the_sum and 0 < (first.date - line.date).days <= SANCTION_DAYS:
            return [line._replace(row=replace(line.row, date=first.date)), *lines[1:]]
    return lines
