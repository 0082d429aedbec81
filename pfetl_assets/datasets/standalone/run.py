"""Rehearses the contract on no rows, gates the input, and writes what it may."""

import uuid
from collections.abc import Callable, Iterator, Mapping
from dataclasses import asdict, dataclass
from functools import cache, cached_property
from os import fspath
from pathlib import Path
from typing import Any, Generic

from pfetl_assets.datasets.producers import own_producer_faults, run_own_producer
from pfetl_assets.datasets.sql_step import run_query
from pfetl_assets.datasets.standalone import files
from pfetl_assets.datasets.standalone.engine import Engine, Target, format_of, is_path
from pfetl_assets.errors import PfetlError, UsageError
from pfetl_assets.gate.pipeline import Gated, RunContext, gate
from pfetl_assets.gate.rows import R
from pfetl_assets.gate.verdict import ERRORS, Finding, Verdict
from pfetl_assets.registry.contract import Contract
from pfetl_assets.registry.ddl import quoted
from pfetl_assets.registry.fields import RAGGED, ColumnType
from pfetl_assets.text import escape_formula, escape_formula_sql
from pfetl_assets.wording import counted, first_line, grouped, suggestion

_SHOWN = 5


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
            from pfetl_assets.datasets.standalone.spark import Spark
        except ImportError as error:
            raise UsageError(
                "The spark engine needs Java and PySpark: pip install 'pfetl[spark]'."
            ) from error
        return Spark.beside(data)
    from pfetl_assets.datasets.standalone.local import DuckDB, Pandas, Polars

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
            failures = tuple(_failures(self.contract, gated.verdict))
            notes = () if failures else (*rejections(gated.verdict), *self._repeats(gated, held))
            if to_bad:
                rejects = for_people(gated.bad) if to_bad.format == "csv" else gated.bad
                self.engine.write(rejects, to_bad)
            if to_good and not failures:
                self.engine.write(gated.table, to_good)
            frames = self.engine.native(gated.table), self.engine.native(gated.bad)
        except self.engine.errors as error:
            raise PfetlError(f"The engine failed on {self._name}: {first_line(error)}") from error
        warnings = tuple(map(said, gated.verdict.with_severity("warn")))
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
        run_context = RunContext(self._name, str(uuid.uuid4()))
        read = cache(lambda table: self._opened(table, engine.read))
        outline = cache(lambda table: self._opened(table, engine.outline))
        made = self._produced(read) if contract.external_logic else None
        try:
            trial = made.where("FALSE") if made else self._rows(outline)
            gate(contract, trial, outline, (), run_context, is_rehearsal=True)
        except UsageError as error:
            raise UsageError(f"{contract.file}: {error}") from error
        is_cumulative = contract.materialization.strategy != "overwrite"
        earlier = engine.existing(target) if target and is_cumulative else None
        if earlier and target and (absent := [n for n in contract.stored_key if n not in earlier.types]):
            raise PfetlError(
                f"{target.path} lacks the key {', '.join(absent)}, so it is another table. Write to a new place."
            )
        gated = gate(contract, made or self._rows(read), read, [earlier] if earlier else [], run_context)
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
        return run_query(
            self.contract.query, {table: self._whole(read(table), table) for table in self._inputs}
        )

    def _produced(self, read: Callable[[str], R]) -> R:
        contract = self.contract.model_copy(update={"inputs": self._inputs})
        if faults := list(own_producer_faults(contract, context=())):
            raise UsageError(f"{contract.file}: {' '.join(faults)}")
        frame = run_own_producer(
            contract, lambda table: self.engine.native(self._whole(read(table), table)), {}
        )
        return self.engine.read(frame)

    def _whole(self, rows: R, table: str) -> R:
        """A query or a function would pass over a ragged row's mark, and its cells would count as if sound."""
        if RAGGED in rows.types and (ragged := rows.counts([RAGGED])[0]):
            raise PfetlError(
                f"{table} has {counted(ragged, 'row')} with more or fewer cells than the header. "
                "Correct them, or gate the file first with a contract that only reads it."
            )
        return rows.only(*(name for name in rows.types if name != RAGGED))


def for_people(bad: R) -> R:
    """Rejects in a CSV file get opened in a spreadsheet, where no cell may become a formula."""
    rows = bad.adding({ERRORS: f"array_to_string({quoted(ERRORS)}, ' ')"})
    texts = [name for name, kind in rows.types.items() if kind == ColumnType("string")]
    rows = rows.adding({name: escape_formula_sql(quoted(name)) for name in texts})
    return rows.selected({escape_formula(name): name for name in rows.types})


def _failures(contract: Contract, verdict: Verdict) -> Iterator[str]:
    yield from map(said, verdict.with_severity("block"))
    counts, limit = verdict.counts, contract.quarantine.max_ratio
    rejected = verdict.with_severity("quarantine")
    if rejected and counts.quarantined / (counts.good + counts.quarantined) > limit:
        yield f"{counted(counts.quarantined, 'row')} rejected, where the contract allows {limit:.4g} of the rows:"
        yield from map(said, rejected)


def said(finding: Finding) -> str:
    heading = f"{finding.rule} fails" + (f" for {counted(finding.rows, 'row')}" if finding.rows else "")
    return "\n".join([heading, *(f"  {offence.message}" for offence in finding.examples[:_SHOWN])])


def rejections(verdict: Verdict) -> Iterator[str]:
    """A row that fails two rules counts under both."""
    if rules := [f"{found.rule} {grouped(found.rows)}" for found in verdict.with_severity("quarantine")]:
        yield f"{counted(verdict.counts.quarantined, 'row')} rejected. By rule: {', '.join(rules)}."
