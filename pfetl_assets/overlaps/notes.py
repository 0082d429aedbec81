"""What the user is told of rows that another file changes or takes out of force."""

from collections.abc import Iterable, Iterator, Sequence

from pfetl_assets.overlaps.trimming import Difference
from pfetl_assets.overlaps.versions import Version
from pfetl_assets.sources.events import Event
from pfetl_assets.wording import counted, grouped, row_in

_SHOWN = 5  # rows of each kind
_WIDTH = 90


def cut(whole: Version) -> str:
    return f"It is the start of {whole.path} (version {whole.id[:8]}), cut short."


def cut_remedy(part: Version, whole: Version) -> str | None:
    if not part.in_inbox:
        return None
    remedy = (
        "If its last line is as you meant it, end that with a line break."
        if part.is_hand_kept
        else "Remove it."
    )
    return f"{cut(whole)} The whole one counts. {remedy}"


def differences(old: Version, found: Iterable[Difference]) -> str | None:
    lines = [line for difference in found for line in _lines(old, difference)]
    if not lines:
        return None
    remedy = (
        "If they are two accounts' files, give each its `account`. Otherwise remove the older from the inbox."
        if old.in_inbox
        else f"`pfetl extract {old.id[:8]}` writes that version out."
    )
    return "\n".join([*lines, remedy])


def _lines(old: Version, difference: Difference) -> Iterator[str]:
    later, changed, gone, kept = difference
    name = "Its later version" if later.id in old.saved_over_by else f"The later {later.path}"
    if changed:
        before, after = (_worth(rows) for rows in zip(*changed, strict=True))
        worth = f", from {before} to {after}" if before and after and before != after else ""
        yield f"{name} changes {counted(len(changed), 'row')}{worth}:"
        yield from _listed(
            [
                f"{row_in(old.path, was.row)}: {_text(was)} is now {_text(now)}"
                for was, now in changed[:_SHOWN]
            ],
            changed,
        )
    for rows, fate in ((gone, "no longer counted"), (kept, "still counted")):
        if rows:
            worth = f" worth {total}" if (total := _worth(rows)) else ""
            yield f"{name} lacks {counted(len(rows), 'row')}{worth}, {fate}:"
            yield from _listed([f"{row_in(old.path, row.row)}: {_text(row)}" for row in rows[:_SHOWN]], rows)


def _listed(lines: list[str], rows: Sequence[object]) -> Iterator[str]:
    yield from (f"  {line}" for line in lines)
    if len(rows) > len(lines):
        yield f"  and {grouped(len(rows) - len(lines))} more"


def _worth(rows: Iterable[Event]) -> str | None:
    amounts = [abs(row.worth) for row in rows if row.worth is not None]
    return grouped(sum(amounts), 2) if amounts else None


def _text(row: Event) -> str:
    parts = (str(row.day or ""), row.account, row.subject[:_WIDTH], row.size, row.figures)
    return f'"{" ".join(filter(None, parts))}"'
