"""Wallets hold money that came from the household's other accounts. Payment apps hold none."""

import re
from collections.abc import Iterator

from pfetl_assets.finance.books.matching import pairs
from pfetl_assets.finance.books.model import ADJUSTMENTS, Booking, Bookings, Movement, Reason, Row, movement
from pfetl_assets.finance.books.transfers import both_legs

_TOP_UP = re.compile(
    r"(?i)\b(added to|add(ed|ing)? (money|funds?)|money added|top.?up|load(ed|ing)?|recharge of wallet)\b"
)
_DAYS = (-3, 2)  # from the wallet's row to the bank's


def top_ups(rows: list[Row]) -> Bookings:
    """A top-up is the household's own money: its other leg is an equal payment to the wallet, or to no shop."""
    loads = [row for row in rows if row.account.kind == "wallet" and row.amount > 0 and _is_top_up(row)]
    names = {row.account.name.split()[0].lower() for row in loads} | {"wallet"}
    debits = [row for row in rows if row.amount < 0 and row.account.kind in ("bank", "card")] if loads else []
    named = [
        row
        for row in debits
        if _is_top_up(row) or any(name in (row.narration or "").lower() for name in names)
    ]
    bookings: Bookings = {}
    for candidates in (named, [row for row in debits if row.says.meaning is None]):
        waiting, free = ([row for row in own if row not in bookings] for own in (loads, candidates))
        for load, debit in pairs(
            waiting, free, lambda row: [row.amount], lambda row: [-row.amount], _DAYS
        ).items():
            bookings |= both_legs(debit, load, Reason("match", "The wallet calls the same amount a top-up."))
    outside = Reason("outside", "The wallet was topped up from an account with no statement.", "card_paid")
    return {load: Booking(ADJUSTMENTS, outside) for load in loads} | bookings


def _is_top_up(row: Row) -> bool:
    return bool(_TOP_UP.search(row.narration or "")) and "cashback" not in (row.narration or "").lower()


def paid_through(rows: list[Row]) -> Iterator[Movement]:
    """An app's row that no statement has was paid from, or into, an account that is outside these books."""
    reason = Reason("outside", "No statement has this payment of the app's.", "app_paid")
    return (movement(row, ADJUSTMENTS, reason, -row.amount) for row in rows if row.account.kind == "app")
