"""Pairs dated things that share a key, in time that grows only with their number."""

from collections import defaultdict, deque
from collections.abc import Callable, Hashable, Iterable
from datetime import date
from typing import Protocol, TypeVar


class Dated(Hashable, Protocol):
    @property
    def date(self) -> date: ...


Left = TypeVar("Left", bound=Dated)
Right = TypeVar("Right", bound=Dated)


def pairs(
    lefts: Iterable[Left],
    rights: Iterable[Right],
    left_keys: Callable[[Left], Iterable[Hashable]],
    right_keys: Callable[[Right], Iterable[Hashable]],
    days: tuple[int, int],
) -> dict[Left, Right]:
    """Each is paired at most once, the nearest in time first. `days` bounds how much later the right one is."""
    index: defaultdict[Hashable, dict[int, deque[Right]]] = defaultdict(dict)
    for right in rights:
        for key in right_keys(right):
            index[key].setdefault(right.date.toordinal(), deque()).append(right)
    waiting = [
        (left, left.date.toordinal(), calendars)
        for left in lefts
        if (calendars := [index[key] for key in left_keys(left) if key in index])
    ]
    found: dict[Left, Right] = {}
    taken: set[Right] = set()
    for lag in sorted(range(days[0], days[1] + 1), key=lambda lag: (abs(lag), -lag)):
        for left, day, calendars in waiting:
            for calendar in calendars:
                if (queue := calendar.get(day + lag)) and (match := _first_free(queue, taken)) is not None:
                    found[left] = match
                    taken.add(match)
                    break
        waiting = [each for each in waiting if each[0] not in found]
    return found


def _first_free(queue: deque[Right], taken: set[Right]) -> Right | None:
    while queue and queue[0] in taken:
        queue.popleft()
    return queue[0] if queue else None
