"""Walks a plan inside the transaction: produce, gate, write and count each table that may have changed."""

import hashlib
import logging
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

import polars as pl

from pfetl_assets.control.evidence import Evidence
from pfetl_assets.control.plane import ControlPlane
from pfetl_assets.control.quarantine import QuarantinedRow
from pfetl_assets.control.runs import Failure
from pfetl_assets.gate.pipeline import Gated
from pfetl_assets.gate.rejects import rejects
from pfetl_assets.registry.catalog import Registry
from pfetl_assets.registry.contract import Contract
from pfetl_assets.registry.producers import asks_for
from pfetl_assets.settings import Settings
from pfetl_assets.warehouse import problems
from pfetl_assets.warehouse.bronze import BronzeSync
from pfetl_assets.warehouse.instrument_checks import ALWAYS_GATED, NAME_INSTRUMENTS, with_rejected
from pfetl_assets.warehouse.meta import RunFacts
from pfetl_assets.warehouse.outcome import COMPARED, Outcome
from pfetl_assets.warehouse.plan import Plan
from pfetl_assets.warehouse.production import Production
from pfetl_assets.warehouse.receipts import Receipt, Shape, damaged
from pfetl_assets.warehouse.writer import UNWRITTEN, Writer
from pfetl_assets.wording import counted

log = logging.getLogger("pfetl")
Maker = Callable[[Callable[[str], pl.DataFrame]], Gated[pl.DataFrame]]


