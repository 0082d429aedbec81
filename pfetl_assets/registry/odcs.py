"""A contract in the terms of the Open Data Contract Standard, version 3.

A rule becomes one of the standard's metrics where one means the same, else a query in DuckDB's dialect on the
published table, else a `custom` rule that keeps pfetl's own wording.
"""

import json
import re
from contextlib import closing
from decimal import Decimal
from typing import Any

import duckdb

from pfetl_assets.registry.contract import Contract
from pfetl_assets.registry.ddl import literal, quoted
from pfetl_assets.registry.fields import Column
from pfetl_assets.registry.rules import DatasetRule, RowRule

Entry = dict[str, Any]

_LOGICAL_TYPES = {"int": "integer", "long": "integer", "double": "number", "decimal": "number"}
_OPTIONS: dict[str, Entry] = {
    "int": {"format": "i32"},
    "long": {"format": "i64"},
    "double": {"format": "f64"},
    "timestamp": {"timezone": False, "defaultTimezone": "Etc/UTC"},
}
_DIMENSIONS = {"correctness": "accuracy", "validity": "conformity", "integrity": "consistency"}
_OWN_KEYS = {"source", "inputs", "external_logic", "transformations", "server", "environments", "lineage"}


def odcs_document(contract: Contract) -> Entry:
    rules: list[RowRule | DatasetRule] = [*contract.quality.row_rules, *contract.quality.dataset_rules]
    checks = [(rule, _check(contract, rule)) for rule in rules]
    placed = [
        (rule.fields[0] if _is_about_a_field(contract, rule) else None, check) for rule, check in checks
    ]
    table = _filled(
        name=contract.dataset,
        physicalName=contract.table,
        logicalType="object",
        physicalType="table",
        description=contract.description,
        dataGranularityDescription=contract.grain,
        properties=[
            _property(contract, column, [check for field, check in placed if field == column.name])
            for column in contract.columns
        ],
        quality=[check for field, check in placed if field is None],
    )
    own = _plain(contract, include=_OWN_KEYS, exclude_defaults=True)
    own |= _plain(contract, include={"layer", "quarantine", "materialization"}, exclude_none=True)
    return _filled(
        apiVersion="v3.1.0",
        kind="DataContract",
        id=contract.table,
        name=contract.dataset,
        version=contract.version,
        status="active",
        domain=contract.domain,
        description=_filled(purpose=contract.description),
        team=_filled(name=contract.owner),
        schema=[table],
        customProperties=_custom(**own, unknown_fields=contract.model.unknown_fields),
    )


def _is_about_a_field(contract: Contract, rule: RowRule | DatasetRule) -> bool:
    return len(rule.fields) == 1 and rule.fields[0] in contract.types


def _property(contract: Contract, column: Column, checks: list[Entry]) -> Entry:
    kind, key = column.column_type, contract.stored_key
    links = [rule.references for rule in contract.quality.row_rules if rule.severity != "warn"]
    targets = [f"{to.table}.{to.column or to.field}" for to in links if to and to.field == column.name]
    return _filled(
        name=column.name,
        logicalType=_LOGICAL_TYPES.get(kind.name, kind.name),
        logicalTypeOptions=dict(_OPTIONS.get(kind.name, {})),
        physicalType=kind.sql,
        description=column.description,
        required=contract.is_required(column),
        **(
            {"primaryKey": True, "primaryKeyPosition": key.index(column.name) + 1}
            if column.name in key
            else {}
        ),
        # The standard's references have no form for a name with a space in it. The rule itself is kept anyway.
        relationships=[{"to": to} for to in targets if re.fullmatch(r"([A-Za-z_]\w*\.?)+", to, re.ASCII)],
        quality=checks,
        customProperties=_custom(additivity=column.additivity),
    )


def _check(contract: Contract, rule: RowRule | DatasetRule) -> Entry:
    test = None
    if all(field in contract.types for field in rule.fields):
        test = _row_test(rule) if isinstance(rule, RowRule) else _dataset_test(contract, rule)
    if test is None or ("query" in test and not _runs(contract, test["query"])):
        test = {"type": "custom", "engine": "pfetl", "implementation": _plain(rule, exclude_defaults=True)}
    return _filled(
        name=rule.label,
        description=rule.description,
        dimension=_DIMENSIONS.get(str(rule.category), rule.category),
        severity="warning" if rule.severity == "warn" else "error",
        **test,
        customProperties=_custom(on_failure=rule.severity, category=rule.category),
    )


def _row_test(rule: RowRule) -> Entry | None:
    if rule.not_null:
        return _metric("nullValues", mustBe=0)
    if rule.regex_match:
        return _metric("invalidValues", arguments={"pattern": rule.regex_match.pattern}, mustBe=0)
    if rule.accepted_values:
        values = _plain(rule.accepted_values)["values"]
        return _metric("invalidValues", arguments={"validValues": values}, mustBe=0)
    if rule.range:
        bounds = (("<", rule.range.min), (">", rule.range.max))
        field = quoted(rule.range.field)
        failure = " OR ".join(
            f"{field} {sign} {_constant(bound)}" for sign, bound in bounds if bound is not None
        )
    elif rule.sql:
        failure = f"NOT coalesce(({rule.sql}\n), FALSE)"
    else:
        return None
    return {"type": "sql", "query": f"SELECT count(*) FROM {{object}} WHERE {failure}", "mustBe": 0}


def _dataset_test(contract: Contract, rule: DatasetRule) -> Entry | None:
    if contract.materialization.scd2:  # only the versions in force are judged, which no metric can say
        return None
    if rule.unique:
        arguments = {"properties": list(rule.unique)} if len(rule.unique) > 1 else None
        return _metric("duplicateValues", arguments=arguments, mustBe=0)
    if rule.null_ratio:
        percent = float(Decimal(str(rule.null_ratio.max)) * 100)
        return _metric("nullValues", unit="percent", mustBeLessOrEqualTo=percent)
    if (bounds := rule.row_count) and None in (bounds.min, bounds.max):
        return _metric("rowCount", mustBeGreaterOrEqualTo=bounds.min, mustBeLessOrEqualTo=bounds.max)
    # Readers of the standard differ on whether `mustBeBetween` includes its bounds.
    holds = f"count(*) BETWEEN {bounds.min} AND {bounds.max}" if bounds else rule.sql
    query = f"SELECT CAST(coalesce(({holds}\n), FALSE) AS INTEGER) FROM {{object}}"
    return {"type": "sql", "query": query, "mustBe": 1} if holds else None


def _runs(contract: Contract, query: str) -> bool:
    """A rule may use a column of the source that the published table does not have."""
    columns = ", ".join(f"NULL::{kind.sql} AS {quoted(name)}" for name, kind in contract.types.items())
    with closing(duckdb.connect(config={"enable_external_access": False})) as database:
        try:
            database.execute("DESCRIBE " + query.replace("{object}", f"(SELECT {columns})"))
        except duckdb.Error:
            return False
    return True


def _constant(value: object) -> str:
    return str(value) if isinstance(value, int | float) else literal(str(value))


def _metric(name: str, **terms: Any) -> Entry:
    return _filled(type="library", metric=name, **terms)


def _custom(**values: Any) -> list[Entry]:
    names = {name: "pfetl" + name.title().replace("_", "") for name in values}
    return [{"property": names[name], "value": value} for name, value in _filled(**values).items()]


def _plain(part: Any, **options: Any) -> Entry:
    entry: Entry = json.loads(part.model_dump_json(**options))
    return entry


def _filled(**values: Any) -> Entry:
    return {name: value for name, value in values.items() if value not in (None, "", [], {})}
