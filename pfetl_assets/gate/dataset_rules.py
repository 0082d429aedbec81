"""Rules about a table as a whole, on Polars."""

from collections.abc import Iterator

import polars as pl

from pfetl_assets.gate.checks import described
from pfetl_assets.gate.messages import offences
from pfetl_assets.gate.verdict import Finding, Offence
from pfetl_assets.registry.contract import Contract
from pfetl_assets.registry.rules import DatasetRule


def dataset_findings(contract: Contract, judged: pl.DataFrame, good: pl.DataFrame) -> Iterator[Finding]:
    """`judged` is every row that reached the row rules; `good` is those that passed."""
    key = [DatasetRule(name="primary_key", unique=contract.primary_key)] if contract.primary_key else []
    for rule in (*key, *contract.quality.dataset_rules):
        if rule.unique:
            repeated = good.drop_nulls(rule.unique).filter(pl.struct(rule.unique).is_duplicated())
            if repeated.height:
                values = ", ".join(f'{name} "{{{name}}}"' for name in rule.unique)
                examples = offences(repeated, f"{values} occurs more than once. Keep one such row.")
                yield Finding(rule.label, rule.severity, repeated.height, examples)
        elif fault := _fault(rule, judged, good):
            yield Finding(rule.label, rule.severity, 0, (Offence(fault),))


def _fault(rule: DatasetRule, judged: pl.DataFrame, good: pl.DataFrame) -> str | None:
    if limit := rule.null_ratio:
        share = judged[limit.field].null_count() / max(judged.height, 1)
        fault = f"{limit.field} is empty in {share:.1%} of the rows; the limit is {limit.max:.1%}."
        return fault if share > limit.max else None
    if bounds := rule.row_count:
        too_few = bounds.min is not None and good.height < bounds.min
        too_many = bounds.max is not None and good.height > bounds.max
        return f"There are {good.height} rows, not {described(bounds)}." if too_few or too_many else None
    holds = good.sql(f"SELECT {rule.sql} AS holds FROM self")["holds"].fill_null(False).all()
    return None if holds else f"{rule.label} does not hold: {rule.sql}"
