"""Makes and gates the user's tables.

`append`, `merge` and `scd2` keep rows that their inputs have since lost. The warehouse is not trusted to remember
them. Instead the table is made again for each *edition* of its sources, which is how they stood just before
a file was replaced, and the gate folds those together.
"""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from datetime import date, datetime, time
from functools import cached_property, partial
from itertools import pairwise

import polars as pl

from pfetl_assets.control.evidence import Evidence
from pfetl_assets.control.plane import ControlPlane
from pfetl_assets.errors import PfetlError
from pfetl_assets.gate.engines.polars_rows import PolarsRows
from pfetl_assets.gate.foreign import as_polars
from pfetl_assets.gate.frames import gate
from pfetl_assets.gate.making import queried
from pfetl_assets.gate.passage import Gated, Occasion
from pfetl_assets.gate.rows import POSITION
from pfetl_assets.gate.strategies import folded
from pfetl_assets.gate.verdict import Counts, Finding, Offence, Verdict
from pfetl_assets.privacy import masked
from pfetl_assets.registry.catalog import Registry
from pfetl_assets.registry.contract import Contract
from pfetl_assets.registry.producers import produce
from pfetl_assets.settings import Settings
from pfetl_assets.sources.model import Reading
from pfetl_assets.warehouse.library import Library
from pfetl_assets.warehouse.own.claims import claiming
from pfetl_assets.warehouse.own.deliveries import delivered, replaces_whole
from pfetl_assets.warehouse.own.versions import Delivered, Version
from pfetl_assets.wording import counted

Read = Callable[[str], pl.DataFrame]


