"""Cash at brokers, replayed with the trades.

Money sent to a broker waits as cash, pays for purchases, and comes back with sales. It is never negative: what no
statement paid for came from outside the books. Nor does it wait for ever, since a broker must return idle cash
each quarter. But money sent on days that the broker's files do not cover probably bought something that they do
not show, and stays at cost.
"""

from collections import defaultdict, deque
from collections.abc import Iterable, Iterator
from dataclasses import replace
from datetime import date, timedelta
from decimal import Decimal

from pfetl_assets.decimals import ZERO
from pfetl_assets.finance.books.balance_adjustments import Flow
from pfetl_assets.finance.books.broker_entries import BrokerEntry
from pfetl_assets.finance.books.broker_payments import ABROAD_DAYS
from pfetl_assets.finance.books.brokers import Broker
from pfetl_assets.finance.books.cash_parcels import IDLE_DAYS, ON_ITS_WAY, Cash, Parcel
from pfetl_assets.finance.books.chart import SENT_TO_BROKERS, Chart
from pfetl_assets.finance.books.model import (
    ADJUSTMENTS,
    CURRENCY,
    DIVIDENDS,
    FOREIGN_TAX,
    REALIZED,
    Account,
    Movement,
    Reason,
    Row,
    entry_id,
    transit,
)
from pfetl_assets.finance.books.trades import Trade
from pfetl_assets.finance.currency import RUPEE

BOUGHT = "Bought, at cost."
_PAID_OUT_DAYS = 15  # a fund's redemption or a dividend goes straight to the bank
_PAID_LATE = timedelta(4)  # between a purchase and its payment
_OF_UNKNOWN_COST = ("surplus", "missing_history")
_PAYOUTS = {
    "dividend": (DIVIDENDS, "A dividend."),
    "repayment": (REALIZED, "Capital repaid, which lowers the cost for tax."),
}


