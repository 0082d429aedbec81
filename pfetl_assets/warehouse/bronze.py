"""Brings Bronze into step with the evidence in force."""

from collections import defaultdict
from dataclasses import replace

import polars as pl

from pfetl_assets.control.evidence import Evidence
from pfetl_assets.control.model import Ruling
from pfetl_assets.errors import PfetlError
from pfetl_assets.gate.engines.polars_casts import schema_of
from pfetl_assets.gate.verdict import Counts, Verdict
from pfetl_assets.privacy import masked
from pfetl_assets.registry.contract import Contract
from pfetl_assets.sources.model import Reading
from pfetl_assets.warehouse.artifact_reader import ArtifactReader
from pfetl_assets.warehouse.plan import STATEMENTS, Plan
from pfetl_assets.warehouse.transaction import Transaction, in_source_order


class BronzeSync:
    """Replacing and adding are one operation: the evidence already says which files supersede which."""

    def __init__(self, plan: Plan, evidence: Evidence, reader: ArtifactReader) -> None:
        self._plan, self._evidence = plan, evidence
        incoming = {id_: s for id_, s in evidence.in_force.items() if plan.rebuild or id_ in plan.artifacts}
        self._staying = {
            id_ for id_, artifact in evidence.artifacts.items() if artifact.synced
        } - plan.artifacts
        self._frames: dict[str | None, list[pl.DataFrame]] = defaultdict(list)
        for id_, outcome in reader.read({id_: standing.path for id_, standing in incoming.items()}):
            standing = incoming[id_]
            if not isinstance(outcome, Reading):
                raise PfetlError(
                    f"{standing.path} can no longer be read: {outcome} Run `pfetl run --rebuild`."
                )
            for attribute, frame in bronze_rows(outcome, id_, standing.path, standing.ruling).items():
                self._frames[attribute].append(frame)
        reader.release()

    def touches(self, contract: Contract) -> bool:
        concerned = {
            STATEMENTS,
            *(name for id_ in self._plan.artifacts for name in self._evidence.pending[id_]),
        }
        return bool(self._plan.artifacts) and contract.extraction_attribute in concerned

    def whole(self, contract: Contract) -> tuple[pl.DataFrame, Verdict]:
        """For a rebuild: the table as it would be read back. Undeclared columns are text."""
        schema = schema_of(contract)
        rows = pl.concat([pl.DataFrame(schema=schema), self._incoming(contract)], how="diagonal_relaxed")
        typed = rows.cast({name: schema.get(name, pl.String) for name in rows.columns})
        return in_source_order(typed), self._verdict(contract, rows.height)

    def update(self, contract: Contract, transaction: Transaction) -> tuple[str, Verdict]:
        """Gives the table's fingerprint and its counts."""
        incoming = self._incoming(contract)
        rows = incoming.height + transaction.keep_only(contract, self._staying)
        return transaction.append(contract, incoming, expected_rows=rows), self._verdict(contract, rows)

    def _incoming(self, contract: Contract) -> pl.DataFrame:
        frames = self._frames.pop(contract.extraction_attribute, [])
        return pl.concat(frames, how="diagonal_relaxed", rechunk=True) if frames else pl.DataFrame()

    def _verdict(self, contract: Contract, rows: int) -> Verdict:
        """The rows that files in force hold, and that later files overrode, count as superseded."""
        attribute = contract.extraction_attribute or ""
        held = sum(standing.summary.rows.get(attribute, 0) for standing in self._evidence.in_force.values())
        replaced = max(held - rows, 0)
        return Verdict(Counts(source=rows + replaced, good=rows, superseded=replaced))


def bronze_rows(reading: Reading, artifact_id: str, path: str, ruling: Ruling) -> dict[str, pl.DataFrame]:
    """Frames by extraction attribute, without the rows that other files have taken out of force."""
    provenance = {
        "_artifact_id": artifact_id,
        "_file": masked(path, ruling.account),
        "_account": ruling.account,
    }
    if ruling.out:  # the rows that are left no longer lead from one to the other
        reading = replace(reading, opening_balance=None, closing_balance=None)
    frames = {}
    for attribute, frame in {**reading.tables, STATEMENTS: _statement(reading)}.items():
        if out := ruling.out.get(attribute):
            frame = frame.filter(~pl.col("_source_row").is_in(out))
        frames[attribute] = frame.with_columns(
            pl.lit(value, pl.String).alias(name)
            for name, value in provenance.items()
            if name not in frame.columns
        )
    return frames


def _statement(reading: Reading) -> pl.DataFrame:
    first, last = reading.period or (None, None)
    figures = (reading.stated_value, reading.opening_balance, reading.closing_balance)
    return pl.DataFrame(
        [(reading.kind, first, last, *figures, " ".join(reading.holders) or None, reading.is_partial, last)],
        schema={
            "kind": pl.String,
            "period_start": pl.Date,
            "period_end": pl.Date,
            "stated_value": pl.Decimal(18, 2),
            "opening_balance": pl.Decimal(18, 2),
            "closing_balance": pl.Decimal(18, 2),
            "holders": pl.String,
            "is_partial": pl.Boolean,
            "_date": pl.Date,
        },
        orient="row",
    )
