"""The gate: first transformations, casts, row rules, later transformations, the strategy, dataset rules."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Generic, TypeVar

from pfetl_assets.gate import casts, steps
from pfetl_assets.gate.dataset_rules import dataset_findings
from pfetl_assets.gate.later_steps import enrich
from pfetl_assets.gate.row_rules import apply_rules, split
from pfetl_assets.gate.rows import POSITION, R, Rows
from pfetl_assets.gate.strategies import fold_editions
from pfetl_assets.gate.verdict import Counts, Finding, Offence, Verdict
from pfetl_assets.registry.contract import Contract
from pfetl_assets.registry.ddl import literal
from pfetl_assets.registry.fields import WORKING

T = TypeVar("T")


def _now() -> datetime:
    return datetime.now(UTC).replace(tzinfo=None)


@dataclass(frozen=True)
class RunContext:
    """The source and time of a run, for lineage columns and freshness checks."""

    source: str = ""
    run_id: str = ""
    started: datetime = field(default_factory=_now)
    as_of: datetime | None = None


@dataclass(frozen=True)
class Gated(Generic[T]):
    good: T  # typed, in the contract's column order
    bad: T  # the quarantined rows as they came, with `ERRORS`
    table: T  # the good rows, folded into the earlier ones by the contract's strategy
    verdict: Verdict


def gate(
    contract: Contract,
    source: R,
    read: Callable[[str], R],
    earlier: Sequence[R] = (),
    run_context: RunContext | None = None,
    *,
    is_rehearsal: bool = False,
    fold: Callable[[Contract, Sequence[R], R], R] = fold_editions,
) -> Gated[R]:
    """`read` gives the tables that rules and lookups name. Rules and messages may use undeclared columns.

    An empty source may lack those columns, so its SQL is not run, unless running it is the point: a rehearsal.
    """
    run_context = run_context or RunContext()
    rows = steps.shape(contract, source).settled()
    height, lineage = rows.height, _lineage(contract, rows, run_context)
    findings = _unknown_fields(contract, rows)
    left_out: Counter[str] = Counter()
    types = {name: kind for name, kind in contract.types.items() if name not in contract.later_fields}
    if height or is_rehearsal:
        rows, left_out, conflicts = steps.transform(contract, rows)
        rows = casts.typed(rows, types)
        good, bad, faults = apply_rules(contract, rows, read)
        good, later_faults = enrich(contract, good, read, lineage)
        findings = [*conflicts, *findings, *faults, *later_faults]
    else:
        rows = casts.typed(rows, types)
        good, bad, _ = split(rows, ())
        good = good.adding(_absent(contract, good) | lineage)
    good = _published(contract, good)
    table = fold(contract, earlier, good)
    findings += dataset_findings(contract, rows, table, run_context.as_of or run_context.started)
    blocked = rows.height - good.height - bad.height if any(f.severity == "block" for f in findings) else 0
    counts = Counts(height, good.height, bad.height + blocked, **left_out)
    good, table = (_published(contract, part.in_order(), is_final=True) for part in (good, table))
    return Gated(good, bad.adding(lineage), table, Verdict(counts, tuple(findings)))


def _absent(contract: Contract, rows: Rows) -> dict[str, str]:
    made = (step.later.field for step in contract.transformations if step.later)
    kinds = {name: kind.sql if (kind := contract.types.get(name)) else "VARCHAR" for name in made}
    return {name: f"CAST(NULL AS {kind})" for name, kind in kinds.items() if name not in rows.types}


def _published(contract: Contract, rows: R, *, is_final: bool = False) -> R:
    """The declared fields, then those that the gate made, then any others that the contract keeps."""
    made = [name for name in rows.types if name in contract.later_fields]
    others = [name for name in rows.types if contract.keeps_unknown_fields and not name.startswith(WORKING)]
    names = [*(name for name in contract.types if name in rows.types), *others, *made]
    return rows.only(*names, *([] if is_final else [POSITION]))


def _lineage(contract: Contract, rows: Rows, run_context: RunContext) -> dict[str, str]:
    source = '"_file"' if "_file" in rows.types else literal(run_context.source)
    values = (source, literal(run_context.run_id), f"TIMESTAMP '{run_context.started:%Y-%m-%d %H:%M:%S}'")
    return dict(zip(contract.lineage_columns, values, strict=False))


def _unknown_fields(contract: Contract, rows: Rows) -> list[Finding]:
    unknown = [name for name in rows.types if name not in contract.types and not name.startswith("_")]
    if contract.model.unknown_fields != "error" or not unknown:
        return []
    message = f"The contract does not declare {', '.join(unknown)}. Declare them, or set unknown_fields."
    return [Finding("no_unknown_fields", "block", 0, (Offence(message),))]
