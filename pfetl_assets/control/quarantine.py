"""Rejected rows. They are committed here at once, so they survive the rollback that they may cause."""

import json
from collections.abc import Sequence
from typing import Any, NamedTuple

from pfetl_assets.control.database import Database, now
from pfetl_assets.errors import UsageError
from pfetl_assets.wording import suggestion


class QuarantinedRow(NamedTuple):
    id: str
    table: str
    artifact_id: str | None
    row: int | None
    values: dict[str, str]
    errors: list[str]
    accepted_reason: str | None = None


class Quarantine:
    def __init__(self, database: Database) -> None:
        self._db = database

    def unresolved(self) -> list[QuarantinedRow]:
        """The rows that the gate still rejects, accepted or not."""
        sql = """SELECT id, table_name, artifact_id, source_row, raw_values, errors, accepted_reason
            FROM quarantine WHERE resolved_run IS NULL ORDER BY table_name, artifact_id, source_row, id"""
        return [
            QuarantinedRow(id_, table, artifact, row, json.loads(values), json.loads(errors), reason)
            for id_, table, artifact, row, values, errors, reason in self._db.rows(sql)
        ]

    def open(self) -> list[QuarantinedRow]:
        return [row for row in self.unresolved() if row.accepted_reason is None]

    def history(self) -> list[dict[str, Any]]:
        """Every row that was ever rejected, oldest first. `fixed` says that the gate no longer meets it."""
        sql = """SELECT id, table_name AS 'table', artifact_id, source_row AS 'row', raw_values AS 'values', errors,
                iif(resolved_run IS NOT NULL, 'fixed', iif(accepted_at IS NULL, 'open', 'accepted')) AS state,
                first_run, resolved_run AS fixed_run, accepted_reason
            FROM quarantine ORDER BY rowid"""
        return [
            dict(row) | {name: json.loads(row[name]) for name in ("values", "errors")}
            for row in self._db.rows(sql)
        ]

    def accepted_ids(self) -> set[str]:
        return {row[0] for row in self._db.rows("SELECT id FROM quarantine WHERE accepted_at IS NOT NULL")}

    def replace(self, run_id: str, table: str, rows: Sequence[QuarantinedRow]) -> None:
        """These are now the table's rejected rows. Earlier ones that are not among them were mended."""
        resolve = "UPDATE quarantine SET resolved_run = ? WHERE table_name = ? AND resolved_run IS NULL"
        keep = """INSERT INTO quarantine (id, table_name, artifact_id, source_row, raw_values, errors, first_run)
            VALUES (?, ?, ?, ?, ?, ?, ?)
            ON CONFLICT (id) DO UPDATE SET artifact_id = excluded.artifact_id, source_row = excluded.source_row,
                errors = excluded.errors, resolved_run = NULL"""
        with self._db.transaction():
            self._db.write(resolve, run_id, table)
            for row in rows:
                values, errors = json.dumps(row.values), json.dumps(row.errors)
                self._db.write(keep, row.id, table, row.artifact_id, row.row, values, errors, run_id)

    def accept(self, id_: str, reason: str) -> QuarantinedRow:
        rows = {row.id: row for row in self.unresolved()}
        if id_ not in rows:
            raise UsageError(
                f"No quarantined row has the id {id_}.{suggestion(id_, rows)} See `pfetl quarantine`."
            )
        if not reason.strip():
            raise UsageError("Give a reason: it is the record of why the row is left out.")
        self._db.write(
            "UPDATE quarantine SET accepted_at = ?, accepted_reason = ? WHERE id = ?", now(), reason, id_
        )
        return rows[id_]
