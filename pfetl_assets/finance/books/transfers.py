"""Finds the two sides of a transfer between the household's own accounts.

Equal amounts a few days apart are not enough: ₹500 paid to a shop and ₹500 from a friend would vanish.
Something must tie them: a reference, an account's number or a holder's name.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator
from typing import NamedTuple

from pfetl_assets.finance.books.chart import Chart, last_digits
from pfetl_assets.finance.books.matching import pairs
from pfetl_assets.finance.books.model import ADJUSTMENTS, Account, Booking, Bookings, Reason, Row, said
from pfetl_assets.finance.books.vocabulary import Meaning
from pfetl_assets.settings.household import name_key

_DAYS = (-2, 5)  # a weekend and a holiday; a bank may also date its side late
_LONGER = (-7, 10)  # where the tie is beyond doubt, or a card takes its time
_MOVES = (None, Meaning.OWN_ACCOUNT, Meaning.CARD_BILL, Meaning.CARD_PAYMENT)
Keys = Callable[[Row], Iterable[Hashable]]


class Tie(NamedTuple):
    reason: str
    sent: Keys
    received: Keys
    days: tuple[int, int] = _DAYS


def in_ledger(rows: list[Row], chart: Chart) -> Bookings:
    """The legs of a ledger's transfers. One with no partner changes only the account that records it."""
    legs = defaultdict(list)
    for row in rows:
        if row.transfer:
            legs[row.transfer].append(row)
    bookings: Bookings = {}
    for one, *others in legs.values():
        if others:
            bookings |= both_legs(one, others[0], Reason("ledger", "The ledger has it as a transfer."))
        else:
            bookings[one] = Booking(
                ADJUSTMENTS, Reason("ledger", "The ledger has only this leg of a transfer.")
            )
    return bookings


def with_other_legs(directed: Bookings, rows: list[Row], chart: Chart) -> Bookings:
    """Where the user names an account that has its own rows, the money is one of those rows, and not a second."""
    named = {row: booking for row, booking in directed.items() if chart.has_rows(booking.target)}
    if not named:
        return {}
    others = [
        *named,
        *(row for row in rows if not row.transfer and row.kind not in ("opening", "adjustment")),
    ]
    bookings: Bookings = {}
    for is_in in (False, True):
        found = pairs(
            (row for row in named if (row.amount > 0) == is_in and row not in bookings),
            (row for row in others if row not in bookings and (row in named or _is_plain(row))),
            lambda row: [(named[row].target, -row.amount, sender) for sender in (row.account, None)],
            lambda row: [(row.account, row.amount, named[row].target if row in named else None)],
            (-_LONGER[1], _LONGER[1]),
        )
        for row, other in found.items():
            bookings |= both_legs(row, other, named[row].reason)
    lone = {row: onto(booking.target, row, booking.reason, chart) for row, booking in named.items()}
    return lone | bookings


def _is_plain(row: Row) -> bool:
    return row.says.meaning in _MOVES


def onto(target: Account, row: Row, reason: Reason, chart: Chart) -> Booking:
    """A transfer with no other leg. A statement that covers the day and lacks it has the last word."""
    statements = chart.statements.get(target)
    is_pending = statements and (statements.periods[-1][1] - row.date).days < _DAYS[1]
    if statements and statements.covers(row.date) and not is_pending:
        text = f"{reason.text} But the statements of {target.name} do not have it."
        return Booking(ADJUSTMENTS, Reason(reason.rule, text, "missing_leg"))
    return Booking(target, reason)


def between_statements(rows: list[Row], chart: Chart) -> Bookings:
    bookings: Bookings = {}
    if len(chart.statements) < 2:
        return bookings
    for tie in _ties(chart):
        free = [row for row in rows if row not in bookings]
        sent = (row for row in free if row.amount < 0 and row.account.kind != "card")
        found = pairs(sent, (row for row in free if row.amount > 0), tie.sent, tie.received, tie.days)
        for out, into in found.items():
            bookings |= both_legs(
                out, into, Reason("match", f"The same amount is in both accounts, and {tie.reason}.")
            )
    return bookings


