"""Pairs the rows of two files that tell of the same events.

Equal rows prove that two files are about the same thing, and so do rows that differ in one small way:

    2025-01-06  buy  INE…012  10  100        2025-01-06  buy  INE…012  10  110

Only between files that agree in most of their rows is a looser likeness trusted, such as a day and a payee.
"""

from collections import defaultdict, deque
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from decimal import Decimal, InvalidOperation

from pfetl_assets.sources.events import Event

Key = Callable[[Event], Hashable]
_ROUNDING = Decimal(
    "0.01"
)  # of a size; two that are further apart are of two events, for all that one row can tell


@dataclass
class Comparison:
    missing: list[Event]  # the older file's rows that have no partner
    spare: list[Event]  # and the later file's
    pairs: list[tuple[Event, Event]] = field(default_factory=list)

    @property
    def agrees(self) -> bool:
        """Whether half the rows of the smaller side have a partner."""
        return bool(self.pairs) and len(self.pairs) >= min(len(self.missing), len(self.spare))

    @property
    def is_mostly_repeated(self) -> bool:
        return len(self.pairs) > len(self.missing)

    def pair(self, key: Key, fits: Callable[[Event, Event], bool] = lambda old, new: True) -> None:
        """Pairs rows that have one key, in their files' order. Rows with two ids or two accounts are two events."""
        if not (self.missing and self.spare):
            return
        waiting: defaultdict[Hashable, deque[Event]] = defaultdict(deque)
        for new in self.spare:
            waiting[new.account, key(new)].append(new)
        unpaired, taken = [], set()
        for old in self.missing:
            queue = waiting.get((old.account, key(old)), deque())
            if partner := next((new for new in queue if _ids_allow(old, new) and fits(old, new)), None):
                queue.remove(partner)
                taken.add(partner.row)
                self.pairs.append((old, partner))
            else:
                unpaired.append(old)
        self.missing, self.spare = unpaired, [new for new in self.spare if new.row not in taken]


def is_repeat(old: Event, new: Event) -> bool:
    return old[1:] == new[1:]


def compared(old: list[Event], new: list[Event], *, is_worded: bool) -> Comparison:
    """The pairs that are evidence by themselves."""
    found = Comparison(old, new)
    found.pair(lambda row: row[1:])
    found.pair(lambda row: (row.day, row.id), lambda old, _: bool(old.id))
    found.pair(lambda row: (row.day, row.subject, row.size, row.figures))
    if is_worded:
        # On one day alone, equal amounts with no balance or price are too often chance.
        has_days = len({row.day for row in (*old, *new)}) > 1
        found.pair(lambda row: (row.day, row.size, row.figures, row.balance), lambda old, _: _is_priced(old))
        found.pair(
            lambda row: (row.day, row.size, row.figures), lambda old, new: has_days and _may_balance(old, new)
        )
    found.pair(lambda row: (row.day, row.subject, row.size), lambda old, _: bool(old.size))
    found.pair(lambda row: (row.day, row.subject, row.figures), _is_rounded)
    return found


def loosely(found: Comparison, *, is_saved_over: bool) -> Comparison:
    """Adds the rows that agree in two of their day, their subject and their figures."""
    found.pair(lambda row: (row.day, row.size, row.figures), lambda old, _: bool(old.size))
    found.pair(lambda row: (row.day, row.subject))
    if is_saved_over:
        found.pair(lambda row: (row.subject, row.size, row.figures, row.balance))
    return found


def _ids_allow(old: Event, new: Event) -> bool:
    return not (old.id and new.id) or old.id == new.id


def _is_priced(row: Event) -> bool:
    return bool(row.figures) or row.balance is not None


def _may_balance(old: Event, new: Event) -> bool:
    return old.balance is None or new.balance is None


def _is_rounded(old: Event, new: Event) -> bool:
    try:
        return (
            bool(old.figures)
            and abs(Decimal(old.size) - Decimal(new.size)) <= abs(Decimal(old.size)) * _ROUNDING
        )
    except InvalidOperation:
        return False
