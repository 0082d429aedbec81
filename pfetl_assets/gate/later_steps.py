"""The transformations that follow the rules. They see only good rows, so a fault here is the contract's, and blocks."""

from collections.abc import Callable, Mapping
from dataclasses import replace

from pfetl_assets.gate import casts, checks
from pfetl_assets.gate.messages import offences
from pfetl_assets.gate.row_rules import linked, split
from pfetl_assets.gate.rows import R
from pfetl_assets.gate.steps import require_columns
from pfetl_assets.gate.verdict import Finding
from pfetl_assets.registry.contract import Contract
from pfetl_assets.registry.ddl import quoted
from pfetl_assets.registry.fields import WORKING
from pfetl_assets.registry.steps import Lookup

_MARK, _VALUE = f"{WORKING}mark", f"{WORKING}value"


def enrich(
    contract: Contract, good: R, read: Callable[[str], R], lineage: Mapping[str, str]
) -> tuple[R, list[Finding]]:
    findings: list[Finding] = []
    for step in contract.transformations:
        if step.derive:
            with good.blaming(f"the derived field `{step.derive.field}`", step.derive.sql):
                good = good.adding({step.derive.field: step.derive.sql})
        elif step.lookup:
            good, ambiguous = _looked_up(good, step.lookup, read(step.lookup.table))
            findings += ambiguous
        if step.later:
            good, faults = _as_declared(contract, good, step.later.field)
            findings += faults
    return good.adding(lineage), findings


def _looked_up(rows: R, step: Lookup, table: R) -> tuple[R, list[Finding]]:
    """A key with two values would multiply rows, or pick one by chance."""
    require_columns(rows, "lookup", [step.on])
    pairs = linked(table, step.table, {step.on: step.key or step.on, _VALUE: step.value or step.field})
    pairs = casts.typed(pairs, {step.on: kind} if (kind := rows.types[step.on]) else {})
    pairs = _one_each(pairs.where(f"{quoted(step.on)} IS NOT NULL").numbered(), step.on, _VALUE).settled()
    rivals = pairs.marking_repeated(_MARK, [step.on]).where(quoted(_MARK))
    message = f'{step.table} has more than one {step.value or step.field} for "{{{step.on}}}". Keep one.'
    findings = (
        [Finding(f"{step.field}_lookup", "block", rivals.height, offences(rivals.examples(), message))]
        if rivals.height
        else []
    )
    joined = rows.joined(_one_each(pairs, step.on).only(step.on, _VALUE), step.on)
    return joined.selected({name: name for name in rows.types} | {step.field: _VALUE}).settled(), findings


def _one_each(rows: R, *keys: str) -> R:
    return rows.marking_last(_MARK, keys).where(quoted(_MARK))


def _as_declared(contract: Contract, rows: R, name: str) -> tuple[R, list[Finding]]:
    rows = casts.without_raw_values(rows).tidied([name], "empty")
    if name not in contract.types:
        return rows, []
    rows = casts.typed(rows, {name: contract.types[name]})
    due = [replace(check, severity="block") for check in checks.field_checks(contract, rows, [name])]
    return rows, split(rows.adding({check.flag: f"NOT ({check.sql})" for check in due}), due).findings
