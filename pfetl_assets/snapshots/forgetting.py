"""Erases a stored file, publishes without it, and finds what may still hold its data. Callers hold the lock."""

from collections.abc import Callable
from datetime import date, datetime
from pathlib import Path
from typing import NamedTuple

from pfetl_assets.control import erasure
from pfetl_assets.control.artifacts import artifact_id
from pfetl_assets.control.evidence import Standing
from pfetl_assets.control.plane import open_control
from pfetl_assets.errors import PfetlError, UsageError
from pfetl_assets.home import Home
from pfetl_assets.snapshots.create import holding
from pfetl_assets.warehouse.connection import wait_until_free
from pfetl_assets.warehouse.recovery import remove_warehouse
from pfetl_assets.warehouse.stored_files import forget_named


class Aftermath(NamedTuple):
    gone: erasure.Forgotten
    fault: PfetlError | None  # of the run, after which the warehouse was removed
    still_in_inbox: list[str]
    successors: list[Standing]  # versions that now count in its place
    copies: list[Path]  # snapshots and outputs that may have its data


def forget(home: Home, name: str, run: Callable[[date | None], object], *, is_whole: bool) -> Aftermath:
    """`run` publishes the home, as of the date that it is given."""
    with open_control(home) as control:
        wait_until_free(home)
        as_of = last.as_of if (last := control.runs.last_committed()) and last.is_dated else None
        before = control.evidence()
        gone = forget_named(control, name, is_whole=is_whole)
        copies = [*holding(home, control, gone.ids), *home.written_since(datetime.fromisoformat(gone.since))]
    fault = None
    try:
        run(as_of)
    except PfetlError as error:
        remove_warehouse(home)
        fault = error
    with open_control(home) as control:
        in_force = control.evidence().in_force
    return Aftermath(
        gone,
        fault,
        [
            file.path
            for file in before.files
            if file.current in gone.ids and (home.inbox / file.path).exists()
        ],
        [each for id_, each in in_force.items() if id_ in before.artifacts and id_ not in before.in_force],
        copies,
    )


def remember(home: Home, name: str) -> None:
    """Lets the next run capture a forgotten file again."""
    path = home.inbox / name
    with open_control(home) as control:
        if not path.is_file() or not erasure.remember(control, artifact_id(path.read_bytes())):
            raise UsageError(f"{name} is not a forgotten file in the inbox.")
