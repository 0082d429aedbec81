"""Which artifacts count. Bronze is made to match this, so it follows from the control plane alone."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date
from functools import cached_property

from pfetl_assets.control.model import DISPLACED, Artifact, Event, File, Ruling, Summary, Synced
from pfetl_assets.shipped import fingerprint
from pfetl_assets.wording import counted

_GONE = (
    "Gone from the inbox, or an empty template again, but its rows still count. `pfetl forget` removes them."
)
_PARTIAL = "Partial: its rows miss its own totals, so it proves only what it lists."


@dataclass(frozen=True)
class Standing:
    """One version of one file."""

    path: str
    artifact: Artifact
    in_inbox: bool
    left_out: str | None = None  # DUPLICATE, SUPERSEDED, UNRECOGNISED or REJECTED; None if it counts
    reason: str | None = None

    @property
    def summary(self) -> Summary:
        return self.artifact.summary

    @property
    def ruling(self) -> Ruling:
        return self.artifact.ruling or Ruling(account=self.summary.account)

    @property
    def account(self) -> str | None:
        return self.ruling.account

    @property
    def wanted(self) -> Synced:
        return Synced(
            signature=fingerprint(self.summary.signature, self.account, self.ruling.out, self.path),
            attributes=tuple(self.summary.rows),
        )

    @property
    def remark(self) -> str:
        """Why it does not count, or what a user might not expect of one that does."""
        if self.reason:
            return self.reason
        remark = "" if self.in_inbox else "No longer in the inbox; its rows still count."
        if out := sum(map(len, self.ruling.out.values())):
            remark = f"Later files stand for {counted(out, 'row')} of it. The rest count."
        return f"{_PARTIAL} {remark}".rstrip() if self.summary.is_partial else remark

    @property
    def state(self) -> str:
        return self.left_out or ("SYNCED" if self.artifact.synced == self.wanted else "PENDING")


@dataclass(frozen=True)
class Evidence:
    files: Sequence[File]
    artifacts: Mapping[str, Artifact]

    @cached_property
    def standings(self) -> list[Standing]:
        """Every version of every file, each file's current version last."""
        versions = [standing for file in self.files for standing in _versions(file, self.artifacts)]
        return _without_duplicates(versions)

    @cached_property
    def in_force(self) -> dict[str, Standing]:
        return {standing.artifact.id: standing for standing in self.standings if not standing.left_out}

    @cached_property
    def pending(self) -> dict[str, set[str]]:
        """The artifacts that Bronze has yet to take in, renew or let go, each with the tables concerned."""
        pending = {}
        for id_, artifact in self.artifacts.items():
            wanted = self.in_force[id_].wanted if id_ in self.in_force else None
            if wanted != artifact.synced:
                pending[id_] = {
                    name for side in (wanted, artifact.synced) if side for name in side.attributes
                }
        return pending

    @cached_property
    def paths(self) -> dict[str, str]:
        return paths_of(self.files) | {id_: standing.path for id_, standing in self.in_force.items()}

    def as_of(self, today: date) -> date:
        days = [standing.summary.latest for standing in self.in_force.values() if standing.summary.latest]
        return min(max(days, default=today), today)

    def warnings(self) -> Iterator[tuple[Standing, str]]:
        """What the user should know about files, whether or not the run publishes."""
        for standing in self.standings:
            if standing.left_out in ("REJECTED", "UNRECOGNISED") and standing.in_inbox:
                yield standing, f"{standing.left_out.capitalize()} and skipped. {standing.reason}"
            if standing.ruling.warning and standing.path == self.paths[standing.artifact.id]:
                yield standing, standing.ruling.warning
            if not standing.left_out:
                yield from ((standing, warning) for warning in standing.summary.warnings)
                if standing.summary.versioning == "hand_kept" and not self._has_place(standing):
                    yield standing, _GONE

    def losses(self, ids: Collection[str]) -> list[Event]:
        """What a run takes out of force by bringing these artifacts into step."""
        rulings = {id_: self.artifacts[id_].ruling for id_ in sorted(ids)}
        return [
            Event(DISPLACED, self.paths[id_], id_, ruling.lost)
            for id_, ruling in rulings.items()
            if ruling and ruling.lost
        ]

    def _has_place(self, standing: Standing) -> bool:
        return any(file.present and standing.artifact.id in file.versions for file in self.files)


def paths_of(files: Sequence[File]) -> dict[str, str]:
    """The path under which each artifact is read: where it now lies, or else where it last did."""
    earlier = {version: file.path for file in reversed(files) for version in file.versions}
    return earlier | {file.current: file.path for file in reversed(files) if file.present}


def _versions(file: File, artifacts: Mapping[str, Artifact]) -> Iterator[Standing]:
    history = [artifacts[id_] for id_ in file.versions]
    for position, artifact in enumerate(history):
        is_last, summary = position == len(history) - 1, artifact.summary
        standing = Standing(file.path, artifact, in_inbox=file.present and is_last)
        if not summary.refusal:
            reason = standing.ruling.superseded
            yield replace(standing, left_out="SUPERSEDED", reason=reason) if reason else standing
        elif not is_last:
            yield replace(standing, left_out="SUPERSEDED", reason="A later version replaced it.")
        elif any(not older.summary.refusal for older in history):
            yield replace(
                standing, left_out="REJECTED", reason=f"{summary.reason} Its previous version stays in force."
            )
        else:
            yield replace(standing, left_out=summary.refusal, reason=summary.reason)


def _without_duplicates(versions: list[Standing]) -> list[Standing]:
    """Of the places where one content counts, the first in the inbox stands for it."""
    ranked = sorted((version for version in versions if not version.left_out), key=lambda v: not v.in_inbox)
    original = {standing.artifact.id: standing for standing in reversed(ranked)}
    return [
        standing
        if standing.left_out or (first := original[standing.artifact.id]) is standing
        else replace(standing, left_out="DUPLICATE", reason=f"The same content as {first.path}.")
        for standing in versions
    ]