def _ties(chart: Chart) -> Iterator[Tie]:
    """The strongest first. Every key has the amount, and the receiver's key its own account."""
    by_number = _by_number(chart)
    banks = [account for account in chart.statements if account.kind != "card"]

    def to_banks(
        test: Callable[[Row], object], key: Callable[[Row], Hashable] = lambda row: None
    ) -> tuple[Keys, Keys]:
        return (
            lambda row: (
                [(-row.amount, each, key(row)) for each in banks if each != row.account] if test(row) else ()
            ),
            lambda row: [(row.amount, row.account, key(row))] if test(row) else (),
        )

    def is_own(row: Row) -> bool:
        return row.says.meaning is Meaning.OWN_ACCOUNT or chart.is_holder(row.says.payee)

    def numbered(row: Row) -> Account | None:
        """An account's whole number cannot be told from a reference by its form."""
        named = (by_number.get(last_digits(text)) for text in (row.says.number, *row.says.references))
        return next((account for account in named if account not in (None, row.account)), None)

    yield Tie(
        "both have one reference",
        lambda row: [(-row.amount, reference) for reference in row.says.references],
        lambda row: [(row.amount, reference) for reference in row.says.references],
        _LONGER,
    )
    yield Tie(
        "the payer gives the other's number",
        lambda row: [(-row.amount, account)] if (account := numbered(row)) else (),
        lambda row: [(row.amount, row.account)] if _is_plain(row) or is_own(row) else (),
        _LONGER,
    )
    yield Tie(
        "the receiver gives the other's number",
        lambda row: [(-row.amount, row.account)] if _is_plain(row) or is_own(row) else (),
        lambda row: [(row.amount, account)] if (account := numbered(row)) else (),
    )
    yield Tie("both name a holder", *to_banks(is_own))
    own, blank = to_banks(is_own), to_banks(lambda row: _is_plain(row) and not row.says.payee)
    yield Tie("the payer names a holder", own[0], blank[1])
    yield Tie("the receiver names a holder", blank[0], own[1])
    if not all(chart.statements[account].holders for account in banks):
        # With no name in a statement's title, the holder is whoever is both payee and payer.
        same = to_banks(
            lambda row: _is_plain(row) and row.says.payee, lambda row: name_key(row.says.payee or "")
        )
        yield Tie("both name one person", *same)
    yield from _card_ties()


def _card_ties() -> Iterator[Tie]:
    def is_on_card(row: Row) -> bool:
        return row.account.kind == "card"

    yield Tie(
        "one is a card's bill",
        lambda row: [-row.amount] if row.says.meaning is Meaning.CARD_BILL else (),
        lambda row: [row.amount] if row.says.meaning is Meaning.CARD_PAYMENT else (),
        _LONGER,
    )
    yield Tie(
        "one is a card's bill",
        lambda row: [-row.amount] if row.says.meaning is Meaning.CARD_BILL else (),
        lambda row: [row.amount] if is_on_card(row) else (),
    )
    yield Tie(
        "the card calls it a payment",
        lambda row: [-row.amount] if _is_plain(row) else (),
        lambda row: [row.amount] if row.says.meaning is Meaning.CARD_PAYMENT else (),
    )


def _by_number(chart: Chart) -> dict[str | None, Account]:
    return {digits: account for account, own in chart.statements.items() if (digits := last_digits(own.name))}


def both_legs(one: Row, other: Row, reason: Reason) -> Bookings:
    return {one: Booking(other.account, reason, other), other: Booking(one.account, reason, one)}


def to_own_accounts(rows: list[Row], chart: Chart) -> Bookings:
    """Money to or from a holder, with no other leg in any statement."""
    by_number = {digits: account for digits, account in _by_number(chart).items() if account.kind != "card"}
    stated = {last_digits(account.name): account for account in chart.stated_of("cash")}
    bookings: Bookings = {}
    for row in rows:
        if row.account.kind == "card" or row.says.meaning not in (None, Meaning.OWN_ACCOUNT):
            continue
        digits = last_digits(row.says.number)
        known = by_number.get(digits, row.account)
        if row.says.meaning:
            reason = said(row)
        elif chart.is_holder(row.says.payee):
            reason = Reason("match", f"{row.says.payee} holds one of the household's accounts.")
        elif known != row.account and not row.says.payee:
            reason = Reason("match", f"It gives the number of {known.name}.")
        else:
            continue
        if known != row.account:
            bookings[row] = onto(known, row, reason, chart)
        elif digits and digits not in by_number:
            bookings[row] = Booking(stated.get(digits) or chart.open(f"Own account {digits}", "bank"), reason)
        else:
            bookings[row] = Booking(chart.open_for(row, "Own account elsewhere", "bank"), reason)
    return bookings
