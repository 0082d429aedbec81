"""The balances, totals and counts that a statement gives around its rows.

The figure may share its label's cell (`Previous Balance: 1,200.00 Cr`), or be beside it or below it.
"""

import re
from collections.abc import Iterator, Sequence
from decimal import Decimal
from typing import NamedTuple

from pfetl_assets.sources.tabular.grid import Row
from pfetl_assets.sources.tabular.numbers import number_readings

_BALANCE = r"bal(?:ance|\.)?"
_OPENING = (
    rf"(?:opening|previous|prev\.?)(?: statement)? {_BALANCE}|previous statement dues?"
    rf"|(?:{_BALANCE} )?(?:brought forward|b/f)|(?:starting|beginning|last statement) {_BALANCE}"
    r"|last bill(?:ed)? amount"
)
_CLOSING = rf"(?:closing|ending) {_BALANCE}|(?:{_BALANCE} )?(?:carried forward|c/f)"
_DUE = (
    r"total (?:(?:amount|amt\.?|payment) )?dues?|total (?:amount )?(?:outstanding|payable)"
    r"|(?:new|statement) balance|amount (?:due|payable)"
)
_TOTAL = r"(?:total )?{0}s(?: amount| amt\.?)?|total {0}(?: amount| amt\.?)?"
_DEBITS = "|".join(_TOTAL.format(word) for word in ("debit", "withdrawal"))
_CREDITS = "|".join(_TOTAL.format(word) for word in ("credit", "deposit"))
_COUNT = r"(?:{0}) count|(?:no\.?|number) of (?:{0})s"
_OTHER = r"min(?:imum|\.)? (?:(?:amount|amt\.?|payment) )?due|(?:available |total )?(?:credit|cash) limit"
_UNIT = r"(?: ?\((?:in )?(?:inr|rs\.?|₹| ?` ?)\))?"
_AS_ON = r"(?: \(?(?:as )?(?:on|of|at) \d{1,4}[-/. ]\w{1,9}[-/., ']+\d{2,4}\)?)?"
_FIGURE = (
    r"(?P<figure>[-+\u2212(]?(?:(?:₹|`|rs\.?|inr) ?[-+\u2212]?)?\.?\d(?:[\d,.']| \d{3})*"
    r"(?:[eE][-+]?\d\d?)?\)?(?:/-|-| ?(?:₹|inr))?)"
    r"(?:[ .\t]*\(?(?P<side>dr|cr|debit|credit)\b\.?\)?(?= *(?:\t|$)))?(?=\s|$)"
)
_LIMIT = 10**15


def _label(words: str) -> str:
    """Only punctuation or another figure may come before it: `Reward Points Opening Balance` is no money."""
    return rf"(?i)(?<![a-z])(?<![a-z] )(?:{words})(?![a-z]){_AS_ON}{_UNIT}(?: ?:-|[ :=]*)"


# A whole cell that belongs to a statement's summary, and so to no entry.
SUMMARY_CELL = re.compile(rf"{_label('|'.join((_OPENING, _CLOSING, _DUE, _OTHER)))}(?:- )? ?(?:{_FIGURE})?")
PAYABLE = re.compile(f"(?i){_DUE}|{_OTHER}")  # labels that a payment may have for its narration


class Stated(NamedTuple):
    """Every figure under each label, the likeliest first. Balances are the holder's money: a debt is negative."""

    openings: list[Decimal]
    closings: list[Decimal]
    debits: list[Decimal]
    credits: list[Decimal]
    debit_counts: list[Decimal]
    credit_counts: list[Decimal]


def stated_in(rows: Sequence[Row], *, is_card: bool, mark: str) -> Stated:
    def every(*labels: str, is_owed: bool = False) -> list[Decimal]:
        figures = (found for words in labels for found in _figures(rows, _label(words)))
        return [amount for found in figures if (amount := _amount(found, is_owed, mark)) is not None]

    # A card that is in credit has nothing due, so its closing balance says more.
    closings = every(_CLOSING, _DUE, is_owed=True) if is_card else every(_CLOSING)
    # A card's summary sets its fees and interest apart from its debits, and its payments from its credits.
    labels = () if is_card else (_DEBITS, _CREDITS, _COUNT.format("dr|debit"), _COUNT.format("cr|credit"))
    totals = [list(map(abs, every(words))) for words in labels] or [[], [], [], []]
    return Stated(every(_OPENING, is_owed=is_card), closings, *totals)


def _figures(rows: Sequence[Row], label: str) -> Iterator[re.Match[str]]:
    for row, following in zip(rows, [*rows[1:], ()], strict=False):
        if beside := re.search(rf"{label}(?:- |[\t :`])*{_FIGURE}", _line(row)):
            yield beside
            continue
        for cell, under in zip(row, following, strict=False):
            if re.fullmatch(label, _plain(cell)) and (below := re.fullmatch(_FIGURE, _plain(under), re.I)):
                yield below


def _plain(cell: str | None) -> str:
    return " ".join((cell or "").split())


def _line(row: Row) -> str:
    """Cells joined by tabs. A figure that was split at its unquoted commas is put together again."""
    line = "\t".join(_plain(cell) for cell in row if cell)
    split = r"(?<![\d.,/])\d{1,3}(?:\t\d{2,3})*\t\d{3}(?=\.\d|$| ?[DdCc][Rr])"
    return re.sub(split, lambda found: found[0].replace("\t", ","), line)


def _amount(found: re.Match[str], is_card: bool, decimal_mark: str) -> Decimal | None:
    readings = number_readings(found["figure"].rstrip(",.").replace("`", ""))
    if not readings:
        return None
    amount = Decimal(readings.get(decimal_mark) or next(iter(readings.values())))
    if abs(amount) >= _LIMIT:
        return None
    if side := found["side"]:
        amount = abs(amount) if side[0] in "cC" else -abs(amount)
    elif is_card:
        amount = -amount
    return round(amount, 2)
