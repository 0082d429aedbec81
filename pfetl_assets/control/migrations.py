"""The control plane's schema, as the steps that build it.

A file's `user_version` counts the steps that it has had. Released steps never change: append a new one.
"""

import sqlite3
from collections.abc import Sequence

from pfetl_assets.errors import PfetlError

APPLICATION_ID = 0x50464554  # "PFET"

STEPS = (
    """
    CREATE TABLE contents (
        artifact_id TEXT PRIMARY KEY,
        sha256 TEXT NOT NULL,
        captured_at TEXT NOT NULL,
        ledger_entries BLOB,  -- a backup's entry ids, compressed, to tell which backups are of one ledger
        bytes BLOB NOT NULL
    );
    CREATE TABLE derived (
        artifact_id TEXT PRIMARY KEY,
        digest TEXT NOT NULL,
        bytes BLOB NOT NULL  -- what a PDF or a protected workbook holds, readable with no password
    );
    CREATE TABLE artifacts (
        artifact_id TEXT PRIMARY KEY,
        summary TEXT NOT NULL,  -- JSON: what reading the bytes found
        synced TEXT  -- JSON: how it stands in the published Bronze, if it does
    );
    CREATE TABLE files (
        position INTEGER PRIMARY KEY,  -- the order of arrival
        path TEXT NOT NULL,
        present INTEGER NOT NULL,
        versions TEXT NOT NULL  -- JSON: artifact ids, oldest first
    );
    CREATE TABLE artifact_events (
        event_id INTEGER PRIMARY KEY,
        at TEXT NOT NULL,
        run_id TEXT,
        event TEXT NOT NULL,
        path TEXT NOT NULL,
        artifact_id TEXT,
        detail TEXT
    );
    CREATE TABLE forgotten (
        artifact_id TEXT PRIMARY KEY,
        at TEXT NOT NULL,
        is_purged INTEGER NOT NULL DEFAULT 0  -- whether the warehouse's file has been rewritten since
    );
    CREATE TABLE snapshots (at TEXT NOT NULL, path TEXT NOT NULL);
    CREATE TABLE runs (
        number INTEGER PRIMARY KEY,
        run_id TEXT NOT NULL UNIQUE,
        state TEXT NOT NULL,
        started_at TEXT NOT NULL,
        finished_at TEXT,
        as_of TEXT,
        is_dated INTEGER NOT NULL DEFAULT 0,  -- whether the user chose that date
        inputs TEXT NOT NULL,  -- a fingerprint of settings, contracts, acceptances and code
        registry TEXT NOT NULL,
        version TEXT NOT NULL,
        settings TEXT NOT NULL,  -- JSON, defaults included
        converged_by TEXT
    );
    CREATE TABLE failures (
        run_id TEXT NOT NULL REFERENCES runs (run_id),
        domain TEXT NOT NULL,
        stage TEXT NOT NULL,
        message TEXT NOT NULL,
        exit_status INTEGER NOT NULL,
        traceback TEXT
    );
    CREATE TABLE receipts (
        table_name TEXT PRIMARY KEY,
        run_id TEXT NOT NULL REFERENCES runs (run_id),
        receipt TEXT NOT NULL  -- JSON: the published table's fingerprint, counts and findings
    );
    CREATE TABLE rules (fingerprint TEXT PRIMARY KEY, rows TEXT NOT NULL);  -- JSON: a table of rules
    CREATE TABLE run_rules (
        run_id TEXT NOT NULL REFERENCES runs (run_id),
        table_name TEXT NOT NULL,
        fingerprint TEXT NOT NULL REFERENCES rules (fingerprint),
        PRIMARY KEY (run_id, table_name)
    );
    CREATE TABLE simulations (
        run_id TEXT PRIMARY KEY REFERENCES runs (run_id),
        seed INTEGER NOT NULL,
        input_fingerprint TEXT NOT NULL,
        model_fingerprint TEXT NOT NULL,
        result_fingerprint TEXT NOT NULL
    );
    CREATE TABLE market_requests (
        at TEXT NOT NULL,
        run_id TEXT NOT NULL,
        provider TEXT NOT NULL,
        subject TEXT NOT NULL,
        first_day TEXT NOT NULL,
        last_day TEXT NOT NULL,
        attempt INTEGER NOT NULL,
        fault TEXT,
        artifact_id TEXT  -- of the reply, if one came
    );
    CREATE TABLE market_days (
        series TEXT NOT NULL,
        day TEXT NOT NULL,
        state TEXT NOT NULL,
        reason TEXT,
        PRIMARY KEY (series, day)
    ) WITHOUT ROWID;
    CREATE TABLE quarantine (
        id TEXT PRIMARY KEY,
        table_name TEXT NOT NULL,
        artifact_id TEXT,
        source_row INTEGER,
        raw_values TEXT NOT NULL,
        errors TEXT NOT NULL,
        first_run TEXT NOT NULL,
        resolved_run TEXT,
        accepted_at TEXT,
        accepted_reason TEXT
    );
    """,
    """
    ALTER TABLE artifacts ADD COLUMN ruling TEXT;  -- JSON: what the other files mean for it
    ALTER TABLE artifacts ADD COLUMN saved_at INTEGER;  -- its file's time of modification, in nanoseconds
    CREATE TABLE events (
        artifact_id TEXT PRIMARY KEY,
        bytes BLOB NOT NULL  -- its rows, in the form in which files are compared
    );
    DELETE FROM market_days WHERE reason = 'nothing published';  -- some were a stalled provider's
    """,
)


class NewerFormat(PfetlError):
    """The home was written by a later pfetl."""


def migrate(connection: sqlite3.Connection, steps: Sequence[str] = STEPS) -> None:
    """Each step commits with its version number, so an interrupted upgrade resumes where it stopped."""
    if (version := _version(connection)) > len(steps):
        raise NewerFormat(
            f"This home was written by a newer pfetl (format {version}; this one reads up to {len(steps)}). "
            "Upgrade pfetl. Nothing was changed."
        )
    for number, step in enumerate(steps[version:], start=version + 1):
        stamp = f"PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = {number};"
        try:
            connection.executescript(f"BEGIN IMMEDIATE; {step}; {stamp} COMMIT;")
        except sqlite3.Error:
            connection.rollback()
            if _version(connection) < number:  # otherwise another process took the step first
                raise


def _version(connection: sqlite3.Connection) -> int:
    return int(connection.execute("PRAGMA user_version").fetchone()[0])
