"""The engines that run in this process: Polars, DuckDB, and pandas by way of DuckDB."""

from abc import abstractmethod
from os import PathLike, fspath
from pathlib import Path
from typing import Any

import duckdb
import polars as pl

from pfetl_assets.errors import UsageError
from pfetl_assets.gate.engines.duckdb_rows import DuckDBRows, connect
from pfetl_assets.gate.engines.polars_rows import PolarsRows
from pfetl_assets.gate.foreign import as_polars
from pfetl_assets.gate.rows import R
from pfetl_assets.home import replacing
from pfetl_assets.standalone import files, lakes
from pfetl_assets.standalone.engine import Engine, Target


class _Local(Engine[R]):
    errors = (pl.exceptions.PolarsError, duckdb.Error)

    @abstractmethod
    def _of(self, frame: pl.DataFrame) -> R: ...

    @abstractmethod
    def _frame(self, rows: R) -> pl.DataFrame: ...

    def read(self, data: Any) -> R:
        return self._of(
            files.read_frame(fspath(data)) if isinstance(data, str | PathLike) else as_polars(data)
        )

    def outline(self, data: Any) -> R:
        if isinstance(data, str | PathLike):
            return self._of(files.read_frame(fspath(data), is_outline=True).clear())
        if isinstance(data, pl.LazyFrame | duckdb.DuckDBPyRelation):
            data = data.limit(0)
        return self._of(as_polars(data).clear())

    def existing(self, target: Target) -> R | None:
        if target.format in ("delta", "iceberg"):
            return (
                self._of(lakes.read(target.path, target.format))
                if lakes.exists(target.path, target.format)
                else None
            )
        if not (file := _file(target)).exists():
            return None
        return self._of(
            pl.read_csv(file, infer_schema=False, glob=False)
            if target.format == "csv"
            else pl.read_parquet(file, glob=False)
        )

    def write(self, rows: R, target: Target) -> None:
        if target.format in ("delta", "iceberg"):
            lakes.write(self._frame(rows), target.path, target.format)
            return
        (file := _file(target)).parent.mkdir(parents=True, exist_ok=True)
        with replacing(file) as partial:
            self._write_file(rows, partial, is_csv=target.format == "csv")

    def _write_file(self, rows: R, file: Path, *, is_csv: bool) -> None:
        (self._frame(rows).write_csv if is_csv else self._frame(rows).write_parquet)(file)


def _file(target: Target) -> Path:
    """A folder is never replaced: it may hold anything."""
    if "://" in target.path or Path(target.path).expanduser().is_dir():
        raise UsageError(f"{target.path} is not a file on this machine. Name one, such as good.parquet.")
    return Path(target.path).expanduser()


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
        if not isinstance(data, str | PathLike) or not files.is_parquet(fspath(data)):
            return super().read(data)
        connection, names = connect(), [str(file) for file in files.files_at(fspath(data))]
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
