"""A statement's rows that are the same money as something in a broker's files, and those that only name a broker."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import date
from decimal import Decimal
from typing import NamedTuple

from pfetl_assets.decimals import ZERO
from pfetl_assets.finance.books.brokers import Broker
from pfetl_assets.finance.books.chart import Chart
from pfetl_assets.finance.books.matching import pairs
from pfetl_assets.finance.books.model import (
    CURRENCY,
    DIVIDENDS,
    EXCHANGE_COST,
    TAX_DEDUCTED,
    Booking,
    Bookings,
    Reason,
    Row,
    said,
)
from pfetl_assets.finance.books.overrides import says
from pfetl_assets.finance.books.trades import Trade
from pfetl_assets.finance.books.vocabulary import Meaning

ABROAD_DAYS = 180  # proceeds abroad must be brought home or invested again within this
_DIVIDEND_DAYS = (-5, 45)  # a broker's file may give the record date
_AFTER_TDS = (Decimal(1), Decimal("0.9"), Decimal("0.925"), Decimal("0.8"))
_SETTLEMENT_DAYS, _WIRE_DAYS = 7, 21
_WIRED = (Decimal("0.93"), Decimal("1.04"))  # of the proceeds, after the bank's rate and its fees
_BY_HAND = ("UPI", "POS", "ATM")  # no registrar or fund pays this way


def dividends_received(dividends: list[Trade], rows: list[Row]) -> dict[Trade, Row]:
    """The statement's row, or the ledger's entry, that tells of each dividend again."""
    credits = [row for row in rows if row.amount > 0] if dividends else []
    worded = [row for row in credits if _is_dividend(row)]
    found: dict[Trade, Row] = {}
    for candidates in (worded, [row for row in credits if _is_silent(row)]):
        at_home = (each for each in dividends if each not in found and not each.is_abroad)
        found |= pairs(at_home, candidates, _dividend_amounts, lambda row: [int(row.amount)], _DIVIDEND_DAYS)
    # People enter a dividend in a ledger as it reached them, in another currency or after tax.
    taken = set(found.values())
    entered = (row for row in worded if row.kind == "income" and row not in taken)
    return found | pairs(
        (each for each in dividends if each not in found),
        entered,
        lambda _: [None],
        lambda _: [None],
        _DIVIDEND_DAYS,
    )


def _is_dividend(row: Row) -> bool:
    name = f"{row.category} {row.subcategory}" if row.kind else row.says.category or ""
    return row.kind in (None, "income") and bool(says(name, "dividends?|idcw"))


def _is_silent(row: Row) -> bool:
    return row.kind is None and row.says.meaning is None and row.says.channel not in _BY_HAND


def _dividend_amounts(dividend: Trade) -> Iterator[int]:
    return (rupees for share in _AFTER_TDS for rupees in _about(dividend.proceeds * share))


def _about(amount: Decimal) -> range:
    return range(int(amount) - 1, int(amount) + 2)


def dividend_booking(dividend: Trade, row: Row) -> Booking:
    """The income is the whole dividend. What did not arrive was deducted as tax."""
    deducted = dividend.proceeds - row.amount
    reason = Reason(
        "match", f"The files of {dividend.row.account.name} have this dividend, on {dividend.date}."
    )
    return Booking(
        DIVIDENDS, reason, part=(TAX_DEDUCTED, -deducted) if deducted > 2 else None, isin=dividend.isin
    )


class Sold(NamedTuple):
    """One day's sales at one broker."""

    date: date
    broker: Broker
    amount: Decimal


