"""Holds an account to what is known of its balance: a stated value, or a statement's running balance."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from datetime import date
from decimal import Decimal
from typing import NamedTuple

from pfetl_assets.decimals import ZERO, to_paisa
from pfetl_assets.finance.books.chart import Chart, Stated
from pfetl_assets.finance.books.kinds import KINDS, SCHEMES
from pfetl_assets.finance.books.model import (
    ADJUSTMENTS,
    OPENING,
    REVALUATION,
    Account,
    Movement,
    Reason,
    Row,
    entry_id,
    movement,
)
from pfetl_assets.finance.books.overrides import says

_SAVED = ("deposit", *SCHEMES)


class Flow(NamedTuple):
    """A movement as one of its two accounts sees it."""

    row: Row
    amount: Decimal
    other: Account
    closes: bool = False

    @property
    def date(self) -> date:
        return self.row.date


def flows_by_account(movements: Iterable[Movement], closing: set[Row]) -> dict[Account, list[Flow]]:
    """`closing` are the rows after which nothing is left in their target."""
    flows = defaultdict(list)
    for each in movements:
        flows[each.account].append(Flow(each.row, each.amount, each.other))
        if not each.other.category:
            flows[each.other].append(Flow(each.row, -each.amount, each.account, each.row in closing))
    return flows


@dataclass
class Value:
    """An account with no statement, replayed day by day. A stated value is that of the day's end."""

    account: Account
    chart: Chart
    amount: Decimal = ZERO
    line: Stated | None = None  # the last stated value
    grown_from: Decimal = ZERO  # what, on that line's day, would have grown into the present value

    def state(self, line: Stated) -> Iterator[Movement]:
        """The first value is an adjustment, and so is a closing. Later differences are gains, where any can be."""
        is_gain = self.line and line.balance > 0 and self.account.kind not in ("bank", "cash", "card", "loan")
        reason = Reason("stated", f"The balances file says {line.balance}.")
        yield from self._move_to(line.balance, line.row, REVALUATION if is_gain else ADJUSTMENTS, reason)
        self.line, self.grown_from = line, line.balance

    def grow(self, day: date) -> Iterator[Movement]:
        if self.line and self.line.rate:
            row = replace(self.line.row, date=day, entry=entry_id(self.account.name, day, "growth"))
            reason = Reason("stated", f"It grows at {self.line.rate:.2%} from its value of {self.line.date}.")
            yield from self._move_to(to_paisa(self.grown_from * self._growth(day)), row, REVALUATION, reason)

    def take(self, flow: Flow) -> Iterator[Movement]:
        if flow.amount < 0 and not self.chart.has_rows(self.account):
            yield from self._cover(flow)
        self.amount += flow.amount
        if not (flow.other.kind == "income" and says(flow.other.name, "interest")):  # a rate stands for that
            self.grown_from += flow.amount / self._growth(flow.date)
        if flow.closes:
            reason = Reason("match", "The deposit is closed, and what it had gained is now interest.")
            yield from self._move_to(ZERO, flow.row, REVALUATION, reason)
        if not self.amount:
            self.grown_from = ZERO

    def _cover(self, flow: Flow) -> Iterator[Movement]:
        """What is taken out beyond the balance was there all along, or came from outside these books."""
        if self.amount + flow.amount >= 0 or self.account.kind not in (*_SAVED, "bank", "broker"):
            return
        row, short = flow.row, -flow.amount - self.amount
        if self.line and self.account.kind in _SAVED:
            other, reason = REVALUATION, Reason("stated", "It paid out more than its last stated value.")
        elif self.account.kind in _SAVED:
            opened = self.chart.opens_on(row.account) or row.date
            row = replace(row, date=opened, entry=entry_id(row.entry, "owned"))
            text = f"It paid out on {flow.date} more than the statements show going in, so it was owned before them."
            other, reason = OPENING, Reason("outside", text, "owned_before")
        else:
            other, reason = ADJUSTMENTS, Reason("outside", "More came out than the statements show going in.")
        self.grown_from += short / self._growth(flow.date)
        yield from self._move_to(self.amount + short, row, other, reason)

    def _move_to(self, amount: Decimal, row: Row, other: Account, reason: Reason) -> Iterator[Movement]:
        if amount != self.amount:
            yield Movement(row, self.account, other, amount - self.amount, reason)
        self.amount = amount

    def _growth(self, day: date) -> Decimal:
        if not (self.line and self.line.rate):
            return Decimal(1)
        return Decimal((1 + self.line.rate) ** ((day - self.line.date).days / 365))


