"""`files`, `extract` and `forget`: the stored files and their versions."""

from collections import Counter
from datetime import datetime
from pathlib import Path, PurePosixPath

import click

from pfetl_assets import api
from pfetl_assets.cli import terminal
from pfetl_assets.cli.progress import progress
from pfetl_assets.errors import PfetlError, UsageError
from pfetl_assets.home import Home
from pfetl_assets.wording import counted


@click.command()
@terminal.json_option
@click.pass_obj
def files(home: Home, as_json: bool) -> None:
    """List each version of each file, with its kind and state."""
    from pfetl_assets.control.model import REPLIES
    from pfetl_assets.control.plane import open_control

    with open_control(home.existing()) as control:
        standings = sorted(control.evidence().standings, key=lambda each: (each.path, each.in_inbox))
    if as_json:
        return terminal.say_json(
            [
                {"path": s.path, "kind": s.summary.kind, "state": s.state, "reason": s.reason}
                | {"artifact_id": s.artifact.id, "in_inbox": s.in_inbox, "account": s.account}
                | {"proof": s.summary.proof, "is_partial": s.summary.is_partial}
                | dict(zip(("first_day", "last_day"), s.summary.span or (None, None), strict=True))
                for s in standings
            ]
        )
    if not standings:
        return terminal.say("No file is captured yet. `pfetl run` captures the inbox.")
    own = [standing for standing in standings if not standing.path.startswith(REPLIES)]
    table = [
        (
            s.path,
            s.artifact.id[:8],
            s.summary.kind,
            s.account,
            s.state,
            " ".join(filter(None, (s.remark, None if s.left_out else s.summary.proof))),
        )
        for s in own
    ]
    terminal.say_table(("File", "Version", "Kind", "Account", "State", "Reason"), table)
    if replies := len(standings) - len(own):
        terminal.say(f"and {counted(replies, 'download')} from providers, which --json lists")
    states = Counter(standing.state.lower() for standing in own)
    return terminal.say(
        f"\n{counted(len(own), 'file')}: {', '.join(f'{n} {state}' for state, n in states.items())}"
    )


@click.command()
@click.argument("file")
@click.option(
    "--to", "place", type=click.Path(path_type=Path), help="A new file, or a folder. Default: this folder."
)
@click.pass_obj
def extract(home: Home, file: str, place: Path | None) -> None:
    """Write a stored file out again, as it came.

    FILE is a version or a path, as `pfetl files` shows them. A path gives its last version.
    """
    from pfetl_assets.control.plane import open_control
    from pfetl_assets.warehouse import stored_files

    with open_control(home.existing()) as control:
        evidence = control.evidence()
        found = stored_files.find(evidence, _in_inbox(home, file))
        id_ = found if isinstance(found, str) else found.current
        if id_ not in control.artifacts.stored():
            raise UsageError(f"{file} was not stored. {evidence.artifacts[id_].summary.reason}")
        target = (place or Path.cwd()).resolve()
        target = target / PurePosixPath(evidence.paths[id_]).name if target.is_dir() else target
        if target.is_relative_to(home.inbox):
            raise UsageError("In the inbox it could displace a later version. Write it elsewhere with --to.")
        try:
            stored_files.write_out(control, id_, target)
        except FileExistsError:
            raise UsageError(f"{target} exists already. Give another name with --to.") from None
    terminal.say(f"Wrote {target}")


@click.command()
@click.argument("file")
@click.option("--all", "is_whole", is_flag=True, help="Every version, even of different accounts or periods.")
@click.option("--undo", is_flag=True, help="Capture a forgotten file again, if it is in the inbox.")
@click.pass_obj
def forget(home: Home, file: str, is_whole: bool, undo: bool) -> None:
    """Delete a stored file, or one version of it, and its rows.

    FILE is a path or a version, as `pfetl files` shows them. A file that merely leaves the inbox still counts.
    """
    home.existing().settings()  # a mistake there must not stop the work half-way
    with home.lock():
        if undo:
            _remember(home, _in_inbox(home, file))
        else:
            _forget(home, _in_inbox(home, file), is_whole=is_whole)


def _in_inbox(home: Home, file: str) -> str:
    path = Path(file).resolve()
    is_inside = path.is_relative_to(home.inbox) and (path.exists() or Path(file).is_absolute())
    return (path.relative_to(home.inbox) if is_inside else Path(file)).as_posix()


def _remember(home: Home, name: str) -> None:
    from pfetl_assets.control import erasure
    from pfetl_assets.control.artifacts import artifact_id
    from pfetl_assets.control.plane import open_control

    path = home.inbox / name
    with open_control(home) as control:
        if not path.is_file() or not erasure.remember(control, artifact_id(path.read_bytes())):
            raise UsageError(f"{name} is not a forgotten file in the inbox.")
    terminal.say(f"The next run captures {name} again.")


def _forget(home: Home, name: str, *, is_whole: bool) -> None:
    from pfetl_assets.control.plane import open_control
    from pfetl_assets.snapshots.create import holding
    from pfetl_assets.warehouse.connection import wait_until_free
    from pfetl_assets.warehouse.recovery import remove_warehouse
    from pfetl_assets.warehouse.stored_files import forget_named

    with open_control(home) as control:
        wait_until_free(home)
        as_of = last.as_of if (last := control.runs.last_committed()) and last.is_dated else None
        before = control.evidence()
        gone = forget_named(control, name, is_whole=is_whole)
        copies = [*holding(home, control, gone.ids), *home.written_since(datetime.fromisoformat(gone.since))]
    try:
        with progress():
            api.run(home.path, as_of=as_of)
    except PfetlError as error:
        remove_warehouse(home)
        terminal.warn(f"{error}\nThat run failed, so the warehouse is removed until one succeeds.")
    terminal.say(f"Forgot {', '.join(gone.paths)} ({counted(len(gone.ids), 'version')}).")
    for file in before.files:
        if file.current in gone.ids and (home.inbox / file.path).exists():
            terminal.say(
                f"{file.path} is still in the inbox, and is ignored until it changes. You may delete it."
            )
    for other in gone.spared:
        terminal.say(f"{other} is the same as one of its earlier versions, and is kept.")
    with open_control(home) as control:
        for id_, standing in control.evidence().in_force.items():
            if id_ in before.artifacts and id_ not in before.in_force:
                terminal.say(f"Version {id_[:8]} of {standing.path} counts in its place.")
    if copies:
        terminal.say("These may still hold its data:\n" + "\n".join(f"  {copy}" for copy in copies))
