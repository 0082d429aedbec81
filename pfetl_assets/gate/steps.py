"""The transformations that come before the casts, on Polars."""

import polars as pl

from pfetl_assets.gate.casts import cast
from pfetl_assets.gate.messages import as_text, places
from pfetl_assets.gate.verdict import EXAMPLES, Finding, Offence
from pfetl_assets.registry.contract import Contract
from pfetl_assets.registry.rules import Deduplicate

_POSITION = "__position"


def deduplicated(rows: pl.DataFrame, step: Deduplicate, contract: Contract) -> pl.DataFrame:
    """Of rows with one key, the last by `sort_by` wins; null sorts first, and a tie goes to the later row.

    A row with an empty or unreadable key is nobody's duplicate.
    """
    keys = [_comparable(name, rows, contract) for name in step.on]
    order = [_comparable(name, rows, contract) for name in step.sort_by]
    ranked = rows.with_row_index(_POSITION).sort(*order, _POSITION)
    winners = ranked.filter(
        _identity(rows, step, contract).is_last_distinct() | pl.any_horizontal(key.is_null() for key in keys)
    )
    return winners.sort(_POSITION).drop(_POSITION)


def conflicts(rows: pl.DataFrame, step: Deduplicate, contract: Contract) -> list[Finding]:
    """Keys whose rows disagree, where the contract wants them to be mere repeats."""
    if step.on_conflict != "fail":
        return []
    compared, key = _compared(step, contract), _identity(rows, step, contract)
    versions = (
        rows.filter(_comparable(name, rows, contract).is_not_null() for name in step.on)
        .with_columns(__key=key, __content=pl.struct(_comparable(name, rows, contract) for name in compared))
        .unique(["__key", "__content"], keep="first", maintain_order=True)
        .filter(pl.col("__key").is_duplicated())
    )
    groups = versions.partition_by("__key", maintain_order=True) if versions.height else []
    examples = tuple(_conflict(group, step.on, compared) for group in groups[:EXAMPLES])
    return [Finding("no_conflicting_rows", "block", versions.height, examples)] if groups else []


def _compared(step: Deduplicate, contract: Contract) -> list[str]:
    return list(step.compare or (c.name for c in contract.columns if not c.name.startswith("_")))


def _identity(rows: pl.DataFrame, step: Deduplicate, contract: Contract) -> pl.Expr:
    """The key, and any unreadable text that would decide a row's fate.

    As a null, such text would lose the ranking or agree with an empty cell, and its row would vanish unreported.
    """
    deciding = [*step.sort_by, *(_compared(step, contract) if step.on_conflict == "fail" else ())]
    unreadable = [
        pl.when(_comparable(name, rows, contract).is_null()).then(name).alias(f"__unreadable_{name}")
        for name in dict.fromkeys(deciding)
    ]
    return pl.struct(*(_comparable(name, rows, contract) for name in step.on), *unreadable)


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


def _comparable(name: str, rows: pl.DataFrame, contract: Contract) -> pl.Expr:
    """The field as its declared type, so that 9 sorts before 10."""
    declared = next((column for column in contract.columns if column.name == name), None)
    return cast(pl.col(name), rows.schema[name], declared.column_type) if declared else pl.col(name)
