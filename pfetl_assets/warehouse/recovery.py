"""Brings the two stores back into agreement. The control plane is the authority. Callers hold the lock."""

import logging
import shutil
from contextlib import closing
from pathlib import Path

import duckdb

from pfetl_assets import swap
from pfetl_assets.control.model import Event
from pfetl_assets.control.plane import ControlPlane
from pfetl_assets.control.runs import Failure, State
from pfetl_assets.home import Home, make_private
from pfetl_assets.privacy import masked
from pfetl_assets.registry.ddl import literal, quoted
from pfetl_assets.warehouse.connection import Unreadable, connect, published_run
from pfetl_assets.warehouse.path_alias import plain_home
from pfetl_assets.warehouse.receipts import tables_in

log = logging.getLogger("pfetl")


def run_in_warehouse(home: Home, *, read_only: bool = True) -> str | None:
    """None too if the warehouse is missing or corrupt."""
    if not home.warehouse.exists():
        return None
    try:
        with closing(connect(home, read_only=read_only)) as connection:
            return published_run(connection)
    except Unreadable:
        return None


def state_after_failure(run_id: str, held: str | None) -> State:
    return State.RECOVERY_REQUIRED if run_id == held else State.ROLLED_BACK


def close_unfinished_runs(control: ControlPlane, held: str | None) -> None:
    """Under the lock, a run that is not finished is dead. `held` is the run that the warehouse holds."""
    for run in control.runs.unfinished():
        with control.transaction():
            control.runs.mark(run.run_id, state_after_failure(run.run_id, held))
            failure = Failure(
                "process", run.state.lower(), "The run was killed, or could not record its end."
            )
            control.runs.record_failure(run.run_id, failure)


def set_aside_warehouse(home: Home, reason: object) -> Event:
    """Its log goes first: left alone, it would be replayed into the next warehouse."""
    folder = home.aside("corrupt")
    for path in (home.warehouse_log, home.warehouse):
        if path.exists():
            path.rename(folder / path.name)
    log.warning("The warehouse is corrupt. It is kept in %s, and rebuilt from the stored files.", folder)
    return Event("healed", home.warehouse.name, detail=f"Set aside in {folder.name}: {reason}")


def keep_if_ahead(home: Home, control: ControlPlane, held: str | None) -> list[Event]:
    """An older control plane lacks the warehouse's run, and may lack files whose rows are now nowhere else."""
    if held is None or control.runs.get(held):
        return []
    with closing(connect(home, read_only=True)) as connection:
        has_files = "bronze.r_Statements" in tables_in(connection)
        files = (
            connection.execute("SELECT _artifact_id, _file FROM bronze.r_Statements").fetchall()
            if has_files
            else []
        )
    known = control.artifacts.stored() | control.artifacts.forgotten()
    detail = f"It held run {held}, which the control plane does not know."
    if lost := sorted(name for id_, name in files if id_ not in known):
        folder = home.aside("ahead")
        copy_stores(folder, home.warehouse_log, home.warehouse)
        detail += f" These files are neither stored nor in the inbox: {', '.join(lost)}. Put them back."
        log.warning(
            "The control plane is older than the warehouse, which is kept in %s. %s", folder, masked(detail)
        )
    return [Event("healed", home.warehouse.name, detail=detail)]


def copy_stores(folder: Path, *paths: Path) -> None:
    for path in paths:
        if path.is_dir():
            shutil.copytree(path, folder / path.name, symlinks=True)
        elif path.exists():
            swap.flush(Path(shutil.copy(path, folder)))


def compact_warehouse(home: Home) -> None:
    """DuckDB leaves deleted rows in its free blocks. Only a copy into a new file is rid of them."""
    fresh = swap.stage(home.path) / home.warehouse.name
    with closing(connect(home, read_only=False)) as connection:
        ((name,),) = connection.execute("SELECT current_database()").fetchall()
        address = literal(f"duckdb:{plain_home(home).path / fresh.relative_to(home.path)}")
        connection.execute(f"ATTACH {address} AS fresh (STORAGE_VERSION 'v1.0.0')")
        connection.execute(f"COPY FROM DATABASE {quoted(name)} TO fresh; DETACH fresh; CHECKPOINT")
    make_private(fresh)
    swap.commit(home.path, [home.warehouse.name, home.warehouse_log.name])


def remove_warehouse(home: Home) -> None:
    swap.stage(home.path)
    swap.commit(home.path, [home.warehouse.name, home.warehouse_log.name])


def is_corruption(error: BaseException) -> bool:
    return isinstance(error, Unreadable) or (
        isinstance(error, duckdb.Error) and Unreadable.is_meant_by(error)
    )
