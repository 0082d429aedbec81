"""Meta's producers. They describe the run in progress, and keep no history: that is the control plane's."""

import json
from collections.abc import Iterator, Mapping
from dataclasses import asdict, dataclass
from datetime import UTC, date, datetime
from typing import Any

import polars as pl

from pfetl_assets import __version__
from pfetl_assets.control.evidence import Evidence
from pfetl_assets.control.plane import ControlPlane
from pfetl_assets.control.runs import Simulation
from pfetl_assets.finance.planning.fire.future import Forecast
from pfetl_assets.privacy import masked
from pfetl_assets.registry.catalog import Registry, contract_fingerprint
from pfetl_assets.settings import Settings
from pfetl_assets.shipped import code_fingerprint, fingerprint
from pfetl_assets.warehouse.outcome import Outcome
from pfetl_assets.warehouse.plan import Plan
from pfetl_assets.warehouse.problems import notices
from pfetl_assets.warehouse.receipts import Receipt


@dataclass(frozen=True)
class RunFacts:
    outcome: Outcome
    registry: Registry
    evidence: Evidence
    control: ControlPlane
    plan: Plan

    @property
    def receipts(self) -> dict[str, Receipt]:
        """Of Bronze, Silver and Gold as they will stand after the commit."""
        known = self.outcome.earlier | self.outcome.receipts
        return {
            contract.table: known[contract.table]
            for contract in self.registry.layer("bronze", "silver", "gold")
        }

    @property
    def paths(self) -> dict[str, str]:
        artifacts = self.evidence.artifacts
        return {
            id_: masked(path, artifacts[id_].summary.account) for id_, path in self.evidence.paths.items()
        }


def _frame(rows: list[dict[str, Any]]) -> pl.DataFrame:
    return pl.DataFrame(rows, infer_schema_length=None)


def file_registry(run: RunFacts) -> pl.DataFrame:
    rows = []
    for standing in run.evidence.standings:
        summary, id_ = standing.summary, standing.artifact.id
        first, last = summary.period or (None, None)
        rows.append(
            {
                "path": masked(standing.path, summary.account),
                "artifact_id": id_,
                "kind": summary.kind,
                "state": "SYNCED"
                if standing.state == "PENDING" and id_ in run.plan.artifacts
                else standing.state,
                "reason": standing.reason and masked(standing.reason, summary.account),
                "in_inbox": standing.in_inbox,
                "account": standing.account,
                "period_start": first,
                "period_end": last,
                "source_rows": None if summary.refusal else sum(summary.rows.values()),
            }
        )
    return _frame(rows)


def table_row_counts(run: RunFacts) -> pl.DataFrame:
    return _frame(
        [
            {"table_name": table, "row_count": receipt.rows, "fingerprint": receipt.fingerprint}
            | asdict(receipt.verdict.counts)
            for table, receipt in run.receipts.items()
        ]
    )


def data_contracts(run: RunFacts) -> pl.DataFrame:
    described = {"layer", "version", "domain", "grain", "description", "publication_order", "sync_category"}
    return _frame(
        [
            contract.model_dump(include=described | {"extraction_attribute"})
            | {
                "table_name": contract.table,
                "strategy": contract.materialization.strategy,
                "inputs": ", ".join(contract.inputs),
                "fingerprint": contract_fingerprint(contract),
            }
            for contract in run.registry
        ]
    )


def settings_in_force(settings: Settings) -> pl.DataFrame:
    given = dict(_flattened(settings.model_dump(mode="json", exclude_unset=True)))
    return _frame(
        [
            {"setting": masked(key), "value": value and masked(value), "is_default": key not in given}
            for key, value in _flattened(settings.model_dump(mode="json"))
        ]
    )


def _flattened(section: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, str | None]]:
    for key, value in section.items():
        if isinstance(value, dict):
            yield from _flattened(value, f"{prefix}{key}.")
        else:
            is_text = value is None or isinstance(value, str)
            yield f"{prefix}{key}", value if is_text else json.dumps(value, ensure_ascii=False)


def quarantine(run: RunFacts) -> pl.DataFrame:
    paths = run.paths
    return _frame(
        [
            {
                "id": row.id,
                "table_name": row.table,
                "file": paths.get(row.artifact_id or ""),
                "raw_values": json.dumps(row.values, ensure_ascii=False),
                "errors": " ".join(row.errors),
                "accepted_reason": row.accepted_reason and masked(row.accepted_reason),
                "_artifact_id": row.artifact_id,
                "_source_row": row.row,
            }
            for row in run.control.quarantine.unresolved()
        ]
    )


def attention(run: RunFacts) -> pl.DataFrame:
    found = notices(run.evidence, run.receipts, run.evidence.losses(run.plan.artifacts))
    return _frame([notice._asdict() | {"message": masked(notice.message)} for notice in found])


def latest_simulation(run: RunFacts, wealth_fire_analytics: pl.DataFrame, settings: Settings) -> pl.DataFrame:
    """Equal input and model fingerprints must give an equal result fingerprint."""
    fire, simulated = settings.fire, wealth_fire_analytics.drop_nulls("success_probability")
    if simulated.is_empty():
        return pl.DataFrame()
    run.outcome.simulation = Simulation(
        fire.seed,
        input_fingerprint=fingerprint(*simulated["inputs_fingerprint"]),
        model_fingerprint=fingerprint(
            code_fingerprint("finance/planning/fire"),
            fire.model_dump_json(exclude={"seed"}),
            settings.tax.model_dump_json(include={"people": {"__all__": {"born"}}}),
        ),
        result_fingerprint=fingerprint(simulated.select(Forecast._fields).rows()),
    )
    size = {"paths": fire.paths, "months": fire.months, "month_ends": simulated.height}
    return _frame([run.outcome.simulation._asdict() | size])


def publication(run: RunFacts, as_of: date) -> pl.DataFrame:
    return _frame(
        [
            {
                "run_id": run.outcome.run_id,
                "as_of": as_of,
                "published_at": datetime.now(UTC).replace(tzinfo=None),
                "pfetl_version": __version__,
                "registry_fingerprint": run.registry.fingerprint,
            }
        ]
    )
