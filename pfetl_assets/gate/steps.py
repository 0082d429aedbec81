"""The transformations that come before the casts and rules."""

from collections import Counter
from collections.abc import Iterable, Sequence

from pfetl_assets.errors import UsageError
from pfetl_assets.gate import casts
from pfetl_assets.gate.duplicates import deduplicated
from pfetl_assets.gate.rows import R, Rows
from pfetl_assets.gate.verdict import Finding
from pfetl_assets.registry.contract import Contract
from pfetl_assets.registry.ddl import quoted
from pfetl_assets.registry.fields import RAGGED, WORKING, parse_type
from pfetl_assets.registry.steps import Transformation
from pfetl_assets.wording import suggestion

_KEPT = f"{WORKING}kept"


def shape(contract: Contract, source: R) -> R:
    """Columns have their fields' names, every field is present, and an empty value is null."""
    rows = source.numbered()
    for step in contract.transformations:
        rows = _renamed(rows, step.rename or {})
    fields = [name for name in contract.types if name not in contract.later_fields]
    rows = _renamed(rows, {name: name for name in fields if name not in rows.types})
    absent = {name: f"CAST(NULL AS {contract.types[name].sql})" for name in fields if name not in rows.types}
    return rows.tidied([name for name in fields if name not in absent], "empty").adding(absent)


def _renamed(rows: R, names: dict[str, str]) -> R:
    """Letter case does not matter, as in SQL. A source that has the new name already is left as it is."""
    wanted = {old.lower(): new for old, new in names.items()}
    columns = [wanted.get(name.lower(), name) for name in rows.types]
    if columns == list(rows.types):
        return rows
    for name, count in Counter(name.lower() for name in columns).items():
        if count > 1:
            raise UsageError(f"rename: two columns would be named `{name}`. Rename the other one too.")
    return rows.selected(dict(zip(columns, rows.types, strict=True)))


def transform(contract: Contract, rows: R) -> tuple[R, Counter[str], list[Finding]]:
    """Gives also the counts of the rows that were left out, and why."""
    left_out: Counter[str] = Counter()
    findings: list[Finding] = []
    for step in contract.transformations:
        require_columns(rows, step.kind, _columns_of(step))
        before = rows
        if step.trim or step.lower:
            rows = rows.tidied(step.trim or step.lower or (), "trim" if step.trim else "lower")
        elif step.cast:
            types = {name: parse_type(kind) for name, kind in step.cast.items()}
            rows = casts.typed(rows.tidied(list(types), "empty"), types)
        elif step.filter:
            rows = _filtered(rows, step.filter)
            left_out["filtered"] += before.height - rows.height
        elif step.deduplicate:
            rows, conflicts = deduplicated(rows, step.deduplicate, contract)
            findings += conflicts
            left_out["superseded"] += before.height - rows.height
    return rows, left_out, findings


def _columns_of(step: Transformation) -> Sequence[str]:
    if rule := step.deduplicate:
        return (*rule.on, *rule.sort_by, *rule.compare)
    return step.trim or step.lower or list(step.cast or ())


def require_columns(rows: Rows, what: str, names: Iterable[str]) -> None:
    known = [name for name in rows.types if not name.startswith(WORKING)]
    for name in names:
        if name not in known:
            raise UsageError(f"{what}: there is no column `{name}`.{suggestion(name, known)}")


def _filtered(rows: R, sql: str) -> R:
    """A row that cannot be read cannot be judged either, so it stays for the quarantine."""
    stays = [
        f"coalesce(({sql}\n), FALSE)",
        *casts.excuses(rows, sql),
        *([quoted(RAGGED)] if RAGGED in rows.types else []),
    ]
    with rows.blaming("filter (which sees text as text until a `cast` step)", sql):
        return rows.adding({_KEPT: " OR ".join(stays)}).where(quoted(_KEPT))
