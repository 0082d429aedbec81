"""`snapshot`, `restore` and `verify`."""

import os
import sys
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

import click

from pfetl_assets.cli import terminal
from pfetl_assets.errors import PfetlError, UsageError
from pfetl_assets.home import Home
from pfetl_assets.wording import counted

if TYPE_CHECKING:
    from pfetl_assets.snapshots.restore import Restored

PASSPHRASE = "PFETL_PASSPHRASE"


@click.command()
@click.option(
    "--to", "folder", type=click.Path(file_okay=False, path_type=Path), help="Default: the home's snapshots."
)
@click.option("--encrypt", is_flag=True, help=f"With a passphrase, from {PASSPHRASE} or else a prompt.")
@click.pass_obj
def snapshot(home: Home, folder: Path | None, encrypt: bool) -> None:
    """Back up the home as one file.

    It holds every captured file, the warehouse, the settings and your contracts.
    """
    from pfetl_assets.snapshots.create import take

    home.existing()
    passphrase = _read_passphrase(confirm=True) if encrypt else None
    with home.lock():
        target = take(home, (folder or home.snapshots).resolve(), passphrase)
    privacy = (
        "Without its passphrase nobody can open it." if encrypt else "It is not encrypted: see --encrypt."
    )
    terminal.say(f"Wrote {target} ({target.stat().st_size / 2**20:.1f} MB). {privacy}")


def _has_terminal() -> bool:
    return sys.stdin is not None and sys.stdin.isatty()


def _read_passphrase(*, confirm: bool) -> str:
    passphrase = os.environ.get(PASSPHRASE)
    if not passphrase:
        if not _has_terminal():
            raise UsageError(f"A passphrase is needed, and there is no terminal to ask at. Set {PASSPHRASE}.")
        passphrase = str(click.prompt("Passphrase", hide_input=True, confirmation_prompt=confirm, err=True))
    try:
        passphrase.encode()
    except UnicodeEncodeError:
        raise UsageError("The passphrase is not valid text. Use a UTF-8 locale.") from None
    return passphrase


@click.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.pass_obj
def restore(home: Home, file: Path) -> None:
    """Bring a home back from a snapshot.

    What it replaces is kept in the home's set-aside folder. An encrypted snapshot's passphrase is taken from
    PFETL_PASSPHRASE, or else a prompt.
    """
    from pfetl_assets.control.plane import open_control
    from pfetl_assets.snapshots import archive, encryption, outputs, restore
    from pfetl_assets.warehouse.stored_files import put_back

    source = archive.Snapshot(file)
    if encryption.is_encrypted(file):
        source = replace(source, decrypted=encryption.decrypt(file, _read_passphrase(confirm=False)))
    archive.manifest_of(source)  # before making a home for it
    home.create()
    with home.lock():
        restored = restore.restore(home, source)
        _say_restored(restored)
        with open_control(home) as control:
            _say_list("Put back in the inbox:", put_back(home, control))
        rewritten = outputs.rewrite_outputs(home, restored.formats)
    _say_list("Wrote from the restored warehouse:", map(str, rewritten.paths))
    if rewritten.fault:
        terminal.warn(f"The report or the exports are not written. {rewritten.fault}")


def _say_restored(restored: "Restored") -> None:
    from pfetl_assets.control.model import REPLIES

    terminal.say(f"Restored the snapshot of {restored.manifest.created_at.astimezone():%d %b %Y %H:%M}.")
    if not restored.kept:
        return
    terminal.say(f"What it replaced is kept in {restored.kept}, with any report, schedules and exports.")
    _say_list(
        "The snapshot lacks these files. They are in the inbox, so the next run takes them in again:",
        (standing.path for standing in restored.waiting),
    )
    own = [standing for standing in restored.dropped if not standing.path.startswith(REPLIES)]
    extract = f"{terminal.command(Home(restored.kept))} extract"
    _say_list(
        "These files no longer count. To get one back, run its command and move the file into the inbox:",
        (f"{standing.path}: {extract} {standing.artifact.id[:8]}" for standing in own),
    )
    if replies := len(restored.dropped) - len(own):
        terminal.say(f"It lacks {counted(replies, 'download')} from providers: run `pfetl backfill`.")
    _say_list("These files were forgotten, and are back. `pfetl forget` deletes them:", restored.unforgotten)


def _say_list(heading: str, items: Iterable[str]) -> None:
    if lines := [f"  {item}" for item in items]:
        terminal.say("\n".join([heading, *lines]))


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
