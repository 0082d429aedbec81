"""Which artifacts count. Bronze is made to match this, so it follows from the control plane alone."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date
from functools import cached_property

from pfetl_assets.control.model import Artifact, File, Period, Summary, Synced
from pfetl_assets.shipped import fingerprint


@dataclass(frozen=True)
class Standing:
    """One version of one file."""

    path: str
    artifact: Artifact
    in_inbox: bool
    left_out: str | None = None  # DUPLICATE, SUPERSEDED, UNRECOGNISED or REJECTED; None if it counts
    reason: str | None = None
    replaced: tuple[Period, ...] = ()  # the periods that later downloads under its name cover

    @property
    def summary(self) -> Summary:
        return self.artifact.summary

    @property
    def wanted(self) -> Synced:
        return Synced(
            signature=fingerprint(self.summary.signature, self.replaced, self.path),
            attributes=tuple(self.summary.rows),
        )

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
        return _without_older_backups(_without_duplicates(versions))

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
            elif not standing.left_out:
                yield from ((standing, warning) for warning in standing.summary.warnings)
                if standing.summary.versioning == "hand_kept" and not self._has_place(standing):
                    yield (
                        standing,
                        "Gone from the inbox, but its rows still count. `pfetl forget` removes them.",
                    )

    def _has_place(self, standing: Standing) -> bool:
        return any(file.present and standing.artifact.id in file.versions for file in self.files)


def paths_of(files: Sequence[File]) -> dict[str, str]:
    """The path under which each artifact is read: where it now lies, or else where it last did."""
    earlier = {version: file.path for file in reversed(files) for version in file.versions}
    return earlier | {file.current: file.path for file in reversed(files) if file.present}


def _versions(file: File, artifacts: Mapping[str, Artifact]) -> Iterator[Standing]:
    history = [artifacts[id_] for id_ in file.versions]
    for position, artifact in enumerate(history):
        earlier, later = history[:position], history[position + 1 :]
        standing = Standing(file.path, artifact, in_inbox=file.present and not later)
        summary = artifact.summary
        if not summary.refusal:
            yield _under(standing, [newer.summary for newer in later if not newer.summary.refusal])
        elif later:
            yield replace(standing, left_out="SUPERSEDED", reason="A later version replaced it.")
        elif any(not older.summary.refusal for older in earlier):
            yield replace(
                standing, left_out="REJECTED", reason=f"{summary.reason} Its previous version stays in force."
            )
        else:
            yield replace(standing, left_out=summary.refusal, reason=summary.reason)


def _under(standing: Standing, later: list[Summary]) -> Standing:
    """What is left of a readable version after the later ones."""
    summary = standing.summary
    if summary.versioning == "hand_kept" and any(summary.rows.keys() & newer.rows.keys() for newer in later):
        return replace(standing, left_out="SUPERSEDED", reason="A later version replaced it.")
    if summary.versioning != "export" or not summary.period:
        return standing
    # Brokers reuse file names every year, so a new download speaks only for its own account and period.
    first, last = summary.period
    periods = [n.period for n in later if (n.kind, n.account) == (summary.kind, summary.account) and n.period]
    if any(start <= first and last <= end for start, end in periods):
        return replace(standing, left_out="SUPERSEDED", reason="A later download covers its period.")
    return replace(standing, replaced=tuple(sorted({(s, e) for s, e in periods if s <= last and first <= e})))


def _without_duplicates(versions: list[Standing]) -> list[Standing]:
    """Of the places where one content counts, the first in the inbox stands for it."""
    ranked = sorted((v for v in versions if not v.left_out), key=lambda v: (not v.in_inbox, len(v.replaced)))
    original = {standing.artifact.id: standing for standing in reversed(ranked)}
    return [
        standing
        if standing.left_out or (first := original[standing.artifact.id]) is standing
        else replace(standing, left_out="DUPLICATE", reason=f"The same content as {first.path}.")
        for standing in versions
    ]


def _without_older_backups(versions: list[Standing]) -> list[Standing]:
    """A union of one ledger's backups would revive edited and deleted entries, so only the newest counts."""
    backups = {v.artifact.id: v for v in versions if not v.left_out and v.summary.versioning == "backup"}
    ledgers: list[set[str]] = []
    for id_, standing in backups.items():
        family = {id_, *standing.summary.relatives} & backups.keys()
        joined = family.union(*(ledger for ledger in ledgers if ledger & family))
        ledgers = [*(ledger for ledger in ledgers if not ledger & family), joined]
    newest = {
        id_: max(ledger, key=lambda i: (backups[i].summary.age, i)) for ledger in ledgers for id_ in ledger
    }
    return [
        standing
        if standing.left_out or (winner := newest.get(standing.artifact.id)) in (None, standing.artifact.id)
        else replace(
            standing, left_out="SUPERSEDED", reason=f"{backups[str(winner)].path} is a newer backup of it."
        )
        for standing in versions
    ]
