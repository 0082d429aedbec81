"""Whether the report or Dagster's record is behind the warehouse.

This is on the path of a quiet inbox, and importing Dagster to ask would take longer than all the rest. So it reads
Dagster's two databases itself.
"""

import logging
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from urllib.parse import quote

from pfetl_assets.control.plane import open_control
from pfetl_assets.errors import InUse, PfetlError, UsageError
from pfetl_assets.home import Home
from pfetl_assets.warehouse.receipts import Receipt

PUBLICATION = "meta.m_Publication"
_UNSETTLED = """SELECT 1 FROM runs WHERE status IN ('STARTED', 'CANCELING')
    OR (run_id = ?1 AND status != 'SUCCESS' AND NOT EXISTS (
        SELECT 1 FROM run_tags WHERE run_id = ?1 AND key = 'dagster/failure_reason' AND value = 'STEP_FAILURE'))"""
_ANOTHER_PUBLICATION = """SELECT 1 FROM asset_keys
    WHERE asset_key = '["meta", "m_publication"]' AND NOT instr(last_materialization, ?)"""


def is_dagster_behind(home: Home) -> bool:
    """Whether a run died or was stopped, or Dagster shows another publication than the warehouse's."""
    with open_control(home) as control:
        published, receipt = control.runs.last_committed(), control.runs.receipts().get(PUBLICATION)
    runs, assets = home.dagster / "history" / "runs.db", home.dagster / "history" / "runs" / "index.db"
    if _finds(runs, _UNSETTLED, published.run_id if published else ""):
        return True
    return bool(
        receipt and _finds(assets, _ANOTHER_PUBLICATION, Receipt.model_validate_json(receipt).fingerprint)
    )


def _finds(database: Path, sql: str, parameter: str) -> bool:
    try:
        # Not `as_uri`: SQLite refuses the host name that it gives a Windows network drive.
        with closing(sqlite3.connect(f"file:{quote(bytes(database))}?mode=rw", uri=True)) as connection:
            return bool(connection.execute(sql, [parameter]).fetchall())
    except sqlite3.Error:
        return False


def is_report_of(home: Home, run_id: str) -> bool:
    """Its footer names its run, and goes on in other words if a later one stopped."""
    try:
        return f", run {run_id[:8]}.".encode() in (home.reports / "report.html").read_bytes()
    except OSError:
        return False


def write_output(home: Home, name: str) -> dict[str, Path]:
    """Writes the `report` or the `exports`, and gives the paths by label. The caller holds the home's lock."""
    if name == "report":
        from pfetl_assets.report.render import write_report

        return {"path": write_report(home)}
    from pfetl_assets.exporting import export

    return {str(form): export(home, form) for form in home.settings().export.formats}


def rewrite_outputs(home: Home) -> dict[str, dict[str, Path] | None]:
    """Outside a run. An output that fails has None, and does not stop the other."""
    written: dict[str, dict[str, Path] | None] = {}
    for name in ("report", "exports"):
        try:
            written[name] = write_output(home, name)
        except InUse:
            raise
        except Exception as error:  # noqa: BLE001 (as in a run, where no output's failure undoes the publication)
            written[name] = None
            warn_unwritten(name, error)
    return written


def note_stop(home: Home, refusal: PfetlError | None = None) -> None:
    """Says in the report that a run stopped, or could not start for any reason but another at work."""
    from pfetl_assets.report.render import write_stopped_report

    if not isinstance(refusal, InUse) and home.inbox.is_dir():
        with suppress(PfetlError, OSError):  # the run's own fault is the one to tell
            write_stopped_report(home, str(refusal) if refusal else None)


@contextmanager
def noting_refusal(home: Home) -> Iterator[None]:
    """Wrong settings or contracts stop a run before it begins."""
    try:
        yield
    except UsageError as error:
        note_stop(home, error)
        raise


def warn_unwritten(name: str, reason: object) -> None:
    logging.getLogger("pfetl").warning(
        "The tables are published, but the %s could not be written: %s", name, reason
    )
