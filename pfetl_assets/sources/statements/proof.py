"""Holds a reading to the statement's own arithmetic."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from itertools import groupby, pairwise

from pfetl_assets.decimals import ZERO
from pfetl_assets.sources.statements.entries import Entry
from pfetl_assets.sources.statements.summary import Stated
from pfetl_assets.wording import counted, grouped

_PAISA = Decimal("0.005")  # a workbook's floats
_RUPEE = 1  # a card's total due is rounded


@dataclass(frozen=True)
class Proof:
    entries: list[Entry]  # those that moved money, in the order in which they did
    steps: int  # from one running balance to the next
    breaks: list[Entry]  # whose balance does not follow from the one before
    held: list[str]  # the stated figures that the rows come to
    failures: list[str]  # and those that they do not
    opening: Decimal | None
    closing: Decimal | None

    @property
    def is_proved(self) -> bool:
        """Whether the columns mean what they were taken to. A few rows may still be lost."""
        return self.steps > 2 * len(self.breaks) or (
            bool(self.held) and not self.failures and not self.is_broken
        )

    @property
    def is_broken(self) -> bool:
        return len(self.breaks) >= 2 and 2 * len(self.breaks) > self.steps

    @property
    def is_refuted(self) -> bool:
        return bool(self.breaks or self.failures)

    @property
    def words(self) -> str:
        following = self.steps - len(self.breaks)
        chain = [f"the running balance in {following} of {counted(self.steps, 'step')}"] if following else []
        *others, last = [*chain, *self.held] or [""]
        return f"{', '.join(others)} and {last}" if others else last


def proof_of(entries: Sequence[Entry], stated: Stated, *, is_card: bool) -> Proof:
    rows = _in_order([entry for entry in entries if not entry.is_void])
    steps, breaks = _chain(rows)
    held: list[str] = []
    failures: list[str] = []
    opening, closing = next(iter(stated.openings), None), next(iter(stated.closings), None)
    if all(row.amount is not None for row in rows):  # an unreadable cell is the gate's to report
        ends = _ends(rows)
        checks = _against_balances(ends, stated, is_card) if ends else _from_end_to_end(rows, stated, is_card)
        for name, failure in (*checks, *_against_totals(rows, stated)):
            (failures if failure else held).append(failure or name)
        if ends:
            opening, closing = (
                None if found is None else own for found, own in zip((opening, closing), ends, strict=True)
            )
        elif pair := next(_leading(rows, stated, is_card), None):
            opening, closing = pair
    return Proof(rows, steps, breaks, held, failures, opening, closing)


def _in_order(rows: list[Entry]) -> list[Entry]:
    """Some banks list the newest first, and some a day's rows in any order. The balances tell."""
    days = [row.day for row in rows if row.day]
    is_newest_first = bool(days) and days[0] > days[-1]
    usual, other = (rows[::-1], rows) if is_newest_first else (rows, rows[::-1])
    if not _chain(usual)[1]:
        return usual
    # One mistyped date, first or last, must not turn the statement round.
    is_turned = sum((one > following) - (one < following) for one, following in pairwise(days)) > 0
    may_turn = bool(days) and (days[0] == days[-1] or is_turned != is_newest_first)
    return min(
        [usual, *([other] if may_turn else []), _by_balances(usual)], key=lambda own: len(_chain(own)[1])
    )


def _chain(rows: Sequence[Entry]) -> tuple[int, list[Entry]]:
    """Some banks give a balance only with a day's last row."""
    steps, breaks, expected = 0, list[Entry](), None
    for row in rows:
        expected = None if expected is None or row.amount is None else expected + row.amount
        if row.balance is not None:
            steps += expected is not None
            breaks += [row] if expected is not None and abs(expected - row.balance) > _PAISA else []
            expected = row.balance
    return steps, breaks


