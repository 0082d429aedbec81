"""`snapshot`, `restore`, `verify` and `forget`."""

from datetime import datetime
from pathlib import Path

import click

from pfetl_assets import api
from pfetl_assets.cli import terminal
from pfetl_assets.cli.progress import progress
from pfetl_assets.errors import PfetlError, UsageError
from pfetl_assets.home import Home
from pfetl_assets.wording import counted


@click.command()
@click.option(
    "--to", "folder", type=click.Path(file_okay=False, path_type=Path), help="Default: the home's snapshots."
)
@click.pass_obj
def snapshot(home: Home, folder: Path | None) -> None:
    """Back up the home as one file.

    It holds every captured file, the warehouse, the settings and your contracts.
    """
    from pfetl_assets.snapshots.keeping import take

    with home.existing().lock():
        target = take(home, (folder or home.snapshots).resolve())
    terminal.say(f"Wrote {target} ({target.stat().st_size / 2**20:.1f} MB). It is not encrypted.")


@click.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.pass_obj
def restore(home: Home, file: Path) -> None:
    """Bring a home back from a snapshot.

    What it replaces is kept in the home's set-aside folder.
    """
    from pfetl_assets.snapshots import archive, keeping

    archive.manifest_of(file)  # before making a home for it
    home.create()
    with home.lock():
        manifest, kept = keeping.restore(home, file)
    terminal.say(f"Restored the snapshot of {manifest.created_at.astimezone():%d %b %Y %H:%M}.")
    if kept:
        terminal.say(
            f"What it replaced is kept in {kept}. The next run takes in whatever is new in the inbox."
        )


@click.command()
@click.pass_obj
def verify(home: Home) -> None:
    """Check the stored files and the warehouse for damage."""
    from pfetl_assets.control.plane import open_control
    from pfetl_assets.warehouse import recovery, verification

    with home.existing().lock(), open_control(home) as control:
        recovery.close_unfinished_runs(control, recovery.run_in_warehouse(home))
        if faults := list(verification.faults(home, control)):
            raise PfetlError("\n".join(faults))
        files, tables = len(control.artifacts.stored()), len(control.runs.receipts())
    terminal.say(
        f"Sound: {counted(files, 'stored file')} and {counted(tables, 'table')} are as they were recorded."
    )


@click.command()
@click.argument("file")
@click.option("--undo", is_flag=True, help="Capture a forgotten file again, if it is in the inbox.")
@click.pass_obj
def forget(home: Home, file: str, undo: bool) -> None:
    """Delete a file's stored versions and its rows.

    FILE is its path as `pfetl files` shows it. A file that merely leaves the inbox still counts.
    """
    path = Path(file).resolve()
    name = (
        path.relative_to(home.inbox).as_posix() if path.is_relative_to(home.inbox) else Path(file).as_posix()
    )
    home.existing().settings()  # a mistake there must not stop the work half-way
    with home.lock():
        (_remember if undo else _forget)(home, name)


def _remember(home: Home, name: str) -> None:
    from pfetl_assets.control import forgetting
    from pfetl_assets.control.artifacts import artifact_id
    from pfetl_assets.control.plane import open_control

    path = home.inbox / name
    with open_control(home) as control:
        if not path.is_file() or not forgetting.remember(control, artifact_id(path.read_bytes())):
            raise UsageError(f"{name} is not a forgotten file in the inbox.")
    terminal.say(f"The next run captures {name} again.")


def _forget(home: Home, name: str) -> None:
    from pfetl_assets.control import forgetting
    from pfetl_assets.control.plane import open_control
    from pfetl_assets.snapshots.keeping import holding
    from pfetl_assets.warehouse.connection import wait_until_free
    from pfetl_assets.warehouse.recovery import remove_warehouse

    with open_control(home) as control:
        wait_until_free(home)
        as_of = last.as_of if (last := control.runs.last_committed()) and last.is_dated else None
        gone = forgetting.forget(control, name)
        copies = [*holding(home, control, gone.ids), *home.written_since(datetime.fromisoformat(gone.since))]
    try:
        with progress():
            api.run(home.path, as_of=as_of)
    except PfetlError as error:
        remove_warehouse(home)
        terminal.warn(f"{error}\nThat run failed, so the warehouse is removed until one succeeds.")
    terminal.say(f"Forgot {', '.join(gone.paths)} ({counted(len(gone.ids), 'version')}).")
    for kept in (path for path in gone.paths if (home.inbox / path).exists()):
        terminal.say(f"{kept} is still in the inbox, and is ignored until it changes. You may delete it.")
    for other in gone.spared:
        terminal.say(f"{other} is the same as one of its earlier versions, and is kept.")
    if copies:
        terminal.say("These may still hold its data:\n" + "\n".join(f"  {copy}" for copy in copies))
