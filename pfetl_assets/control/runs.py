"""Runs, their commit states and failures, and the receipts of what is published."""

import json
from collections.abc import Mapping
from datetime import date
from enum import StrEnum
from typing import Any, NamedTuple

from pfetl_assets import __version__
from pfetl_assets.control.database import Database, now
from pfetl_assets.shipped import fingerprint


class State(StrEnum):
    STARTED = "STARTED"
    COMMITTING = "COMMITTING"
    ROLLED_BACK = "ROLLED_BACK"
    DUCKDB_COMMITTED = "DUCKDB_COMMITTED"
    FULLY_COMMITTED = "FULLY_COMMITTED"
    RECOVERY_REQUIRED = (
        "RECOVERY_REQUIRED"  # DuckDB has the run, and the control plane's record of it is partial
    )
    CONVERGED = "CONVERGED"  # and a later run has since repaired that


UNFINISHED = (State.STARTED, State.COMMITTING, State.DUCKDB_COMMITTED)


class Run(NamedTuple):
    run_id: str
    state: State
    started_at: str
    finished_at: str | None
    as_of: date | None
    is_dated: bool
    inputs: str
    registry: str
    converged_by: str | None


class Failure(NamedTuple):
    domain: str  # data, settings, warehouse, control_plane, files, process or code
    stage: str  # capture, a table's name, or commit
    message: str
    exit_status: int = 1
    traceback: str | None = None


class Simulation(NamedTuple):
    seed: int
    input_fingerprint: str
    model_fingerprint: str
    result_fingerprint: str


class Runs:
    def __init__(self, database: Database) -> None:
        self._db = database

    def start(self, run_id: str, *, inputs: str, registry: str, settings: str) -> None:
        sql = """INSERT INTO runs (run_id, state, started_at, inputs, registry, version, settings)
            VALUES (?, ?, ?, ?, ?, ?, ?)"""
        self._db.write(sql, run_id, State.STARTED, now(), inputs, registry, __version__, settings)

    def set_as_of(self, run_id: str, as_of: date, *, is_dated: bool = False) -> None:
        sql = "UPDATE runs SET as_of = ?, is_dated = ? WHERE run_id = ?"
        self._db.write(sql, as_of.isoformat(), is_dated, run_id)

    def mark(self, run_id: str, state: State) -> None:
        finished_at = None if state in UNFINISHED else now()
        self._db.write(
            "UPDATE runs SET state = ?, finished_at = ? WHERE run_id = ?", state, finished_at, run_id
        )

    def converge(self, by: str) -> None:
        sql = "UPDATE runs SET state = ?, converged_by = ? WHERE state = ?"
        self._db.write(sql, State.CONVERGED, by, State.RECOVERY_REQUIRED)

    def recent(self, limit: int = -1) -> list[Run]:
        """Newest first."""
        return self._select("ORDER BY number DESC LIMIT ?", limit)

    def get(self, run_id: str) -> Run | None:
        return next(iter(self._select("WHERE run_id = ?", run_id)), None)

    def unfinished(self) -> list[Run]:
        return self._select("WHERE state IN (?, ?, ?)", *UNFINISHED)

    def last_committed(self) -> Run | None:
        return next(
            iter(self._select("WHERE state = ? ORDER BY number DESC LIMIT 1", State.FULLY_COMMITTED)), None
        )

    def record_failure(self, run_id: str, failure: Failure) -> None:
        self._db.write("INSERT INTO failures VALUES (?, ?, ?, ?, ?, ?)", run_id, *failure)

    def failures(self, run_id: str) -> list[Failure]:
        sql = "SELECT domain, stage, message, exit_status, traceback FROM failures WHERE run_id = ? ORDER BY rowid"
        return [Failure(*row) for row in self._db.rows(sql, run_id)]

    def record_simulation(self, run_id: str, simulation: Simulation) -> None:
        self._db.write("INSERT INTO simulations VALUES (?, ?, ?, ?, ?)", run_id, *simulation)

    def record_rules(self, run_id: str, table: str, rows: list[dict[str, Any]]) -> None:
        """Most runs have the same rules as the last, so each distinct table is kept once."""
        text = json.dumps(rows, default=str, ensure_ascii=False)
        self._db.write("INSERT OR IGNORE INTO rules VALUES (?, ?)", fingerprint(text), text)
        self._db.write("INSERT INTO run_rules VALUES (?, ?, ?)", run_id, table, fingerprint(text))

    def rules(self, run_id: str) -> dict[str, Any]:
        sql = "SELECT table_name, rows FROM run_rules JOIN rules USING (fingerprint) WHERE run_id = ?"
        return {table: json.loads(text) for table, text in self._db.rows(sql, run_id)}

    def settings(self, run_id: str) -> Any:
        return json.loads(self._db.rows("SELECT settings FROM runs WHERE run_id = ?", run_id)[0][0])

    def record_snapshot(self, path: str) -> None:
        self._db.write("INSERT INTO snapshots VALUES (?, ?)", now(), path)

    def snapshots(self) -> list[tuple[str, str]]:
        """When each was taken, and where to. Newest first."""
        return [
            (at, path) for at, path in self._db.rows("SELECT at, path FROM snapshots ORDER BY rowid DESC")
        ]

    def receipts(self) -> dict[str, str]:
        """The JSON receipt of each published table."""
        return {row["table_name"]: row["receipt"] for row in self._db.rows("SELECT * FROM receipts")}

    def tables_of(self, run_id: str) -> set[str]:
        """The tables that stand as this run published them."""
        return {row[0] for row in self._db.rows("SELECT table_name FROM receipts WHERE run_id = ?", run_id)}

    def keep_receipts(self, run_id: str, receipts: Mapping[str, str], dropped: set[str]) -> None:
        for table in dropped:
            self._db.write("DELETE FROM receipts WHERE table_name = ?", table)
        for table, receipt in receipts.items():
            self._db.write("INSERT OR REPLACE INTO receipts VALUES (?, ?, ?)", table, run_id, receipt)

    def _select(self, clause: str, *parameters: object) -> list[Run]:
        rows = self._db.rows(f"SELECT {', '.join(Run._fields)} FROM runs {clause}", *parameters)
        return [
            Run(*row)._replace(
                state=State(row["state"]), as_of=row["as_of"] and date.fromisoformat(row["as_of"])
            )
            for row in rows
        ]
