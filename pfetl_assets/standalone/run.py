"""Rehearses the contract on no rows, gates the input, and writes what it may."""

import uuid
from collections.abc import Callable, Iterator, Mapping
from dataclasses import asdict, dataclass
from functools import cache, cached_property
from os import fspath
from pathlib import Path
from typing import Any, Generic

from pfetl_assets.errors import PfetlError, UsageError
from pfetl_assets.gate.making import queried
from pfetl_assets.gate.passage import Gated, Occasion, gate
from pfetl_assets.gate.rows import R
from pfetl_assets.registry.contract import Contract
from pfetl_assets.registry.fields import RAGGED
from pfetl_assets.registry.producers import produce, producer_faults
from pfetl_assets.standalone import files, telling
from pfetl_assets.standalone.engine import Engine, Target, format_of, is_path
from pfetl_assets.wording import counted, first_line, grouped, suggestion


@dataclass(frozen=True)
class Passed:
    good: Any
    bad: Any
    counts: dict[str, int]
    warnings: tuple[str, ...]
    notes: tuple[str, ...]
    failures: tuple[str, ...]


def engine_named(name: str, data: Any) -> Engine[Any]:
    if name == "spark":
        try:
            from pfetl_assets.standalone.spark import Spark
        except ImportError as error:
            raise UsageError(
                "The spark engine needs Java and PySpark: pip install 'pfetl[spark]'."
            ) from error
        return Spark.beside(data)
    from pfetl_assets.standalone.local import DuckDB, Pandas, Polars

    engines: dict[str, Callable[[], Engine[Any]]] = {"polars": Polars, "duckdb": DuckDB, "pandas": Pandas}
    return engines[name]()


