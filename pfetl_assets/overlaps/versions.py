"""Each readable content, with what its place in the inbox adds: where it lies, and what was saved over it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from decimal import Decimal
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from pfetl_assets.control.evidence import paths_of
from pfetl_assets.control.model import REPLIES, Artifact, File, Summary
from pfetl_assets.sources.events import Event, Table, unpacked_events
from pfetl_assets.sources.model import Versioning

Load = Callable[[str], bytes]  # by artifact id


class Balances(NamedTuple):
    opening: Decimal
    closing: Decimal
    is_unbroken: bool


@dataclass(eq=False)
class Version:
    artifact: Artifact
    path: str
    load_events: Load
    load_content: Load
    in_inbox: bool = False  # as the last readable version of some file there
    saved_over_by: set[str] = field(default_factory=set)
    lateness: tuple[bool, date, int, int, int] = (False, date.min, 0, 0, 0)  # greater is later

    @property
    def id(self) -> str:
        return self.artifact.id

    @property
    def summary(self) -> Summary:
        return self.artifact.summary

    @property
    def is_hand_kept(self) -> bool:
        return self.summary.versioning == Versioning.HAND_KEPT

    @cached_property
    def tables(self) -> dict[str, Table]:
        return unpacked_events(self.load_events(self.id))

    @cached_property
    def balances(self) -> Balances | None:
        """A statement's, from its running balance. Its rows may be newest first."""
        rows = [
            row
            for table in self.tables.values()
            for row in table.events
            if row.balance is not None and row.worth is not None
        ]
        if not rows:
            return None
        rows = min(
            rows,
            rows[::-1],
            key=lambda own: ((own[0].day or date.min) > (own[-1].day or date.min), _breaks(own)),
        )
        return Balances(_before(rows[0]), rows[-1].balance or Decimal(0), not _breaks(rows))

    def overlaps(self, other: "Version") -> bool:
        own, others = self.summary.span, other.summary.span
        return bool(own and others and own[0] <= others[1] and others[0] <= own[1])

    def shares_a_table(self, other: "Version") -> bool:
        return not self.summary.rows.keys().isdisjoint(other.summary.rows)


def _before(row: Event) -> Decimal:
    return (row.balance or Decimal(0)) - (row.worth or Decimal(0))


def _breaks(rows: list[Event]) -> int:
    return sum(one.balance != _before(following) for one, following in pairwise(rows))


def versions_of(
    files: Sequence[File], artifacts: Mapping[str, Artifact], load_events: Load, load_content: Load
) -> list[Version]:
    """The latest first.

    An export is later if its rows reach further, and a hand-kept file if it is still in the inbox. Of equals, the
    one that was saved later is.
    What is saved over a file is always later than it. A file that fails its own totals is never the later.
    """
    paths = paths_of(files)
    found: dict[str, Version] = {}
    for position, file in enumerate(files):
        history = [artifacts[id_] for id_ in file.versions if not artifacts[id_].summary.refusal]
        reach, saved_at = date.min, 0
        for turn, artifact in enumerate(history if not file.path.startswith(REPLIES) else ()):
            version = found.setdefault(
                artifact.id, Version(artifact, paths[artifact.id], load_events, load_content)
            )
            if version.is_hand_kept:
                reach = date.max if file.present else date.min
            elif artifact.summary.span:
                reach = max(reach, artifact.summary.span[1])
            saved_at = max(saved_at, artifact.saved_at or 0)
            lateness = (not artifact.summary.is_partial, reach, saved_at, position, turn)
            version.lateness = max(version.lateness, lateness)
            version.saved_over_by |= {later.id for later in history[turn + 1 :]}
            version.in_inbox |= file.present and artifact is history[-1]
    for version in found.values():
        if version.in_inbox:  # a copy of it stands, whatever became of the original
            version.saved_over_by.clear()
    return sorted(found.values(), key=lambda version: (version.lateness, version.id), reverse=True)
