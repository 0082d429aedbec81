"""Checks each store, and that they agree. It mends nothing."""

from collections.abc import Iterator
from contextlib import closing

import duckdb

from pfetl_assets.control.plane import ControlPlane
from pfetl_assets.control.runs import State
from pfetl_assets.home import Home
from pfetl_assets.warehouse.connection import Unreadable, connect, published_run
from pfetl_assets.warehouse.receipts import damaged, measure, stored_receipts, tables_in
from pfetl_assets.wording import first_line

_RUN_MENDS = "`pfetl run` mends this."


def control_faults(control: ControlPlane) -> Iterator[str]:
    if faults := control.database.faults():
        yield f"The control plane is corrupt: {faults[0]}. Restore a snapshot with `pfetl restore`."
        return
    evidence = control.evidence()
    for id_ in sorted(control.artifacts.damaged() | (evidence.in_force.keys() - control.artifacts.stored())):
        yield (
            f"The stored copy of {evidence.paths.get(id_, id_)} is damaged. "
            "Put that version in the inbox and run `pfetl run --rebuild`, or restore a snapshot. "
            "If you have neither, `pfetl forget` removes every version of the file."
        )


def faults(home: Home, control: ControlPlane) -> Iterator[str]:
    """The caller holds the lock, so no run is in progress."""
    yield from control_faults(control)
    for run in control.runs.recent():
        if run.state == State.RECOVERY_REQUIRED:
            yield f"The commit of run {run.run_id} is not fully recorded. {_RUN_MENDS}"
    if control.artifacts.is_purge_due():
        yield f"The warehouse may still hold a forgotten file. {_RUN_MENDS}"
    if damage := list(warehouse_damage(home, control)):
        yield from damage
    else:
        yield from _disagreement(home, control)


def warehouse_damage(home: Home, control: ControlPlane) -> Iterator[str]:
    """A warehouse that is missing, or sound and of another run than the last on record, has none."""
    if not home.warehouse.exists():
        return
    last, receipts = control.runs.last_committed(), stored_receipts(control)
    try:
        with closing(connect(home, read_only=True)) as connection:
            if published_run(connection) == (last.run_id if last else None):
                for table in damaged(connection, receipts, receipts):
                    yield f"{table} is missing, or not as it was published. {_RUN_MENDS}"
            else:  # no receipt fits, but reading a table checks each of its blocks
                for table in tables_in(connection):
                    measure(connection, table)
    except (Unreadable, duckdb.Error) as error:
        yield f"The warehouse is corrupt: {first_line(error.__cause__ or error)} {_RUN_MENDS}"


def _disagreement(home: Home, control: ControlPlane) -> Iterator[str]:
    last = control.runs.last_committed()
    if not home.warehouse.exists():
        yield from [f"The warehouse is missing. {_RUN_MENDS}"] if last else []
        return
    with closing(connect(home, read_only=True)) as connection:
        held, recorded = published_run(connection), last.run_id if last else None
    if held != recorded:
        yield f"The warehouse holds run {held or 'none'}; the last on record is {recorded or 'none'}. {_RUN_MENDS}"
