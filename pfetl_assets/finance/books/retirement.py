"""Entries of provident funds and pensions. One that a bank's statement also shows is a transfer, and counts once."""

from collections.abc import Iterator
from datetime import date
from decimal import Decimal
from typing import NamedTuple

import polars as pl

from pfetl_assets.finance.books.chart import Chart
from pfetl_assets.finance.books.matching import pairs
from pfetl_assets.finance.books.model import (
    ADJUSTMENTS,
    FUND_INTEREST,
    PAID_INTO_FUNDS,
    Booking,
    Bookings,
    Movement,
    Reason,
    Row,
    entry_id,
    movement,
)
from pfetl_assets.finance.books.vocabulary import Meaning
from pfetl_assets.sources.common import PROVENANCE

_KINDS = ("contribution", "interest", "withdrawal", "transfer")
_DAYS = {"contribution": (-10, 1), "withdrawal": (-3, 15)}  # by which the bank's row follows the fund's
_FEES = (Decimal("0.01"), 120)  # at most: a share of the payment, and a flat sum


class FundEntry(NamedTuple):
    row: Row
    kind: str
    is_from_pay: bool

    @property
    def date(self) -> date:
        return self.row.date


def fund_entries(f_retirement_entries: pl.DataFrame, chart: Chart) -> list[FundEntry]:
    """Each day's shares as one entry. An account that a ledger keeps takes only the statements' values."""
    days = (
        f_retirement_entries.filter(pl.col("kind").is_in(_KINDS), pl.col("part").ne_missing("pension"))
        .group_by("date", "account", "scheme", "kind", "is_from_pay", *PROVENANCE, maintain_order=True)
        .agg(pl.col("amount").sum(), pl.col("description").first())
        .with_columns(turn=pl.int_range(pl.len()).over("date", "account", "kind"))
    )
    entries = []
    for (
        day,
        name,
        scheme,
        kind,
        is_from_pay,
        artifact_id,
        source_row,
        amount,
        words,
        turn,
    ) in days.iter_rows():
        if not chart.has_rows(account := chart.open(name, scheme)):
            row = Row(
                entry_id(name, day, kind, turn),
                day,
                "scheme",
                account,
                amount,
                artifact_id,
                source_row,
                words,
            )
            entries.append(FundEntry(row, kind, is_from_pay))
    return entries


def paid_through_banks(entries: list[FundEntry], rows: list[Row]) -> dict[FundEntry, Row]:
    """By the exact amount, or, where the bank's row names the scheme, by the amount with a fee."""
    named = [row for row in rows if row.says.meaning is Meaning.SCHEME]
    silent = [row for row in rows if row.says.meaning is None and not row.says.payee]
    found: dict[FundEntry, Row] = {}
    for kind, days in _DAYS.items():
        own = [
            each for each in entries if each.kind == kind and (kind == "withdrawal" or not each.is_from_pay)
        ]
        found |= pairs(
            own, [*named, *silent], lambda each: [each.row.amount], lambda row: [-row.amount], days
        )
        for entry in (each for each in own if each not in found):
            near = (row for row in named if days[0] <= (row.date - entry.date).days <= days[1])
            if row := next((row for row in near if row not in found.values() and _has_fee(row, entry)), None):
                found[entry] = row
    return found


def _has_fee(row: Row, entry: FundEntry) -> bool:
    fee = -row.amount - entry.row.amount
    return row.says.product == entry.row.account.kind and 0 <= fee <= entry.row.size * _FEES[0] + _FEES[1]


def bank_bookings(matched: dict[FundEntry, Row]) -> Bookings:
    return {
        row: Booking(
            entry.row.account,
            Reason("match", f"The scheme's statement has this {entry.kind}, on {entry.date}."),
        )
        for entry, row in matched.items()
    }


def movements_of(entries: list[FundEntry]) -> Iterator[Movement]:
    for row, kind, is_from_pay in entries:
        if kind == "interest":
            yield movement(
                row, FUND_INTEREST, Reason("statement", "The scheme's statement credits this interest.")
            )
        elif kind == "contribution" and is_from_pay:
            yield movement(
                row, PAID_INTO_FUNDS, Reason("statement", "The employer paid it in, out of the pay.")
            )
        else:
            yield movement(row, ADJUSTMENTS, Reason("outside", f"No bank's statement shows this {kind}."))
