"""The gate's operations as SELECTs, for the engines that take SQL."""

from abc import abstractmethod
from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any, Literal, Self

from pfetl_assets.gate.engines import sql_casts
from pfetl_assets.gate.messages import pieces
from pfetl_assets.gate.rows import POSITION, Rows
from pfetl_assets.registry.ddl import listed, literal, quoted
from pfetl_assets.registry.fields import ColumnType


class SqlRows(Rows):
    @abstractmethod
    def project(self, columns: Mapping[str, str]) -> Self:
        """Just these columns, each from its SQL."""

    @abstractmethod
    def aggregate(self, totals: Sequence[str]) -> Sequence[Any]: ...

    @cached_property
    def height(self) -> int:
        return int(self.total("count(*)"))

    def selected(self, columns: Mapping[str, str]) -> Self:
        return self.project({new: quoted(old) for new, old in columns.items()})

    def adding(self, columns: Mapping[str, str]) -> Self:
        return self.project({name: quoted(name) for name in self.types} | dict(columns)) if columns else self

    def converted(self, columns: Mapping[str, tuple[str, ColumnType]]) -> Self:
        return self.adding(
            {new: sql_casts.cast(quoted(old), self.types[old], kind) for new, (old, kind) in columns.items()}
        )

    def tidied(self, names: Sequence[str], how: Literal["empty", "trim", "lower"]) -> Self:
        if how == "empty":
            return self.adding({name: sql_casts.emptied(quoted(name), self.types[name]) for name in names})
        change = sql_casts.trimmed if how == "trim" else "lower({})".format
        return self.adding(
            {name: change(quoted(name)) for name in names if self.types[name] == ColumnType("string")}
        )

    def marking_last(self, flag: str, keys: Sequence[str], order: Sequence[str] = ()) -> Self:
        last_first = ", ".join(f"{quoted(name)} DESC NULLS LAST" for name in (*order, POSITION))
        return self.adding(
            {flag: f"row_number() OVER (PARTITION BY {listed(keys)} ORDER BY {last_first}) = 1"}
        )

    def marking_repeated(self, flag: str, keys: Sequence[str]) -> Self:
        return self.adding({flag: f"count(*) OVER (PARTITION BY {listed(keys)}) > 1"})

    def marking_found(self, flag: str, name: str, among: Self) -> Self:
        known = self.query(
            f"SELECT DISTINCT {quoted(name)}, TRUE AS {quoted(flag)} FROM known", {"known": among}
        )
        return self.joined(known, name).adding({flag: f"coalesce({quoted(flag)}, FALSE)"})

    def joined(self, other: Self, on: str) -> Self:
        columns = [f"a.{quoted(name)}" for name in self.types]
        columns += [f"b.{quoted(name)}" for name in other.types if name != on]
        sql = f"SELECT {', '.join(columns)} FROM a LEFT JOIN b ON a.{quoted(on)} = b.{quoted(on)}"
        return self.query(sql, {"a": self, "b": other})

    def worded(self, name: str, reasons: Mapping[str, str]) -> Self:
        said = [
            f"CASE WHEN {quoted(flag)} THEN {self._filled(template)} END"
            for flag, template in reasons.items()
        ]
        return self.adding(
            {name: f"list_filter([{', '.join(said) or 'CAST(NULL AS VARCHAR)'}], lambda x: x IS NOT NULL)"}
        )

    def _filled(self, template: str) -> str:
        parts = [
            f"coalesce({sql_casts.as_text(quoted(piece), self.types[piece])}, '')"
            if is_column
            else literal(piece)
            for piece, is_column in pieces(template, self.types)
        ]
        return sql_casts.trimmed(f"concat({', '.join(parts)})")

    def counts(self, flags: Sequence[str]) -> list[int]:
        return (
            list(self.aggregate([f"count(CASE WHEN {quoted(flag)} THEN 1 END)" for flag in flags]))
            if flags
            else []
        )

    def total(self, sql: str) -> Any:
        return self.aggregate([sql, "count(*)"])[0]  # beside a count, only an aggregate is valid
