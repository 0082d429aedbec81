"""The connection that the control plane's record books share."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from pfetl_assets.control.migrations import migrate
from pfetl_assets.home import make_private

BUSY_SECONDS = 60


def now() -> str:
    return datetime.now(UTC).isoformat(timespec="seconds")


class Database:
    def __init__(self, path: Path | None) -> None:
        """With no path, an empty one in memory: how a home that has never run looks to a reader."""
        self.connection = sqlite3.connect(path or ":memory:", timeout=BUSY_SECONDS, isolation_level=None)
        self.connection.row_factory = sqlite3.Row
        try:
            # The default rollback journal keeps the store in one file, which people can copy.
            self.connection.executescript("PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON;")
            migrate(self.connection)
        except BaseException:
            self.connection.close()
            raise
        if path:
            make_private(path)

    def rows(self, sql: str, *parameters: Any) -> list[sqlite3.Row]:
        return self.connection.execute(sql, parameters).fetchall()

    def write(self, sql: str, *parameters: Any) -> None:
        self.connection.execute(sql, parameters)

    def faults(self) -> list[str]:
        """Damage to the file that a query might not stumble on."""
        found = [row[0] for row in self.rows("PRAGMA integrity_check(1)") if row[0] != "ok"]
        return found + [f"{row[0]} refers to a missing row" for row in self.rows("PRAGMA foreign_key_check")]

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """Inside another transaction, this joins it."""
        if self.connection.in_transaction:
            yield
            return
        self.write("BEGIN IMMEDIATE")
        try:
            yield
            self.write("COMMIT")
        finally:
            self.connection.rollback()