@dataclass
class OwnTables:
    registry: Registry
    settings: Settings
    evidence: Evidence
    control: ControlPlane
    library: Library
    run_id: str
    as_of: date
    _versions: dict[str, list[Version]] = field(default_factory=dict)
    _past: dict[tuple[str, int], Gated[pl.DataFrame]] = field(default_factory=dict)

    def gated(self, contract: Contract, read: Read) -> Gated[pl.DataFrame]:
        """`read` gives the tables as this run has made them. The verdict counts earlier editions' rows too."""
        try:
            earlier = [self._at(contract, edition, read) for edition in self._editions(contract)]
            files = self._delivered(contract, None) if contract.source else Delivered()
            source = files.frame() if contract.source else self._made(contract, read)
            gated = gate(contract, source, read, [past.good for past in earlier], self._occasion(contract))
        except PfetlError as error:
            raise type(error)(
                f"{contract.table}: {str(error).removeprefix(f'{contract.table}: ')}"
            ) from error
        now, rows = gated.verdict.counts, gated.table.height
        carried = sum(past.good.height for past in earlier)
        counts = Counts(
            source=now.source + carried + files.superseded + files.filtered,
            good=rows,
            quarantined=now.quarantined,
            superseded=now.superseded + files.superseded + now.good + carried - rows,
            filtered=now.filtered + files.filtered,
        )
        findings = (
            *gated.verdict.findings,
            *self._about_files(contract, files),
            *_about_history(contract, earlier),
        )
        return replace(gated, verdict=Verdict(counts, findings))

    def _occasion(self, contract: Contract) -> Occasion:
        return Occasion(", ".join(contract.inputs), self.run_id, as_of=datetime.combine(self.as_of, time()))

    def _made(self, contract: Contract, read: Read) -> pl.DataFrame:
        inputs = {table: read(table) for table in contract.inputs}
        # A table that has had no file has no columns either, and nothing can be made from it yet.
        waiting = [table for table in inputs if self._awaits_files(self.registry[table])]
        if waiting and len(waiting) == len(inputs):
            return pl.DataFrame()
        try:
            if contract.query:
                sources = {table: PolarsRows(frame) for table, frame in inputs.items()}
                return queried(
                    contract.query, sources or {"nothing": PolarsRows(pl.DataFrame({"n": [0]}))}
                ).frame
            if contract.external_logic:
                return as_polars(produce(contract, read, {"settings": self.settings, "as_of": self.as_of}))
        except PfetlError as error:
            if waiting:
                raise PfetlError(
                    f"{error}\nNo file has filled {' or '.join(waiting)} yet. Add one to the inbox."
                ) from error
            raise
        return inputs[contract.inputs[0]]

    def _sources(self, contract: Contract) -> list[Contract]:
        """The user's Bronze tables that it is made from."""
        if contract.source or not contract.is_own:
            return [contract] if contract.source else []
        return [source for table in contract.inputs for source in self._sources(self.registry[table])]

    def _awaits_files(self, contract: Contract) -> bool:
        sources = self._sources(contract)
        return bool(sources) and contract.keeps_unknown_fields and not any(map(self._stored, sources))

    def _editions(self, contract: Contract) -> list[int]:
        """Each by the last delivery that it includes."""
        strategy = contract.materialization.strategy
        sources = filter(replaces_whole, self._sources(contract)) if strategy != "overwrite" else ()
        histories = (sorted(self._stored(source), key=lambda version: version.path) for source in sources)
        return sorted(
            {
                new.delivery - 1
                for versions in histories
                for old, new in pairwise(versions)
                if old.path == new.path and old.delivery < new.delivery
            }
        )

    def _at(self, contract: Contract, edition: int, read: Read) -> Gated[pl.DataFrame]:
        """Its rows as that edition gave them. What is not made from the user's files is read as it is now."""
        if (contract.table, edition) not in self._past:
            then = partial(self._table_at, edition, read)
            source = (
                self._delivered(contract, edition).frame() if contract.source else self._made(contract, then)
            )
            self._past[contract.table, edition] = gate(contract, source, then, (), self._occasion(contract))
        return self._past[contract.table, edition]

    def _table_at(self, edition: int, read: Read, table: str) -> pl.DataFrame:
        contract = self.registry[table]
        if not self._sources(contract):
            return read(table)
        editions = [*(number for number in self._editions(contract) if number < edition), edition]
        *earlier, last = (PolarsRows(self._at(contract, number, read).good) for number in editions)
        return folded(contract, earlier, last.numbered()).frame.drop(POSITION)

    def _delivered(self, contract: Contract, edition: int | None) -> Delivered:
        return delivered(
            contract, [v for v in self._stored(contract) if edition is None or v.delivery <= edition]
        )

    @cached_property
    def _deliveries(self) -> dict[str, int]:
        return self.control.artifacts.deliveries()

    def _stored(self, contract: Contract) -> list[Version]:
        """Every readable version of its files, in order of arrival. One content counts once."""
        if contract.table not in self._versions:
            stored = self.control.artifacts.stored()
            files = [file for file in self.evidence.files if claiming([contract], file.path)]
            paths = {id_: file.path for file in reversed(files) for id_ in file.versions if id_ in stored}
            versions = [
                Version(
                    paths[id_],
                    self._deliveries.get(id_, 0),
                    _traced(outcome.tables[contract.table], id_, paths[id_]),
                )
                for id_, outcome in self.library.read(paths)
                if isinstance(outcome, Reading)
            ]
            self._versions[contract.table] = sorted(versions, key=lambda v: (v.delivery, v.path))
        return self._versions[contract.table]

    def _about_files(self, contract: Contract, files: Delivered) -> list[Finding]:
        if not contract.source:
            return []
        if versions := self._stored(contract):
            return files.findings(latest=versions[-1].delivery)
        note = f"{contract.table} is empty: no readable file in the inbox matches {contract.source.path}."
        return [Finding("source_files", "warn", 0, (Offence(note),))]


def _traced(rows: pl.DataFrame, artifact_id: str, path: str) -> pl.DataFrame:
    sheet = pl.col("_sheet") if "_sheet" in rows.columns else pl.lit(None, pl.String)
    return rows.with_columns(_artifact_id=pl.lit(artifact_id), _file=pl.lit(masked(path)), _sheet=sheet)


def _about_history(contract: Contract, earlier: list[Gated[pl.DataFrame]]) -> list[Finding]:
    """A stricter contract would otherwise cut the history without a word."""
    counts = [past.verdict.counts for past in earlier]
    lost = sum(
        c.quarantined
        for c in counts
        if c.quarantined > contract.quarantine.max_ratio * (c.good + c.quarantined)
    )
    note = f"{contract.table} leaves out {counted(lost, 'row')} of replaced files, which fail its contract."
    return [Finding("history", "warn", lost, (Offence(note),))] if lost else []
