"""Original bytes, what was found in them, where they lie, and what happened to them."""

import hashlib
import json
import zlib
from collections.abc import Iterable
from typing import NamedTuple

from pfetl_assets.control.database import Database, now
from pfetl_assets.control.model import Artifact, Event, File, Ruling, Summary, Synced
from pfetl_assets.errors import PfetlError


class Arrival(NamedTuple):
    """One time that a content appeared at a path."""

    artifact_id: str
    path: str
    delivery: int  # the number of commits before it
    is_copy: bool  # whether it came as a new file, beside one that held it already


def artifact_id(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:16]


class Artifacts:
    def __init__(self, database: Database) -> None:
        self._db = database

    def all(self) -> dict[str, Artifact]:
        sql = "SELECT artifact_id, summary, synced, ruling, saved_at FROM artifacts"
        return {
            id_: Artifact(
                id_,
                Summary.model_validate_json(summary),
                synced and Synced.model_validate_json(synced),
                ruling and Ruling.model_validate_json(ruling),
                saved_at,
            )
            for id_, summary, synced, ruling, saved_at in self._db.rows(sql)
        }

    def stored(self) -> set[str]:
        return {row[0] for row in self._db.rows("SELECT artifact_id FROM contents")}

    def store(self, content: bytes) -> None:
        digest = hashlib.sha256(content).hexdigest()
        sql = """INSERT INTO contents (artifact_id, sha256, captured_at, bytes) VALUES (?, ?, ?, ?)
            ON CONFLICT (artifact_id) DO UPDATE SET bytes = excluded.bytes WHERE bytes != excluded.bytes"""
        self._db.write(sql, digest[:16], digest, now(), content)

    def content(self, id_: str) -> bytes:
        found = self._db.rows("SELECT bytes FROM contents WHERE artifact_id = ?", id_)
        if not found or artifact_id(found[0][0]) != id_:
            raise PfetlError(
                f"The stored copy of artifact {id_} is damaged. `pfetl verify` names it and gives the remedy."
            )
        return bytes(found[0][0])

    def damaged(self) -> set[str]:
        contents = self._db.connection.execute("SELECT artifact_id, CAST(bytes AS BLOB) FROM contents")
        return {id_ for id_, content in contents if artifact_id(content) != id_}

    def describe(self, id_: str, summary: Summary) -> None:
        sql = """INSERT INTO artifacts (artifact_id, summary) VALUES (?, ?)
            ON CONFLICT (artifact_id) DO UPDATE SET summary = excluded.summary"""
        self._db.write(sql, id_, summary.model_dump_json(exclude_defaults=True))

    def store_events(self, id_: str, packed: bytes) -> None:
        self._db.write("INSERT OR REPLACE INTO events VALUES (?, ?)", id_, packed)

    def stored_events(self, id_: str) -> bytes:
        return next(
            (bytes(row[0]) for row in self._db.rows("SELECT bytes FROM events WHERE artifact_id = ?", id_)),
            b"",
        )

    def rule(self, id_: str, ruling: Ruling | None) -> None:
        text = ruling and ruling.model_dump_json(exclude_defaults=True)
        self._db.write("UPDATE artifacts SET ruling = ? WHERE artifact_id = ?", text, id_)

    def mark_saved(self, id_: str, saved_at: int) -> None:
        self._db.write("UPDATE artifacts SET saved_at = ? WHERE artifact_id = ?", saved_at, id_)

    def mark_synced(self, id_: str, synced: Synced | None) -> None:
        self._db.write(
            "UPDATE artifacts SET synced = ? WHERE artifact_id = ?", synced and synced.model_dump_json(), id_
        )

    def relate(self, id_: str, entries: frozenset[str]) -> tuple[str, ...]:
        """Keeps a backup's entry ids, and gives the other backups that share any of them."""
        sql = "SELECT artifact_id, ledger_entries FROM contents WHERE ledger_entries IS NOT NULL AND artifact_id != ?"
        relatives = tuple(
            other
            for other, packed in self._db.rows(sql, id_)
            if not entries.isdisjoint(json.loads(zlib.decompress(packed)))
        )
        packed = zlib.compress(json.dumps(list(entries)).encode(), level=1)
        self._db.write("UPDATE contents SET ledger_entries = ? WHERE artifact_id = ?", packed, id_)
        return relatives

    def files(self) -> list[File]:
        rows = self._db.rows("SELECT path, versions, present FROM files ORDER BY position")
        return [File(path, tuple(json.loads(versions)), bool(present)) for path, versions, present in rows]

    def replace_files(self, files: Iterable[File]) -> None:
        with self._db.transaction():
            self._db.write("DELETE FROM files")
            for file in files:
                self.add_file(file)

    def add_file(self, file: File) -> None:
        sql = "INSERT INTO files (path, present, versions) VALUES (?, ?, ?)"
        self._db.write(sql, file.path, file.present, json.dumps(file.versions))

    def record(self, run_id: str | None, events: Iterable[Event]) -> None:
        sql = "INSERT INTO artifact_events (at, run_id, event, path, artifact_id, detail) VALUES (?, ?, ?, ?, ?, ?)"
        for event in events:
            self._db.write(sql, now(), run_id, *event)

    def events(self, run_id: str) -> list[Event]:
        sql = (
            "SELECT event, path, artifact_id, detail FROM artifact_events WHERE run_id = ? ORDER BY event_id"
        )
        return [Event(*row) for row in self._db.rows(sql, run_id)]

    def arrivals(self) -> list[Arrival]:
        sql = """SELECT artifact_id, path, commits, event = 'duplicate' FROM artifact_events JOIN (
                SELECT run_id, count(*) FILTER (WHERE state IN ('FULLY_COMMITTED', 'RECOVERY_REQUIRED', 'CONVERGED'))
                    OVER (ORDER BY number ROWS UNBOUNDED PRECEDING EXCLUDE CURRENT ROW) AS commits FROM runs
            ) USING (run_id) WHERE event IN ('new', 'duplicate', 'changed', 'changed_back')"""
        return [Arrival(*row) for row in self._db.rows(sql)]

    def forgotten(self) -> set[str]:
        return {row[0] for row in self._db.rows("SELECT artifact_id FROM forgotten")}

    def is_purge_due(self) -> bool:
        return bool(self._db.rows("SELECT 1 FROM forgotten WHERE NOT is_purged"))

    def mark_purged(self) -> None:
        """A rejected row of no single file, which went when a file was forgotten, may have come from it."""
        with self._db.transaction():
            self._db.write("DELETE FROM quarantine WHERE artifact_id IS NULL AND resolved_run IS NOT NULL")
            self._db.write("UPDATE forgotten SET is_purged = 1")
