"""`snapshot`, `restore` and `verify`."""

from pathlib import Path

import click

from pfetl_assets.cli import terminal
from pfetl_assets.errors import PfetlError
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
