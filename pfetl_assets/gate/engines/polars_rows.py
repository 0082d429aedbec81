"""The gate's operations on Polars."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any, Literal, Self

import numpy as np
import polars as pl

from pfetl_assets.gate.engines import polars_sql
from pfetl_assets.gate.engines.duckdb_rows import DuckDBRows
from pfetl_assets.gate.engines.polars_casts import cast, emptied, kind_of, quick_cast
from pfetl_assets.gate.messages import filled
from pfetl_assets.gate.rows import POSITION, Rows
from pfetl_assets.registry.ddl import quoted
from pfetl_assets.registry.fields import WORKING, ColumnType

_VALUE, _ORDER = f"{WORKING}value", f"{WORKING}order"
_CACHED_ROWS = 100_000
_TOTAL = re.compile(r'(count|max)\("((?:[^"]|"")+)"\)')


@lru_cache(maxsize=4096)
def _emptied(name: str, dtype: pl.DataType) -> pl.Expr:
    """Building it takes longer than running it on a small table."""
    return emptied(pl.col(name), dtype)


@dataclass(frozen=True)
class PolarsRows(Rows):
    frame: pl.DataFrame
    engine = "polars"
    errors = (pl.exceptions.PolarsError, *DuckDBRows.errors)

    @cached_property
    def schema(self) -> pl.Schema:
        return self.frame.schema

    @cached_property
    def types(self) -> Mapping[str, ColumnType | None]:
        return {name: kind_of(dtype) for name, dtype in self.schema.items()}

    @property
    def height(self) -> int:
        return self.frame.height

    def _with(self, *columns: pl.Expr | pl.Series) -> Self:
        return type(self)(self.frame.with_columns(columns)) if columns else self

    def selected(self, columns: Mapping[str, str]) -> Self:
        if columns and list(columns) == list(columns.values()):
            return self if list(columns) == self.frame.columns else type(self)(self.frame[list(columns)])
        return type(self)(
            pl.DataFrame([self.frame.get_column(old).alias(new) for new, old in columns.items()])
        )

    def adding(self, columns: Mapping[str, str]) -> Self:
        with suppress(pl.exceptions.PolarsError):
            plain = [e.alias(name) for name, sql in columns.items() if (e := self._plain(sql)) is not None]
            if len(plain) == len(columns):
                return self._with(*plain)
        return self._with(*(self._values(sql).alias(name) for name, sql in columns.items()))

    def _plain(self, sql: str) -> pl.Expr | None:
        expression = polars_sql.expression(sql)
        if expression is None:
            return None
        dtypes = [self.schema[name] for name in expression.meta.root_names() if name in self.schema]
        return None if polars_sql.mixes_types(sql, dtypes) else expression

    def _values(self, sql: str) -> pl.Series:
        """DuckDB has the last word on what Polars cannot run."""
        with suppress(pl.exceptions.PolarsError):
            if (plain := self._plain(sql)) is not None:
                return self.frame.with_columns(plain.alias(_VALUE))[_VALUE]
        found = self._in_duckdb(sql).project({_VALUE: sql, _ORDER: _ORDER}).in_utc().frame()
        return found.sort(_ORDER)[_VALUE]

    def _in_duckdb(self, sql: str) -> DuckDBRows:
        named = [name for name in self.schema if quoted(name)[1:-1].lower() in sql.lower()]
        return DuckDBRows.of(self.frame.with_row_index(_ORDER)[[_ORDER, *named]])

    def converted(self, columns: Mapping[str, tuple[str, ColumnType]]) -> Self:
        def careful(old: str, kind: ColumnType) -> pl.Expr:
            return cast(pl.col(old), self.schema[old], kind)

        quick = {
            new: first
            for new, (old, kind) in columns.items()
            if self.schema[old] == pl.String and (first := quick_cast(pl.col(old), kind)) is not None
        }
        rows = self._with(*(quick.get(new, careful(*source)).alias(new) for new, source in columns.items()))
        for new in quick:
            old, kind = columns[new]
            if rows.frame[new].null_count() > self.frame[old].null_count():
                missed = (rows.frame[new].is_null() & self.frame[old].is_not_null()).arg_true()
                values = self.frame[old].gather(missed).to_frame().select(careful(old, kind)).to_series()
                rows = rows._with(rows.frame[new].scatter(missed, values))
        return rows

    def tidied(self, names: Sequence[str], how: Literal["empty", "trim", "lower"]) -> Self:
        names = [name for name in names if self.frame.get_column(name).null_count() < self.height]
        if how == "empty":
            loose = [name for name in names if self.schema[name] == pl.String or self.schema[name].is_float()]
            return self._with(*(_emptied(name, self.schema[name]) for name in loose))
        texts = [pl.col(name) for name in names if self.schema[name] == pl.String]
        return self._with(
            *(text.str.strip_chars() if how == "trim" else text.str.to_lowercase() for text in texts)
        )

    def where(self, sql: str) -> Self:
        is_kept = self._values(sql)
        if is_kept.dtype == pl.Boolean and (count := is_kept.sum()) in (0, self.height):  # as it mostly is
            return self if count else type(self)(self.frame.clear())
        kept = self.frame.filter(is_kept)
        # A few rows picked from a large file would stay in as many pieces as it had, and each costs every step.
        return type(self)(kept.rechunk() if kept.height * 4 < self.height else kept)

    def numbered(self) -> Self:
        return self if POSITION in self.schema else type(self)(self.frame.with_row_index(POSITION))

    def marking_last(self, flag: str, keys: Sequence[str], order: Sequence[str] = ()) -> Self:
        """Sorting is what costs, and only rows that share their key need it."""
        shared = self._repeated(keys).arg_true()
        rivals = self.frame[list(dict.fromkeys([*keys, *order, POSITION]))][shared].with_columns(
            shared.alias(flag)
        )
        losers = rivals.sort(*order, POSITION).filter(~pl.struct(keys).is_last_distinct())[flag]
        return self._with(pl.repeat(True, self.height, eager=True).scatter(losers, False).alias(flag))

    def marking_repeated(self, flag: str, keys: Sequence[str]) -> Self:
        return self._with(self._repeated(keys).alias(flag))

    def _repeated(self, keys: Sequence[str]) -> pl.Series:
        telling = [name for name in keys if self.frame[name].null_count() < self.height] or keys[:1]
        identities = self.frame[list(telling)]
        if self.height < _CACHED_ROWS:
            return identities.is_duplicated()
        # Sorting hashes keeps its pace where a hash table outgrows the cache. Only the suspects are then compared.
        hashes = identities.hash_rows()
        ordered = np.sort(hashes.to_numpy())
        suspects = hashes.is_in(pl.Series(ordered[1:][ordered[1:] == ordered[:-1]]).implode())
        return suspects.scatter(suspects.arg_true(), identities.filter(suspects).is_duplicated())

    def marking_found(self, flag: str, name: str, among: Self) -> Self:
        return self._with(pl.col(name).is_in(among.frame[name].implode()).alias(flag))

    def joined(self, other: Self, on: str) -> Self:
        return type(self)(self.frame.join(other.frame, on=on, how="left", maintain_order="left"))

    def worded(self, name: str, reasons: Mapping[str, str]) -> Self:
        said = [pl.when(flag).then(filled(template, self.schema)) for flag, template in reasons.items()]
        return self._with(
            (pl.concat_list(said).list.drop_nulls() if said else pl.lit([], pl.List(pl.String))).alias(name)
        )

    def counts(self, flags: Sequence[str]) -> list[int]:
        return [int(self.frame[flag].sum()) for flag in flags]

    def total(self, sql: str) -> Any:
        if (simple := _TOTAL.fullmatch(sql)) and (name := simple[2].replace('""', '"')) in self.schema:
            return self.frame[name].count() if simple[1] == "count" else self.frame[name].max()
        return self._in_duckdb(sql).total(sql)

    def examples(self) -> pl.DataFrame:
        return self.frame

    @classmethod
    def query(cls, sql: str, tables: Mapping[str, Self]) -> Self:
        """Whole queries go to DuckDB, whose dialect they are in."""
        return cls(
            DuckDBRows.query(sql, {name: DuckDBRows.of(rows.frame) for name, rows in tables.items()}).frame()
        )
