"""The household's everyday money, as it would be typed into Money Manager."""

from collections.abc import Iterator, Sequence
from datetime import date
from decimal import Decimal
from random import Random
from typing import NamedTuple

from pfetl_assets.demo.investing import Position
from pfetl_assets.demo.layouts.files import hundredths
from pfetl_assets.demo.layouts.money_manager import Account, Entry, Group
from pfetl_assets.demo.timeline import Timeline, month_end

BANK, WALLET, CARD = "Salary Account", "Wallet", "Credit Card"
DEPOSIT, EPF, LOAN = "Fixed Deposit", "EPF", "Education Loan"
INVESTMENT_ACCOUNTS = {"stock": "Stocks & ETFs", "fund": "Mutual Funds", "us": "US Stocks"}

ACCOUNTS = (
    Account(BANK),
    Account(WALLET, Group.CASH),
    Account(CARD, Group.CARD),
    Account(DEPOSIT, Group.SAVINGS),
    Account(EPF, Group.SAVINGS),
    Account(LOAN, Group.LOAN),
    *(Account(name, Group.INVESTMENTS) for name in INVESTMENT_ACCOUNTS.values()),
)

_OPENING = {BANK: 340_000, WALLET: 4_000, DEPOSIT: 400_000, EPF: 520_000, LOAN: -780_000}
_SALARY, _YEARLY_RAISE, _INFLATION = 215_000, 0.09, 0.06
_RENT, _LOAN_INSTALMENT = 32_000, Decimal(15_500)
_TDS, _EPF_SHARE, _DIVIDEND_YIELD = Decimal("0.17"), Decimal("0.048"), Decimal("0.013")
_LOAN_RATE, _DEPOSIT_RATE, _EPF_RATE = Decimal("0.092"), Decimal("0.07"), Decimal("0.0825")


class _Habit(NamedTuple):
    category: str
    account: str
    rupees: int
    times: int
    notes: tuple[str, ...]
    months: Sequence[int] = range(1, 13)


_HABITS = (
    _Habit("Food/Groceries", CARD, 2_300, 5, ("Weekly shop", "Kirana", "Monthly staples")),
    _Habit("Food/Fruit and vegetables", WALLET, 380, 6, ("Market", "सब्ज़ी", "Fruit cart")),
    _Habit("Food/Eating out", CARD, 1_250, 4, ("Dinner", "Sunday dosa", "Delivery")),
    _Habit("Housing/Electricity", BANK, 2_400, 1, ("Electricity bill",)),
    _Habit("Housing/Phone and internet", CARD, 1_700, 1, ("Broadband and mobile",)),
    _Habit("Housing/Domestic help", BANK, 5_000, 1, ("Cook and cleaning",)),
    _Habit("Transport/Fuel", CARD, 1_900, 2, ("Petrol",)),
    _Habit("Transport/Autos and metro", WALLET, 170, 5, ("Auto", "Metro")),
    _Habit("Health/Medicines", CARD, 1_100, 1, ("Pharmacy", "Clinic")),
    _Habit("Health/Insurance", BANK, 27_000, 1, ("Family health cover",), months=(7,)),
    _Habit("Lifestyle/Shopping", CARD, 2_600, 2, ("Clothes", "Books", "Things for the house")),
    _Habit("Lifestyle/Entertainment", CARD, 750, 2, ("Cinema", "Streaming")),
    _Habit("Lifestyle/Gifts", CARD, 7_000, 2, ("Diwali", "Wedding gift"), months=(11,)),
    _Habit("Travel/Holidays", CARD, 23_000, 2, ("Tickets", "Hotel"), months=(5, 12)),
)


def everyday_entries(timeline: Timeline, random: Random) -> list[Entry]:
    """Everything but investing. Each month's interest and card bill follow from the balances before it."""
    entries = [
        Entry(
            timeline.start, "raise" if amount > 0 else "lower", abs(amount), account, note="Opening balance"
        )
        for account, amount in _OPENING.items()
    ]
    standing = balances(entries)
    for month in timeline.months:
        new = [
            *_pay(month, timeline),
            *_spending(month, timeline, random),
            *_interest(month, standing),
            *_repayments(month, standing),
            *_top_up_wallet(month, timeline, standing),
        ]
        standing = {name: standing[name] + change for name, change in balances(new).items()}
        entries += new
    return [entry for entry in entries if entry.day <= timeline.until]


