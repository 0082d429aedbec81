"""Each loan with a known rate: its payments so far, and those to come if its instalment stays as it is."""

from collections import Counter
from collections.abc import Iterator
from datetime import date
from decimal import Decimal
from itertools import count

import polars as pl

from pfetl_assets.decimals import MONEY, ZERO
from pfetl_assets.finance.books.repayments import monthly_interest
from pfetl_assets.finance.dates import add_months

_MOST_MONTHS = 600
_USUAL_OF = 3  # the latest instalments, of which the commonest is taken to go on
_COLUMNS = {"date": pl.Date(), **dict.fromkeys(("payment", "interest", "principal", "owed"), MONEY)}


def loan_schedule(f_journal: pl.DataFrame, d_account: pl.DataFrame) -> pl.DataFrame:
    loans = d_account.filter(pl.col("rate").is_not_null(), kind="loan")["account", "rate"]
    schedules = [_schedule(f_journal, *loan) for loan in loans.iter_rows()]
    return pl.concat(schedules, how="diagonal_relaxed") if schedules else pl.DataFrame()


def _schedule(journal: pl.DataFrame, loan: str, rate: float) -> pl.DataFrame:
    is_own, amount = pl.col("account") == loan, pl.col("amount")
    is_charged = (pl.col("loan") == loan) & (pl.col("account_kind") == "expense")
    days = (
        journal.filter(is_own | is_charged)
        .group_by("date")
        .agg(
            interest=amount.filter(is_charged).sum(),
            principal=amount.filter(is_own, flow="transfer_in").sum(),
            change=amount.filter(is_own).sum(),
        )
        .sort("date")
        .with_columns(owed=-pl.col("change").cum_sum(), payment=pl.col("interest") + pl.col("principal"))
    )
    paid = days.filter(pl.col("payment") > 0)
    instalments = paid.filter(pl.col("interest") > 0).tail(_USUAL_OF).reverse()
    to_come = []
    if instalments.height:
        ((instalment, _),) = Counter(instalments["payment"]).most_common(1)
        to_come = list(_to_come(days["owed"][-1], rate, instalment, instalments["date"][0], days["date"][-1]))
    rows = pl.concat(
        [
            paid.select(*_COLUMNS, is_projected=False),
            pl.DataFrame(to_come, _COLUMNS, orient="row").with_columns(is_projected=True),
        ],
        how="vertical_relaxed",
    )
    ends_on = pl.when(pl.col("owed").last() == 0).then(pl.col("date").last())
    return rows.with_columns(account=pl.lit(loan), rate=pl.lit(rate), ends_on=ends_on)


def _to_come(
    owed: Decimal, rate: float, instalment: Decimal, last_paid: date, known_on: date
) -> Iterator[tuple[date, Decimal, Decimal, Decimal, Decimal]]:
    days = (day for months in count(1) if (day := add_months(last_paid, months)) > known_on)
    for (interest, principal), day in zip(payments_to_come(owed, rate, instalment), days, strict=False):
        owed -= principal
        yield day, interest + principal, interest, principal, owed


def payments_to_come(owed: Decimal, rate: float, instalment: Decimal) -> Iterator[tuple[Decimal, Decimal]]:
    """Each one's interest and principal. None if the instalment does not cover the interest."""
    for _ in range(_MOST_MONTHS):
        interest = monthly_interest(owed, rate)
        principal = min(instalment - interest, owed)
        if principal <= ZERO:
            return
        owed -= principal
        yield interest, principal
