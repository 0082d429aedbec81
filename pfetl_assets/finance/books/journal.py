"""The journal: every row classified, every account replayed, and each movement written as two postings."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import date

import polars as pl

from pfetl_assets.decimals import ZERO
from pfetl_assets.finance.books.balance_adjustments import anchored, flows_by_account, is_real, valued
from pfetl_assets.finance.books.broker_cash import Replay
from pfetl_assets.finance.books.broker_entries import BrokerEntry, broker_entries
from pfetl_assets.finance.books.brokers import brokers_of
from pfetl_assets.finance.books.chart import Chart, chart_of
from pfetl_assets.finance.books.classifier import classify
from pfetl_assets.finance.books.corrections import corrected, corrections_of
from pfetl_assets.finance.books.evidence.rows import rows_of
from pfetl_assets.finance.books.model import (
    CASHBACK,
    CURRENCY,
    Account,
    Booking,
    Bookings,
    Movement,
    Reason,
    Row,
    movement,
    transit,
)
from pfetl_assets.finance.books.postings import postings
from pfetl_assets.finance.books.repayments import repayments
from pfetl_assets.finance.books.retirement import fund_entries, movements_of
from pfetl_assets.finance.books.trades import Trade, trades_of
from pfetl_assets.finance.books.wallets import paid_through
from pfetl_assets.finance.calendar import closings
from pfetl_assets.finance.currency import RUPEE, base_currency
from pfetl_assets.settings import Settings
from pfetl_assets.settings.household import name_key


def journal(
    w_cash_rows: pl.DataFrame,
    w_corrections: pl.DataFrame,
    w_balance_entries: pl.DataFrame,
    w_ledger_accounts: pl.DataFrame,
    w_ledger_categories: pl.DataFrame,
    w_bank_accounts: pl.DataFrame,
    w_coverage: pl.DataFrame,
    w_broker_accounts: pl.DataFrame,
    w_lot_movements: pl.DataFrame,
    w_trades: pl.DataFrame,
    w_statements: pl.DataFrame,
    f_investment_dividends: pl.DataFrame,
    f_retirement_entries: pl.DataFrame,
    f_broker_cash: pl.DataFrame,
    f_derivative_lots: pl.DataFrame,
    f_currency_fx_rates: pl.DataFrame,
    d_currency: pl.DataFrame,
    d_calendar: pl.DataFrame,
    r_statements: pl.DataFrame,
    settings: Settings,
    as_of: date,
) -> pl.DataFrame:
    brokers = brokers_of(w_broker_accounts, w_lot_movements, r_statements, settings)
    evidence = (
        w_ledger_accounts,
        w_ledger_categories,
        w_bank_accounts,
        w_coverage,
        w_balance_entries,
        w_cash_rows,
    )
    chart = chart_of(*evidence, brokers, settings)
    trades = trades_of(w_lot_movements, w_trades, f_investment_dividends, w_broker_accounts, brokers)
    accounts = {account.name: account for account in (*chart.in_ledger, *chart.statements)}
    rows, corrections = corrected(rows_of(w_cash_rows, accounts), corrections_of(w_corrections), chart)
    funds = fund_entries(f_retirement_entries, chart)
    bookings, told_twice = classify(rows, corrections, trades, funds, chart)

    days = closings(d_calendar)["closing_date"].to_list()
    trades = [trade for trade in trades if trade not in told_twice]
    movements = list(_booked(_on_ledger_accounts(bookings, chart), chart))
    movements += paid_through(rows)
    movements += movements_of([entry for entry in funds if entry not in told_twice])
    base = base_currency(d_currency)
    others = list(broker_entries(f_broker_cash, f_derivative_lots, f_currency_fx_rates, base, chart))
    movements += _at_brokers(movements, trades, others, w_statements, chart, as_of)
    movements += _held_to_balances(movements, bookings, days, chart)
    currencies = {account.name: RUPEE for account in chart.statements}
    currencies |= dict(w_ledger_accounts["account", "currency"].iter_rows())
    return postings(movements, currencies, days, f_currency_fx_rates, base, r_statements)


def _on_ledger_accounts(bookings: Bookings, chart: Chart) -> Bookings:
    """Money for a broker whose holdings a ledger carries goes to that ledger account."""
    carried = {
        each.cash: chart.accounts[name_key(each.carried_on)] for each in chart.brokers if each.carried_on
    }
    return {
        row: booking._replace(target=carried[booking.target]) if booking.target in carried else booking
        for row, booking in bookings.items()
    }


def _booked(bookings: Bookings, chart: Chart) -> Iterator[Movement]:
    by_loan: defaultdict[Account, Bookings] = defaultdict(dict)
    for row, booking in bookings.items():
        if booking.partner:
            yield from _leg(row, booking.partner, booking.reason)
        elif _is_replayed_loan(booking.target, chart):
            by_loan[booking.target][row] = booking
        else:
            yield from _whole(row, booking)
    for loan, own in by_loan.items():
        yield from repayments(loan, own, chart.stated.get(loan, []))


def _is_replayed_loan(account: Account, chart: Chart) -> bool:
    return account.kind == "loan" and not chart.has_rows(account)


def _whole(row: Row, booking: Booking) -> Iterator[Movement]:
    rest = row.amount
    if booking.part:
        other, amount = booking.part
        rest -= amount
        yield movement(row, other, booking.reason._replace(question=None), amount)
    moved = movement(row, booking.target, booking.reason, rest)
    yield (
        moved._replace(isin=booking.isin, counterpart=row.other_account)
        if booking.isin or row.transfer
        else moved
    )


def _leg(row: Row, partner: Row, reason: Reason) -> Iterator[Movement]:
    """Each leg goes through transit. Legs of one day are one entry, in which the transit cancels out."""
    is_sent = row.kind == "transfer_out" if row.transfer else row.amount < 0
    sender = row if is_sent else partner
    way = transit(sender.account.name)
    entry = sender.entry if row.date == partner.date else row.entry
    gained = ZERO if is_sent else row.amount + partner.amount
    is_discount = bool(gained) and not row.transfer  # statements are all in rupees
    amount = row.amount - gained if is_discount else row.amount
    yield Movement(row, row.account, way, amount, reason, partner.account.name, sender.entry, is_sent, entry)
    if is_discount:
        yield movement(
            row, CASHBACK, Reason(reason.rule, "The app that paid took this off."), gained
        )._replace(entry=entry)
    elif gained:
        yield Movement(
            row, way, CURRENCY, gained, Reason(reason.rule, "The legs are in two currencies."), entry=entry
        )


def _at_brokers(
    movements: list[Movement],
    trades: list[Trade],
    others: list[BrokerEntry],
    w_statements: pl.DataFrame,
    chart: Chart,
    as_of: date,
) -> list[Movement]:
    with_files = {broker.cash for broker in chart.brokers}
    paid = (each for each in movements if each.other.kind == "broker")
    flows = {
        account: sorted(own, key=lambda flow: flow.date)
        for account, own in flows_by_account(paid, set()).items()
        if account.kind == "broker" and (account in with_files or account not in chart.stated)
    }
    brokers = {name: broker for broker in chart.brokers for name in broker.accounts}
    replay = Replay(flows, chart)
    whole = w_statements.filter(~pl.col("is_partial"))
    shown = [(day, brokers[name]) for day, name in whole["date", "account"].iter_rows() if name in brokers]
    replay.run(trades, others, shown, as_of)
    return replay.movements


def _held_to_balances(
    movements: list[Movement], bookings: Bookings, days: list[date], chart: Chart
) -> list[Movement]:
    """What statements' balances and stated values add to the accounts that the rows have made."""
    served = {booking.target for booking in bookings.values() if _is_replayed_loan(booking.target, chart)}

    def is_held(account: Account) -> bool:
        is_inferred = not chart.has_rows(account) and account.kind not in ("broker", "holdings", "transit")
        is_known = account in chart.statements or account in chart.stated
        return account not in served and (is_known or (is_inferred and is_real(account)))

    held = set(filter(is_held, {*chart.stated, *(account for each in movements for account in each[1:3])}))
    concerned = (each for each in movements if each.account in held or each.other in held)
    flows = flows_by_account(concerned, {row for row, booking in bookings.items() if booking.closes})
    return [
        each
        for account in sorted(held)
        for each in (
            anchored(account, flows.get(account, []), chart)
            if account in chart.statements
            else valued(account, flows.get(account, []), days, chart)
        )
    ]
