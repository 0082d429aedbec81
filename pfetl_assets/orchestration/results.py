"""Tells Dagster what a finished run did: materializations only if it committed, and checks either way."""

from collections.abc import Iterator
from dataclasses import asdict
from typing import Any

import dagster as dg

from pfetl_assets.gate.verdict import Finding, Verdict
from pfetl_assets.orchestration.io_manager import receipt_metadata
from pfetl_assets.orchestration.specs import CONTRACT_CHECK, asset_key, check_specs
from pfetl_assets.privacy import masked
from pfetl_assets.registry.catalog import Registry
from pfetl_assets.registry.contract import Contract
from pfetl_assets.warehouse.outcome import Outcome
from pfetl_assets.warehouse.problems import where
from pfetl_assets.wording import counted

_SHOWN = 20


def results(context: dg.AssetExecutionContext, registry: Registry, outcome: Outcome) -> Iterator[Any]:
    """A run publishes more than was selected, and Dagster takes the rest only as plain events."""
    assets, checks = context.selected_asset_keys, context.selected_asset_check_keys
    for contract in registry:
        key = asset_key(contract)
        receipt = outcome.receipts.get(contract.table) if outcome.is_in_warehouse else None
        if receipt and key in assets:
            yield dg.MaterializeResult(
                asset_key=key, value=receipt, data_version=dg.DataVersion(receipt.fingerprint)
            )
        elif receipt:
            tags = {"dagster/data_version": receipt.fingerprint, "dagster/code_version": contract.version}
            yield dg.AssetMaterialization(key, metadata=receipt_metadata(receipt), tags=tags)
        for spec in check_specs(contract):
            result = _check_result(spec.name, contract, outcome)
            if spec.key in checks:
                yield dg.AssetCheckResult(**result)
            elif receipt or (contract.table in outcome.verdicts and not result["passed"]):
                yield dg.AssetCheckEvaluation(**result)


def _check_result(name: str, contract: Contract, outcome: Outcome) -> dict[str, Any]:
    identity = {"asset_key": asset_key(contract), "check_name": name}
    verdict, note = outcome.verdicts.get(contract.table), ""
    if verdict is None:
        # The UI shows a planned check with no result as failed, which would hide the real failure among many.
        if (survivor := outcome.earlier.get(contract.table)) is None:
            return identity | {
                "passed": True,
                "description": "The table is not published yet: no rows to check.",
            }
        verdict, note = survivor.verdict, "This run did not reach the table; this is its last publication. "
    findings = _findings(name, contract, verdict)
    is_error = any(finding.severity == "block" for finding in findings)
    is_error |= name == CONTRACT_CHECK and contract.table in outcome.over_limit
    is_settled = contract.table in outcome.all_accepted and all(f.severity == "quarantine" for f in findings)
    summary = "; ".join(f"{found.rule}: {counted(found.rows, 'row')}" for found in findings)
    return identity | {
        "passed": not findings or is_settled,
        "severity": dg.AssetCheckSeverity.WARN if findings and not is_error else dg.AssetCheckSeverity.ERROR,
        "description": note + (summary or f"Holds for {counted(verdict.counts.good, 'row')}."),
        "metadata": _offending_rows(findings, outcome) | asdict(verdict.counts),
    }


def _findings(name: str, contract: Contract, verdict: Verdict) -> list[Finding]:
    named = {rule.label for rule in contract.named_checks}
    return [
        found for found in verdict.findings if (found.rule if found.rule in named else CONTRACT_CHECK) == name
    ]


def _offending_rows(findings: list[Finding], outcome: Outcome) -> dict[str, Any]:
    records = [
        dg.TableRecord(
            {"where": masked(where(offence.places, outcome.paths)), "problem": masked(offence.message)}
        )
        for finding in findings
        for offence in finding.examples[:_SHOWN]
    ]
    schema = dg.TableSchema([dg.TableColumn("where"), dg.TableColumn("problem")])
    rows = {"offending_rows": dg.MetadataValue.table(records, schema)} if records else {}
    return rows | {f"failed {finding.rule}": finding.rows for finding in findings}
