"""The `deduplicate` step."""

import polars as pl

from pfetl_assets.gate import casts
from pfetl_assets.gate.messages import as_text, places
from pfetl_assets.gate.rows import R
from pfetl_assets.gate.verdict import EXAMPLES, Finding, Offence
from pfetl_assets.registry.contract import Contract
from pfetl_assets.registry.ddl import quoted
from pfetl_assets.registry.fields import RAGGED, WORKING
from pfetl_assets.registry.steps import Deduplicate

_MARK, _DOUBT = f"{WORKING}mark", f"{WORKING}doubt_"


def deduplicated(rows: R, step: Deduplicate, contract: Contract) -> tuple[R, list[Finding]]:
    """Of rows with one key, the last by `sort_by` wins; null sorts first, and a tie goes to the later row.

    A ragged row, or one with an empty or unreadable key, is nobody's duplicate.
    """
    compared = _compared(rows, step, contract) if step.on_conflict == "fail" else []
    rows, columns = casts.comparable(rows, [*step.on, *step.sort_by, *compared], contract.types)
    # As a null, unreadable text would lose the ranking or agree with an empty cell, and its row would vanish
    # unreported. So such text is part of the row's identity.
    doubts = {
        _DOUBT + name: f"CASE WHEN {quoted(columns[name])} IS NULL THEN {quoted(raw)} END"
        for name in (*step.sort_by, *compared)
        if (raw := casts.raw_column(rows, name)) != columns[name]
    }
    rows = rows.adding(doubts).settled() if compared else rows.adding(doubts)
    ragged = [RAGGED] if RAGGED in rows.types else []
    identity = [*(columns[name] for name in step.on), *doubts, *ragged]
    exempt = " OR ".join([*(f"{quoted(columns[name])} IS NULL" for name in step.on), *map(quoted, ragged)])
    findings = []
    if compared:
        rivals = _repeated(rows, identity).where(f"NOT ({exempt})")
        content = list(dict.fromkeys([*identity, *(columns[name] for name in compared)]))
        versions = _repeated(rivals.marking_last(_MARK, content).where(quoted(_MARK)), identity).settled()
        if versions.height:
            examples = _conflicts(casts.as_they_came(versions).examples(), identity, step.on, compared)
            findings.append(Finding("no_conflicting_rows", "block", versions.height, examples))
    marked = rows.marking_last(_MARK, identity, [columns[name] for name in step.sort_by])
    winners = marked.only(*(name for name in marked.types if name not in doubts)).where(
        f"{quoted(_MARK)} OR {exempt}"
    )
    return winners.settled(), findings


def _compared(rows: R, step: Deduplicate, contract: Contract) -> list[str]:
    fields = rows.types if contract.keeps_unknown_fields else contract.types
    return list(step.compare or (name for name in fields if name in rows.types and contract.is_content(name)))


def _repeated(rows: R, keys: list[str]) -> R:
    return rows.marking_repeated(_MARK, keys).where(quoted(_MARK))


def _conflicts(
    versions: pl.DataFrame, identity: list[str], on: tuple[str, ...], compared: list[str]
) -> tuple[Offence, ...]:
    groups = versions.partition_by(identity, maintain_order=True) if versions.height else []
    return tuple(_conflict(group, on, compared) for group in groups[:EXAMPLES])


def _conflict(group: pl.DataFrame, on: tuple[str, ...], compared: list[str]) -> Offence:
    text = group.select(as_text(name, group.schema[name]) for name in dict.fromkeys([*on, *compared]))
    key = ", ".join(f"{name} {text[name][0]}" for name in on)
    differences = "; ".join(
        f"{name} {' against '.join(text[name].fill_null('nothing'))}"
        for name in compared
        if text[name].n_unique() > 1
    )
    message = f"The rows for {key} disagree: {differences}. Correct or replace the file that is wrong."
    return Offence(message, tuple(place for found in places(group) for place in found))
