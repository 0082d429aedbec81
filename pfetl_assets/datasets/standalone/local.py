"""The engines that run in this process: Polars, DuckDB, and pandas by way of DuckDB."""

import glob
from abc import abstractmethod
from collections.abc import Sequence
from fnmatch import fnmatch
from os import fspath
from pathlib import Path
from typing import Any

import duckdb
import polars as pl

from pfetl_assets.datasets.frames import as_polars
from pfetl_assets.datasets.standalone import files, lakes
from pfetl_assets.datasets.standalone.engine import Engine, Target, is_path
from pfetl_assets.datasets.standalone.panics import POLARS_FAILURES, without_panic_text
from pfetl_assets.errors import PfetlError, UsageError
from pfetl_assets.gate.engines.duckdb_rows import DuckDBRows, connect
from pfetl_assets.gate.engines.polars_rows import PolarsRows
from pfetl_assets.gate.rows import R
from pfetl_assets.home import replacing
from pfetl_assets.registry.fields import RAGGED
from pfetl_assets.wording import first_line


class _Local(Engine[R]):
    errors = (pl.exceptions.PolarsError, duckdb.Error)

    def __init__(self) -> None:
        self._taken: dict[int, tuple[Any, pl.DataFrame]] = {}

    @abstractmethod
    def _of(self, frame: pl.DataFrame) -> R: ...

    @abstractmethod
    def _frame(self, rows: R) -> pl.DataFrame: ...

    def read(self, data: Any) -> R:
        return self._of(_plain(files.read_frame(fspath(data))) if is_path(data) else self._as_polars(data))

    def outline(self, data: Any) -> R:
        if is_path(data):
            return self._of(_plain(files.read_frame(fspath(data), is_outline=True)).clear())
        if isinstance(data, pl.LazyFrame | duckdb.DuckDBPyRelation):
            data = data.limit(0)
        return self._of(self._as_polars(data).clear())

    def _as_polars(self, data: Any) -> pl.DataFrame:
        """Once for each, since a stream gives its rows only once."""
        if id(data) not in self._taken:
            self._taken[id(data)] = data, _plain(as_polars(data))
        return self._taken[id(data)][1]

    def prepared(self, target: Target, sources: Sequence[str]) -> Target:
        place, form = Path(target.path).expanduser(), target.format or lakes.format_at(target.path)
        if "://" in target.path:
            raise UsageError(
                f"{target.path} is not on this machine. Use the spark engine, or an Iceberg catalog."
            )
        if form is None and place.suffix:
            raise UsageError(f"{target.path} names no format. End it in .parquet, .csv, .delta or .iceberg.")
        if source := next((source for source in sources if _takes_in(source, place.resolve())), None):
            raise UsageError(
                f"The next run would read {target.path} as part of {source}. Write it elsewhere."
            )
        if form and form in lakes.LAKES:
            lakes.check(target.path, form)
        elif place.is_dir():  # never replaced: it may hold anything
            raise UsageError(f"{target.path} is a folder. Name a file, such as good.parquet.")
        return Target(target.path, form or "parquet")

    def existing(self, target: Target) -> R | None:
        if target.format and target.format in lakes.LAKES:
            frame = lakes.read(target.path, target.format)
            return None if frame is None else self._of(frame)
        if not (file := Path(target.path).expanduser()).exists():
            return None
        try:
            if target.format == "csv":
                return self._of(pl.read_csv(file, infer_schema=False, glob=False))
            with without_panic_text():
                return self._of(pl.read_parquet(file, glob=False))
        except POLARS_FAILURES as error:
            reason = first_line(error)
            raise PfetlError(
                f"The earlier rows in {file} cannot be read ({reason}). Restore it, or write to a new place."
            ) from error

    def write(self, rows: R, target: Target) -> None:
        target = self.prepared(target, ())
        if target.format and target.format in lakes.LAKES:
            lakes.write(self._frame(rows), target.path, target.format)
            return
        (file := Path(target.path).expanduser()).parent.mkdir(parents=True, exist_ok=True)
        with replacing(file) as partial:
            self._write_file(rows, partial, is_csv=target.format == "csv")

    def _write_file(self, rows: R, file: Path, *, is_csv: bool) -> None:
        (self._frame(rows).write_csv if is_csv else self._frame(rows).write_parquet)(file)


def _plain(frame: pl.DataFrame) -> pl.DataFrame:
    if not frame.width:  # as an empty JSON list gives. DuckDB has no table without a column
        return pl.DataFrame(schema={RAGGED: pl.Boolean})
    return frame.with_columns((pl.selectors.categorical() | pl.selectors.enum()).cast(pl.String))


def _takes_in(source: str, place: Path) -> bool:
    """Whether reading that folder or glob would find the place."""
    pattern = Path(source).expanduser().resolve()
    if place.is_relative_to(pattern):
        return True
    if "**" in source:
        return fnmatch(place.as_posix(), pattern.as_posix().replace("**/", "*"))
    return len(place.parts) == len(pattern.parts) and place.match(str(pattern))


class Polars(_Local[PolarsRows]):
    def _of(self, frame: pl.DataFrame) -> PolarsRows:
        return PolarsRows(frame)

    def _frame(self, rows: PolarsRows) -> pl.DataFrame:
        return rows.frame

    def native(self, rows: PolarsRows) -> Any:
        return rows.frame


class DuckDB(_Local[DuckDBRows]):
    """Parquet goes in and out without passing through memory whole."""

    def read(self, data: Any) -> DuckDBRows:
        if not is_path(data) or not files.is_parquet(fspath(data)):
            return super().read(data)
        connection, names = connect(), [glob.escape(str(file)) for file in files.files_at(fspath(data))]
        relation = connection.read_parquet(names, union_by_name=True, hive_partitioning=False)
        return DuckDBRows(connection, relation).in_utc()

    def _of(self, frame: pl.DataFrame) -> DuckDBRows:
        return DuckDBRows.of(frame)

    def _frame(self, rows: DuckDBRows) -> pl.DataFrame:
        return rows.frame()

    def _write_file(self, rows: DuckDBRows, file: Path, *, is_csv: bool) -> None:
        (rows.relation.write_csv if is_csv else rows.relation.write_parquet)(str(file))

    def native(self, rows: DuckDBRows) -> Any:
        return rows.relation


class Pandas(DuckDB):
    def native(self, rows: DuckDBRows) -> Any:
        """With Arrow's types, since NumPy's would turn decimals, and whole numbers beside nulls, into floats."""
        return rows.frame().to_pandas(use_pyarrow_extension_array=True)
