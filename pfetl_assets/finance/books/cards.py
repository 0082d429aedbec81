"""Cards' bills that match no payment on their statements, and their instalment plans.

The last statement is paid after it ends, so only the bank shows that payment. It repays what the card owed, and
counting it as spending would count the purchases twice. Beyond that, a bill is the only trace of what was bought.
"""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator
from datetime import date
from decimal import Decimal
from typing import NamedTuple

from pfetl_assets.decimals import ZERO
from pfetl_assets.finance.books.chart import Chart, last_digits
from pfetl_assets.finance.books.model import (
    ADJUSTMENTS,
    CARD_BILLS,
    LOAN_INTEREST,
    Account,
    Booking,
    Bookings,
    Reason,
    Row,
    said,
)
from pfetl_assets.finance.books.transfers import both_legs
from pfetl_assets.finance.books.vocabulary import Meaning
from pfetl_assets.settings.household import name_key

_POSTING_DAYS = 5  # a bill paid this close to a statement's end may be on the next
_ROUNDING = 1  # bills are rounded to the rupee
_DISCOUNT = Decimal("0.02")
_OF_A_PLAN = re.compile(r"(?i)(?<!pay in )\b((smart|insta)?emi|flexi ?pay|amorti[sz]ation|instal+ment)\b")
_OF_ITS_COSTS = re.compile(r"(?i)\b(int|interest|[ics]?gst|tax|fees?|charges?|cashback|discount)\b")


class Due(NamedTuple):
    card: Account
    since: date  # the card's last row before the bill
    owed: Decimal


def bills(rows: list[Row], all_rows: list[Row], chart: Chart) -> Bookings:
    balances = _balances(all_rows, chart)
    paid: defaultdict[tuple[Account, date], Decimal] = defaultdict(Decimal)
    bookings: Bookings = {}
    for row in rows:
        if row.says.meaning is Meaning.CARD_PAYMENT:
            reason = Reason("outside", "The card was paid from an account with no statement.", "card_paid")
            bookings[row] = Booking(ADJUSTMENTS, reason)
        elif row.says.meaning is Meaning.CARD_BILL:
            dues = [due._replace(owed=due.owed - paid[due[:2]]) for due in _dues(row, balances, chart)]
            due = min(
                (due for due in dues if due.owed > 0),
                key=lambda due: abs(due.owed + row.amount),
                default=None,
            )
            bookings[row] = _repaying(row, due, chart) if due else _spent(row)
            if due:
                paid[due[:2]] -= row.amount
    return bookings


def _spent(row: Row) -> Booking:
    text = f"{said(row).text} No statement of the card covers what it paid for."
    return Booking(CARD_BILLS, Reason("wording", text, "card_bill"))


def _repaying(row: Row, due: Due, chart: Chart) -> Booking:
    beyond = -row.amount - due.owed
    is_sure = abs(beyond) <= _ROUNDING or _names(row, chart.statements[due.card].name)
    text = f"{said(row).text} {due.card.name} owed {due.owed} after its row of {due.since}."
    reason = Reason("match", text, None if is_sure else "which_card")
    return Booking(due.card, reason, part=(CARD_BILLS, -beyond) if beyond > _ROUNDING else None)


def _names(row: Row, card: str) -> bool:
    digits = last_digits(row.says.number)
    return (
        digits == last_digits(card) if digits else name_key(card).split()[0] in name_key(row.narration or "")
    )


def _dues(row: Row, balances: dict[Account, tuple[list[date], list[Decimal]]], chart: Chart) -> Iterator[Due]:
    """Each card that the bill could be of, whose statements stop short of its day."""
    digits, issuer = last_digits(row.says.number), row.says.institution
    for card, (days, amounts) in balances.items():
        statements, place = chart.statements[card], bisect_left(days, row.date) - 1
        is_covered = any(
            first <= row.date and (last - row.date).days >= _POSTING_DAYS
            for first, last in statements.periods
        )
        if place < 0 or is_covered or row.date in days[place + 1 : place + 2]:
            continue
        is_another = digits and last_digits(statements.name) not in (None, digits)
        is_elsewhere = issuer and not digits and name_key(issuer).split()[0] not in name_key(statements.name)
        if not is_another and (not is_elsewhere or abs(amounts[place] - row.amount) <= _ROUNDING):
            yield Due(card, days[place], -amounts[place])


def _balances(rows: list[Row], chart: Chart) -> dict[Account, tuple[list[date], list[Decimal]]]:
    """Each card's balance at the end of each day that has a row."""
    by_card = defaultdict(list)
    for row in rows:
        if row.account.kind == "card" and row.account in chart.statements and row.source == "statement":
            by_card[row.account].append(row)
    found = {}
    for card, own in by_card.items():
        day, balance, closing = date.min, ZERO, {}
        for row in sorted(own, key=lambda row: -1 if row.sequence is None else row.sequence):
            day, balance = max(day, row.date), balance + row.amount if row.balance is None else row.balance
            closing[day] = balance
        found[card] = list(closing), list(closing.values())
    return found


def discounted_bills(rows: list[Row]) -> Bookings:
    """An app that pays a card's bill may take a little less from the bank than the card receives."""
    paid = defaultdict(list)
    for row in rows:
        if row.says.meaning is Meaning.CARD_PAYMENT:
            paid[row.date.toordinal()].append(row)
    bookings: Bookings = {}
    for bill in (row for row in rows if row.says.meaning is Meaning.CARD_BILL):
        near = (row for lag in range(_POSTING_DAYS + 1) for row in paid.get(bill.date.toordinal() + lag, ()))
        if payment := next(
            (
                row
                for row in near
                if row not in bookings and 0 < row.amount + bill.amount <= row.amount * _DISCOUNT
            ),
            None,
        ):
            bookings |= both_legs(
                bill, payment, Reason("match", "The card was paid nearly this, within days.")
            )
    return bookings


def instalment_plans(rows: list[Row], chart: Chart) -> Bookings:
    """A purchase that is turned into instalments was spent when it was made, and is owed until they are billed.

    Where no statement shows the conversion, the instalments are the only trace of it, and are left as spending.
    """
    owed: defaultdict[Account, Decimal] = defaultdict(Decimal)
    bookings: Bookings = {}
    for row in rows:
        text = row.narration or ""
        if row.account.kind != "card" or not _OF_A_PLAN.search(text) or _OF_ITS_COSTS.search(text):
            continue
        if row.amount > 0 or owed[row.account]:
            plan = chart.open(f"{row.account.name} instalments", "card")
            beyond = min(row.amount + owed[row.account], ZERO)
            text = (
                "A purchase was turned into instalments."
                if row.amount > 0
                else "It is an instalment of a plan."
            )
            bookings[row] = Booking(
                plan, Reason("match", text), part=(LOAN_INTEREST, beyond) if beyond else None
            )
            owed[row.account] += row.amount - beyond
    return bookings
