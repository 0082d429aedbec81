"""Finds the stored versions of a source's files, and when each arrived."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence

import polars as pl

from pfetl_assets.control.artifacts import Arrival
from pfetl_assets.control.evidence import paths_of
from pfetl_assets.control.model import File
from pfetl_assets.control.plane import ControlPlane
from pfetl_assets.privacy import masked
from pfetl_assets.registry.contract import Contract
from pfetl_assets.sources.model import Reading
from pfetl_assets.warehouse.library import Library
from pfetl_assets.warehouse.own.claims import claiming
from pfetl_assets.warehouse.own.versions import Version


def stored_versions(contract: Contract, control: ControlPlane, library: Library) -> list[Version]:
    """The readable ones, in order of arrival. A content that came twice, as an undone edit does, is there twice."""
    files = [file for file in control.artifacts.files() if claiming([contract], file.path)]
    stored = control.artifacts.stored()
    paths = paths_of(files)
    readable = {id_: paths[id_] for file in files for id_ in file.versions if id_ in stored}
    spellings: dict[str, str] = {}
    frames = {
        id_: _traced(_respelt(outcome.tables[contract.table], spellings), id_, paths[id_])
        for id_, outcome in library.read(readable)
        if isinstance(outcome, Reading)
    }
    arrivals = defaultdict(list)
    for arrival in control.artifacts.arrivals():
        arrivals[arrival.artifact_id].append(arrival)
    holders = Counter(id_ for file in files for id_ in file.versions)
    versions = [
        Version(number, file.path, id_, delivery, frames[id_])
        for number, file in enumerate(files)
        for delivery, id_ in _history(file, arrivals, holders)
        if id_ in frames
    ]
    return sorted(versions, key=lambda version: (version.delivery, version.path))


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


def _respelt(rows: pl.DataFrame, spellings: dict[str, str]) -> pl.DataFrame:
    """`Amount` in one file and `amount` in the next are one column, which is spelt as it first was."""
    return rows.rename({name: spellings.setdefault(name.lower(), name) for name in rows.columns})


def _traced(rows: pl.DataFrame, artifact_id: str, path: str) -> pl.DataFrame:
    sheet = pl.col("_sheet") if "_sheet" in rows.columns else pl.lit(None, pl.String)
    return rows.with_columns(_artifact_id=pl.lit(artifact_id), _file=pl.lit(masked(path)), _sheet=sheet)
