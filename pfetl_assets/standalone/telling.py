"""What a run says to people: why it failed, what it set aside, and its rejects as a sheet."""

from collections.abc import Iterator

from pfetl_assets.gate.rows import R
from pfetl_assets.gate.verdict import ERRORS, Finding, Verdict
from pfetl_assets.registry.contract import Contract
from pfetl_assets.registry.ddl import quoted
from pfetl_assets.registry.fields import ColumnType
from pfetl_assets.text import escape_formula, escape_formula_sql
from pfetl_assets.wording import counted, grouped

_SHOWN = 5


def for_people(bad: R) -> R:
    """Rejects in a CSV file get opened in a spreadsheet, where no cell may become a formula."""
    rows = bad.adding({ERRORS: f"array_to_string({quoted(ERRORS)}, ' ')"})
    texts = [name for name, kind in rows.types.items() if kind == ColumnType("string")]
    rows = rows.adding({name: escape_formula_sql(quoted(name)) for name in texts})
    return rows.selected({escape_formula(name): name for name in rows.types})


def failures(contract: Contract, verdict: Verdict) -> Iterator[str]:
    yield from map(said, verdict.with_severity("block"))
    counts, limit = verdict.counts, contract.quarantine.max_ratio
    rejected = verdict.with_severity("quarantine")
    if rejected and counts.quarantined / (counts.good + counts.quarantined) > limit:
        yield f"{counted(counts.quarantined, 'row')} rejected, where the contract allows {limit:.4g} of the rows:"
        yield from map(said, rejected)


def said(finding: Finding) -> str:
    heading = f"{finding.rule} fails" + (f" for {counted(finding.rows, 'row')}" if finding.rows else "")
    return "\n".join([heading, *(f"  {offence.message}" for offence in finding.examples[:_SHOWN])])


def rejections(verdict: Verdict) -> Iterator[str]:
    """A row that fails two rules counts under both."""
    if rules := [f"{found.rule} {grouped(found.rows)}" for found in verdict.with_severity("quarantine")]:
        yield f"{counted(verdict.counts.quarantined, 'row')} rejected. By rule: {', '.join(rules)}."
