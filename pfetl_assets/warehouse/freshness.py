"""Whether a run would change anything. This is the path of a quiet inbox, so it imports little."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import date
from importlib.metadata import version

import duckdb

from pfetl_assets import shipped
from pfetl_assets.control.plane import ControlPlane
from pfetl_assets.control.runs import Run, State
from pfetl_assets.home import Home
from pfetl_assets.settings import Settings
from pfetl_assets.sources.passwords import passwords
from pfetl_assets.warehouse.connection import Unreadable, connect, published_run
from pfetl_assets.warehouse.inbox import look, placements
from pfetl_assets.warehouse.receipts import damaged, stored_receipts
from pfetl_assets.warehouse.seal import is_sealed

_DATA_PACKAGES = ("casparser-isin", "holidays")


def own_files_fingerprint(home: Home) -> str:
    return shipped.folder_fingerprint(home.contracts, [".yaml", ".yml", ".py", ".ipynb"])


def inputs_fingerprint(
    home: Home, settings: Settings, control: ControlPlane, own_files: str | None = None
) -> str:
    """Everything but the evidence and the as-of date that the tables depend on.

    A run gives `own_files` as they were when it loaded them, or an edit made since would pass for published.
    """
    return shipped.fingerprint(
        settings.model_dump_json(exclude={"lock_timeout_seconds", "market"}),
        shipped.contracts_fingerprint(),
        own_files or own_files_fingerprint(home),
        shipped.code_fingerprint(),
        list(map(version, _DATA_PACKAGES)),
        sorted(control.quarantine.accepted_ids()),
        control.market.stamp(),
    )


def current_run(home: Home, control: ControlPlane, settings: Settings, as_of: date | None) -> Run | None:
    """The last run, if the warehouse is whole and just as a new run would leave it."""
    last = next(iter(control.runs.recent(1)), None)
    if not last or last.state != State.FULLY_COMMITTED:
        return None
    with ThreadPoolExecutor(1) as thread:  # hashing needs no interpreter
        sealed = thread.submit(is_sealed, home, last.run_id)
        is_current = is_captured(home, control) and _has_same_inputs(home, control, settings, last, as_of)
    return last if is_current and (sealed.result() or _is_intact(home, control, last)) else None


def _has_same_inputs(
    home: Home, control: ControlPlane, settings: Settings, last: Run, as_of: date | None
) -> bool:
    evidence = control.evidence()
    return (
        last.inputs == inputs_fingerprint(home, settings, control)
        and last.as_of == (as_of or evidence.as_of(date.today()))
        and not (evidence.pending or control.artifacts.is_purge_due() or _has_new_password(control))
    )


def is_captured(home: Home, control: ControlPlane) -> bool:
    """Whether the inbox is as the last run found it."""
    files = control.artifacts.files()
    ids = {sighting.path: sighting.identify() for sighting in look(home.inbox)}
    known = {file.path: file.current for file in files if file.present}
    return placements(ids, files, control.artifacts.forgotten()) == known


def _has_new_password(control: ControlPlane) -> bool:
    """Whether a locked file would now fare differently. Not even a password's hash is kept, so each is tried."""
    locked = (
        [each for each in control.artifacts.all().values() if each.summary.is_locked] if passwords() else []
    )
    if not locked:
        return False
    from pfetl_assets.sources.model import Rejected, Unrecognised
    from pfetl_assets.sources.protected import unlocked

    for artifact in locked:
        try:
            unlocked(control.artifacts.content(artifact.id))
        except (Rejected, Unrecognised) as refusal:
            if str(refusal) == artifact.summary.reason or not artifact.summary.refusal:
                continue
        return True
    return False


def _is_intact(home: Home, control: ControlPlane, run: Run) -> bool:
    if not home.warehouse.exists():
        return False
    receipts = stored_receipts(control)
    try:
        with closing(connect(home, read_only=True)) as connection:
            return published_run(connection) == run.run_id and not damaged(connection, receipts, receipts)
    except (Unreadable, duckdb.Error):
        return False
