"""One run, from the inbox to both commits.

DuckDB and SQLite cannot commit together, so the order is fixed and each step is recorded. The warehouse
names the run that it holds in `meta.m_Publication`. Whatever interrupts a run, that row says which side of
DuckDB's commit it stopped on, and the control plane is made to agree.
"""

import sqlite3
import traceback
from collections.abc import Callable, Mapping
from contextlib import AbstractContextManager, closing, suppress
from dataclasses import dataclass, replace
from datetime import date

import duckdb

from pfetl_assets.control.evidence import Evidence
from pfetl_assets.control.model import Event
from pfetl_assets.control.plane import ControlPlane, explained
from pfetl_assets.control.runs import Failure, State
from pfetl_assets.errors import PfetlError, UsageError, no_space_message
from pfetl_assets.home import Home, make_private
from pfetl_assets.registry.catalog import Registry
from pfetl_assets.settings import Settings
from pfetl_assets.warehouse import recovery
from pfetl_assets.warehouse.artifact_reader import ArtifactReader
from pfetl_assets.warehouse.bronze import BronzeSync
from pfetl_assets.warehouse.build import Build, Maker
from pfetl_assets.warehouse.capture import capture
from pfetl_assets.warehouse.connection import connect, published_run, records
from pfetl_assets.warehouse.freshness import inputs_fingerprint
from pfetl_assets.warehouse.interrupts import uninterrupted
from pfetl_assets.warehouse.outcome import Outcome, Request
from pfetl_assets.warehouse.plan import Plan, make_plan
from pfetl_assets.warehouse.receipts import damaged, listed_tables, stored_receipts
from pfetl_assets.warehouse.seal import is_sealed, seal
from pfetl_assets.warehouse.transaction import Transaction
from pfetl_assets.warehouse.writer import Writer

Begin = Callable[[], AbstractContextManager[Transaction]]
_RULES = ("meta.m_Financial_Rules", "meta.m_Data_Contracts", "silver.d_Tax_Rules")  # kept for each run


