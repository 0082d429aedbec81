"""Prepaying a loan against investing the same money, compared on the day that the loan would have ended.

The instalment stays as it is, so a prepayment ends the loan sooner, and the instalments that it frees are invested.
"""

from collections.abc import Iterator
from decimal import Decimal
from itertools import zip_longest

import polars as pl

from pfetl_assets.decimals import ZERO
from pfetl_assets.finance.books.marts.loan_schedule import payments_to_come
from pfetl_assets.settings import Settings

_AMOUNTS = (Decimal(100_000), Decimal(500_000), Decimal(1_000_000))


def loan_prepayment(loan_schedule: pl.DataFrame, settings: Settings) -> pl.DataFrame:
    fire = settings.fire
    returns = {
        "debt": fire.debt_return * (1 - float(settings.tax.slab_rate)),
        "equity": fire.equity_return * (1 - fire.withdrawal_tax),
    }
    loans = loan_schedule.filter("is_projected", pl.col("ends_on").is_not_null()).sort("account", "date")
    return pl.DataFrame([row for loan in loans.partition_by("account") for row in _choices(loan, returns)])


def _choices(schedule: pl.DataFrame, returns: dict[str, float]) -> Iterator[dict[str, object]]:
    first, usual = schedule.row(0, named=True), schedule["payment"].to_list()
    owed, instalment = first["owed"] + first["principal"], first["payment"]
    for amount in sorted({min(amount, owed) for amount in (instalment, *_AMOUNTS, owed)}):
        shorter = [sum(parts) for parts in payments_to_come(owed - amount, first["rate"], instalment)]
        freed = [was - now for was, now in zip_longest(usual, shorter, fillvalue=ZERO)]
        yield {
            "account": first["account"],
            "amount": amount,
            "rate": first["rate"],
            "interest_saved": sum(freed, ZERO) - amount,
            "months_saved": len(usual) - len(shorter),
            **{f"{name}_return": rate for name, rate in returns.items()},
            **{f"ahead_of_{name}": _worth_at_end([-amount, *freed], rate) for name, rate in returns.items()},
        }


def _worth_at_end(monthly: list[Decimal], rate: float) -> float:
    return round(
        sum(float(amount) * (1 + rate) ** (age / 12) for age, amount in enumerate(reversed(monthly))), 2
    )
