"""What a user's SQL reads, as DuckDB's own parser sees it."""

import json
from collections.abc import Collection, Iterable, Iterator
from contextlib import closing
from typing import Any

import duckdb

from pfetl_assets.registry.contract import Contract
from pfetl_assets.registry.ddl import quoted
from pfetl_assets.registry.steps import words_in

_GENERATORS = ("range", "generate_series", "unnest")  # table functions that read nothing


def sql_faults(contract: Contract) -> Iterator[str]:
    """A `sql` step may read its inputs, and an expression only the row that it is about."""
    if not contract.query and not any(_expressions(contract)):
        return
    with closing(duckdb.connect(config={"autoinstall_known_extensions": False})) as parser:
        if query := contract.query:
            names = [name.lower() for name in contract.inputs] or ["source"]
            readable = {*names, *(name.rpartition(".")[2] for name in names)}
            yield from (f"the sql step {fault}" for fault in _faults(parser, query, readable))
        for what, sql in _expressions(contract):
            faults = list(_faults(parser, f"SELECT (\n{sql}\n)", ()))
            if "~" in words_in(sql) or {"similar", "to"} <= words_in(sql):
                faults.append("matches a pattern in a way that engines disagree on. Use regexp_matches.")
            yield from (f"{what} {fault}" for fault in faults)


def _expressions(contract: Contract) -> Iterator[tuple[str, str]]:
    for step in contract.transformations:
        if step.filter:
            yield "the filter", step.filter
        elif step.derive:
            yield f"the derived field `{step.derive.field}`", step.derive.sql
    for rule in (*contract.quality.row_rules, *contract.quality.dataset_rules):
        if rule.sql:
            yield f"the rule `{rule.label}`", rule.sql


def _faults(parser: duckdb.DuckDBPyConnection, sql: str, readable: Collection[str]) -> Iterator[str]:
    tree = json.loads(parser.execute("SELECT json_serialize_sql(?)", [sql]).fetchall()[0][0])
    if tree["error"] and tree["error_type"] == "parser":
        yield f"is not valid SQL: {tree['error_message']}"
    elif tree["error"] or len(tree["statements"]) != 1:
        yield "must be a single SELECT."
    else:
        remedy = "which is not among the contract's inputs" if readable else "and may read only its own row"
        yield from (f"reads {name}, {remedy}." for name in _read(tree, frozenset()) if name not in readable)
        unknown = [name for name in sorted(set(_called(tree))) if not _is_function(parser, name)]
        yield from (f"calls {name}, which is no function of DuckDB's." for name in unknown)


def _read(node: Any, defined: frozenset[str]) -> Iterator[str]:
    """`defined` are the names that enclosing WITH clauses give."""
    if isinstance(node, dict):
        defined |= {entry["key"].lower() for entry in node.get("cte_map", {}).get("map", ())}
        if node.get("type") == "BASE_TABLE":
            parts = (node["catalog_name"], node["schema_name"], node["table_name"])
            if (name := ".".join(filter(None, parts)).lower()) not in defined:
                yield name
        elif node.get("type") == "TABLE_FUNCTION" and node["function"]["function_name"] not in _GENERATORS:
            yield f"{node['function']['function_name']}(...)"
    for child in _children(node):
        yield from _read(child, defined)


def _called(node: Any) -> Iterator[str]:
    if isinstance(node, dict) and node.get("class") == "FUNCTION" and not node["is_operator"]:
        yield node["function_name"]
    for child in _children(node):
        yield from _called(child)


def _children(node: Any) -> Iterable[Any]:
    return node.values() if isinstance(node, dict) else node if isinstance(node, list) else ()


def _is_function(parser: duckdb.DuckDBPyConnection, name: str) -> bool:
    """The call is only bound, with a column that is not there. What matters is which complaint comes first."""
    try:
        parser.sql(f"SELECT {quoted(name)}(nothing)")
    except duckdb.Error as error:
        return not isinstance(error, duckdb.CatalogException)
    return True