def settled(trades: list[Trade], rows: list[Row]) -> Bookings:
    """Funds are paid for, and pay out, straight through the bank, in rows that may name no platform."""
    funds = [
        each for each in trades if not each.is_listed and not each.is_abroad and each.kind in ("buy", "sale")
    ]
    if not funds:
        return {}

    def amounts(trade: Trade) -> range:
        return _about(trade.proceeds if trade.kind == "sale" else -trade.row.amount)

    worded = [row for row in rows if row.says.meaning in (Meaning.FUND, Meaning.BROKER)]
    found: dict[Trade, Row] = {}
    for candidates in (worded, [row for row in rows if _is_silent(row) and _is_mandate(row)]):
        for kind, days in (("buy", (-_SETTLEMENT_DAYS, 3)), ("sale", (0, _SETTLEMENT_DAYS))):
            found |= pairs(
                (each for each in funds if each.kind == kind and each not in found),
                candidates,
                lambda trade: [
                    (rupees, at) for rupees in amounts(trade) for at in (None, trade.broker.institution)
                ],
                lambda row: [
                    (
                        int(row.amount),
                        None if row.says.meaning is not Meaning.BROKER else row.says.institution,
                    )
                ],
                days,
            )
    return {
        row: Booking(
            trade.broker.cash,
            Reason("match", f"It is the amount of a trade in {trade.isin} on {trade.date}."),
        )
        for trade, row in found.items()
    }


def _is_mandate(row: Row) -> bool:
    """A round amount paid to a person is too often equal to some instalment by chance."""
    return row.amount > 0 or row.says.channel == "NACH" or not row.says.payee


def wires(trades: list[Trade], rows: list[Row]) -> Bookings:
    """Proceeds wired home. What the wire falls short of a sale by is the cost of the exchange."""
    totals: defaultdict[tuple[date, Broker], Decimal] = defaultdict(Decimal)
    for trade in trades:
        if trade.kind == "sale" and trade.is_abroad:
            totals[trade.date, trade.broker] += trade.proceeds
    unsent = [Sold(*key, amount) for key, amount in sorted(totals.items(), key=lambda item: item[0][0])]
    bookings: Bookings = {}
    for row in rows if unsent else ():
        is_worded = row.says.meaning in (Meaning.REMITTANCE, Meaning.BROKER)
        if row.amount <= 0 or not (is_worded or _is_silent(row)):
            continue
        open_ = [
            sold
            for sold in unsent
            if 0 <= (row.date - sold.date).days <= (ABROAD_DAYS if is_worded else _WIRE_DAYS)
            and (
                row.says.meaning is not Meaning.BROKER
                or sold.broker.institution in (None, row.says.institution)
            )
        ]
        if sent := _wired(row, open_):
            bookings[row] = _whole_wire(row, sent, is_worded=is_worded)
            unsent = [sold for sold in unsent if sold not in sent]
        elif row.says.meaning is Meaning.REMITTANCE and (
            larger := [s for s in open_ if s.amount > row.amount]
        ):
            text = f"{said(row).text} It is taken for part of the sale of {larger[-1].date}."
            bookings[row] = Booking(larger[-1].broker.cash, Reason("match", text, "wire"))
            unsent = [s._replace(amount=s.amount - row.amount) if s == larger[-1] else s for s in unsent]
    return bookings


def _wired(row: Row, sales: list[Sold]) -> list[Sold]:
    """One day's sales, or all of a broker's from some day on, if the wire comes to about that."""
    runs = [
        [each for each in sales[start:] if each.broker is sold.broker] for start, sold in enumerate(sales)
    ]

    def share(choice: list[Sold]) -> Decimal:
        return row.amount / (sum(sold.amount for sold in choice) or Decimal("0.01"))

    fitting = [
        choice for choice in (*([sold] for sold in sales), *runs) if _WIRED[0] <= share(choice) <= _WIRED[1]
    ]
    return min(fitting, key=lambda choice: abs(share(choice) - 1), default=[])


def _whole_wire(row: Row, sent: list[Sold], *, is_worded: bool) -> Booking:
    proceeds = sum((sold.amount for sold in sent), ZERO)
    text = f"It comes to about the {proceeds} that {sent[0].broker.accounts[0]} sold for from {sent[0].date}."
    difference = row.amount - proceeds
    part = (EXCHANGE_COST if difference < 0 else CURRENCY, difference) if difference else None
    return Booking(sent[0].broker.cash, Reason("match", text, None if is_worded else "wire"), part=part)


def to_brokers(rows: list[Row], chart: Chart) -> Bookings:
    return {
        row: Booking(chart.cash_at(row.says.institution, row), said(row))
        for row in rows
        if row.says.meaning in (Meaning.BROKER, Meaning.FUND)
    }
