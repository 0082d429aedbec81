"""Which of a file's rows a later file of its account takes out of force."""

from dataclasses import dataclass, field
from datetime import date
from typing import NamedTuple

from pfetl_assets.overlaps.matching import Comparison, compared, is_repeat, loosely
from pfetl_assets.overlaps.versions import Version
from pfetl_assets.sources.events import Event, Table


class Difference(NamedTuple):
    later: Version
    changed: list[tuple[Event, Event]]  # each row as it was, and as the later file has it
    gone: list[Event]  # that the later file lacks, and that no longer count
    kept: list[Event]  # that it lacks, and that still count


@dataclass
class Trimmed:
    """One table of one file."""

    out: set[int] = field(default_factory=set)  # row numbers
    settled: set[int] = field(default_factory=set)  # those, and the rows that a later file repeats
    differences: list[Difference] = field(default_factory=list)


def within(table: Table, other: Version) -> list[Event]:
    """The rows on days that the other file's rows cover. A row with no day may be of any."""
    first, last = other.summary.span or (date.max, date.min)
    return [row for row in table.events if row.day is None or first <= row.day <= last]


def trim(trimmed: Trimmed, name: str, old: Version, new: Version, out_of_new: set[int]) -> None:
    """Adds what `new` means for the rows of `old` that no later file has settled."""
    table, is_saved_over = old.tables[name], new.id in old.saved_over_by
    if not (table.is_comparable or is_saved_over) or all(
        row.row in trimmed.settled for row in within(table, new)
    ):
        return
    if (found := _agreement(name, old, new)) is None:
        return
    pairs = [(was, now) for was, now in found.pairs if was.row not in trimmed.settled]
    missing = [row for row in found.missing if row.row not in trimmed.settled]
    gone = _disproved(missing, found, name, old, new)
    # Repeats are left for Silver to count once. But a day that differs is taken whole from the later file, whose
    # order its balances follow.
    differing = {was.day for was, now in pairs if not is_repeat(was, now)} | {row.day for row in gone}
    trimmed.out |= {
        was.row for was, now in pairs if is_saved_over or was.day in differing or now.row in out_of_new
    }
    trimmed.out |= {row.row for row in gone}
    trimmed.settled |= trimmed.out | {was.row for was, _ in pairs}
    changed = [(was, now) for was, now in pairs if matters(was, now, table)]
    kept = [row for row in missing if row.row not in trimmed.out and _is_surprising(row, found, name, new)]
    if changed or gone or kept:
        trimmed.differences.append(Difference(new, changed, gone, kept))


def matters(was: Event, now: Event, table: Table) -> bool:
    """A time cut short, a narration worded anew or a day's rows in another order change no figure."""
    is_renamed = was.subject != now.subject and not table.is_worded
    return is_renamed or (was.day, was.size, was.figures) != (now.day, now.size, now.figures)


def _agreement(name: str, old: Version, new: Version) -> Comparison | None:
    """None unless the two tell of the same events. Two people's hand-kept files may well meet on one day."""
    table, later, is_saved_over = old.tables[name], new.tables[name], new.id in old.saved_over_by
    olds, news = (
        (table.events, later.events) if old.is_hand_kept else (within(table, new), within(later, old))
    )
    accounts = _accounts(table) & _accounts(later)
    found = compared(
        *([row for row in rows if row.account in accounts] for rows in (olds, news)),
        is_worded=table.is_worded,
    )
    if _is_next_page(old, new, found) or not (found.agrees or is_saved_over):
        return None
    if not loosely(found, is_saved_over=is_saved_over).agrees:
        return None
    return _edited_in_place(found, table, later) if is_saved_over else found


def _accounts(table: Table) -> set[str]:
    return {row.account for row in table.events} | {row.other_account for row in table.events} - {""}


def _edited_in_place(found: Comparison, old: Table, new: Table) -> Comparison:
    """If a file keeps its length and every paired row its place, the others were mended, whatever they said."""
    if len(old.events) != len(new.events) or any(was.row != now.row for was, now in found.pairs):
        return found
    return Comparison([], [], list(zip(old.events, new.events, strict=True)))


def _is_next_page(old: Version, new: Version, found: Comparison) -> bool:
    """Two parts of one statement may divide a day between them."""
    if not (old.balances and new.balances) or any(is_repeat(*pair) for pair in found.pairs):
        return False
    is_one_day = (
        len({row.day for row in (*found.missing, *found.spare, *(was for was, _ in found.pairs))}) == 1
    )
    return is_one_day and new.balances.opening == old.balances.closing != old.balances.opening


def _disproved(missing: list[Event], found: Comparison, name: str, old: Version, new: Version) -> list[Event]:
    """The rows that did not happen, if the later file can be believed to have all of its days.

    A download may be of one segment or one payee, so it is believed only if its balances leave no room for them,
    if it was saved over the other, or if it is of a kind from which people delete rows.
    """
    is_saved_over = new.id in old.saved_over_by
    is_believed = (
        new.balances.is_unbroken
        if new.balances
        else found.is_mostly_repeated and (is_saved_over or old.is_hand_kept or old.tables[name].is_edited)
    )
    return [
        row
        for row in missing
        if (is_believed and _covers(new, name, row.day)) or (is_saved_over and _is_unreadable(row))
    ]


def _covers(version: Version, name: str, day: date | None) -> bool:
    """A download in text may have been cut in the middle of the day that it ends with."""
    table, span = version.tables[name], version.summary.span
    may_be_cut = table.is_text and not version.is_hand_kept and day == table.events[-1].day
    return bool(day and span and span[0] <= day <= span[1]) and not may_be_cut


def _is_unreadable(row: Event) -> bool:
    return row.day is None or not set(row.size) <= set("-.0123456789")


def _is_surprising(row: Event, found: Comparison, name: str, new: Version) -> bool:
    return found.is_mostly_repeated and (new.is_hand_kept or _covers(new, name, row.day))
