"""A refund, a reversal or a bounced mandate undoes an earlier payment, and goes where that went."""

import re
from collections.abc import Hashable, Iterator

from pfetl_assets.finance.books.matching import pairs
from pfetl_assets.finance.books.model import CARD_BILLS, INSTALMENTS, Booking, Bookings, Reason, Row, category
from pfetl_assets.finance.books.vocabulary import Meaning
from pfetl_assets.settings.household import name_key

_BOUNCES_WITHIN, _RETURNED_WITHIN = 7, 90  # days
_TAKEN_BACK = re.compile(
    r"(?i)\b(revers(al|ed)|rev|bounced?|dishonou?red)\b|\b(chq|cheque|clg)\b.*\b(ret|rtn|return(ed)?)\b"
)
_UNDOING = (Meaning.REFUND, Meaning.REIMBURSEMENT)


def undone(credits: list[Row], debits: list[Row]) -> dict[Row, Row]:
    """The payment that each credit gives back in full: by its reference, by its payee, or by amount alone."""
    found: dict[Row, Row] = {}
    worded = [row for row in credits if row.says.meaning in _UNDOING]
    for candidates, keys, days in (
        (credits, _by_reference, _RETURNED_WITHIN),
        ([*worded, *(row for row in credits if row.says.meaning is None)], _by_payee, _RETURNED_WITHIN),
        ([row for row in worded if _names_no_shop(row)], _by_amount, _BOUNCES_WITHIN),
    ):
        lefts = [row for row in candidates if row not in found]
        wanted, taken = {abs(row.amount) for row in lefts}, set(found.values())
        rights = (row for row in debits if -row.amount in wanted and row not in taken)
        found |= pairs(lefts, rights, keys, keys, (-days, 0))
    return found


def taken_back(rows: list[Row]) -> Bookings:
    """A cheque that was paid in and bounced, or a credit that the bank reversed, was never the household's."""
    debits = [row for row in rows if row.amount < 0 and _TAKEN_BACK.search(row.narration or "")]
    credits = [row for row in rows if row.amount > 0] if debits else []
    bookings: Bookings = {}
    for debit, credit in pairs(debits, credits, _by_amount, _by_amount, (-_BOUNCES_WITHIN, 0)).items():
        reason = Reason("match", f"The credit of {credit.date} was taken back on {debit.date}.")
        bookings |= {
            credit: Booking(debit.account, reason, debit),
            debit: Booking(debit.account, reason, credit),
        }
    return bookings


def _names_no_shop(row: Row) -> bool:
    return not row.says.category or category("expense", row.says.category) in (INSTALMENTS, CARD_BILLS)


def _by_amount(row: Row) -> Iterator[Hashable]:
    yield row.account, abs(row.amount)


def _by_reference(row: Row) -> Iterator[Hashable]:
    """A deposit's or loan's number is on both its rows too, and those are no reversal."""
    if row.amount < 0 or row.says.meaning in (None, *_UNDOING):
        yield from ((row.account, abs(row.amount), reference) for reference in row.says.references)


def _by_payee(row: Row) -> Iterator[Hashable]:
    if row.says.payee:
        yield row.account, abs(row.amount), name_key(row.says.payee)
