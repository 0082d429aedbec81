"""The Spark engine. Paths and tables' names go to the session, so they may be any that it can reach."""

import atexit
import os
import re
import shutil
import tempfile
from collections.abc import Sequence
from os import PathLike, fspath
from pathlib import Path
from typing import Any, Self

import polars as pl
from pyspark.errors import PySparkException
from pyspark.logger import PySparkLogger
from pyspark.sql import SparkSession
from pyspark.sql.pandas.types import from_arrow_schema

from pfetl_assets.datasets.frames import as_polars
from pfetl_assets.datasets.standalone import files, spark_files
from pfetl_assets.datasets.standalone.engine import Engine, Target, format_of
from pfetl_assets.datasets.standalone.spark_places import Place
from pfetl_assets.errors import UsageError
from pfetl_assets.gate.engines.spark_rows import SparkRows
from pfetl_assets.gate.engines.spark_session import SETTINGS, borrowed

_OWN = "spark.pfetl.ownSession"
_TABLE = re.compile(r"(?:\w+|`[^`]+`)(?:\.(?:\w+|`[^`]+`))*")
_FOR_THE_DRIVER = (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods", ".zip")
_NO_LOGS = """
appender.none.type = Null
appender.none.name = none
rootLogger.level = off
rootLogger.appenderRef.none.ref = none
"""
_LAKES = ("delta", "iceberg")
_NEAREST: dict[Any, Any] = {
    **dict.fromkeys((pl.UInt8, pl.UInt16, pl.UInt32), pl.Int64),
    **dict.fromkeys((pl.UInt64, pl.Int128), pl.Decimal(38, 0)),
    **dict.fromkeys((pl.Null, pl.Categorical, pl.Enum, pl.Time), pl.String),
}


class Spark(Engine[SparkRows]):
    errors = SparkRows.errors

    def __init__(self, session: Any) -> None:
        if ".connect." in type(session).__module__:
            raise UsageError("The spark engine needs a classic session, and this one is of Spark Connect.")
        self.session = session

    @classmethod
    def beside(cls, data: Any) -> Self:
        """In the frame's own session, else the active one, else a new one on this machine."""
        if _is_spark_frame(data):
            return cls(data.sparkSession)
        try:
            return cls(SparkSession.active())
        except PySparkException:
            return cls(_new_session())

    def read(self, data: Any) -> SparkRows:
        return self._rows(data, is_outline=False)

    def outline(self, data: Any) -> SparkRows:
        return self._rows(data, is_outline=True).where("FALSE")

    def _rows(self, data: Any, *, is_outline: bool) -> SparkRows:
        with borrowed(self.session):
            if isinstance(data, str | PathLike):
                frame = self._named(data, is_outline)
            else:
                frame = data if _is_spark_frame(data) else self._sent(as_polars(data), is_outline)
            return SparkRows(frame).in_utc()

    def _named(self, data: Any, is_outline: bool) -> Any:
        path = os.path.expanduser(fspath(data))  # noqa: PTH111 (Path would spoil s3://)
        if isinstance(data, str) and self._is_table(path) and self.session.catalog.tableExists(path):
            return self.session.table(path)
        if path.lower().endswith(_FOR_THE_DRIVER):
            return self._sent(files.read_frame(path), is_outline)
        place = Place(self.session, path)
        if lake := format_of(path) if format_of(path) in _LAKES else place.lake():
            return self.session.read.format(lake).load(path)
        return spark_files.read(place, is_outline=is_outline)

    def _sent(self, frame: pl.DataFrame, is_outline: bool) -> Any:
        frame = frame.clear() if is_outline else frame
        kinds = {name: _NEAREST.get(dtype.base_type()) for name, dtype in frame.schema.items()}
        frame = frame.cast({name: kind for name, kind in kinds.items() if kind})
        frame = frame.with_columns(pl.selectors.datetime().dt.cast_time_unit("us"))
        table = frame.to_arrow(compat_level=pl.CompatLevel.oldest())
        return self.session.createDataFrame(table, from_arrow_schema(table.schema, prefer_timestamp_ntz=True))

    def _is_table(self, name: str) -> bool:
        """The catalog of a session that pfetl started ends with the process, so nothing is kept there."""
        is_file = format_of(name) or name.lower().endswith((*spark_files.SUFFIXES, *_FOR_THE_DRIVER))
        return bool(_TABLE.fullmatch(name)) and not is_file and not self.session.conf.get(_OWN, None)

    def prepared(self, target: Target, sources: Sequence[str]) -> Target:
        if self._is_table(target.path):
            return target
        with borrowed(self.session):
            place = Place(self.session, os.path.expanduser(target.path))  # noqa: PTH111
            for source in sources:
                if not self._is_table(source) and place.is_within(Place(self.session, source)):
                    raise UsageError(
                        f"The next run would read {target.path} as part of {source}. Write it elsewhere."
                    )
            if (form := target.format or place.lake()) not in _LAKES:
                place.check_replaceable()
        return Target(place.name, form)

    def existing(self, target: Target) -> SparkRows | None:
        with borrowed(self.session):
            if self._is_table(target.path):
                is_there = self.session.catalog.tableExists(target.path)
                return SparkRows(self.session.table(target.path)).in_utc() if is_there else None
            place = Place(self.session, target.path)
            if not place.recovered():
                return None
            if _form(target) == "json":
                return SparkRows(spark_files.read(place, is_outline=False))
            if target.format == "csv":
                return SparkRows(spark_files.read_written_csv(place))
            frame = self.session.read.format(target.format or "parquet").load(place.pattern)
            return SparkRows(frame).in_utc()

    def write(self, rows: SparkRows, target: Target) -> None:
        with borrowed(self.session):
            if self._is_table(target.path):
                self._write_table(rows.settled().frame, target)
            elif target.format in _LAKES:
                writer = rows.frame.write.format(target.format).mode("overwrite")
                writer.option("overwriteSchema", "true").save(target.path)
            else:
                with Place(self.session, target.path).replacing() as partial:
                    spark_files.write(rows.frame, partial, _form(target))

    def _write_table(self, frame: Any, target: Target) -> None:
        """A table that has these columns keeps its location, format and partitioning."""
        if not self.session.catalog.tableExists(target.path):
            frame.write.saveAsTable(target.path, format=target.format)
            return
        columns = self.session.table(target.path).schema
        if {f.name: f.dataType for f in columns} != {f.name: f.dataType for f in frame.schema}:
            raise UsageError(
                f"The table {target.path} has other columns or types. Alter it, or name another."
            )
        ordered = SparkRows(frame).only(*columns.names).frame
        ordered.write.option("partitionOverwriteMode", "static").insertInto(target.path, overwrite=True)

    def native(self, rows: SparkRows) -> Any:
        return rows.frame


def _form(target: Target) -> str:
    return target.format or ("json" if target.path.lower().endswith(spark_files.JSON) else "parquet")


def _is_spark_frame(data: Any) -> bool:
    return type(data).__module__.partition(".")[0] == "pyspark"


def _new_session() -> Any:
    if "PYSPARK_GATEWAY_PORT" in os.environ:  # spark-submit has chosen the cluster and the settings
        return SparkSession.builder.getOrCreate()
    if not (os.environ.get("JAVA_HOME") or shutil.which("java")):
        raise UsageError("The spark engine needs Java 17 or later. Install it, or set JAVA_HOME.")
    scratch = tempfile.mkdtemp(prefix="pfetl-spark-")
    atexit.register(shutil.rmtree, scratch, ignore_errors=True)
    (logs := Path(scratch, "log4j2.properties")).write_text(_NO_LOGS, "utf-8")
    os.environ.setdefault("SPARK_LOCAL_IP", "127.0.0.1")
    settings: dict[str, Any] = {
        **SETTINGS,
        _OWN: "true",
        "spark.driver.host": "127.0.0.1",
        "spark.driver.bindAddress": "127.0.0.1",
        "spark.driver.extraJavaOptions": f"-Dlog4j2.configurationFile={logs.as_uri()}",
        "spark.python.sql.dataFrameDebugging.enabled": "false",
        "spark.ui.enabled": "false",
        "spark.ui.showConsoleProgress": "false",
        "spark.sql.warehouse.dir": scratch,
        "spark.sql.shuffle.partitions": str(2 * (os.cpu_count() or 1)),
    }
    for name in ("SQLQueryContextLogger", "DataFrameQueryContextLogger"):  # they print each error as JSON
        PySparkLogger.getLogger(name).disabled = True
    try:
        return SparkSession.builder.master("local[*]").appName("pfetl").config(map=settings).getOrCreate()
    except PySparkException as error:
        raise UsageError(f"Spark did not start: {error} It needs Java 17 or later.") from error
