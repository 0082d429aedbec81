"""The rows that the user's own files give a Bronze table.

They follow from the stored versions of those files, so a rebuild gives just what the runs gave. A *delivery* is
what arrived between two commits. A run that fails starts no new one, which is why a watermark advances only on commit.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import groupby

import polars as pl

from pfetl_assets.control.artifacts import Arrival
from pfetl_assets.control.evidence import paths_of
from pfetl_assets.control.model import File
from pfetl_assets.control.plane import ControlPlane
from pfetl_assets.datasets.checkpoints import Checkpoint, Checkpoints
from pfetl_assets.datasets.claims import claiming
from pfetl_assets.datasets.deliveries import Delivered, Stored, Version, append
from pfetl_assets.datasets.watermarks import load_above_watermarks
from pfetl_assets.errors import PfetlError
from pfetl_assets.privacy import masked
from pfetl_assets.registry.contract import Contract
from pfetl_assets.shipped import fingerprint
from pfetl_assets.sources.model import Reading
from pfetl_assets.warehouse.artifact_reader import ArtifactReader


def replaces_whole(contract: Contract) -> bool:
    """Whether a file saved over another always takes its place."""
    source, strategy = contract.source, contract.materialization.strategy
    return bool(source and source.load_mode == "full" and strategy != "append")


@dataclass
class Sources:
    control: ControlPlane
    reader: ArtifactReader
    checkpoints: Checkpoints
    _stored: dict[str, list[Stored]] = field(default_factory=dict)
    _spellings: dict[str, dict[str, str]] = field(default_factory=dict)

    def stored(self, contract: Contract) -> list[Stored]:
        if contract.table not in self._stored:
            self._stored[contract.table] = _stored_versions(contract, self.control)
        return self._stored[contract.table]

    def delivered(self, contract: Contract, until: int | None = None) -> Delivered:
        """After the delivery `until`, or the latest."""
        stored = [each for each in self.stored(contract) if until is None or each.delivery <= until]
        if replaces_whole(contract):
            current = sorted({each.file: each for each in stored}.values())
            result = Delivered(
                superseded=sum(each.height for each in stored) - sum(each.height for each in current)
            )
            for version in self._load(contract, current):
                result.add(version, version.rows)
            return result
        name, deliveries = (
            f"{contract.table}.rows",
            [[*own] for _, own in groupby(stored, lambda each: each.delivery)],
        )
        steps = list(map(fingerprint, deliveries))
        found = self.checkpoints.resume(name, steps)
        done = sum(map(len, deliveries[: len(found.steps)])) if found else 0
        result = Delivered.resumed(found) if found else Delivered()
        if not self._go_on(contract, result, stored[:done], stored[done:]):
            self._go_on(contract, result := Delivered(), [], stored)
        if until is None:
            self.checkpoints.save(name, result.checkpoint(steps))
        return result

    def _go_on(
        self, contract: Contract, result: Delivered, done: Sequence[Stored], new: Sequence[Stored]
    ) -> bool:
        """False if the new versions change what the earlier ones meant."""
        assert contract.source
        files = {each.file for each in new}
        overwritten = self._load(
            contract, sorted({each.file: each for each in done if each.file in files}.values())
        )
        if contract.source.watermark_field:
            return load_above_watermarks(contract, result, overwritten, self._load(contract, new))
        last = {version.stored.file: version for version in overwritten}
        for version in self._load(contract, new):
            append(result, version, last.get(version.stored.file))
            last[version.stored.file] = version
        return True

    def _load(self, contract: Contract, stored: Sequence[Stored]) -> list[Version]:
        spellings = self._first_spellings(contract)
        return [
            Version(each, _traced(rows.rename(lambda name: spellings[name.lower()]), each))
            for each, rows in zip(stored, self._read(contract, stored), strict=True)
        ]

    def _read(self, contract: Contract, stored: Sequence[Stored]) -> Iterator[pl.DataFrame]:
        outcomes = dict(self.reader.read({each.artifact_id: each.read_as for each in stored}))
        for each in stored:
            if not isinstance(outcome := outcomes[each.artifact_id], Reading):
                raise PfetlError(f"{each.path} can no longer be read: {outcome} Run `pfetl run --rebuild`.")
            yield outcome.tables[contract.table]

    def _first_spellings(self, contract: Contract) -> dict[str, str]:
        """`Amount` in one file and `amount` in the next are one column, which is spelt as it first was."""
        if contract.table not in self._spellings:
            name, stored = f"{contract.table}.columns", self.stored(contract)
            steps = [each.artifact_id for each in stored]
            found = self.checkpoints.resume(name, steps)
            spellings = dict(found.state) if found else {}
            for rows in self._read(contract, stored[len(found.steps) if found else 0 :]):
                spellings = {column.lower(): column for column in rows.columns} | spellings
            self.checkpoints.save(name, Checkpoint(steps, spellings, pl.DataFrame({"none": [0]})))
            self._spellings[contract.table] = spellings
        return self._spellings[contract.table]


def _stored_versions(contract: Contract, control: ControlPlane) -> list[Stored]:
    """The readable ones, in order of arrival. A content that came twice, as an undone edit does, is there twice."""
    files = [file for file in control.artifacts.files() if claiming([contract], file.path)]
    kept, paths = control.artifacts.stored(), paths_of(files)
    heights = {
        id_: each.summary.rows.get(contract.table)
        for id_, each in control.artifacts.all().items()
        if id_ in kept
    }
    arrivals = defaultdict(list)
    for arrival in control.artifacts.arrivals():
        arrivals[arrival.artifact_id].append(arrival)
    holders = Counter(id_ for file in files for id_ in file.versions)
    found = sorted(
        (
            (delivery, file.path, number, id_, height)
            for number, file in enumerate(files)
            for delivery, id_ in _history(file, arrivals, holders)
            if (height := heights.get(id_)) is not None
        ),
        key=lambda version: version[:2],
    )
    first_turns: dict[int, int] = {}
    return [
        Stored(turn, first_turns.setdefault(number, turn), path, id_, delivery, height, paths[id_])
        for turn, (delivery, path, number, id_, height) in enumerate(found)
    ]


def _history(
    file: File, arrivals: Mapping[str, Sequence[Arrival]], holders: Mapping[str, int]
) -> Iterator[tuple[int, str]]:
    """Each version with its deliveries. A path may have changed since, so it only tells copies apart."""
    latest = 0
    for id_ in file.versions:
        every = arrivals.get(id_, ())
        own = {a.delivery for a in every if a.path == file.path or (holders[id_] == 1 and not a.is_copy)}
        *earlier, last = sorted(own) or [min((arrival.delivery for arrival in every), default=0)]
        latest = max(latest, last)  # a file lists its versions by when each last arrived
        yield from ((delivery, id_) for delivery in (*earlier, latest))


def _traced(rows: pl.DataFrame, stored: Stored) -> pl.DataFrame:
    sheet = pl.col("_sheet") if "_sheet" in rows.columns else pl.lit(None, pl.String)
    return rows.with_columns(
        _artifact_id=pl.lit(stored.artifact_id), _file=pl.lit(masked(stored.read_as)), _sheet=sheet
    )
