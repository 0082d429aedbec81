"""The partner's money, as her bank and her card show it. She keeps no ledger. Every name is invented."""

from collections.abc import Iterator
from datetime import date
from decimal import Decimal
from random import Random
from typing import NamedTuple

from pfetl_assets.demo.layouts.files import hundredths
from pfetl_assets.demo.layouts.statements import Line, total
from pfetl_assets.demo.timeline import Timeline, month_end

HOLDER, ACCOUNT_NUMBER, CARD_NUMBER = "TARA SAMPLE", "50100000001234", "9876"
BANK_OPENING, CARD_OPENING = Decimal(180_000), Decimal("-8240.50")
LOAN_NUMBER, LOAN_AMOUNT, LOAN_RATE = "400004321", Decimal(300_000), Decimal("0.12")
MATURED_DEPOSIT, OPEN_DEPOSIT = "50300000001111", "50300000002222"
MATURED_PRINCIPAL, DEPOSIT_INTEREST, OPEN_PRINCIPAL = Decimal(150_000), Decimal(10_779), Decimal(400_000)
_SALARY, _YEARLY_RAISE, _INFLATION = 62_000, 0.08, 0.06
_INSTALMENT = Decimal(9_964)  # repays the loan in three years


class _Habit(NamedTuple):
    payee: str
    rupees: int
    times: int


_BY_UPI = (
    _Habit("SAMPLE SUPERMARKET", 1_450, 4),
    _Habit("EXAMPLE DAIRY", 620, 2),
    _Habit("SAMPLE CAFE", 340, 4),
    _Habit("EXAMPLE RESTAURANT", 1_150, 2),
    _Habit("SAMPLE METRO RAIL", 500, 2),
    _Habit("EXAMPLE PHARMACY", 780, 1),
    _Habit("SAMPLE BROADBAND", 950, 1),
    _Habit("EXAMPLE SCHOOL FEES", 12_500, 1),
)
_BY_CARD = (
    _Habit("SAMPLE PETROL PUMP", 1_800, 2),
    _Habit("EXAMPLE FASHION STORE", 2_400, 1),
    _Habit("SAMPLE CINEMAS", 850, 1),
    _Habit("EXAMPLE SUPERMARKET", 1_900, 2),
)


class Banking(NamedTuple):
    bank: list[Line]
    card: list[Line]
    loan_day: date
    owed: Decimal  # on the loan, on the last day
    repair: Line  # paid to a person, so that only a correction can say what it was for


def simulate_banking(timeline: Timeline, seed: int) -> Banking:
    """The timeline must be of two years or more, for a deposit to mature and the loan to run."""
    random, months = Random(f"{seed}/banking"), timeline.months
    loan_day = months[-15].replace(day=5)
    repair = _upi(months[-3].replace(day=18), "RAVI EXAMPLE", Decimal(18_500), random)
    instalments = [
        Line(month.replace(day=5), f"EMI {LOAN_NUMBER} CHQ S{LOAN_NUMBER}1 {month:%m%y}", -_INSTALMENT)
        for month in months[-14:]
    ]
    bank = [repair, *instalments, *_deposits(months), *_occasions(months, loan_day, random)]
    card: list[Line] = []
    for month in months:
        due, day = -(CARD_OPENING + total(card)), month.replace(day=16)
        bank.append(Line(day, f"CC 000400000XXXXXX{CARD_NUMBER} AUTOPAY SI-TAD", -due))
        bank += _everyday(month, timeline, random)
        card.append(Line(day, "AUTOPAY PAYMENT RECEIVED THANK YOU", due))
        card += [Line(on, payee, -paid) for on, payee, paid in _purchases(_BY_CARD, month, timeline, random)]
    owed = LOAN_AMOUNT
    for _ in _until(instalments, timeline):
        owed += hundredths(owed * LOAN_RATE / 12) - _INSTALMENT
    return Banking(_until(bank, timeline), _until(card, timeline), loan_day, owed, repair)


def _until(lines: list[Line], timeline: Timeline) -> list[Line]:
    return sorted((line for line in lines if line.day <= timeline.until), key=lambda line: line.day)


def _everyday(month: date, timeline: Timeline, random: Random) -> Iterator[Line]:
    salary = Decimal(round(_SALARY * timeline.growth(month, _YEARLY_RAISE), -2))
    reference = _reference(random)
    yield Line(month, f"NEFT CR-SMPL0000001-EXAMPLE STUDIO LLP-SALARY-{reference}", salary, reference)
    for day, payee, amount in _purchases(_BY_UPI, month, timeline, random):
        yield _upi(day, payee, amount, random)


def _purchases(
    habits: tuple[_Habit, ...], month: date, timeline: Timeline, random: Random
) -> Iterator[tuple[date, str, Decimal]]:
    for habit in habits:
        for _ in range(habit.times):
            rupees = habit.rupees * timeline.growth(month, _INFLATION) * random.uniform(0.7, 1.3)
            day = month.replace(day=random.randint(2, month_end(month).day))
            yield day, habit.payee, hundredths(str(rupees))


def _deposits(months: list[date]) -> Iterator[Line]:
    opened, matured, second = (months[index].replace(day=10) for index in (-22, -10, -7))
    yield Line(opened, f"FD THROUGH NET-{MATURED_DEPOSIT}:{HOLDER}", -MATURED_PRINCIPAL)
    yield Line(matured, f"PRIN AND INT AUTO_REDEEM {MATURED_DEPOSIT}", MATURED_PRINCIPAL + DEPOSIT_INTEREST)
    yield Line(second, f"FD THROUGH NET-{OPEN_DEPOSIT}:{HOLDER}", -OPEN_PRINCIPAL)


def _occasions(months: list[date], loan_day: date, random: Random) -> Iterator[Line]:
    """The loan and what it paid for, and a credit that nothing explains."""
    yield Line(loan_day, f"PERSONAL LOAN DISB {LOAN_NUMBER}", LOAN_AMOUNT)
    yield Line(loan_day.replace(day=9), "POS 400000XXXXXX5555 SAMPLE FURNITURE MART", Decimal(-284_000))
    reference = _reference(random)
    narration = f"IMPS-{reference}-KIRAN SPECIMEN-SMPL-XXXXXXXX7777-NA"
    yield Line(months[-2].replace(day=21), narration, Decimal(45_000), reference)


def _upi(day: date, payee: str, amount: Decimal, random: Random) -> Line:
    reference, address = _reference(random), payee.replace(" ", "")
    return Line(day, f"UPI-{payee}-{address}@OKSAMPLE-SMPL0000001-{reference}-UPI", -amount, reference)


def _reference(random: Random) -> str:
    return str(random.randrange(4 * 10**11, 6 * 10**11))
