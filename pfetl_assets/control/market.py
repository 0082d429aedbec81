"""Requests to providers, their replies, and the manifest of what each series has for each business day."""

from collections.abc import Iterable
from datetime import date
from typing import NamedTuple

from pfetl_assets.control.artifacts import Artifacts, artifact_id
from pfetl_assets.control.database import Database, now
from pfetl_assets.control.model import REPLIES, Event, File, Summary


class Day(NamedTuple):
    series: str
    day: date
    state: str  # complete, failed or skipped
    reason: str | None = None


class Request(NamedTuple):
    run_id: str
    provider: str
    subject: str
    first: date
    last: date
    attempt: int
    fault: str | None  # None if the reply was sound


class Market:
    def __init__(self, database: Database, artifacts: Artifacts) -> None:
        self._db, self._artifacts = database, artifacts

    def record(self, request: Request, reply: bytes | None) -> None:
        """Every reply is kept. Only a sound one becomes evidence, through `adopt`."""
        values = (*request[:3], request.first.isoformat(), request.last.isoformat(), *request[5:])
        with self._db.transaction():
            if reply is not None:
                self._artifacts.store(reply)
            self._db.write(
                "INSERT INTO market_requests VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
                now(),
                *values,
                reply and artifact_id(reply),
            )

    def adopt(self, run_id: str, name: str, reply: bytes) -> None:
        """Files a recorded reply beside the inbox's files, for the next run to read."""
        id_ = artifact_id(reply)
        if not self._db.rows("SELECT 1 FROM artifacts WHERE artifact_id = ?", id_):
            path = f"{REPLIES}{name} {id_[:6]}"
            self._artifacts.describe(id_, Summary(signature=""))
            self._artifacts.add_file(File(path, (id_,), present=False))
            self._artifacts.record(run_id, [Event("fetched", path, id_)])

    def mark(self, days: Iterable[Day]) -> None:
        """A price that is stored stays stored, whatever a later request meets."""
        sql = """INSERT INTO market_days VALUES (?, ?, ?, ?) ON CONFLICT (series, day) DO UPDATE
            SET state = excluded.state, reason = excluded.reason WHERE state != 'complete'"""
        self._db.connection.executemany(
            sql, ((series, day.isoformat(), *rest) for series, day, *rest in days)
        )

    def days(self, series: str) -> dict[date, Day]:
        rows = self._db.rows("SELECT day, state, reason FROM market_days WHERE series = ?", series)
        return {
            (day := date.fromisoformat(text)): Day(series, day, state, reason) for text, state, reason in rows
        }

    def stamp(self) -> int:
        """Changes whenever the manifest may have."""
        return int(self._db.rows("SELECT coalesce(max(rowid), 0) FROM market_requests")[0][0])
