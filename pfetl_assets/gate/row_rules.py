"""Judges each row. Every rule is evaluated on every row, and only then are the rows split.

A rejected row therefore carries all its reasons, beside the values it came with and not the nulls that failed
casts left.
"""

from collections.abc import Callable, Sequence
from typing import Generic, NamedTuple

from pfetl_assets.gate import casts, checks
from pfetl_assets.gate.checks import Check
from pfetl_assets.gate.messages import offences
from pfetl_assets.gate.rows import R
from pfetl_assets.gate.steps import require_columns
from pfetl_assets.gate.verdict import ERRORS, Finding
from pfetl_assets.registry.contract import Contract
from pfetl_assets.registry.ddl import quoted
from pfetl_assets.registry.fields import RAGGED, WORKING


class Judged(NamedTuple, Generic[R]):
    good: R
    bad: R  # the quarantined rows as they came, with `ERRORS`
    findings: list[Finding]


def apply_rules(contract: Contract, rows: R, read: Callable[[str], R]) -> Judged[R]:
    """`rows` are typed."""
    fields = [name for name in rows.types if name not in contract.later_fields]
    shape = [checks.RAGGED_CHECK] if RAGGED in rows.types else []
    standing = [*shape, *checks.field_checks(contract, rows, fields)]
    rules = checks.rule_checks(contract)
    marked = _with_references(contract, rows, read).adding({c.flag: f"NOT ({c.sql})" for c in standing})
    for check in rules:
        # A value that failed its cast has its reason already; the rules about it would only add noise.
        holds = [
            f"coalesce(({check.sql}\n), FALSE)",
            *casts.excuses(rows, check.sql),
            *(quoted(RAGGED) for _ in shape),
        ]
        with rows.blaming(f"the rule `{check.name}`", check.sql):
            marked = marked.adding({check.flag: f"NOT ({' OR '.join(holds)})"})
    return split(marked.settled(), [*standing, *rules])


def _with_references(contract: Contract, rows: R, read: Callable[[str], R]) -> R:
    for rule in contract.quality.row_rules:
        if link := rule.references:
            known = linked(read(link.table), link.table, {link.field: link.column or link.field})
            known = casts.typed(known, {link.field: contract.types[link.field]})
            rows = rows.marking_found(checks.found_flag(rule), link.field, known)
    return rows


def linked(other: R, table: str, columns: dict[str, str]) -> R:
    """Columns of another table. One that has no rows yet may have no columns either."""
    if absent := [name for name in columns.values() if name not in other.types]:
        require_columns(other, table, absent if other.height else ())
        other = other.adding(dict.fromkeys(absent, "CAST(NULL AS VARCHAR)"))
    return other.selected(columns)


def split(marked: R, all_checks: Sequence[Check]) -> Judged[R]:
    """A row that blocks the run is not quarantined too, since it could then be accepted.

    Whichever rule stops a row, the others that it fails are told with it: a quarantined row's in its `ERRORS`,
    and a blocked row's as findings.
    """
    failures = marked.counts([check.flag for check in all_checks])
    failed = [check for check, count in zip(all_checks, failures, strict=True) if count]
    blocked, rejected = (
        _any([c for c in failed if c.severity == severity]) for severity in ("block", "quarantine")
    )
    is_good = f"NOT ({blocked} OR {rejected})"
    good = marked.where(is_good) if any(check.severity != "warn" for check in failed) else marked
    among = {"quarantine": f"NOT {blocked}", "block": blocked, "warn": f"({blocked} OR NOT {rejected})"}
    findings = []
    for check in failed:
        # The value that a blocking rule asks for, such as a rate, is often why a required one is empty.
        also_blocks = check.severity == "quarantine" and not check.is_required and blocked != _any([])
        for severity in (check.severity, "block") if also_blocks else (check.severity,):
            offending = casts.as_they_came(marked.where(f"{quoted(check.flag)} AND {among[severity]}"))
            if offending.height:
                examples = offences(offending.examples(), check.message)
                findings.append(Finding(check.name, severity, offending.height, examples))
    rest = casts.as_they_came(marked.where(f"{rejected} AND NOT {blocked}"))
    reasons = sorted((c for c in failed if c.severity != "block"), key=lambda check: check.severity == "warn")
    bad = rest.worded(ERRORS, {check.flag: check.message for check in reasons})
    return Judged(
        good, bad.in_order().only(*(name for name in bad.types if not name.startswith(WORKING))), findings
    )


def _any(failed: Sequence[Check]) -> str:
    return f"({' OR '.join(quoted(check.flag) for check in failed) or 'FALSE'})"
