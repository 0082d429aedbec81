"""DuckDB's SQL as Spark's, with DuckDB's meaning.

DuckDB first binds the SQL to empty tables of the same shape. So Spark refuses whatever DuckDB refuses, and the
types of the result and of every operand are known: `a - b` is another operation for dates than for numbers.
"""

from collections.abc import Callable
from functools import cache, lru_cache
from typing import Any

import duckdb
import sqlglot
from sqlglot import exp
from sqlglot.optimizer.scope import traverse_scope

from pfetl_assets.gate.engines.duckdb_rows import connect
from pfetl_assets.gate.engines.spark_functions import rewritten
from pfetl_assets.registry.ddl import qualified, quoted

Shape = tuple[tuple[str, str], ...]  # columns' names, and their types in DuckDB
_ROW = "judged"
_TYPES = {
    "varchar": "STRING",
    "integer": "INT",
    "bigint": "BIGINT",
    "hugeint": "DECIMAL(38,0)",
    "double": "DOUBLE",
    "boolean": "BOOLEAN",
    "date": "DATE",
    "timestamp": "TIMESTAMP_NTZ",
    "timestamp with time zone": "TIMESTAMP_NTZ",
}
REFUSALS = (duckdb.Error, sqlglot.errors.SqlglotError, ValueError)


def spark_name(name: str) -> str:
    return "`" + name.replace("`", "``") + "`"


@lru_cache(maxsize=4096)
def expression(sql: str, columns: Shape, *, is_total: bool = False) -> str:
    """The value of each row, or else of them all."""
    with _shared().cursor() as database:
        database.execute(f"CREATE TEMPORARY TABLE {_ROW} ({_declared(columns)})")
        beside = (
            "count(*)" if is_total else "*"
        )  # only an aggregate is valid beside the one, and none beside the other
        select = f"SELECT ({sql}\n), {beside} FROM {_ROW}"
        kind = _bound(database, select)[1][0]
        return _as_type(_written(_translated(database, select).expressions[0]), kind)


def query(sql: str, tables: tuple[tuple[str, Shape], ...], views: list[str]) -> tuple[str, list[str]]:
    """The query over Spark's views of the tables, and what to select from its columns `c0`, `c1` and so on."""
    with _tables(tables) as database:
        names, kinds = _bound(database, sql)
        tree = _translated(database, sql)
    known = {name.lower(): view for (name, _), view in zip(tables, views, strict=True)}
    for scope in traverse_scope(tree):
        for table in scope.tables:
            name = ".".join(part.name for part in table.parts).lower()
            if name in map(str.lower, scope.cte_sources):
                continue
            if name not in known:
                raise ValueError(f"{table.sql('duckdb')} is not a table that it has")
            table.replace(exp.table_(known[name], alias=exp.to_identifier(table.alias_or_name, quoted=True)))
    for column in tree.find_all(exp.Column):
        column.set("db", None)
    columns = enumerate(zip(names, kinds, strict=True))
    return _written(tree), [f"{_as_type(f'c{n}', kind)} AS {spark_name(name)}" for n, (name, kind) in columns]


def _tables(tables: tuple[tuple[str, Shape], ...]) -> duckdb.DuckDBPyConnection:
    database = connect()
    for name, columns in tables:
        if "." in name:
            database.execute(f"CREATE SCHEMA IF NOT EXISTS {quoted(name.partition('.')[0])}")
        database.execute(f"CREATE OR REPLACE TABLE {qualified(name)} ({_declared(columns)})")
    database.execute("SET enable_external_access = false")
    return database


@cache
def _shared() -> duckdb.DuckDBPyConnection:
    return _tables(())


def _declared(columns: Shape) -> str:
    return ", ".join(f"{quoted(column)} {kind}" for column, kind in columns) or "__none INTEGER"


def _bound(database: duckdb.DuckDBPyConnection, select: str) -> tuple[list[str], list[Any]]:
    relation = database.sql(select)
    relation.fetchall()  # a faulty pattern shows only once it runs
    return relation.columns, list(relation.types)


def _as_type(sql: str, kind: Any) -> str:
    if kind.id == "interval":
        raise ValueError("its result is an interval. Count the days with date_diff")
    name = str(kind) if kind.id == "decimal" else _TYPES.get(kind.id)
    return f"CAST({sql} AS {name})" if name else sql


def _translated(database: duckdb.DuckDBPyConnection, sql: str) -> Any:
    """Inside out. The original stays whole meanwhile, for DuckDB to say what type each of its parts has."""
    original = sqlglot.parse_one(sql, read="duckdb")
    holder = exp.Paren(this=original.copy())
    for was, node in reversed(list(zip(original.dfs(), holder.this.dfs(), strict=True))):
        if (new := rewritten(node, _operand_types(database, was))) is not None:
            node.replace(new)
    return holder.this


def _operand_types(database: duckdb.DuckDBPyConnection, node: Any) -> Callable[[str], str]:
    def type_of(argument: str) -> str:
        operand = node.args[argument]
        if operand.is_string:
            return "varchar"
        probe, select = exp.select(operand.copy()), node.find_ancestor(exp.Select)
        for clause in ("from_", "joins"):
            probe.set(clause, select.copy().args.get(clause) if select else None)
        probe.set("with_", node.root().copy().args.get("with_"))
        if operand.find(exp.AggFunc) and (columns := list(operand.find_all(exp.Column))):
            probe = probe.group_by(*(column.copy() for column in columns))
        try:
            return str(_bound(database, probe.sql("duckdb"))[1][0].id)
        except duckdb.Error:
            raise ValueError(
                f"the type of {operand.sql('duckdb')} is not plain. Select it in a WITH clause first"
            ) from None

    return type_of


def _written(tree: Any) -> str:
    return str(
        tree.sql("spark", identify=True, comments=False, unsupported_level=sqlglot.ErrorLevel.IMMEDIATE)
    )
