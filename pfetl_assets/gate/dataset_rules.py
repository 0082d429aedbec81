"""Rules about a table as a whole."""

from collections.abc import Iterator
from datetime import datetime

from pfetl_assets.errors import UsageError
from pfetl_assets.gate.checks import described
from pfetl_assets.gate.messages import offences
from pfetl_assets.gate.rows import Rows
from pfetl_assets.gate.verdict import Finding, Offence
from pfetl_assets.registry.contract import Contract
from pfetl_assets.registry.ddl import quoted
from pfetl_assets.registry.fields import WORKING
from pfetl_assets.registry.rules import DatasetRule, Freshness

_MARK = f"{WORKING}mark"


def dataset_findings(contract: Contract, judged: Rows, table: Rows, now: datetime) -> Iterator[Finding]:
    """`judged` is every row that reached the row rules. Of a history, only the versions in force count."""
    if scd2 := contract.materialization.scd2:
        table = table.where(f"{quoted(scd2.end_date_field)} IS NULL")
    key = [DatasetRule(name="primary_key", unique=contract.primary_key)] if contract.primary_key else []
    for rule in (*key, *contract.quality.dataset_rules):
        if rule.unique:
            whole = "".join(f" AND {quoted(name)} IS NOT NULL" for name in rule.unique)
            repeated = table.marking_repeated(_MARK, rule.unique).where(quoted(_MARK) + whole)
            if repeated.height:
                values = ", ".join(f'{name} "{{{name}}}"' for name in rule.unique)
                examples = offences(
                    repeated.examples(), f"{values} occurs more than once. Keep one such row."
                )
                yield Finding(rule.label, rule.severity, repeated.height, examples)
        elif fault := _fault(rule, judged, table, now):
            yield Finding(rule.label, rule.severity, 0, (Offence(fault),))


def _fault(rule: DatasetRule, judged: Rows, good: Rows, now: datetime) -> str | None:
    if limit := rule.null_ratio:
        share = (judged.height - judged.total(f"count({quoted(limit.field)})")) / max(judged.height, 1)
        fault = f"{limit.field} is empty in {share:.1%} of the rows; the limit is {limit.max:.1%}."
        return fault if share > limit.max else None
    if bounds := rule.row_count:
        too_few = bounds.min is not None and good.height < bounds.min
        too_many = bounds.max is not None and good.height > bounds.max
        return f"There are {good.height} rows, not {described(bounds)}." if too_few or too_many else None
    if rule.freshness:
        return _staleness(rule.freshness, good, now)
    with good.blaming(f"the rule `{rule.label}`", str(rule.sql)):
        holds = good.total(f"({rule.sql}\n)")
    if not isinstance(holds, bool | None):
        raise UsageError(f"the rule `{rule.label}` must give true or false, as `count(*) > 0` does.")
    return None if holds else f"{rule.label} does not hold: {rule.sql}"


def _staleness(rule: Freshness, rows: Rows, now: datetime) -> str | None:
    """A date is as fresh as its last moment."""
    latest = rows.total(f"max({quoted(rule.field)})")
    if latest is None:
        return f"No row has a {rule.field}, so nothing shows that the table is fresh."
    oldest = now - rule.limit
    is_fresh = latest >= (oldest if isinstance(latest, datetime) else oldest.date())
    return (
        None
        if is_fresh
        else f"The latest {rule.field} is {latest}, more than {rule.max_age} before {now:%Y-%m-%d %H:%M}."
    )