def investing_entries(position: Position) -> Iterator[Entry]:
    """A sale's gain is income in the investment account, which therefore always stands at cost."""
    instrument = position.instrument
    account = INVESTMENT_ACCOUNTS[instrument.venue]
    for order in position.orders:
        day = order.at.date()
        if order.gain is None:
            yield Entry(day, "transfer", order.amount, BANK, to_account=account, note=instrument.name)
        else:
            yield Entry(day, "transfer", order.amount, account, to_account=BANK, note=instrument.name)
            yield Entry(day, "income", order.gain, account, "Investments/Capital gains", note=instrument.name)
    for day, holding in position.holdings.items():
        if instrument.tax_type == "listed_equity" and holding.quantity and (day.month, day.day) == (8, 31):
            dividend = hundredths(holding.market_value * _DIVIDEND_YIELD)
            yield Entry(day, "income", dividend, BANK, "Investments/Dividends", note=instrument.name)


def balances(entries: Sequence[Entry]) -> dict[str, Decimal]:
    """Debts are negative."""
    totals = {account.name: Decimal(0) for account in ACCOUNTS}
    for entry in entries:
        amount = Decimal(entry.amount)
        totals[entry.account] += amount if entry.kind in ("income", "raise") else -amount
        if entry.kind == "transfer":
            totals[entry.to_account] += amount
    return totals


def _pay(month: date, timeline: Timeline) -> Iterator[Entry]:
    salary = _to_hundreds(_SALARY * timeline.growth(month, _YEARLY_RAISE))
    bonus = salary / 2 if month.month == 10 else 0
    contribution = round(salary * _EPF_SHARE)
    yield Entry(month, "income", salary, BANK, "Salary/Pay", note="Salary")
    if bonus:
        yield Entry(month, "income", bonus, BANK, "Salary/Bonus", note="Festival bonus")
    yield Entry(month, "income", -round((salary + bonus) * _TDS), BANK, "Salary/TDS", note="Tax deducted")
    yield Entry(month, "transfer", contribution, BANK, to_account=EPF, note="Own contribution")
    yield Entry(month, "income", contribution, EPF, "Salary/Employer EPF", note="Employer's contribution")


def _spending(month: date, timeline: Timeline, random: Random) -> Iterator[Entry]:
    inflation, days = timeline.growth(month, _INFLATION), month_end(month).day
    yield Entry(month.replace(day=3), "expense", _to_hundreds(_RENT * inflation), BANK, "Housing/Rent")
    for habit in _HABITS:
        for _ in range(habit.times if month.month in habit.months else 0):
            day = month.replace(day=random.randint(1, days))
            amount = round(habit.rupees * inflation * random.uniform(0.6, 1.4))
            yield Entry(
                day, "expense", amount, habit.account, habit.category, note=random.choice(habit.notes)
            )


def _interest(month: date, standing: dict[str, Decimal]) -> Iterator[Entry]:
    if month.month % 3 == 0:
        interest = round(standing[DEPOSIT] * _DEPOSIT_RATE / 4)
        yield Entry(month_end(month), "income", interest, DEPOSIT, "Interest/Deposit interest")
    if month.month == 3:
        yield Entry(
            month_end(month), "income", round(standing[EPF] * _EPF_RATE), EPF, "Interest/EPF interest"
        )


def _repayments(month: date, standing: dict[str, Decimal]) -> Iterator[Entry]:
    if owed := -standing[LOAN]:
        day, interest = month.replace(day=7), hundredths(owed * _LOAN_RATE / 12)
        principal = min(_LOAN_INSTALMENT - interest, owed)
        yield Entry(day, "transfer", principal, BANK, to_account=LOAN, note="EMI principal")
        yield Entry(day, "expense", interest, BANK, "Loans/Loan interest", note="EMI interest")
    if bill := -standing[CARD]:
        yield Entry(month.replace(day=15), "transfer", bill, BANK, to_account=CARD, note="Card bill")


def _top_up_wallet(month: date, timeline: Timeline, standing: dict[str, Decimal]) -> Iterator[Entry]:
    cash = _to_hundreds(5_000 * timeline.growth(month, _INFLATION) - float(standing[WALLET]))
    yield Entry(month, "transfer", cash, BANK, to_account=WALLET, note="ATM")


def _to_hundreds(rupees: float) -> Decimal:
    return Decimal(round(rupees / 100) * 100)
