"""Dagster's SQLite event log, without a new engine for every event.

The stock class builds and disposes of a SQLAlchemy engine for each of a run's many hundred events, which
takes several times as long as the run's work. It overrides private methods, hence the bound on Dagster's version.
"""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from functools import partial
from pathlib import Path
from typing import Any, Self

import sqlalchemy as sa
from dagster._core.storage.event_log import SqliteEventLogStorage
from dagster._core.storage.sqlite import SQLITE_BUSY_TIMEOUT_SECONDS

_KEPT_ENGINES = 8  # each run has a shard of its own, and a webserver reads many
_ENDING = """SELECT 1 FROM event_logs
    WHERE run_id = ? AND dagster_event_type IN ('PIPELINE_SUCCESS', 'PIPELINE_FAILURE', 'PIPELINE_CANCELED')"""


class PooledEventLog(SqliteEventLogStorage):
    def __init__(self, base_dir: str, inst_data: Any = None) -> None:
        self._engines: dict[str, sa.Engine] = {}
        self._present: set[tuple[str, str]] = set()
        super().__init__(base_dir, inst_data)

    @classmethod
    def from_config_value(cls, inst_data: Any, config_value: Any) -> Self:
        return cls(inst_data=inst_data, **config_value)

    def run_connection(self, run_id: str | None = None) -> AbstractContextManager[sa.Connection]:
        """A run that has ended and has no file was condensed, and what is left of its log is in the index."""
        shard = run_id or ""
        if not Path(self.path_for_shard(shard)).exists():
            self.close_shard(shard)
            with self._connect("index") as index:
                shard = "index" if index.exec_driver_sql(_ENDING, (shard,)).first() else shard
        return self._connect(shard)

    def close_shard(self, shard: str) -> None:
        with self._db_lock:
            self._initialized_dbs.discard(shard)
            if engine := self._engines.pop(shard, None):
                engine.dispose()

    @contextmanager
    def _connect(self, shard: str) -> Iterator[sa.Connection]:
        with self._db_lock:
            engine = self._engines.pop(shard) if shard in self._engines else self._new_engine(shard)
            self._engines[shard] = engine  # last, as the most recently used
            if len(self._engines) > _KEPT_ENGINES:
                self._engines.pop(next(iter(self._engines))).dispose()
            with engine.begin() as connection:
                yield connection

    def _new_engine(self, shard: str) -> sa.Engine:
        arguments = {"timeout": SQLITE_BUSY_TIMEOUT_SECONDS, "check_same_thread": False}
        engine = sa.create_engine(
            self.conn_string_for_shard(shard), poolclass=sa.StaticPool, connect_args=arguments
        )
        # In WAL mode this can lose the last events to a power cut, and cannot corrupt the log.
        sa.event.listen(
            engine, "connect", lambda connection, _: connection.execute("PRAGMA synchronous=NORMAL")
        )
        if shard not in self._initialized_dbs:
            self._initdb(engine)
            self._initialized_dbs.add(shard)
        return engine

    def has_table(self, table_name: str) -> bool:
        return self._has("table", table_name, super().has_table)

    def has_secondary_index(self, name: str) -> bool:
        return self._has("index", name, super().has_secondary_index)

    def _has_asset_key_col_on_connection(self, conn: sa.Connection, column_name: str) -> bool:
        return self._has("column", column_name, partial(super()._has_asset_key_col_on_connection, conn))

    def _has(self, kind: str, name: str, look: Callable[[str], bool]) -> bool:
        """The stock class inspects the schema for every event. What a migration has added stays."""
        if (kind, name) not in self._present and look(name):
            self._present.add((kind, name))
        return (kind, name) in self._present

    def dispose(self) -> None:
        super().dispose()
        while self._engines:
            self._engines.popitem()[1].dispose()
