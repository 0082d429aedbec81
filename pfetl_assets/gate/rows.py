"""A table on some engine, with the few operations that the gate is written in."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any, ClassVar, Literal, Self, TypeVar

import polars as pl

from pfetl_assets.errors import UsageError
from pfetl_assets.registry.fields import WORKING, ColumnType
from pfetl_assets.wording import first_line

POSITION = f"{WORKING}position"  # the order of arrival, which settles ties


class Rows(ABC):
    """Immutable. All SQL is in DuckDB's dialect. A column that is added replaces any of its name."""

    engine: ClassVar[str]
    errors: ClassVar[tuple[type[Exception], ...]]  # what the engine raises

    @property
    @abstractmethod
    def types(self) -> Mapping[str, ColumnType | None]:
        """None stands for a type that contracts have no name for."""

    @property
    @abstractmethod
    def height(self) -> int: ...

    @abstractmethod
    def selected(self, columns: Mapping[str, str]) -> Self:
        """From each new name to the present one."""

    @abstractmethod
    def adding(self, columns: Mapping[str, str]) -> Self:
        """From names to SQL."""

    @abstractmethod
    def converted(self, columns: Mapping[str, tuple[str, ColumnType]]) -> Self:
        """Adds copies of columns as other types, by the rules of `forms`. What is not of the type is null."""

    @abstractmethod
    def tidied(self, names: Sequence[str], how: Literal["empty", "trim", "lower"]) -> Self:
        """`empty` puts null for the other ways of saying nothing: blank text, NaN and infinity."""

    @abstractmethod
    def where(self, sql: str) -> Self: ...

    @abstractmethod
    def numbered(self) -> Self:
        """With `POSITION`."""

    @abstractmethod
    def marking_last(self, flag: str, keys: Sequence[str], order: Sequence[str] = ()) -> Self:
        """One row of each key: the last by `order`, nulls first, and then by `POSITION`. Null is a key too."""

    @abstractmethod
    def marking_repeated(self, flag: str, keys: Sequence[str]) -> Self: ...

    @abstractmethod
    def marking_found(self, flag: str, name: str, among: Self) -> Self:
        """Whether the value is in the other table's column of the same name."""

    @abstractmethod
    def joined(self, other: Self, on: str) -> Self:
        """A left join. The tables share only the column `on`, and null matches nothing."""

    @abstractmethod
    def worded(self, name: str, reasons: Mapping[str, str]) -> Self:
        """Adds the list of those messages whose flag is set, with each `{column}` filled in."""

    @abstractmethod
    def counts(self, flags: Sequence[str]) -> list[int]: ...

    @abstractmethod
    def total(self, sql: str) -> Any:
        """The value of an aggregate."""

    @abstractmethod
    def examples(self) -> pl.DataFrame:
        """Rows to quote in messages, in their order. An engine that keeps rows from the driver gives none."""

    @classmethod
    @abstractmethod
    def query(cls, sql: str, tables: Mapping[str, Self]) -> Self:
        """A SELECT over these tables and no other. Their names may have a schema."""

    def settled(self) -> Self:
        """The same rows, which a lazy engine is not to work out again for each use."""
        return self

    def in_order(self) -> Self:
        """By `POSITION`, on an engine where order means something."""
        return self

    def only(self, *names: str) -> Self:
        return self.selected({name: name for name in names})

    @contextmanager
    def blaming(self, what: str, sql: str) -> Iterator[None]:
        try:
            yield
        except self.errors as error:
            reason = first_line(error)
            raise UsageError(
                f"{what}: the {self.engine} engine cannot run `{sql.strip()}`: {reason}"
            ) from error


R = TypeVar("R", bound=Rows)
