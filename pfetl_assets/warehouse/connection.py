"""Opens the DuckDB file, which allows one writing process or any number of reading ones."""

import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from typing import Any

import duckdb

from pfetl_assets.errors import InUse, PfetlError
from pfetl_assets.home import Home
from pfetl_assets.warehouse.path_alias import duckdb_address, refuse_unwritable_path

CONFIG: dict[str, Any] = {
    "storage_compatibility_version": "v1.0.0",  # so that older BI drivers can open the file
    "autoinstall_known_extensions": False,
}
LATEST = "closing_date = (SELECT as_of FROM meta.m_Publication)"
_POLL_SECONDS = 0.2
_LOCKED = ("could not set lock", "conflicting lock", "used by another process", "already open in")
_CORRUPT = ("not a valid duckdb", "corrupt", "checksum", "could not read enough bytes", "while replaying wal")


class Unreadable(PfetlError):
    """The file is there and is not a sound database."""

    @staticmethod
    def is_meant_by(error: duckdb.Error) -> bool:
        """A full disk, a lack of permission or a newer DuckDB's format is no reason to give up on the file."""
        is_garbled = isinstance(error, duckdb.SerializationException)
        return is_garbled or any(phrase in str(error).lower() for phrase in _CORRUPT)


def connect(home: Home, *, read_only: bool, wait_seconds: float | None = None) -> duckdb.DuckDBPyConnection:
    """Waits for other processes to let go, by default for as long as the settings say."""
    if not read_only:
        refuse_unwritable_path(home)
    started = time.monotonic()
    while True:
        try:
            return duckdb.connect(duckdb_address(home), read_only=read_only, config=CONFIG)
        except duckdb.Error as error:
            if not _is_locked(error):
                if Unreadable.is_meant_by(error):
                    raise Unreadable(
                        f"{home.warehouse} is corrupt, and `pfetl run` rebuilds it: {error}"
                    ) from error
                raise PfetlError(f"{home.warehouse} cannot be opened: {error}") from error
            if time.monotonic() - started >= (home.wait_seconds() if wait_seconds is None else wait_seconds):
                raise InUse(
                    f"Another program has {home.warehouse} open. Close it, or wait for the run to end, and try again."
                ) from error
        time.sleep(_POLL_SECONDS)


def wait_until_free(home: Home, seconds: float | None = None) -> None:
    """Raises `InUse` if another program keeps the warehouse open."""
    refuse_unwritable_path(home)
    if home.warehouse.exists():
        with suppress(Unreadable):  # that is for the run to deal with
            connect(home, read_only=False, wait_seconds=seconds).close()


def _is_locked(error: duckdb.Error) -> bool:
    in_this_process = isinstance(error, duckdb.ConnectionException | duckdb.ResourceInUseException)
    return in_this_process or any(phrase in str(error).lower() for phrase in _LOCKED)


@contextmanager
def reading(home: Home) -> Iterator[duckdb.DuckDBPyConnection]:
    """The published warehouse, read-only."""
    nothing_yet = PfetlError(f"Nothing is published in {home.path} yet. Run `pfetl run`.")
    if not home.warehouse.exists():
        raise nothing_yet
    with closing(connect(home, read_only=True)) as connection:
        if published_run(connection) is None:
            raise nothing_yet
        yield connection


def published_run(connection: duckdb.DuckDBPyConnection) -> str | None:
    """The run that the warehouse says it holds."""
    # A query that fails would abort an open transaction, so look before asking.
    exists = """SELECT 1 FROM duckdb_columns()
        WHERE schema_name = 'meta' AND table_name = 'm_Publication' AND column_name = 'run_id'"""
    if not connection.execute(exists).fetchall():
        return None
    # After `fetchone`, DuckDB would count the result as unfinished and refuse the connection's next relation.
    found = connection.execute("SELECT run_id FROM meta.m_Publication").fetchall()
    return str(found[0][0]) if found else None


def records(connection: duckdb.DuckDBPyConnection, sql: str, *parameters: object) -> list[dict[str, Any]]:
    rows = connection.execute(sql, parameters).fetchall()
    names = [column[0] for column in connection.description]
    return [dict(zip(names, row, strict=True)) for row in rows]


def base_currency_of(warehouse: duckdb.DuckDBPyConnection) -> str:
    return str(records(warehouse, "FROM silver.d_Currency WHERE is_base")[0]["currency"])