@dataclass
class Build:
    """Once a gate has failed nothing more is written, but the rest of Silver is still gated where its inputs
    allow, so that one run reports every problem in the user's files.
    """

    outcome: Outcome
    plan: Plan
    registry: Registry
    settings: Settings
    evidence: Evidence
    control: ControlPlane
    writer: Writer
    bronze: BronzeSync
    makers: Mapping[str, Maker]  # for the tables that no producer of pfetl's makes
    _frames: dict[str, pl.DataFrame] = field(default_factory=dict)
    _with_rejected: dict[str, pl.DataFrame] = field(default_factory=dict)
    _unusable: set[str] = field(default_factory=set)
    _changed: set[str] = field(default_factory=set)

    def run(self) -> None:
        earlier = {table: receipt for table, receipt in self.outcome.earlier.items() if table in COMPARED}
        sound = earlier.keys() - damaged(self.writer.wait().connection, earlier, earlier)
        self.outcome.before = {table: self.writer.wait().read(self.registry[table]) for table in sound}
        last_reader = {s.table: c.table for c in self.plan.contracts for s in self.registry.read_by(c)}
        for number, contract in enumerate(self.plan.contracts, start=1):
            self.outcome.stage = contract.table
            if self._is_beyond_reach(contract):
                self._unusable.add(contract.table)
            elif (rows := self._publish(contract)) is not None:
                progress = {"progress": (number, len(self.plan.contracts))}
                log.info("%s: %s", contract.table, counted(rows, "row"), extra=progress)
            for table in list(self._frames):
                if last_reader.get(table, contract.table) == contract.table:
                    del self._frames[table]
        self.writer.wait()

    def _is_beyond_reach(self, contract: Contract) -> bool:
        inputs = {source.table for source in self.registry.dependencies(contract)}
        if contract.table in ALWAYS_GATED and inputs & self._unusable <= self.outcome.verdicts.keys():
            if inputs & self._unusable:
                self._unusable.add(contract.table)
            return False
        return bool(self.outcome.failures and (contract.layer != "silver" or inputs & self._unusable))

    def _publish(self, contract: Contract) -> int | None:
        """Gives the table's rows, unless the run has failed."""
        table, started = contract.table, time.perf_counter()
        standing = self.outcome.earlier[table] if table in self.plan.reusable else None
        if standing and self._would_be_the_same(contract, standing):
            self.outcome.receipts[table] = standing.model_copy(update={"seconds": 0.0})
            self.outcome.verdicts[table] = standing.verdict
            self.outcome.reused.add(table)
            return standing.rows
        receipt = (
            self._write_bronze(contract) if contract.extraction_attribute else self._write(contract, standing)
        )
        if receipt is None:
            return None
        self.outcome.receipts[table] = receipt.model_copy(update={"seconds": time.perf_counter() - started})
        return receipt.rows

    def _write_bronze(self, contract: Contract) -> Receipt:
        self._changed.add(contract.table)
        if not self.plan.rebuild:
            fingerprint, verdict = self.bronze.update(contract, self.writer.wait())
            return Receipt(fingerprint=fingerprint, verdict=verdict)
        self._frames[contract.table], verdict = self.bronze.whole(contract)
        self.writer.replace(contract, self._frames[contract.table])
        return Receipt(fingerprint=UNWRITTEN, verdict=verdict)

    def _write(self, contract: Contract, standing: Receipt | None) -> Receipt | None:
        """A table that comes out as it was is not written again. None if the run has failed."""
        gated = self._gated(contract)
        self._frames[contract.table], hashed = gated.table, digest(gated.table)
        self._judge(contract, gated)
        same = standing if standing and standing.digest == hashed else None
        if not same:
            self._changed.add(contract.table)
        if self.outcome.failures:
            return None
        if not same:
            self.writer.replace(contract, gated.table)
        return Receipt(
            fingerprint=same.fingerprint if same else UNWRITTEN,
            verdict=gated.verdict,
            shape=Shape.of(contract),
            digest=hashed,
        )

    def _would_be_the_same(self, contract: Contract, standing: Receipt) -> bool:
        if contract.extraction_attribute:
            return not self.bronze.touches(contract)
        if not contract.is_pure or standing.verdict.counts.quarantined:
            return False
        if self.outcome.failures and contract.table in ALWAYS_GATED:
            return False
        is_undisturbed = self._changed.isdisjoint(source.table for source in self.registry.read_by(contract))
        return is_undisturbed and (self.plan.is_same_day or not asks_for(contract, "as_of"))

    def _gated(self, contract: Contract) -> Gated[pl.DataFrame]:
        if make := self.makers.get(contract.table):
            return make(self._read)
        context: dict[str, object] = {"settings": self.settings, "as_of": self.plan.as_of}
        if contract.layer == "meta":
            self.writer.wait()
            context["run"] = RunFacts(self.outcome, self.registry, self.evidence, self.control, self.plan)
        if contract.table in self.plan.reusable and asks_for(contract, "previous"):
            context["previous"] = self.writer.wait().read(contract)
        read = self._read_with_rejected if contract.table in ALWAYS_GATED else self._read
        return Production(read, context).make(contract)

    def _read_with_rejected(self, table: str) -> pl.DataFrame:
        return self._with_rejected[table] if table in self._with_rejected else self._read(table)

    def _read(self, table: str) -> pl.DataFrame:
        contract = self.registry[table]
        if contract.table not in self._frames:
            self._frames[contract.table] = self.writer.wait().read(contract)
        return self._frames[contract.table]

    def _judge(self, contract: Contract, gated: Gated[pl.DataFrame]) -> None:
        verdict = gated.verdict
        self.outcome.verdicts[contract.table] = verdict
        messages = list(problems.blocking_findings(contract, verdict, self.evidence.paths))
        if messages:
            self._unusable.add(contract.table)
        if not (unaccepted := self._quarantine(contract, gated)):
            self.outcome.all_accepted.add(contract.table)
        elif message := problems.too_many_rejects(
            contract, gated.good.height + verdict.counts.quarantined, unaccepted, self.evidence.paths
        ):
            self.outcome.over_limit.add(contract.table)
            messages.append(message)
            if contract.table in NAME_INSTRUMENTS:
                ids = {row.id for row in unaccepted}
                is_open = [reject.id in ids for reject in rejects(contract, gated.bad)]
                self._with_rejected[contract.table] = with_rejected(contract, gated, is_open)
        self.outcome.failures += [Failure("data", contract.table, message) for message in messages]

    def _quarantine(self, contract: Contract, gated: Gated[pl.DataFrame]) -> list[QuarantinedRow]:
        """Records the table's rejected rows, and gives those that nobody has accepted."""
        rows = []
        for reject in rejects(contract, gated.bad):
            artifact_id, row = (reject.place.artifact_id, reject.place.row) if reject.place else (None, None)
            rows.append(
                QuarantinedRow(reject.id, contract.table, artifact_id, row, reject.values, reject.errors)
            )
        self.control.quarantine.replace(self.outcome.run_id, contract.table, rows)
        accepted = self.control.quarantine.accepted_ids() if rows else set()
        return [row for row in rows if row.id not in accepted]


def digest(frame: pl.DataFrame) -> str:
    """Of its types and its rows, in their order."""
    rows = frame.hash_rows().to_numpy().tobytes() if frame.width else b""
    return hashlib.sha256(str(frame.schema).encode() + rows).hexdigest()[:16]
