"""The one classifier: the account at the other end of every row, and why.

The first to speak wins: a correction, the ledger, a user's rule, a match with other evidence, the narration's
wording, and last `Uncategorised`.
"""

from collections.abc import Callable

from pfetl_assets.finance.books import (
    broker_payments,
    cards,
    deposits,
    known_numbers,
    loans,
    refunds,
    retirement,
    transfers,
    wallets,
)
from pfetl_assets.finance.books.chart import Chart
from pfetl_assets.finance.books.kinds import SCHEMES
from pfetl_assets.finance.books.model import (
    ADJUSTMENTS,
    OPENING,
    REIMBURSED,
    UNEXPLAINED,
    UNKNOWN_SPENDING,
    Booking,
    Bookings,
    Reason,
    Row,
    category,
    said,
)
from pfetl_assets.finance.books.retirement import FundEntry
from pfetl_assets.finance.books.trades import Trade
from pfetl_assets.finance.books.vocabulary import Meaning
from pfetl_assets.settings.banks import NarrationRule

_IN_LEDGER = Reason("ledger", "The ledger says so.")
_BY_KIND = {
    "opening": Booking(OPENING, Reason("ledger", "An opening balance.")),
    "adjustment": Booking(ADJUSTMENTS, _IN_LEDGER),
    "unmatched": Booking(
        ADJUSTMENTS,
        Reason("statement", "The ledger lacks this row, and may have it in another form.", "ledger_differs"),
    ),
}
_SPENT = (None, Meaning.SPENDING)
_LARGE = 300_000  # rupees


def classify(
    rows: list[Row], corrections: Bookings, trades: list[Trade], funds: list[FundEntry], chart: Chart
) -> tuple[Bookings, set[Trade | FundEntry]]:
    """Each row's booking, in the rows' order, and what brokers' and schemes' files have that a row tells of too."""
    bookings = corrections | _by_rules(
        [row for row in rows if row.kind is None and row not in corrections], chart
    )
    bookings |= transfers.with_other_legs(bookings, [row for row in rows if row not in bookings], chart)
    directed = {row: booking for row, booking in bookings.items() if not booking.partner}
    received = broker_payments.dividends_received(
        [trade for trade in trades if trade.kind == "dividend"], [row for row in rows if row not in bookings]
    )
    bookings |= {
        row: broker_payments.dividend_booking(each, row) for each, row in received.items() if not row.kind
    }
    # A rule or a correction that sends a row to the scheme tells of the same money too.
    sent = {row for row, booking in bookings.items() if booking.target.kind in SCHEMES}
    saved = retirement.paid_through_banks(
        funds, [row for row in rows if not row.kind and (row in sent or row not in bookings)]
    )
    bookings |= retirement.bank_bookings(saved)
    bookings |= _as_recorded([row for row in rows if row.kind and row not in bookings], chart)

    free = [row for row in rows if row not in bookings]
    debits = [row for row in rows if row.amount < 0 and row.kind is None]
    undone = refunds.undone([row for row in free if row.amount > 0], debits)
    bookings |= _bounced({credit: debit for credit, debit in undone.items() if debit not in bookings})
    bookings |= wallets.top_ups([row for row in free if row not in bookings])
    bookings |= transfers.between_statements([row for row in free if row not in bookings], chart)
    for row, says in known_numbers.reread([row for row in free if row not in bookings], chart).items():
        row.says = says
    steps: list[Callable[[list[Row]], Bookings]] = [
        cards.discounted_bills,
        lambda free: cards.instalment_plans(free, chart),
        refunds.taken_back,
        lambda free: broker_payments.wires(trades, free),
        lambda free: broker_payments.settled(trades, free),
        lambda free: cards.bills(free, rows, chart),
        lambda free: deposits.deposits(free, directed, chart),
        lambda free: deposits.schemes(free, chart),
        lambda free: loans.loans(free, chart),
        lambda free: broker_payments.to_brokers(free, chart),
        lambda free: transfers.to_own_accounts(free, chart),
        lambda free: {row: _by_wording(row) for row in free},
    ]
    for step in steps:
        free = [row for row in free if row not in bookings]
        bookings |= step(free)
    bookings |= _refunds(undone, bookings)
    return {row: bookings[row] for row in rows}, {*received, *saved}


def _by_rules(rows: list[Row], chart: Chart) -> Bookings:
    rules = [(rule.words.lower(), rule) for rule in chart.settings.banks.rules]
    bookings: Bookings = {}
    for row in rows if rules else ():
        payee = (row.says.payee or "").lower()
        text = f"{(row.narration or '').lower()}\n{payee}"
        fitting = (rule for words, rule in rules if (words == payee if rule.payee else words in text))
        if rule := next(fitting, None):
            bookings[row] = _by_rule(row, rule, chart)
    return bookings


def _by_rule(row: Row, rule: NarrationRule, chart: Chart) -> Booking:
    reason = Reason("rule", f'The rule for "{rule.words}" says so.')
    if rule.transfer_to:
        return Booking(chart.named(rule.transfer_to, row), reason)
    is_income = row.amount > 0 and row.account.kind != "card" and row.says.meaning is not Meaning.REFUND
    return Booking(category(rule.kind or ("income" if is_income else "expense"), rule.category or ""), reason)


def _as_recorded(rows: list[Row], chart: Chart) -> Bookings:
    return transfers.in_ledger(rows, chart) | {
        row: _BY_KIND.get(row.kind or "")
        or Booking(category(row.kind, row.category, row.subcategory), _IN_LEDGER)
        for row in rows
        if not row.transfer
    }


def _bounced(undone: dict[Row, Row]) -> Bookings:
    """An instalment or an investment that came straight back never reached its account."""
    bookings: Bookings = {}
    for credit, debit in undone.items():
        if debit.says.meaning not in _SPENT and credit.says.meaning is Meaning.REFUND:
            reason = Reason("match", f"The payment of {debit.date} came back on {credit.date}.")
            bookings |= {
                credit: Booking(debit.account, reason, debit),
                debit: Booking(debit.account, reason, credit),
            }
    return bookings


def _refunds(undone: dict[Row, Row], bookings: Bookings) -> Bookings:
    """A credit that nothing better explains lowers the spending that it undoes."""
    return {
        credit: Booking(
            bookings[debit].target, Reason("match", f"It gives back the payment of {debit.date}.")
        )
        for credit, debit in undone.items()
        if bookings[debit].target.kind == "expense"
        and bookings[credit].reason.rule in ("wording", "unexplained")
    }


def _doubt(row: Row) -> str | None:
    """A word is too little to go by where nothing says what came back, or the sum could buy an asset."""
    if not row.says.category:
        return "refund" if row.amount > 0 else None
    return "large" if abs(row.amount) >= _LARGE and not row.says.category.startswith("Taxes") else None


def _by_wording(row: Row) -> Booking:
    meaning, name = row.says.meaning, row.says.category
    if meaning is Meaning.INCOME and name:
        return Booking(category("income", name), said(row))
    if meaning in (Meaning.SPENDING, Meaning.REFUND):
        return Booking(category("expense", name) if name else UNKNOWN_SPENDING, said(row).asking(_doubt(row)))
    if meaning is Meaning.REIMBURSEMENT:
        return Booking(REIMBURSED, said(row))
    if row.amount > 0 and row.account.kind != "card":
        return Booking(UNEXPLAINED, Reason("unexplained", "Nothing says what it is.", "unexplained"))
    return Booking(UNKNOWN_SPENDING, Reason("unexplained", "Nothing says what it was for.", "uncategorised"))
