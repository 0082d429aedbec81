"""How an engine takes rows in and gives them out, and which engine a caller means."""

import os
from abc import ABC, abstractmethod
from collections.abc import Sequence
from pathlib import PurePosixPath
from typing import Any, Generic, NamedTuple

from pfetl_assets.errors import UsageError
from pfetl_assets.gate.rows import R
from pfetl_assets.registry.parts import Format
from pfetl_assets.wording import suggestion

_BY_LIBRARY = {
    "polars": "polars",
    "duckdb": "duckdb",
    "_duckdb": "duckdb",
    "pandas": "pandas",
    "pyspark": "spark",
}
_FORMATS: dict[str, Format] = {".csv": "csv", ".parquet": "parquet", ".delta": "delta", ".iceberg": "iceberg"}


class Target(NamedTuple):
    path: str  # or, where there is a catalog, a table's name
    format: Format | None


class Engine(ABC, Generic[R]):
    """`data` is a frame of any of the engines, or a path."""

    errors: tuple[type[Exception], ...]

    @abstractmethod
    def read(self, data: Any) -> R: ...

    def outline(self, data: Any) -> R:
        """Its columns, with no rows."""
        return self.read(data).where("FALSE")

    def prepared(self, target: Target, sources: Sequence[str]) -> Target:
        """The target as it will be written. One that cannot be, or would spoil the sources, is refused."""
        return target

    @abstractmethod
    def existing(self, target: Target) -> R | None:
        """What an earlier run wrote there."""

    @abstractmethod
    def write(self, rows: R, target: Target) -> None:
        """In place of what is there, which the rows may have been read from."""

    @abstractmethod
    def native(self, rows: R) -> Any: ...


def is_path(data: object) -> bool:
    return isinstance(data, str | os.PathLike)


def format_of(path: str) -> Format | None:
    return _FORMATS.get(PurePosixPath(path).suffix.lower())


def engine_name(asked: str | None, data: object) -> str:
    by_type = _BY_LIBRARY.get(type(data).__module__.partition(".")[0], "polars")
    name = (asked or os.environ.get("PFETL_ENGINE") or by_type).lower()
    known = dict.fromkeys(_BY_LIBRARY.values())
    if name not in known:
        raise UsageError(
            f"There is no engine {name}.{suggestion(name, known)} Use one of {', '.join(known)}."
        )
    if by_type == "spark" != name:
        raise UsageError(f"The {name} engine would have to collect this Spark frame. Use the spark engine.")
    return name
