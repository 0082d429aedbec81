"""The gate's operations on DuckDB, which also serves pandas."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import count
from typing import Any, Self

import duckdb
import polars as pl

from pfetl_assets.gate.engines.sql_rows import SqlRows
from pfetl_assets.gate.rows import POSITION
from pfetl_assets.registry.ddl import qualified, quoted
from pfetl_assets.registry.fields import ColumnType, parse_type

_QUOTED_ROWS = 10_000
_SESSION = "SET TimeZone = 'UTC'; SET enable_progress_bar = false"
_NUMBERS = count()
_NAMES = {"varchar": "string", "integer": "int", "bigint": "long"}


def connect() -> duckdb.DuckDBPyConnection:
    """In memory. Python's variables are not tables, and no extension is fetched."""
    config: dict[str, Any] = {"python_enable_replacements": False, "autoinstall_known_extensions": False}
    connection = duckdb.connect(config=config)
    connection.execute(_SESSION)
    return connection


# Starting a database takes as long as a hundred small queries. Its cursors see none of each other's rows.
_shared = cache(connect)


@dataclass(frozen=True)
class DuckDBRows(SqlRows):
    connection: duckdb.DuckDBPyConnection
    relation: duckdb.DuckDBPyRelation
    engine = "duckdb"
    errors = (duckdb.Error,)

    @classmethod
    def of(cls, frame: Any) -> Self:
        """From a frame of Polars or pandas, or anything that has Arrow's interface."""
        connection = _shared().cursor()
        connection.execute(_SESSION)
        connection.register("source", frame)
        return cls(connection, connection.view("source")).in_utc()

    def in_utc(self) -> Self:
        """Times with a zone lose it, and numbers take the nearest type that contracts name."""
        wider = {"timestamp with time zone": "TIMESTAMP", "timestamp_ns": "TIMESTAMP", "float": "DOUBLE"}
        pairs = zip(self.relation.columns, self.relation.types, strict=True)
        return self.adding(
            {name: f"CAST({quoted(name)} AS {wider[kind.id]})" for name, kind in pairs if kind.id in wider}
        )

    def frame(self) -> pl.DataFrame:
        frame: pl.DataFrame = self.relation.pl()
        return frame

    @cached_property
    def types(self) -> Mapping[str, ColumnType | None]:
        return dict(zip(self.relation.columns, map(_kind, self.relation.types), strict=True))

    def _as(self, relation: duckdb.DuckDBPyRelation) -> Self:
        return type(self)(self.connection, relation)

    def project(self, columns: Mapping[str, str]) -> Self:
        selected = ", ".join(f"({sql}\n) AS {quoted(name)}" for name, sql in columns.items())
        if "regexp_" in selected.lower():  # a faulty pattern shows only once it runs
            self.connection.from_arrow(self.relation.limit(0).to_arrow_table()).project(selected).fetchall()
        return self._as(self.relation.project(selected))

    def aggregate(self, totals: Sequence[str]) -> Sequence[Any]:
        return self.relation.query("judged", f"SELECT {', '.join(totals)} FROM judged").fetchall()[0]  # type: ignore[union-attr]

    def where(self, sql: str) -> Self:
        return self._as(self.relation.filter(sql))

    def numbered(self) -> Self:
        return self if POSITION in self.types else self.adding({POSITION: "row_number() OVER ()"})

    def settled(self) -> Self:
        name = f"settled_{next(_NUMBERS)}"
        self.relation.query("unsettled", f"CREATE TEMP TABLE {name} AS FROM unsettled")
        return self._as(self.connection.table(name))

    def in_order(self) -> Self:
        return self._as(self.relation.order(quoted(POSITION)))

    def examples(self) -> pl.DataFrame:
        return self._as(self.in_order().relation.limit(_QUOTED_ROWS)).frame()

    @classmethod
    def query(cls, sql: str, tables: Mapping[str, Self]) -> Self:
        """In a database of its own, which holds nothing else and can reach no file or address."""
        sealed = connect()
        for number, (name, rows) in enumerate(tables.items()):
            sealed.register(f"__input_{number}", rows.relation.to_arrow_table())
            if "." in name:
                sealed.execute(f"CREATE SCHEMA IF NOT EXISTS {quoted(name.partition('.')[0])}")
            sealed.execute(f"CREATE OR REPLACE VIEW {qualified(name)} AS FROM __input_{number}")
        sealed.execute("SET enable_external_access = false; SET lock_configuration = true")
        return cls.of(sealed.sql(sql).to_arrow_table())


def _kind(sql_type: Any) -> ColumnType | None:
    with suppress(ValueError):
        return parse_type(_NAMES.get(sql_type.id) or str(sql_type).lower())
    return None