def valued(account: Account, flows: list[Flow], closings: list[date], chart: Chart) -> Iterator[Movement]:
    """What brings an account with no statement to its stated values, and keeps it from going below nothing."""
    value, lines = Value(account, chart), chart.stated.get(account, [])
    days = closings[bisect_left(closings, lines[0].date) :] if any(line.rate for line in lines) else []
    events: list[tuple[date, int, Flow | Stated | None]] = [
        *((flow.date, _turn(flow), flow) for flow in flows),
        *((line.date, 2, line) for line in lines),
        *((day, 3, None) for day in days),
    ]
    for day, _, event in sorted(events, key=lambda event: event[:2]):
        if isinstance(event, Flow):
            yield from value.take(event)
        else:
            yield from value.state(event) if event else value.grow(day)


def _turn(flow: Flow) -> int:
    """Within a day money comes before it goes, but a deposit that is renewed is closed first."""
    return -1 if flow.closes else int(flow.amount < 0)


def anchored(account: Account, flows: list[Flow], chart: Chart) -> Iterator[Movement]:
    """What gives an account the balance of its statements after each row, whatever else was booked to it."""
    own: defaultdict[int, list[Flow]] = defaultdict(list)  # by sequence: a row may be booked in parts
    others: list[Flow | Stated] = []
    for flow in flows:
        if flow.row.account == account and flow.row.sequence is not None:
            own[flow.row.sequence].append(flow)
        else:
            others.append(flow)
    statements = chart.statements[account]
    others += [line for line in chart.stated.get(account, []) if not statements.covers(line.date)]
    others.sort(key=lambda other: (other.date, isinstance(other, Stated)), reverse=True)
    walk = _Walk(account, chart)
    for sequence in sorted(own):
        while others and others[-1].date <= own[sequence][0].date:
            yield from walk.other(others.pop())
        yield from walk.own(own[sequence])
    while others:
        yield from walk.other(others.pop())


@dataclass
class _Walk:
    """Balances are in the account's own currency."""

    account: Account
    chart: Chart
    balance: Decimal = ZERO
    last: Row | None = None  # the last of its own rows that had a balance
    last_other: date = date.min
    in_ledger: Decimal = ZERO  # what the ledger has entered since that row, and the statements lack

    def other(self, event: Flow | Stated) -> Iterator[Movement]:
        row, self.last_other = event.row, event.date
        if isinstance(event, Stated):
            if event.balance != self.balance:
                reason = Reason("stated", f"The balances file says {event.balance}.")
                yield movement(row, ADJUSTMENTS, reason, event.balance - self.balance)
            self.balance = event.balance
            return
        amount = row.size.copy_sign(event.amount) if abs(row.amount) == abs(event.amount) else event.amount
        self.balance += amount
        self.in_ledger += amount if row.source == "ledger" and row.kind != "opening" else ZERO

    def own(self, parts: list[Flow]) -> Iterator[Movement]:
        row = parts[0].row
        self.balance += sum(each.size.copy_sign(each.amount) for each in {flow.row for flow in parts})
        if row.balance is None:
            return
        if missing := row.balance - self.balance:
            yield self._mended(row, missing)
        self.balance, self.last, self.in_ledger = row.balance, row, ZERO

    def _mended(self, row: Row, missing: Decimal) -> Movement:
        day, other, is_differing = row.date, ADJUSTMENTS, self.last and self.in_ledger
        if self.last is None:
            day = max(self.chart.opens_on(self.account) or day, self.last_other)
            other, reason = OPENING, Reason("statement", "The balance before the statement's first row.")
        elif is_differing:
            text = f"The ledger has entries between {self.last.date} and {day} that the statements lack."
            reason = Reason("statement", text, "ledger_differs")
        else:
            text = f"The balance changed by {missing} between {self.last.date} and {day} with no row to explain it."
            reason = Reason("statement", text, "gap")
        amount = to_paisa(missing * abs(row.amount) / row.size) if row.size else missing
        place = row.artifact_id, row.source_row
        mend = Row(entry_id(row.entry, other.kind), day, "statement", self.account, amount, *place)
        return movement(replace(mend, amount_local=missing, currency=row.currency), other, reason)


def is_real(account: Account) -> bool:
    return KINDS[account.kind].side in ("asset", "liability")
