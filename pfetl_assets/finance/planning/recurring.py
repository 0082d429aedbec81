"""Finds payments that come round: subscriptions, instalments, premiums, bills and regular investing.

A payee's payments from one account are tried as one series. Failing that, each amount is tried alone, with the
amount that took its place, so that two plans with one company are two series and a price rise is no new one.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from datetime import date, timedelta
from decimal import Decimal
from itertools import pairwise
from typing import NamedTuple

import polars as pl

from pfetl_assets.decimals import tuples_of
from pfetl_assets.finance.dates import add_months
from pfetl_assets.finance.planning.payments import payments

_ON_TIME = 0.7  # of a series' gaps, at least
_LEAST = 100  # below this, equal sums are fares and cups of tea
_MOST_CHANGE = Decimal(2)  # a price may double or halve, and be the same plan


class Rhythm(NamedTuple):
    name: str
    in_year: int
    slack: int  # days early or late
    fewest: int  # payments, to believe in it

    def turns(self, earlier: date, later: date) -> int | None:
        """How many periods lie between two days, if a whole number do."""
        days, period = (later - earlier).days, 365.25 / self.in_year
        turns = round(days / period)
        return turns if abs(days - turns * period) <= self.slack else None

    def after(self, day: date, turns: int = 1) -> date:
        return (
            day + timedelta(weeks=turns)
            if self.in_year == 52
            else add_months(day, turns * 12 // self.in_year)
        )


RHYTHMS = (
    Rhythm("weekly", 52, 1, 8),
    Rhythm("monthly", 12, 6, 3),
    Rhythm("quarterly", 4, 12, 3),
    Rhythm("half-yearly", 2, 20, 3),
    Rhythm("yearly", 1, 25, 2),
)


class Payment(NamedTuple):
    date: date
    amount: Decimal
    entry: str
    kind: str
    category: str | None


Series = Sequence[Payment]


def recurring(f_journal: pl.DataFrame, d_account: pl.DataFrame) -> pl.DataFrame:
    paid = payments(f_journal, d_account).filter(pl.len().over("payee", "account") > 1)
    known_until = dict(d_account["account", "evidence_until"].iter_rows())
    balances = f_journal.filter(account_kind="loan").group_by("account").agg(pl.col("amount").sum())
    repaid = set(balances.filter(pl.col("amount") >= 0)["account"])
    starts = paid.group_by("payee", "account").agg(pl.col("date").min())
    last_start = dict(starts.group_by("payee").agg(pl.col("date").max()).iter_rows())
    by_payee = defaultdict(list)
    for payee, account, *payment in tuples_of(paid.select("payee", "account", *Payment._fields)):
        by_payee[payee, account].append(Payment(*payment))
    rows = []
    for (payee, account), own in by_payee.items():
        for rhythm, series in _series(own):
            has_moved = last_start[payee] > own[-1].date  # to another account
            until = known_until[account] or series[-1].date
            rows.append(
                {"payee": payee, "account": account}
                | _figures(rhythm, series)
                | _standing(rhythm, series[-1].date, until, is_over=has_moved or payee in repaid)
            )
    return pl.DataFrame(rows, infer_schema_length=None)


def _series(paid: Series) -> Iterator[tuple[Rhythm, Series]]:
    if found := _regular(paid):
        yield found
        return
    by_amount = defaultdict(list)
    for payment in paid:
        by_amount[payment.amount].append(payment)
    plans = {amount: found for amount, own in by_amount.items() if len(own) > 1 and (found := _regular(own))}
    for amount, (rhythm, series) in plans.items():
        # Among a shop's many sums, a few equal ones fall in step by chance.
        if by_amount.pop(amount, None) and (len(series) > 2 * rhythm.fewest or len(paid) <= 5 * len(series)):
            yield rhythm, _with_later_prices(rhythm, series, by_amount)


def _with_later_prices(rhythm: Rhythm, series: Series, unused: dict[Decimal, list[Payment]]) -> Series:
    """Takes from `unused` each amount that was first paid just when the last would have been paid again."""
    for amount, later in list(unused.items()):
        last = series[-1]
        is_next = (
            rhythm.turns(last.date, later[0].date) == 1
            and 1 / _MOST_CHANGE <= amount / last.amount <= _MOST_CHANGE
        )
        if is_next and all(rhythm.turns(one.date, two.date) is not None for one, two in pairwise(later)):
            series = [*series, *unused.pop(amount)]
    return series


def _regular(paid: Series) -> tuple[Rhythm, Series] | None:
    """Only a contract is believed to recur at varying amounts, or on two payments."""
    once = _once_each(paid)
    gaps, is_contract = list(pairwise(once)), once[-1].kind not in ("other", "investment")
    is_priced = sum(one.amount == two.amount for one, two in gaps) >= _ON_TIME * len(gaps)
    if not is_contract and not (is_priced and once[-1].amount >= _LEAST):
        return None
    for rhythm in RHYTHMS:
        on_time = sum(rhythm.turns(one.date, two.date) == 1 for one, two in gaps)
        skipping = sum(rhythm.turns(one.date, two.date) == 2 for one, two in gaps)
        if on_time + 1 >= rhythm.fewest + (not is_contract) and on_time + skipping / 2 >= _ON_TIME * len(
            gaps
        ):
            return rhythm, _in_step(rhythm, once)
    return None


def _once_each(paid: Series) -> Series:
    """Equal payments within two days are a double debit and count once, unless they nearly always come so."""
    turns: list[list[Payment]] = []
    for payment in paid:
        if turns and payment.amount == turns[-1][0].amount and (payment.date - turns[-1][-1].date).days <= 2:
            turns[-1].append(payment)
        else:
            turns.append([payment])
    is_usual = sum(len(turn) > 1 for turn in turns) >= _ON_TIME * len(turns)
    return [turn[0]._replace(amount=turn[0].amount * len(turn)) if is_usual else turn[0] for turn in turns]


def _in_step(rhythm: Rhythm, paid: Series) -> Series:
    """Without one-off payments, such as a prepayment: those at no usual amount that no other leads to or from."""
    usual = Counter(payment.amount for payment in paid)

    def belongs(place: int, payment: Payment) -> bool:
        near = paid[max(place - 2, 0) : place + 3]
        rivals = [other for other in near if rhythm.turns(other.date, payment.date) == 0]
        is_likeliest = payment is max(rivals, key=lambda other: usual[other.amount])
        return is_likeliest and (
            usual[payment.amount] > 1 or any(rhythm.turns(other.date, payment.date) for other in near)
        )

    return [payment for place, payment in enumerate(paid) if belongs(place, payment)]


def _figures(rhythm: Rhythm, series: Series) -> dict[str, object]:
    last, recent = series[-1], series[-rhythm.in_year :]
    changes = [(one, two) for one, two in pairwise(series) if one.amount != two.amount]
    # With one change in few payments, it is a price. With many, it is a bill.
    is_fixed = len(changes) <= 1 or 2 * len(changes) < len(series) or rhythm.in_year == 1
    usual = last.amount if is_fixed else sum(payment.amount for payment in recent) / Decimal(len(recent))
    change = changes[-1] if changes and is_fixed and _was_a_price(changes[-1][0], rhythm, series) else None
    return {
        "kind": Counter(payment.kind for payment in series).most_common(1)[0][0],
        "category": last.category,
        "rhythm": rhythm.name,
        "amount": last.amount,
        "is_fixed": is_fixed,
        "yearly_cost": round(usual * rhythm.in_year, 2),
        "payments": len(series),
        "skipped": sum(max((rhythm.turns(one.date, two.date) or 1) - 1, 0) for one, two in pairwise(series)),
        "first_paid": series[0].date,
        "last_paid": last.date,
        "entry": last.entry,
        "earlier_amount": change and change[0].amount,
        "changed_on": change and change[1].date,
    }


def _was_a_price(payment: Payment, rhythm: Rhythm, series: Series) -> bool:
    """Whether its amount had held for some time. One short payment was no price."""
    turns = 1 if rhythm.in_year == 1 else 3 if payment.kind == "bill" else 2
    earlier = series[: series.index(payment) + 1]
    return [each.amount for each in earlier[-turns:]] == [payment.amount] * turns


def _standing(rhythm: Rhythm, last_paid: date, known_until: date, *, is_over: bool) -> dict[str, object]:
    """A payment is missed only if its account's evidence reaches well past its day."""
    due, overdue = rhythm.after(last_paid), known_until - timedelta(rhythm.slack)
    if is_over or min(rhythm.after(last_paid, 3), add_months(due, 6)) < overdue:
        return {"status": "ended", "next_due": None}
    return {"status": "missed" if due < overdue else "active", "next_due": due}