@dataclass(frozen=True)
class Job(Generic[R]):
    contract: Contract
    engine: Engine[R]
    data: Any
    tables: Mapping[str, Any]  # the frames or paths of the other tables that the contract names

    def run(self, good: str | None, bad: str | None) -> Passed:
        """The good rows are written only if the contract holds. The bad rows always are."""
        self._check_tables()
        to_good, to_bad = self._targets(good, bad)
        try:
            gated, held = self._gated(to_good)
            failures = tuple(telling.failures(self.contract, gated.verdict))
            notes = () if failures else (*telling.rejections(gated.verdict), *self._repeats(gated, held))
            if to_bad:
                rejects = telling.for_people(gated.bad) if to_bad.format == "csv" else gated.bad
                self.engine.write(rejects, to_bad)
            if to_good and not failures:
                self.engine.write(gated.table, to_good)
            frames = self.engine.native(gated.table), self.engine.native(gated.bad)
        except self.engine.errors as error:
            raise PfetlError(f"The engine failed on {self._name}: {first_line(error)}") from error
        warnings = tuple(map(telling.said, gated.verdict.with_severity("warn")))
        return Passed(*frames, asdict(gated.verdict.counts), warnings, notes, failures)

    def _repeats(self, gated: Gated[R], held: int | None) -> Iterator[str]:
        if held is not None and self.contract.materialization.strategy == "append":
            good, added = gated.verdict.counts.good, gated.table.height - held
            yield (
                f"Of {counted(good, 'good row')}, the output already had {grouped(good - added)}. "
                f"It now has {counted(held + added, 'row')}."
            )

    def _check_tables(self) -> None:
        others = [table for table in self.contract.tables_read if table != self._inputs[0]]
        for name in self.tables:
            if name == self._inputs[0]:
                raise UsageError(
                    f"{name} is the contract's first input, which is the data itself. Give it once."
                )
            if name not in others:
                raise UsageError(f"{self.contract.file} names no table {name}.{suggestion(name, others)}")

    @property
    def _name(self) -> str:
        return fspath(self.data) if is_path(self.data) else "a frame"

    def _targets(self, good: str | None, bad: str | None) -> tuple[Target | None, Target | None]:
        server = self.contract.server
        declared = server.format if server else None
        to_good = Target(good, format_of(good) or declared) if good else None
        to_good = to_good or (Target(server.path, declared or format_of(server.path)) if server else None)
        to_bad = Target(bad, format_of(bad)) if bad else None
        paths = [self._name, *(target.path for target in (to_good, to_bad) if target)]
        places = [Path(path).expanduser().resolve() for path in paths]
        if len(set(places)) < len(places):
            raise UsageError("The input, the good rows and the bad rows each need a place of their own.")
        sources = [self._name] if is_path(self.data) else []
        # The good rows may be a table that the rules refer to, as a list of the parents seen so far is.
        others = [fspath(data) for data in self.tables.values() if is_path(data)]
        return (
            self.engine.prepared(to_good, sources) if to_good else None,
            self.engine.prepared(to_bad, [*sources, *others]) if to_bad else None,
        )

    def _gated(self, target: Target | None) -> tuple[Gated[R], int | None]:
        """With the number of rows that an earlier run left."""
        contract, engine = self.contract, self.engine
        occasion = Occasion(self._name, str(uuid.uuid4()))
        read = cache(lambda table: self._opened(table, engine.read))
        outline = cache(lambda table: self._opened(table, engine.outline))
        made = self._produced(read) if contract.external_logic else None
        try:
            trial = made.where("FALSE") if made else self._rows(outline)
            gate(contract, trial, outline, (), occasion, is_rehearsal=True)
        except UsageError as error:
            raise UsageError(f"{contract.file}: {error}") from error
        is_cumulative = contract.materialization.strategy != "overwrite"
        earlier = engine.existing(target) if target and is_cumulative else None
        if earlier and target and (absent := [n for n in contract.stored_key if n not in earlier.types]):
            raise PfetlError(
                f"{target.path} lacks the key {', '.join(absent)}, so it is another table. Write to a new place."
            )
        gated = gate(contract, made or self._rows(read), read, [earlier] if earlier else [], occasion)
        return gated, earlier.height if earlier else None

    def _opened(self, table: str, how: Callable[[Any], R]) -> R:
        try:
            return how(self._source_of(table))
        except UsageError as error:
            if table in self.tables or table == self._inputs[0]:
                raise
            raise UsageError(f"{error} Say where that table is: --table {table}=PATH.") from error

    @cached_property
    def _data(self) -> Any:
        sheet = self.contract.source.sheet if self.contract.source else None
        return files.read_frame(self._name, sheet=sheet) if sheet and is_path(self.data) else self.data

    @property
    def _inputs(self) -> tuple[str, ...]:
        """The first is the data that the caller gave."""
        return self.contract.inputs or ("source",)

    def _source_of(self, table: str) -> Any:
        """A table that the caller did not give is a file beside the contract, or else a name for the engine."""
        if table in self.tables or table == self._inputs[0]:
            return self.tables.get(table, self._data)
        beside = Path(str(self.contract.file)).parent / table
        return beside if beside.exists() else table

    def _rows(self, read: Callable[[str], R]) -> R:
        if not self.contract.query:
            return read(self._inputs[0])
        return queried(
            self.contract.query, {table: self._whole(read(table), table) for table in self._inputs}
        )

    def _produced(self, read: Callable[[str], R]) -> R:
        contract = self.contract.model_copy(update={"inputs": self._inputs})
        if faults := list(producer_faults(contract, context=())):
            raise UsageError(f"{contract.file}: {' '.join(faults)}")
        frame = produce(contract, lambda table: self.engine.native(self._whole(read(table), table)), {})
        return self.engine.read(frame)

    def _whole(self, rows: R, table: str) -> R:
        """A query or a function would pass over a ragged row's mark, and its cells would count as if sound."""
        if RAGGED in rows.types and (ragged := rows.counts([RAGGED])[0]):
            raise PfetlError(
                f"{table} has {counted(ragged, 'row')} with more or fewer cells than the header. "
                "Correct them, or gate the file first with a contract that only reads it."
            )
        return rows.only(*(name for name in rows.types if name != RAGGED))
