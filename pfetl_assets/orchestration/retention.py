"""Keeps Dagster's folder small, by condensing the logs of all but the latest runs.

A run of every table leaves about 6 MB of events. An older run keeps its row and outcome, its steps, its errors and
failed blocking checks, and its publication's row. Its other events about tables go, unless they are the latest
about that table. Market partitions and the user's own assets keep all of theirs.

Dagster keeps a file for each run, and copies asset events to an index. What is kept of the file moves to the
index, from which `PooledEventLog` then serves the run.
"""

import json
import logging
import sqlite3
from contextlib import closing
from pathlib import Path

import dagster as dg

from pfetl_assets.orchestration.event_log import PooledEventLog
from pfetl_assets.orchestration.specs import OP_NAME

WHOLE_RUNS = 10
_NOTE = (
    "pfetl condensed this older run's log, leaving out most events about tables. See `pfetl status --run {}`."
)
_COLUMNS = "run_id, event, dagster_event_type, timestamp, step_key, asset_key, partition"
# The events that Dagster does not copy to the index, less its chatter and the op's line for each table.
_WORTH_MOVING = f"""CASE WHEN dagster_event_type IS NULL
    THEN step_key IS NOT '{OP_NAME}' OR json_extract(event, '$.level') >= {logging.WARNING}
    ELSE dagster_event_type IN ('STEP_START', 'STEP_SUCCESS', 'STEP_FAILURE', 'STEP_SKIPPED')
        OR (dagster_event_type = 'ENGINE_EVENT' AND json_extract(event, '$.level') >= {logging.INFO}) END"""
_DROP_TABLE_EVENTS = f"""DELETE FROM event_logs
    WHERE step_key = '{OP_NAME}' AND dagster_event_type LIKE 'ASSET%'
    AND run_id NOT IN (SELECT value FROM json_each(?))
    AND NOT (dagster_event_type = 'ASSET_MATERIALIZATION' AND asset_key = '["meta", "m_publication"]')
    AND id NOT IN (SELECT max(id) FROM event_logs
        WHERE dagster_event_type = 'ASSET_MATERIALIZATION' GROUP BY asset_key)
    AND id NOT IN (SELECT coalesce(max(evaluation_event_storage_id), 0) FROM asset_check_executions
        GROUP BY asset_key, check_name)
    AND NOT (dagster_event_type = 'ASSET_CHECK_EVALUATION'
        AND instr(event, '"success": false') AND instr(event, 'AssetCheckSeverity.ERROR'))"""
_DROP_ORPHANS = (
    "DELETE FROM asset_event_tags WHERE event_id NOT IN (SELECT id FROM event_logs)",
    "DELETE FROM asset_check_executions WHERE evaluation_event_storage_id NOT IN (SELECT id FROM event_logs)",
)


def condense_history(instance: dg.DagsterInstance) -> None:
    """A failure here only leaves the work to the next run."""
    log = instance.event_log_storage
    if not isinstance(log, PooledEventLog):
        return
    whole = set(instance.get_run_ids(limit=WHOLE_RUNS))
    others = [id_ for id_ in log.get_all_run_ids() if id_ not in whole]
    runs = instance.get_runs(dg.RunsFilter(run_ids=others)) if others else []
    if not (old := [run for run in runs if run.is_finished]):
        return
    whole |= {run.run_id for run in runs if not run.is_finished}
    try:
        with closing(sqlite3.connect(log.path_for_shard("index"), timeout=30)) as index:
            for run in old:
                _move_log(instance, log, index, run)
            _drop_table_events(index, whole)
    except (sqlite3.Error, OSError) as error:
        logging.getLogger("pfetl").info("Dagster's older logs could not be condensed: %s", error)


def _move_log(
    instance: dg.DagsterInstance, log: PooledEventLog, index: sqlite3.Connection, run: dg.DagsterRun
) -> None:
    """Can be repeated, until the run's file is gone."""
    shard = log.path_for_shard(run.run_id)
    if run.job_name != "market_backfill":
        instance.report_engine_event(_NOTE.format(run.run_id[:8]), run)
    with closing(sqlite3.connect(shard)) as source:
        kept = source.execute(f"SELECT {_COLUMNS} FROM event_logs WHERE {_WORTH_MOVING}").fetchall()
    with index:
        index.execute(f"DELETE FROM event_logs WHERE run_id = ? AND {_WORTH_MOVING}", [run.run_id])
        index.executemany(f"INSERT INTO event_logs ({_COLUMNS}) VALUES (?, ?, ?, ?, ?, ?, ?)", kept)
    instance.compute_log_manager.delete_logs(prefix=[run.run_id, "compute_logs"])
    log.close_shard(run.run_id)
    for suffix in ("", "-wal", "-shm"):
        Path(shard + suffix).unlink(missing_ok=True)


def _drop_table_events(index: sqlite3.Connection, whole: set[str]) -> None:
    """Later runs fill the freed pages, so the file is rewritten only if most of it is free."""
    with index:
        index.execute(_DROP_TABLE_EVENTS, [json.dumps(sorted(whole))])
        for sql in _DROP_ORPHANS:
            index.execute(sql)
    free, pages = (index.execute(f"PRAGMA {name}").fetchone()[0] for name in ("freelist_count", "page_count"))
    if free > pages / 2:
        index.execute("VACUUM")
        index.execute("PRAGMA wal_checkpoint(TRUNCATE)")