class Replay:
    def __init__(self, flows: dict[Account, list[Flow]], chart: Chart) -> None:
        brokers = {broker.cash: broker for broker in chart.brokers}
        self.movements: list[Movement] = []
        self._flows = flows
        self._cash = {
            account: Cash(
                account, brokers.get(account), deque(f for f in flows.get(account, ()) if f.amount > 0)
            )
            for account in (*brokers, *flows)
        }
        self._begins = min((each.periods[0][0] for each in chart.statements.values()), default=date.max)
        self._has_ledger = bool(chart.in_ledger)

    def pay_in(self, cash: Cash, flow: Flow) -> None:
        cash.upcoming.popleft()
        repaid = min(cash.advanced, flow.amount)
        cash.advanced -= repaid
        reason = Reason("match", "It pays for a purchase of the days before.")
        self._post(flow.row, cash.account, transit(flow.other.name), -repaid, reason)
        parcel = Parcel(flow.row, flow.amount - repaid, cash.leaves_on(flow.date))
        (cash.idle if parcel.leaves_on else cash.at_cost).append(parcel)

    def pay_out(self, cash: Cash, flow: Flow) -> None:
        """A payout that names a platform with no files, or none, may be of a sale that other files have."""
        short = -flow.amount
        for other in self._cash.values() if cash.broker is None else ():
            if other.broker and (other.broker.institution is None or _is_unnamed(cash)):
                short -= self._draw(
                    flow.row, cash, other, short, since=flow.date - ON_ITS_WAY, is_proceeds=True
                )
        question = None if cash.broker else "paid_out_beyond"
        reason = Reason("outside", "More came out than the statements show going in.", question)
        self._post(flow.row, cash.account, ADJUSTMENTS, short - cash.take(short), reason)

    def trade(self, trade: Trade) -> None:
        row, cash = trade.row, self._cash[trade.broker.cash]
        if trade.kind == "buy":
            self._holdings(trade, cash.account, BOUGHT)
            self._pay_for(trade, cash)
        elif trade.kind == "sale":
            self._holdings(trade, cash.account, "Sold, at cost.")
            gain = trade.proceeds + row.amount
            self._post(
                row,
                cash.account,
                REALIZED,
                gain - trade.part,
                Reason("trade", "The sale's gain."),
                trade.isin,
            )
            reason = Reason("trade", "What the exchange rate added to the cost.")
            self._post(row, cash.account, CURRENCY, trade.part, reason, trade.isin)
            self._receive(row, cash, trade.proceeds, _days_to_pay_out(trade))
        elif trade.kind in _PAYOUTS:
            other, text = _PAYOUTS[trade.kind]
            self._post(row, cash.account, other, trade.proceeds, Reason("trade", text), trade.isin)
            self._post(
                row, cash.account, FOREIGN_TAX, -trade.part, Reason("trade", "Withheld from it."), trade.isin
            )
            self._receive(row, cash, trade.proceeds - trade.part, _days_to_pay_out(trade))
        elif trade.kind == "reported" and row.amount >= 0:
            self._holdings(
                trade, cash.account, "Bought before the order history, at the cost in the broker's report."
            )
            self._account_for(trade, cash)
        elif trade.kind in _OF_UNKNOWN_COST:
            self._holdings(
                trade, cash.account, "Units with no known purchase, at their value when first seen."
            )
            self._account_for(trade, cash)
        else:
            self._holdings(
                trade, ADJUSTMENTS, f"{trade.kind.replace('_', ' ').capitalize()}: no money moved."
            )

    def enter(self, entry: BrokerEntry, cash: Cash) -> None:
        row = entry.row
        self._post(row, cash.account, entry.other, row.amount, entry.reason)
        if row.amount > 0:
            self._receive(row, cash, row.amount, IDLE_DAYS if row.currency == RUPEE else ABROAD_DAYS)
        else:
            short = -row.amount - cash.take(-row.amount)
            self._post(row, cash.account, ADJUSTMENTS, short, Reason("outside", "No statement paid for it."))

    def _pay_for(self, trade: Trade, cash: Cash) -> None:
        row, since = trade.row, trade.date - timedelta(IDLE_DAYS)
        short = row.amount - cash.take(row.amount, since=since)
        for other in self._others(cash, trade) if short else ():
            short -= self._draw(row, cash, other, short, since=trade.date - ON_ITS_WAY, is_proceeds=False)
        if short and cash.upcoming:
            coming = (
                sum(flow.amount for flow in _until(cash.upcoming, trade.date + _PAID_LATE)) - cash.advanced
            )
            advance = min(short, max(coming, ZERO))
            reason = Reason("match", "The bank pays for it in the next few days.")
            self._post(row, cash.account, transit(cash.upcoming[0].other.name), advance, reason)
            cash.advanced, short = cash.advanced + advance, short - advance
        question = "paid_from_outside" if trade.date >= self._begins else None
        reason = Reason("outside", "No statement paid for it.", question)
        self._post(row, cash.account, ADJUSTMENTS, short - cash.take(short), reason)

    def _account_for(self, trade: Trade, cash: Cash) -> None:
        """Such units are what the money at cost bought."""
        row = trade.row
        short = row.amount - cash.take(row.amount, is_proceeds=False)
        for other in filter(_is_unnamed, self._others(cash, trade)):
            short -= self._draw(row, cash, other, short)
        self._post(
            row,
            cash.account,
            ADJUSTMENTS,
            short,
            Reason("statement", "They were bought outside these books."),
        )

    def _others(self, cash: Cash, trade: Trade) -> Iterator[Cash]:
        """Where else a purchase's payment may be: a CAS or a hand-kept file does not say which platform took it."""
        is_anywhere = trade.broker.institution is None
        for other in sorted(self._cash.values(), key=lambda other: not _is_unnamed(other)):
            is_for_funds = not trade.is_listed and (_is_unnamed(other) or is_anywhere)
            if other is not cash and (is_for_funds or (is_anywhere and other.broker is None)):
                yield other

    def _receive(self, row: Row, cash: Cash, amount: Decimal, days: int) -> None:
        """Proceeds wait for their payout only if a statement could show it."""
        is_watched = bool(self._flows.get(cash.account)) or (self._begins < date.max and not self._has_ledger)
        if is_watched and row.date + ON_ITS_WAY >= self._begins and amount > 0:
            cash.idle.append(Parcel(row, amount, row.date + timedelta(days), is_proceeds=True))
        else:
            self._post(
                row, cash.account, ADJUSTMENTS, -amount, Reason("outside", "No statement received it.")
            )

    def prove(self, cash: Cash, day: date) -> None:
        """A holdings statement shows all that is held, so older money at cost is in those holdings, or gone."""
        for parcel in cash.at_cost:
            if (day - parcel.row.date).days > IDLE_DAYS:
                self._write_off(cash, parcel, day)
        cash.at_cost = [parcel for parcel in cash.at_cost if parcel.amount]

    def expire(self, before: date) -> None:
        for cash in self._cash.values():
            for parcel in cash.idle:
                if parcel.leaves_on and parcel.leaves_on < before:
                    self._write_off(cash, parcel, parcel.leaves_on)
            cash.idle = deque(parcel for parcel in cash.idle if parcel.amount)

    def _write_off(self, cash: Cash, parcel: Parcel, day: date) -> None:
        row = replace(parcel.row, date=day, entry=entry_id(parcel.row.entry, "idle"), payee=None)
        text = f"It has lain there since {parcel.row.date}, and would have been returned by now."
        self._post(row, cash.account, ADJUSTMENTS, -parcel.amount, Reason("outside", text, "idle_cash"))
        parcel.amount = ZERO

    def _draw(
        self,
        row: Row,
        cash: Cash,
        other: Cash,
        amount: Decimal,
        since: date = date.min,
        is_proceeds: bool | None = None,
    ) -> Decimal:
        taken = other.take(amount, since=since, is_proceeds=is_proceeds)
        self._post(
            row, cash.account, other.account, taken, Reason("match", "It is the same money as is there.")
        )
        return taken

    def _holdings(self, trade: Trade, other: Account, text: str) -> None:
        row = trade.row
        moved = Movement(row, row.account, other, row.amount, Reason("trade", text))
        self.movements.append(moved._replace(isin=trade.isin, quantity=trade.quantity))

    def _post(
        self,
        row: Row,
        account: Account,
        other: Account,
        amount: Decimal,
        reason: Reason,
        isin: str | None = None,
    ) -> None:
        if amount:
            self.movements.append(Movement(row, account, other, amount, reason, isin=isin))

    def run(
        self,
        trades: list[Trade],
        entries: list[BrokerEntry],
        holdings_days: Iterable[tuple[date, Broker]],
        as_of: date,
    ) -> None:
        """Within a day, what brings cash comes before what spends it."""
        days: defaultdict[date, list[tuple[int, Cash, Flow | Trade | BrokerEntry | None]]] = defaultdict(list)
        for account, flows in self._flows.items():
            for flow in flows:
                days[flow.date].append((0 if flow.amount > 0 else 4, self._cash[account], flow))
        for trade in trades:
            turn = {"missing_history": 1, "reported": 1, "buy": 3, "surplus": 5}.get(trade.kind, 2)
            days[trade.date].append((turn, self._cash[trade.broker.cash], trade))
        for entry in entries:
            cash = self._cash.setdefault(entry.row.account, Cash(entry.row.account, None, deque()))
            days[entry.date].append((2 if entry.row.amount > 0 else 3, cash, entry))
        for day, broker in holdings_days:
            days[day].append((6, self._cash[broker.cash], None))
        for day in sorted(days):
            self.expire(day)
            for _, cash, event in sorted(days[day], key=lambda each: each[0]):
                if isinstance(event, Trade):
                    self.trade(event)
                elif isinstance(event, BrokerEntry):
                    self.enter(event, cash)
                elif event is None:
                    self.prove(cash, day)
                else:
                    (self.pay_in if event.amount > 0 else self.pay_out)(cash, event)
        self.expire(as_of + timedelta(1))


def _days_to_pay_out(trade: Trade) -> int:
    is_direct = trade.kind in _PAYOUTS or not trade.is_listed
    return ABROAD_DAYS if trade.is_abroad else _PAID_OUT_DAYS if is_direct else IDLE_DAYS


def _is_unnamed(cash: Cash) -> bool:
    return cash.account.name.startswith(SENT_TO_BROKERS)


def _until(flows: Iterable[Flow], day: date) -> Iterator[Flow]:
    for flow in flows:
        if flow.date > day:
            return
        yield flow
