"""Rehearses the contract on no rows, gates the input, and writes what it may."""

import uuid
from collections.abc import Callable, Iterator, Mapping
from dataclasses import asdict, dataclass
from functools import cache
from os import PathLike, fspath
from pathlib import Path
from typing import Any, Generic

from pfetl_assets.errors import PfetlError, UsageError
from pfetl_assets.gate.making import queried
from pfetl_assets.gate.passage import Gated, Occasion, gate
from pfetl_assets.gate.rows import R
from pfetl_assets.gate.verdict import ERRORS, Finding, Verdict
from pfetl_assets.registry.contract import Contract
from pfetl_assets.registry.ddl import quoted
from pfetl_assets.registry.fields import RAGGED, ColumnType
from pfetl_assets.registry.producers import produce, producer_faults
from pfetl_assets.standalone.engine import Engine, Target, format_of
from pfetl_assets.wording import counted

_SHOWN = 5


@dataclass(frozen=True)
class Passed:
    good: Any
    bad: Any
    counts: dict[str, int]
    warnings: tuple[str, ...]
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
        to_good, to_bad = self._targets(good, bad)
        try:
            gated = self._gated(to_good)
            failures = tuple(_failures(self.contract, gated.verdict))
            if to_bad:
                self.engine.write(_for_people(gated.bad) if to_bad.format == "csv" else gated.bad, to_bad)
            if to_good and not failures:
                self.engine.write(gated.table, to_good)
            frames = self.engine.native(gated.table), self.engine.native(gated.bad)
        except self.engine.errors as error:
            raise PfetlError(
                f"The engine failed on {self._name}: {str(error).strip().splitlines()[0]}"
            ) from error
        warnings = tuple(map(_said, gated.verdict.with_severity("warn")))
        return Passed(*frames, asdict(gated.verdict.counts), warnings, failures)

    @property
    def _name(self) -> str:
        return fspath(self.data) if isinstance(self.data, str | PathLike) else "a frame"

    def _targets(self, good: str | None, bad: str | None) -> tuple[Target | None, Target | None]:
        server = self.contract.server
        declared = server.format if server else None
        to_good = Target(good, format_of(good) or declared) if good else None
        to_good = to_good or (Target(server.path, declared or format_of(server.path)) if server else None)
        to_bad = Target(bad, format_of(bad)) if bad else None
        places = [Path(path).resolve() for path in (self._name, *(t.path for t in (to_good, to_bad) if t))]
        if len(set(places)) < len(places):
            raise UsageError("The input, the good rows and the bad rows each need a place of their own.")
        return to_good, to_bad

    def _gated(self, target: Target | None) -> Gated[R]:
        contract, engine = self.contract, self.engine
        occasion = Occasion(self._name, str(uuid.uuid4()))
        read = cache(lambda table: engine.read(self._source_of(table)))
        outline = cache(lambda table: engine.outline(self._source_of(table)))
        made = self._produced(read) if contract.external_logic else None
        try:
            trial = made.where("FALSE") if made else self._rows(outline)
            gate(contract, trial, outline, (), occasion, is_rehearsal=True)
        except UsageError as error:
            raise UsageError(f"{contract.file}: {error}") from error
        is_cumulative = contract.materialization.strategy != "overwrite"
        earlier = engine.existing(target) if target and is_cumulative else None
        return gate(contract, made or self._rows(read), read, [earlier] if earlier else [], occasion)

    @property
    def _inputs(self) -> tuple[str, ...]:
        """The first is the data that the caller gave."""
        return self.contract.inputs or ("source",)

    def _source_of(self, table: str) -> Any:
        """A table that the caller did not give is a file beside the contract, or else a name for the engine."""
        if table in self.tables or table == self._inputs[0]:
            return self.tables.get(table, self.data)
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
        if faults := list(producer_faults(contract)):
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


def _for_people(bad: R) -> R:
    """Rejects in a CSV file get opened in a spreadsheet, where no cell may become a formula."""
    rows = bad.adding({ERRORS: f"array_to_string({quoted(ERRORS)}, ' ')"})
    texts = {name: quoted(name) for name, kind in rows.types.items() if kind == ColumnType("string")}
    is_formula = r"regexp_matches({0}, '^\s*[=+@-]') AND NOT regexp_matches({0}, '^[+-]?[0-9.]+$')".format
    return rows.adding(
        {name: f"CASE WHEN {is_formula(c)} THEN '''' || {c} ELSE {c} END" for name, c in texts.items()}
    )


def _failures(contract: Contract, verdict: Verdict) -> Iterator[str]:
    yield from map(_said, verdict.with_severity("block"))
    counts, limit = verdict.counts, contract.quarantine.max_ratio
    rejected = verdict.with_severity("quarantine")
    if rejected and counts.quarantined / (counts.good + counts.quarantined) > limit:
        yield f"{counted(counts.quarantined, 'row')} rejected, where the contract allows {limit:.4g} of the rows:"
        yield from map(_said, rejected)


def _said(finding: Finding) -> str:
    heading = f"{finding.rule} fails" + (f" for {counted(finding.rows, 'row')}" if finding.rows else "")
    return "\n".join([heading, *(f"  {offence.message}" for offence in finding.examples[:_SHOWN])])
