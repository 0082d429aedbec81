"""Makes and gates the user's tables.

`append`, `merge` and `scd2` keep rows that their inputs have since lost. The warehouse is not trusted to remember
them. Instead the table is made again for each *edition* of its sources, which is how they stood just before
a file was replaced, and the gate folds those together.
"""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from datetime import date, datetime, time
from functools import partial
from itertools import pairwise

import polars as pl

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
from pfetl_assets.registry.catalog import Registry
from pfetl_assets.registry.contract import Contract
from pfetl_assets.registry.producers import as_the_users_code, produce
from pfetl_assets.settings import Settings
from pfetl_assets.warehouse.library import Library
from pfetl_assets.warehouse.own.deliveries import delivered, replaces_whole
from pfetl_assets.warehouse.own.stored import stored_versions
from pfetl_assets.warehouse.own.versions import Delivered, Version
from pfetl_assets.wording import counted

Read = Callable[[str], pl.DataFrame]


@dataclass
class OwnTables:
    registry: Registry
    settings: Settings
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
            _refuse_unstorable(gated.table)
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
                context = {"settings": self.settings, "as_of": self.as_of}
                with as_the_users_code(contract):  # a lazy frame fails only when it is collected
                    # Copies, which cost nothing: an edit in place would reach the writer and the other readers.
                    return as_polars(produce(contract, lambda table: inputs[table].clone(), context))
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
        histories = (sorted(self._stored(source), key=lambda version: version.file) for source in sources)
        return sorted(
            {
                new.delivery - 1
                for versions in histories
                for old, new in pairwise(versions)
                if old.file == new.file and old.delivery < new.delivery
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

    def _stored(self, contract: Contract) -> list[Version]:
        if contract.table not in self._versions:
            self._versions[contract.table] = stored_versions(contract, self.control, self.library)
        return self._versions[contract.table]

    def _about_files(self, contract: Contract, files: Delivered) -> list[Finding]:
        if not contract.source:
            return []
        if versions := self._stored(contract):
            return files.findings(latest=versions[-1].delivery)
        note = f"{contract.table} is empty: no readable file in the inbox matches {contract.source.path}."
        return [Finding("source_files", "warn", 0, (Offence(note),))]


def _refuse_unstorable(table: pl.DataFrame) -> None:
    """A function can return what DuckDB has no place for. It would store an object's address in memory."""
    spellings: dict[str, str] = {}
    for name, dtype in table.schema.items():
        if (first := spellings.setdefault(name.lower(), name)) != name:
            raise PfetlError(f"the columns `{first}` and `{name}` differ only in letter case. Rename one.")
        if dtype in (pl.Object, pl.Int128, pl.UInt128):
            raise PfetlError(f"the column `{name}` is of type {dtype}. Cast it to text or a decimal.")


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