@dataclass
class Publisher:
    """The caller holds the home's lock."""

    home: Home
    registry: Registry
    settings: Settings
    control: ControlPlane
    begin: Begin

    def publish(self, run_id: str, request: Request) -> Outcome:
        """Raises only if the run could not start, or was interrupted; other failures are in the outcome."""
        self.control.refuse_if_corrupt()
        held = recovery.run_in_warehouse(self.home, read_only=False)  # which also shows that it is free
        recovery.close_unfinished_runs(self.control, held)
        inputs = inputs_fingerprint(self.home, self.settings, self.control, self.registry.own_files)
        outcome = Outcome(run_id, earlier=stored_receipts(self.control))
        settings = self.settings.model_dump_json()
        self.control.runs.start(run_id, inputs=inputs, registry=self.registry.fingerprint, settings=settings)
        try:
            self._run(outcome, request, inputs, held)
        except BaseException as error:
            outcome.failures.append(_failure(error, outcome.stage, self.home))
            if not isinstance(error, Exception):
                raise
        finally:
            if outcome.failures:
                self._record_failure(outcome)
        return outcome

    def _run(self, outcome: Outcome, request: Request, inputs: str, held: str | None) -> None:
        outcome.stage = "capture"
        reader = self._reader()
        evidence = capture(self.home.inbox, self.control, reader, outcome.run_id, reread=request.rebuild)
        outcome.paths, outcome.as_of = evidence.paths, request.as_of or evidence.as_of(date.today())
        self.control.runs.set_as_of(outcome.run_id, outcome.as_of, is_dated=request.as_of is not None)
        try:
            outcome.stage = "healing"
            self.control.artifacts.record(
                outcome.run_id, recovery.keep_if_ahead(self.home, self.control, held)
            )
            if held is None:
                self._open_first()
            self._build(outcome, request, inputs, evidence, reader)
        except (PfetlError, duckdb.Error) as error:
            if not recovery.is_corruption(error):
                raise
            self.control.artifacts.record(outcome.run_id, [recovery.set_aside_warehouse(self.home, error)])
            outcome.start_over()
            self._open_first()
            self._build(outcome, request, inputs, evidence, reader)
        if outcome.is_in_warehouse and self.control.artifacts.is_purge_due():
            outcome.stage = "purge"
            self._purge()
        if outcome.is_in_warehouse:
            seal(self.home, outcome.run_id)

    def _reader(self) -> ArtifactReader:
        return ArtifactReader(self.control, self.settings)

    def _makers(
        self, outcome: Outcome, plan: Plan, inputs: str, reader: ArtifactReader
    ) -> Mapping[str, Maker]:
        """A subclass may add tables that it makes itself."""
        return {}

    def _open_first(self) -> None:
        """For a file that is new or in doubt. Dagster's resource would retry a corrupt one, or a full disk."""
        if not self.home.warehouse.exists():
            self.home.warehouse_log.unlink(missing_ok=True)  # a deleted warehouse's
        connect(self.home, read_only=False).close()

    def _build(
        self, outcome: Outcome, request: Request, inputs: str, evidence: Evidence, reader: ArtifactReader
    ) -> None:
        last = self.control.runs.last_committed()
        is_intact = last is not None and is_sealed(self.home, last.run_id)
        with self.begin() as transaction:
            make_private(self.home.warehouse)
            outcome.stage = "plan"
            plan = self._plan(outcome, request, inputs, evidence, transaction, is_intact=is_intact)
            published = outcome.earlier.keys() | listed_tables(transaction.connection)
            outcome.retired = published - self.registry.tables
            bronze = BronzeSync(plan, evidence, reader)
            makers = self._makers(outcome, plan, inputs, reader)
            with closing(Writer(transaction, outcome)) as writer:
                Build(
                    outcome,
                    plan,
                    self.registry,
                    self.settings,
                    evidence,
                    self.control,
                    writer,
                    bronze,
                    makers,
                ).run()
            if not outcome.failures:
                outcome.stage = "commit"
                with uninterrupted():
                    self._commit(outcome, plan, evidence, transaction)

    def _plan(
        self,
        outcome: Outcome,
        request: Request,
        inputs: str,
        evidence: Evidence,
        tx: Transaction,
        *,
        is_intact: bool,
    ) -> Plan:
        """A selection is honoured only where the tables left alone are sure to be right."""
        assert outcome.as_of
        last, receipts = self.control.runs.last_committed(), outcome.earlier
        stores_agree = last is not None and published_run(tx.connection) == last.run_id
        bronze = [contract.table for contract in self.registry.layer("bronze")]
        broken = damaged(tx.connection, receipts, receipts) if stores_agree and not is_intact else []
        lost = [self.home.warehouse.name] if last and not stores_agree else []
        self.control.artifacts.record(
            outcome.run_id, (Event("healed", name, detail="Rebuilt") for name in (*lost, *broken))
        )
        is_same = last is not None and (last.inputs, last.as_of) == (inputs, outcome.as_of)
        rebuild = request.rebuild or not stores_agree or bool(set(bronze) & set(broken))
        rebuild |= last is not None and last.registry != self.registry.fingerprint
        rebuild |= self.control.artifacts.is_purge_due() or not receipts
        # Gating the old Bronze would take rows that were rejected from a waiting file for mended.
        is_blocked = any(row.artifact_id in evidence.pending for row in self.control.quarantine.open())
        selection = request.selection if is_same and not broken and not is_blocked else frozenset()
        plan = make_plan(self.registry, selection, evidence.pending, outcome.as_of, rebuild=rebuild)
        # A run that failed since may have rewritten the quarantine, which only gating again puts right.
        if rebuild or last is None or last.inputs != inputs or self.control.runs.recent(2)[-1] != last:
            return plan
        return replace(
            plan, reusable=frozenset(receipts.keys() - broken), is_same_day=last.as_of == outcome.as_of
        )

    def _commit(self, outcome: Outcome, plan: Plan, evidence: Evidence, transaction: Transaction) -> None:
        run_id, runs = outcome.run_id, self.control.runs
        if missing := {contract.table for contract in plan.contracts} ^ outcome.receipts.keys():
            raise PfetlError(f"The tables produced are not those planned: {', '.join(sorted(missing))}.")
        tables, retired = self.registry.tables, outcome.retired
        for table in retired:
            self.control.quarantine.replace(run_id, table, [])
            if table.lower() not in map(str.lower, tables):  # DuckDB's names have no letter case
                transaction.drop(table)
        rules = {
            table: records(transaction.connection, f"FROM {table}") for table in _RULES if table in tables
        }
        runs.mark(run_id, State.COMMITTING)
        transaction.commit(run_id)
        with self.control.transaction():
            runs.mark(run_id, State.DUCKDB_COMMITTED)
            runs.keep_receipts(
                run_id, {table: r.model_dump_json() for table, r in outcome.receipts.items()}, retired
            )
            for table, rows in rules.items():
                runs.record_rules(run_id, table, rows)
            if outcome.simulation:
                runs.record_simulation(run_id, outcome.simulation)
            for id_ in plan.artifacts:
                standing = evidence.in_force.get(id_)
                self.control.artifacts.mark_synced(id_, standing.wanted if standing else None)
                event = Event("synced" if standing else "withdrawn", evidence.paths.get(id_, ""), id_)
                self.control.artifacts.record(run_id, [event])
            self.control.artifacts.record(run_id, evidence.losses(plan.artifacts))
        with self.control.transaction():
            runs.converge(by=run_id)
            runs.mark(run_id, State.FULLY_COMMITTED)
        outcome.state = State.FULLY_COMMITTED

    def _purge(self) -> None:
        recovery.compact_warehouse(self.home)
        self.control.database.write("VACUUM")
        self.control.artifacts.mark_purged()

    def _record_failure(self, outcome: Outcome) -> None:
        """If a store fails here too, the run stays unfinished and the next one closes it."""
        with suppress(PfetlError, duckdb.Error, sqlite3.Error):
            if outcome.state != State.FULLY_COMMITTED:
                held = recovery.run_in_warehouse(self.home) if outcome.stage == "commit" else None
                outcome.state = recovery.state_after_failure(outcome.run_id, held)
            with self.control.transaction():
                self.control.runs.mark(outcome.run_id, outcome.state)
                for failure in outcome.failures:
                    self.control.runs.record_failure(outcome.run_id, failure)


def _failure(error: BaseException, stage: str, home: Home) -> Failure:
    trace = "".join(traceback.format_exception(error))
    if isinstance(error, PfetlError):
        return Failure(
            "settings" if isinstance(error, UsageError) else "data",
            stage,
            str(error),
            error.exit_status,
            trace,
        )
    if isinstance(error, sqlite3.Error):
        return Failure("control_plane", stage, explained(error, home), traceback=trace)
    if no_space := no_space_message(error, default=home.path):
        return Failure(
            "warehouse" if isinstance(error, duckdb.Error) else "files", stage, no_space, traceback=trace
        )
    if isinstance(error, duckdb.Error):
        return Failure("warehouse", stage, f"DuckDB failed at {stage}: {error}", traceback=trace)
    if isinstance(error, OSError):
        return Failure(
            "files", stage, f"{error}. Check the disk's free space and permissions.", traceback=trace
        )
    if isinstance(error, KeyboardInterrupt) or "Interrupted" in type(error).__name__:
        return Failure("process", stage, f"The run was interrupted at {stage}.", traceback=trace)
    message = (
        f"pfetl failed at {stage}: {type(error).__name__}: {error}\nRun with --verbose for the traceback."
    )
    return Failure("code", stage, message, traceback=trace)
