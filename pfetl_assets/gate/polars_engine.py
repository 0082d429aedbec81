"""The gate on Polars: first transformations, casts, row rules, dataset rules.

Every rule is evaluated on every row, and only then are the rows split. A rejected row therefore carries
all its reasons, beside the values it came with and not the nulls that failed casts left.
"""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass

import polars as pl

from pfetl_assets.gate import checks
from pfetl_assets.gate.casts import cast, dtype_of, emptied
from pfetl_assets.gate.checks import Check
from pfetl_assets.gate.dataset_rules import dataset_findings
from pfetl_assets.gate.messages import filled, offences
from pfetl_assets.gate.steps import conflicts, deduplicated
from pfetl_assets.gate.verdict import ERRORS, Counts, Finding, Offence, Verdict
from pfetl_assets.registry.contract import Contract

ReadTable = Callable[[str], pl.DataFrame]


@dataclass(frozen=True)
class Gated:
    good: pl.DataFrame  # typed, in the contract's column order
    bad: pl.DataFrame  # the quarantined rows as they came, with `ERRORS`
    verdict: Verdict


def gate(contract: Contract, source: pl.DataFrame, read: ReadTable) -> Gated:
    """`read` gives the tables that `references` rules name. Rules and messages may use undeclared columns."""
    raw, left_out, findings = _transformed(contract, _shaped(contract, source))
    typed = _with_references(contract, _typed(contract, raw), read)
    failed = _failures(contract, raw, typed)
    findings += _unknown_fields(contract, source)

    blocked = _any(raw, [rows for check, rows in failed if check.severity == "block"])
    failed = [(check, rows & ~blocked if check.severity == "quarantine" else rows) for check, rows in failed]
    quarantined = _any(raw, [rows for check, rows in failed if check.severity == "quarantine"])
    is_good = ~(blocked | quarantined)
    for check, rows in failed:
        offending = rows & is_good if check.severity == "warn" else rows
        if count := int(offending.sum()):
            findings.append(
                Finding(check.name, check.severity, count, offences(raw.filter(offending), check.message))
            )

    good = typed if is_good.all() else typed.filter(is_good)
    findings += dataset_findings(contract, typed, good)
    counts = Counts(source.height, good.height, raw.height - good.height, **left_out)
    kept = [column.name for column in contract.columns]
    if contract.model.unknown_fields == "keep":
        kept += [name for name in raw.columns if name not in kept]
    return Gated(good.select(kept), _rejects(raw, failed, quarantined), Verdict(counts, tuple(findings)))


def _shaped(contract: Contract, source: pl.DataFrame) -> pl.DataFrame:
    """Every declared field is present, and an empty value is null."""
    schema = source.schema
    shaped = source.with_columns(
        emptied(pl.col(column.name), schema[column.name])
        if column.name in schema
        else pl.lit(None, dtype_of(column.column_type)).alias(column.name)
        for column in contract.columns
    )
    return shaped.head(source.height)  # literals alone would give a frame without columns one row


def _transformed(contract: Contract, rows: pl.DataFrame) -> tuple[pl.DataFrame, Counter[str], list[Finding]]:
    left_out: Counter[str] = Counter()
    findings: list[Finding] = []
    for step in contract.transformations if rows.height else ():
        before = rows.height
        if step.deduplicate:
            findings += conflicts(rows, step.deduplicate, contract)
            rows = deduplicated(rows, step.deduplicate, contract)
            left_out["superseded"] += before - rows.height
        elif step.filter:
            rows = rows.filter(pl.sql_expr(step.filter))
            left_out["filtered"] += before - rows.height
    return rows, left_out, findings


def _typed(contract: Contract, raw: pl.DataFrame) -> pl.DataFrame:
    schema = raw.schema
    changing = [column for column in contract.columns if schema[column.name] != dtype_of(column.column_type)]
    typed = raw.with_columns(
        cast(pl.col(c.name), schema[c.name], c.column_type).alias(c.name) for c in changing
    )
    return typed.with_columns(
        (typed[c.name].is_null() & raw[c.name].is_not_null()).alias(checks.unreadable_flag(c.name))
        for c in changing
    )


def _with_references(contract: Contract, typed: pl.DataFrame, read: ReadTable) -> pl.DataFrame:
    return typed.with_columns(
        pl.col(link.field)
        .is_in(read(link.table)[link.column or link.field].implode())
        .alias(checks.found_flag(rule))
        for rule in contract.quality.row_rules
        if (link := rule.references)
    )


def _failures(contract: Contract, raw: pl.DataFrame, typed: pl.DataFrame) -> list[tuple[Check, pl.Series]]:
    """Each check that some row fails, with those rows marked."""
    if typed.is_empty():
        return []
    unreadable = {
        c.name: flag for c in contract.columns if (flag := checks.unreadable_flag(c.name)) in typed.columns
    }
    failed = [
        (checks.type_check(c), typed[unreadable[c.name]]) for c in contract.columns if c.name in unreadable
    ]
    failed += [
        (checks.required_check(c), raw[c.name].is_null()) for c in contract.columns if contract.is_required(c)
    ]
    rules = checks.rule_checks(contract)
    marks = typed.with_columns(_fails(check, unreadable).alias(f"__fails_{check.name}") for check in rules)
    failed += [(check, marks[f"__fails_{check.name}"]) for check in rules]
    return [(check, rows) for check, rows in failed if rows.any()]


def _fails(check: Check, unreadable: dict[str, str]) -> pl.Expr:
    """A value that failed its cast has its reason already; the rules about it would only add noise."""
    holds = pl.sql_expr(check.sql)
    excused = [pl.col(unreadable[name]) for name in holds.meta.root_names() if name in unreadable]
    return ~pl.any_horizontal(holds.fill_null(False), *excused)


def _any(raw: pl.DataFrame, marks: list[pl.Series]) -> pl.Series:
    found = pl.repeat(False, raw.height, eager=True)
    for rows in marks:
        found |= rows
    return found


def _rejects(
    raw: pl.DataFrame, failed: list[tuple[Check, pl.Series]], quarantined: pl.Series
) -> pl.DataFrame:
    reasons = [
        pl.when(rows.filter(quarantined)).then(filled(check.message, raw.schema))
        for check, rows in failed
        if check.severity == "quarantine"
    ]
    errors = pl.concat_list(reasons).list.drop_nulls() if reasons else pl.lit([], pl.List(pl.String))
    return raw.filter(quarantined).with_columns(errors.alias(ERRORS))


def _unknown_fields(contract: Contract, source: pl.DataFrame) -> list[Finding]:
    declared = {column.name for column in contract.columns}
    unknown = [name for name in source.columns if name not in declared and not name.startswith("_")]
    if contract.model.unknown_fields != "error" or not unknown:
        return []
    message = f"The contract does not declare {', '.join(unknown)}. Declare them, or set unknown_fields."
    return [Finding("no_unknown_fields", "block", 0, (Offence(message),))]
