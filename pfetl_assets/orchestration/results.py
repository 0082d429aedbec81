"""Tells Dagster what a finished run did: materializations only if it committed, and checks either way."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import asdict
from itertools import groupby
from typing import Any

import dagster as dg

from pfetl_assets.gate.verdict import Finding, Verdict
from pfetl_assets.orchestration.specs import CONTRACT_CHECK, asset_key, check_specs
from pfetl_assets.orchestration.stale_outputs import PUBLICATION
from pfetl_assets.privacy import masked
from pfetl_assets.registry.catalog import Registry
from pfetl_assets.registry.contract import Contract
from pfetl_assets.warehouse.outcome import Outcome
from pfetl_assets.warehouse.problems import where
from pfetl_assets.warehouse.receipts import Receipt
from pfetl_assets.wording import counted

INPUT_VERSION = "dagster/input_data_version"
_SHOWN = 20
_BRACKETS = str.maketrans("<>", "\u2039\u203a")  # the UI takes <ISIN> for a tag, and drops it
_PUNCTUATION = re.compile(r"[!-/:-@\[-`{-~]")


def results(context: dg.AssetExecutionContext, registry: Registry, outcome: Outcome) -> Iterator[Any]:
    """A run publishes more than was selected, and Dagster takes the rest only as plain events.

    Of those, a table that stood needs none, but for Gold's freshness.
    """
    assets, checks = context.selected_asset_keys, context.selected_asset_check_keys
    known = outcome.reused if _knows_the_last_publication(context.instance, registry, outcome) else set()
    for contract in registry:
        key, is_news = asset_key(contract), contract.table not in known
        receipt = outcome.receipts.get(contract.table) if outcome.is_in_warehouse else None
        if receipt and key in assets:
            yield _as_result(materialization(contract, registry, outcome), receipt)
        elif receipt and (is_news or contract.layer == "gold"):
            yield materialization(contract, registry, outcome)
        for spec in check_specs(contract):
            result = check_result(spec.name, contract, outcome)
            if spec.key in checks:
                yield dg.AssetCheckResult(**result)
            elif is_news and (receipt or contract.table in outcome.verdicts):
                yield dg.AssetCheckEvaluation(**result)


def _knows_the_last_publication(instance: dg.DagsterInstance, registry: Registry, outcome: Outcome) -> bool:
    """Dagster's folder may have been deleted, or be older than a restored home."""
    event = instance.get_latest_materialization_event(asset_key(registry[PUBLICATION]))
    last = outcome.earlier.get(PUBLICATION)
    return bool(event and last and (event.tags or {}).get("dagster/data_version") == last.fingerprint)


def materialization(contract: Contract, registry: Registry, outcome: Outcome) -> dg.AssetMaterialization:
    receipt = outcome.receipts[contract.table]
    metadata: dict[str, Any] = {
        "dagster/row_count": receipt.rows,
        "as_of": str(outcome.as_of),
        "fingerprint": receipt.fingerprint,
        "seconds": round(float(receipt.seconds), 3),
    }
    tags = {"dagster/data_version": receipt.fingerprint, "dagster/code_version": contract.version}
    tags |= input_tags(registry.dependencies(contract), outcome)
    return dg.AssetMaterialization(asset_key(contract), metadata=metadata, tags=tags)


def _as_result(event: dg.AssetMaterialization, receipt: Receipt) -> "dg.MaterializeResult[Receipt]":
    return dg.MaterializeResult(
        asset_key=event.asset_key,
        value=receipt,
        metadata=event.metadata,
        data_version=dg.DataVersion(receipt.fingerprint),
        tags={name: value for name, value in (event.tags or {}).items() if name.startswith(INPUT_VERSION)},
    )


def input_tags(inputs: Iterable[Contract], outcome: Outcome) -> dict[str, str]:
    """The versions that an asset was made from. Dagster finds only those of selected assets by itself."""
    receipts, tags = outcome.earlier | outcome.receipts, {}
    for each in (each for each in inputs if each.table in receipts):
        name = asset_key(each).to_user_string()
        tags[f"{INPUT_VERSION}/{name}"] = receipts[each.table].fingerprint
        tags[f"dagster/input_event_pointer/{name}"] = "NULL"  # without one, the input passes for new
    return tags


def check_result(name: str, contract: Contract, outcome: Outcome) -> dict[str, Any]:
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
    """A table's cell runs lines together, so a message of several is also given whole, as its remedy."""
    offences = [
        (masked(where(offence.places, outcome.paths)), masked(offence.message))
        for finding in findings
        for offence in finding.examples[:_SHOWN]
    ]
    records = [dg.TableRecord({"where": place, "problem": text.split("\n")[0]}) for place, text in offences]
    schema = dg.TableSchema([dg.TableColumn("where"), dg.TableColumn("problem")])
    shown: dict[str, Any] = {"offending_rows": dg.MetadataValue.table(records, schema)} if records else {}
    remedies = [f"{place}: {text}" if place else text for place, text in offences if "\n" in text.strip()]
    for number, text in enumerate(remedies, start=1):
        shown[f"remedy {number}" if number > 1 else "remedy"] = dg.MetadataValue.md(_as_markdown(text))
    return shown | {f"failed {finding.rule}": finding.rows for finding in findings}


def _as_markdown(message: str) -> str:
    """Sentences as inert prose, and the lines that are to be copied as a block of code."""
    blocks = []
    for is_prose, lines in groupby(message.strip().splitlines(), lambda line: line.endswith((".", ":", "?"))):
        if is_prose:
            blocks += [_PUNCTUATION.sub(r"\\\g<0>", line) for line in lines]
        else:
            blocks.append("\n".join(f"    {line.translate(_BRACKETS)}" for line in lines))
    return "\n\n".join(blocks)
