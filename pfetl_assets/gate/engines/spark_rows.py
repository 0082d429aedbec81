"""The gate's operations on Spark. Only counts and other aggregates come to the driver."""

import uuid
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

import polars as pl

from pfetl_assets.gate.engines import spark_sql
from pfetl_assets.gate.engines.spark_session import SparkFailure, borrowed
from pfetl_assets.gate.engines.spark_sql import Shape, spark_name
from pfetl_assets.gate.engines.sql_rows import SqlRows
from pfetl_assets.gate.rows import POSITION
from pfetl_assets.registry.ddl import quoted
from pfetl_assets.registry.fields import WORKING, ColumnType, parse_type

_NAMES = {"bigint": "long", "timestamp_ntz": "timestamp", "timestamp": "with a zone"}
_WIDER = {
    "timestamp": "TIMESTAMP_NTZ",
    "float": "DOUBLE",
    "tinyint": "INT",
    "smallint": "INT",
    "void": "STRING",
}


@dataclass(frozen=True, eq=False)
class SparkRows(SqlRows):
    frame: Any
    is_outline: bool = False  # known to have no rows, so that a rehearsal starts few jobs
    engine = "spark"
    errors = (SparkFailure, *spark_sql.REFUSALS)

    def in_utc(self) -> Self:
        """Times with a zone lose it, and numbers take the nearest type that contracts name."""
        return self._selecting(
            {
                name: f"CAST({spark_name(name)} AS {_WIDER[kind]})" if kind in _WIDER else spark_name(name)
                for name, kind in self._spark_types.items()
            }
        )

    @cached_property
    def _spark_types(self) -> dict[str, str]:
        return dict(self.frame.dtypes)

    @cached_property
    def types(self) -> Mapping[str, ColumnType | None]:
        return {name: _kind(kind) for name, kind in self._spark_types.items()}

    @cached_property
    def height(self) -> int:
        return 0 if self.is_outline else int(self.total("count(*)"))

    def _shape(self, sql: str | None = None) -> Shape:
        """Of the columns that the SQL may name."""
        return tuple(
            (
                name,
                kind.sql if kind else "VARCHAR[]" if self._spark_types[name] == "array<string>" else "BLOB",
            )
            for name, kind in self.types.items()
            if sql is None or quoted(name)[1:-1].lower() in sql.lower()
        )

    def _changed(self, change: Callable[[Any], Any]) -> Self:
        with borrowed(self.frame.sparkSession):
            return type(self)(change(self.frame), self.is_outline)

    def _selecting(self, columns: Mapping[str, str]) -> Self:
        """From names to Spark's SQL."""
        selected = [f"{sql} AS {spark_name(name)}" for name, sql in columns.items()]
        return self._changed(lambda frame: frame.selectExpr(*selected))

    def project(self, columns: Mapping[str, str]) -> Self:
        plain = {quoted(name): spark_name(name) for name in self.types}
        return self._selecting(
            {
                name: plain.get(sql) or spark_sql.expression(sql, self._shape(sql))
                for name, sql in columns.items()
            }
        )

    def aggregate(self, totals: Sequence[str]) -> Sequence[Any]:
        selected = [spark_sql.expression(sql, self._shape(sql), is_total=True) for sql in totals]
        with borrowed(self.frame.sparkSession):
            return tuple(self.frame.selectExpr(*selected).collect()[0])

    def counts(self, flags: Sequence[str]) -> list[int]:
        return [0] * len(flags) if self.is_outline else super().counts(flags)

    def where(self, sql: str) -> Self:
        condition = spark_sql.expression(sql, self._shape(sql))
        rows = self._changed(lambda frame: frame.where(condition))
        return type(self)(rows.frame, self.is_outline or sql == "FALSE")

    def numbered(self) -> Self:
        if POSITION in self.types:
            return self
        columns = {name: spark_name(name) for name in self.types}
        return self._selecting(columns | {POSITION: "monotonically_increasing_id()"})

    def settled(self) -> Self:
        """Unlike a cache, a checkpoint is never worked out again with other positions, and frees itself."""
        return self if self.is_outline else self._changed(lambda frame: frame.localCheckpoint())

    def in_order(self) -> Self:
        return self._changed(lambda frame: frame.orderBy(POSITION))

    def examples(self) -> pl.DataFrame:
        return pl.DataFrame()

    @classmethod
    def query(cls, sql: str, tables: Mapping[str, Self]) -> Self:
        views = [f"{WORKING}{uuid.uuid4().hex}" for _ in tables]
        select, columns = spark_sql.query(
            sql, tuple((name, rows._shape()) for name, rows in tables.items()), views
        )
        session = next(iter(tables.values())).frame.sparkSession
        with borrowed(session):
            try:
                for view, rows in zip(views, tables.values(), strict=True):
                    rows.frame.createTempView(view)
                frame = session.sql(select).toDF(*(f"c{n}" for n in range(len(columns)))).selectExpr(*columns)
            finally:
                for view in views:
                    session.catalog.dropTempView(view)
        return cls(frame).in_utc()

    def joined(self, other: Self, on: str) -> Self:
        return type(self)(super().joined(other, on).frame, self.is_outline)


def _kind(spark_type: str) -> ColumnType | None:
    with suppress(ValueError):
        return parse_type(_NAMES.get(spark_type, spark_type))
    return None