def _by_balances(rows: list[Entry]) -> list[Entry]:
    """Within each day, each row after the one whose balance it begins with."""
    ordered: list[Entry] = []
    for _, alike in groupby(rows, key=lambda row: row.day or date.min):
        own = list(alike)
        following = defaultdict(list)
        for row in own[::-1]:
            if row.balance is not None and row.amount is not None:
                following[row.balance - row.amount].append(row)
        first = next((start for start in following if all(start != row.balance for row in own)), None)
        balance, chain = ordered[-1].balance if ordered else first, []
        while balance is not None and following[balance]:
            chain.append(following[balance].pop())
            balance = chain[-1].balance
        ordered += chain if len(chain) == len(own) else own
    return ordered


def _moved(rows: Sequence[Entry]) -> Decimal:
    return sum((row.amount or ZERO for row in rows), ZERO)


def _ends(rows: list[Entry]) -> tuple[Decimal, Decimal] | None:
    """What the running balance opens and closes at."""
    known = [(place, row.balance) for place, row in enumerate(rows) if row.balance is not None]
    if not known:
        return None
    (first, opening), (last, closing) = known[0], known[-1]
    return opening - _moved(rows[: first + 1]), closing + _moved(rows[last + 1 :])


def _is_due(stated: Decimal, found: Decimal, is_card: bool) -> bool:
    """A card that is in credit has nothing due."""
    return abs(stated - found) <= (_RUPEE if is_card else _PAISA) or (is_card and not stated and found > 0)


def _against_balances(
    ends: tuple[Decimal, Decimal], stated: Stated, is_card: bool
) -> Iterator[tuple[str, str | None]]:
    """A statement may say `Opening Balance` of other things too, so one that agrees is enough."""
    for name, figures, found in zip(
        ("opening", "closing"), (stated.openings, stated.closings), ends, strict=True
    ):
        if figures:
            holds = any(_is_due(figure, found, is_card) for figure in figures)
            yield f"its {name} balance", None if holds else _differs(f"{name} balance", found, figures[0])


def _leading(rows: list[Entry], stated: Stated, is_card: bool) -> Iterator[tuple[Decimal, Decimal]]:
    moved = _moved(rows)
    for opening in stated.openings:
        for closing in stated.closings:
            if _is_due(closing, opening + moved, is_card):
                yield opening, closing if abs(opening + moved - closing) <= _RUPEE else opening + moved


def _from_end_to_end(rows: list[Entry], stated: Stated, is_card: bool) -> Iterator[tuple[str, str | None]]:
    if stated.openings and stated.closings:
        opening, moved = stated.openings[0], _moved(rows)
        failure = (
            f"The opening balance of {grouped(opening, 2)} and rows of {grouped(moved, 2)} come to "
            f"{grouped(opening + moved, 2)}, but the statement closes at {grouped(stated.closings[0], 2)}."
        )
        yield "its opening and closing balances", None if any(_leading(rows, stated, is_card)) else failure


def _against_totals(rows: list[Entry], stated: Stated) -> Iterator[tuple[str, str | None]]:
    """A reversal may be a negative debit or a credit, so totals that are out by the same amount agree."""
    debits, credits = (
        [abs(row.amount) for row in rows if row.amount and row.amount * side > 0] for side in (-1, 1)
    )
    is_netted = any(
        abs(credit - debit - _moved(rows)) <= _PAISA and debit <= sum(debits)
        for debit in stated.debits
        for credit in stated.credits
    )
    for name, found, figures in (
        ("total of debits", sum(debits, ZERO), stated.debits),
        ("total of credits", sum(credits, ZERO), stated.credits),
        ("count of debits", Decimal(len(debits)), stated.debit_counts),
        ("count of credits", Decimal(len(credits)), stated.credit_counts),
    ):
        if figures:
            holds = any(abs(figure - found) <= _PAISA for figure in figures) or (
                is_netted and "total" in name
            )
            yield f"its {name}", None if holds else _differs(name, found, figures[0])


def _differs(name: str, found: Decimal, stated: Decimal) -> str:
    places = 0 if name.startswith("count") else 2
    return f"The rows' {name} is {grouped(found, places)}, but the statement says {grouped(stated, places)}."
