"""A card's bill with no payment on the card's own statements.

The last statement is paid after it ends, so only the bank shows that payment. It repays what the card owed, and
counting it as spending would count the purchases twice. Beyond that, a bill is the only trace of what was bought.
"""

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
    Account,
    Booking,
    Bookings,
    Reason,
    Row,
    said,
)
from pfetl_assets.finance.books.vocabulary import Meaning
from pfetl_assets.settings.household import folded

_POSTING_DAYS = 5  # a bill paid this close to a statement's end may be on the next
_ROUNDING = 1  # bills are rounded to the rupee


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
    return digits == last_digits(card) if digits else folded(card).split()[0] in folded(row.narration or "")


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
        is_elsewhere = issuer and not digits and folded(issuer).split()[0] not in folded(statements.name)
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
