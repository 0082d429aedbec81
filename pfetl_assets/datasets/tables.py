"""Makes and gates the user's tables.

`append`, `merge` and `scd2` keep rows that their inputs have since lost. Such a table is made for each *edition* of
its sources, which is how they stood just before a file was replaced, and those are folded into its history. A
checkpoint has the history so far, so a run makes only the new edition, and a rebuild gives the same rows.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from datetime import date, datetime, time
from functools import partial
from itertools import pairwise
from typing import NamedTuple

import polars as pl

from pfetl_assets.datasets.checkpoints import Checkpoint, Checkpoints
from pfetl_assets.datasets.deliveries import Delivered
from pfetl_assets.datasets.folding import extend, fold_into
from pfetl_assets.datasets.frames import as_polars
from pfetl_assets.datasets.loading import Dataset
from pfetl_assets.datasets.producers import as_the_users_code, may_use_the_date, run_own_producer
from pfetl_assets.datasets.sources import Sources, replaces_whole
from pfetl_assets.datasets.sql_step import run_query
from pfetl_assets.errors import PfetlError
from pfetl_assets.gate.engines.polars_rows import PolarsRows
from pfetl_assets.gate.frames import gate
from pfetl_assets.gate.pipeline import Gated, RunContext
from pfetl_assets.gate.rows import POSITION
from pfetl_assets.gate.verdict import Counts, Finding, Offence, Verdict
from pfetl_assets.registry.catalog import Registry
from pfetl_assets.registry.contract import Contract
from pfetl_assets.settings import Settings
from pfetl_assets.shipped import fingerprint
from pfetl_assets.warehouse.build import digest
from pfetl_assets.wording import counted

Read = Callable[[str], pl.DataFrame]


class History(NamedTuple):
    rows: list[pl.DataFrame]  # one frame, or none before the first edition
    carried: int = 0  # the good rows of all the editions
    lost: int = 0  # their rejected rows, where there were more than the contract allows


@dataclass
class OwnTables:
    registry: Registry
    settings: Settings
    sources: Sources
    checkpoints: Checkpoints
    run_id: str
    as_of: date
    _past: dict[tuple[str, int], Gated[pl.DataFrame]] = field(default_factory=dict)

    def gated(self, contract: Contract, read: Read) -> Gated[pl.DataFrame]:
        """`read` gives the tables as this run has made them. The verdict counts earlier editions' rows too."""
        try:
            history = self._history(contract, read)
            files = self.sources.delivered(contract) if contract.source else Delivered()
            source = files.frame() if contract.source else self._made(contract, read)
            gated = gate(contract, source, read, history.rows, self._run_context(contract), fold_into)
            _refuse_unstorable(gated.table)
        except PfetlError as error:
            raise type(error)(
                f"{contract.table}: {str(error).removeprefix(f'{contract.table}: ')}"
            ) from error
        now, rows = gated.verdict.counts, gated.table.height
        carried = history.carried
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
            *_about_history(contract, history.lost),
        )
        return replace(gated, verdict=Verdict(counts, findings))

    def _run_context(self, contract: Contract) -> RunContext:
        return RunContext(", ".join(contract.inputs), self.run_id, as_of=datetime.combine(self.as_of, time()))

    def _made(self, contract: Contract, read: Read) -> pl.DataFrame:
        inputs = {table: read(table) for table in contract.inputs}
        # A table that has had no file has no columns either, and nothing can be made from it yet.
        waiting = [table for table in inputs if self._awaits_files(self.registry[table])]
        if waiting and len(waiting) == len(inputs):
            return pl.DataFrame()
        try:
            if contract.query:
                sources = {table: PolarsRows(frame) for table, frame in inputs.items()}
                return run_query(
                    contract.query, sources or {"nothing": PolarsRows(pl.DataFrame({"n": [0]}))}
                ).frame
            if contract.external_logic:
                context = {"settings": self.settings, "as_of": self.as_of}
                with as_the_users_code(contract):  # a lazy frame fails only when it is collected
                    # Copies, which cost nothing: an edit in place would reach the other readers.
                    return as_polars(run_own_producer(contract, lambda table: inputs[table].clone(), context))
        except PfetlError as error:
            if waiting:
                raise PfetlError(
                    f"{error}\nNo file has filled {' or '.join(waiting)} yet. Add one to the inbox."
                ) from error
            raise
        return inputs[contract.inputs[0]]

    def _sources(self, contract: Contract) -> list[Contract]:
        """The user's Bronze tables that it is made from."""
        if contract.source or not isinstance(contract, Dataset):
            return [contract] if contract.source else []
        return [source for table in contract.inputs for source in self._sources(self.registry[table])]

    def _awaits_files(self, contract: Contract) -> bool:
        sources = self._sources(contract)
        return bool(sources) and contract.keeps_unknown_fields and not any(map(self.sources.stored, sources))

    def _editions(self, contract: Contract) -> list[int]:
        """Each by the last delivery that it includes."""
        strategy = contract.materialization.strategy
        sources = filter(replaces_whole, self._sources(contract)) if strategy != "overwrite" else ()
        histories = (
            sorted(self.sources.stored(source), key=lambda version: version.file) for source in sources
        )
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
                self.sources.delivered(contract, edition).frame()
                if contract.source
                else self._made(contract, then)
            )
            self._past[contract.table, edition] = gate(
                contract, source, then, (), self._run_context(contract)
            )
        return self._past[contract.table, edition]

    def _table_at(self, edition: int, read: Read, table: str) -> pl.DataFrame:
        contract = self.registry[table]
        if not self._sources(contract):
            return read(table)
        earlier = map(PolarsRows, self._history(contract, read, before=edition).rows)
        last = PolarsRows(self._at(contract, edition, read).good)
        return fold_into(contract, [*earlier], last.numbered()).frame.drop(POSITION)

    def _history(self, contract: Contract, read: Read, before: int | None = None) -> History:
        editions = [number for number in self._editions(contract) if before is None or number < before]
        if not editions:
            return History([])
        name, steps = f"{contract.table}.history", self._steps(contract, editions, read)
        found = self.checkpoints.resume(name, steps)
        history = History([found.rows], **found.state) if found else History([])
        if new := editions[len(found.steps) if found else 0 :]:
            history = _extended(history, contract, [self._at(contract, number, read) for number in new])
        if before is None:
            state = {"carried": history.carried, "lost": history.lost}
            self.checkpoints.save(name, Checkpoint(steps, state, history.rows[0]))
        return history

    def _steps(self, contract: Contract, editions: Sequence[int], read: Read) -> list[str]:
        """A fingerprint of what each edition adds, and of the other tables, which are read as they are now."""
        made_from = [*self._upstream(contract)]
        others = [digest(read(each.table)) for each in made_from if not self._sources(each)]
        day = any(may_use_the_date(each) for each in made_from if self._sources(each)) and self.as_of
        stored = [version for each in made_from if each.source for version in self.sources.stored(each)]
        return [
            fingerprint(others, day, [version for version in stored if after < version.delivery <= until])
            for after, until in pairwise([-1, *editions])
        ]

    def _upstream(self, contract: Contract) -> Iterator[Contract]:
        yield contract
        if self._sources(contract):
            yield from (table for each in self.registry.read_by(contract) for table in self._upstream(each))

    def _about_files(self, contract: Contract, files: Delivered) -> list[Finding]:
        if not contract.source:
            return []
        if versions := self.sources.stored(contract):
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


def _extended(history: History, contract: Contract, editions: Sequence[Gated[pl.DataFrame]]) -> History:
    counts, limit = [edition.verdict.counts for edition in editions], contract.quarantine.max_ratio
    return History(
        [extend(contract, history.rows, [edition.good for edition in editions])],
        history.carried + sum(edition.good.height for edition in editions),
        history.lost + sum(c.quarantined for c in counts if c.quarantined > limit * (c.good + c.quarantined)),
    )


def _about_history(contract: Contract, lost: int) -> list[Finding]:
    """A stricter contract would otherwise cut the history without a word."""
    note = f"{contract.table} leaves out {counted(lost, 'row')} of replaced files, which fail its contract."
    return [Finding("history", "warn", lost, (Offence(note),))] if lost else []
