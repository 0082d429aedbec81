"""Credits, advance tax, and interest for paying late: sections 90, 208, 234B and 234C."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from datetime import date
from decimal import Decimal
from typing import NamedTuple

from pfetl_assets.decimals import ZERO, to_paisa
from pfetl_assets.finance.tax.income.computation import Computation
from pfetl_assets.reference.income_tax import Rules

Payments = Sequence[tuple[date, Decimal]]
_MONTHLY = Decimal("0.01")
_ENOUGH = Decimal("0.9")  # of the assessed tax, paid within the year


class ForeignIncome(NamedTuple):
    country: str | None
    kind: str
    amount: Decimal
    tax: Decimal


class Due(NamedTuple):
    day: date
    due: Decimal  # by then, in all
    paid: Decimal
    interest: Decimal  # if no more is paid by then


def foreign_credit(incomes: Iterable[ForeignIncome], computed: Computation) -> Decimal:
    """Rule 128: for each source, the least of the tax paid, the treaty's limit and India's average rate."""
    average = computed.tax / computed.income.total if computed.income.total else ZERO
    treaties = computed.rules.treaties
    limits = ((each, treaties.get(each.country or "", {}).get(each.kind, Decimal(1))) for each in incomes)
    return to_paisa(sum((min(each.tax, each.amount * min(limit, average)) for each, limit in limits), ZERO))


def instalments(
    start: int, assessed_by: Callable[[date], Decimal], paid: Payments, rules: Rules
) -> Iterator[Due]:
    """`assessed_by` gives the tax less credits, with only the gains and dividends that had arisen by a day."""
    for each in rules.instalments:
        day = date(start + (each.month < 4), each.month, each.day)
        base, so_far = assessed_by(day), paid_by(day, paid)
        due = to_paisa(base * each.due)
        shortfall = ZERO if so_far >= base * each.enough else due - so_far
        yield Due(day, due, so_far, _interest(shortfall, each.months))
    year_end = date(start + 1, 3, 31)
    whole, so_far = assessed_by(year_end), paid_by(year_end, paid)
    yield Due(year_end, whole, so_far, _interest(whole - max(so_far, base), 1))


def interest_234b(start: int, assessed: Decimal, paid: Payments, until: date) -> Decimal:
    """For each month or part from April, on what was unpaid as it began. A payment goes to interest first."""
    owed = assessed - paid_by(date(start + 1, 3, 31), paid)
    if owed <= assessed * (1 - _ENOUGH):
        return ZERO
    interest = unpaid_interest = ZERO
    for month in range(4, until.month + 1):
        accrued = _interest(owed, 1)
        interest, unpaid_interest = interest + accrued, unpaid_interest + accrued
        payment = sum((amount for day, amount in paid if (day.year, day.month) == (start + 1, month)), ZERO)
        # One that clears the tax ends the interest, though that remains to be paid.
        to_interest = min(payment, unpaid_interest) if payment < owed else ZERO
        owed, unpaid_interest = owed - payment + to_interest, unpaid_interest - to_interest
    return interest


def paid_by(day: date, paid: Payments) -> Decimal:
    return sum((amount for paid_on, amount in paid if paid_on <= day), ZERO)


def _interest(shortfall: Decimal, months: int) -> Decimal:
    """Rule 119A rounds the shortfall down to a hundred."""
    return max(shortfall, ZERO) // 100 * 100 * _MONTHLY * months
