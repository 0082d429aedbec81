"""`files`, `extract` and `forget`: the stored files and their versions."""

from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING

import click

from pfetl_assets import api
from pfetl_assets.cli import terminal
from pfetl_assets.cli.progress import progress
from pfetl_assets.home import Home
from pfetl_assets.wording import counted

if TYPE_CHECKING:
    from pfetl_assets.snapshots.forgetting import Aftermath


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
    from pfetl_assets.warehouse import stored_files

    terminal.say(f"Wrote {stored_files.extract(home.existing(), _in_inbox(home, file), place or Path.cwd())}")


@click.command()
@click.argument("file")
@click.option("--all", "is_whole", is_flag=True, help="Every version, even of different accounts or periods.")
@click.option("--undo", is_flag=True, help="Capture a forgotten file again, if it is in the inbox.")
@click.pass_obj
def forget(home: Home, file: str, is_whole: bool, undo: bool) -> None:
    """Delete a stored file, or one version of it, and its rows.

    FILE is a path or a version, as `pfetl files` shows them. A file that merely leaves the inbox still counts.
    """
    from pfetl_assets.snapshots import forgetting

    home.existing().settings()  # a mistake there must not stop the work half-way
    name = _in_inbox(home, file)
    with home.lock(), progress():
        if undo:
            forgetting.remember(home, name)
            return terminal.say(f"The next run captures {name} again.")
        after = forgetting.forget(
            home, name, lambda as_of: api.run(home.path, as_of=as_of), is_whole=is_whole
        )
    return _say_forgotten(after)


def _in_inbox(home: Home, file: str) -> str:
    path = Path(file).resolve()
    is_inside = path.is_relative_to(home.inbox) and (path.exists() or Path(file).is_absolute())
    return (path.relative_to(home.inbox) if is_inside else Path(file)).as_posix()


def _say_forgotten(after: "Aftermath") -> None:
    if after.fault:
        terminal.warn(f"{after.fault}\nThat run failed, so the warehouse is removed until one succeeds.")
    terminal.say(f"Forgot {', '.join(after.gone.paths)} ({counted(len(after.gone.ids), 'version')}).")
    for path in after.still_in_inbox:
        terminal.say(f"{path} is still in the inbox, and is ignored until it changes. You may delete it.")
    for other in after.gone.spared:
        terminal.say(f"{other} is the same as one of its earlier versions, and is kept.")
    for standing in after.successors:
        terminal.say(f"Version {standing.artifact.id[:8]} of {standing.path} counts in its place.")
    if after.copies:
        terminal.say("These may still hold its data:\n" + "\n".join(f"  {copy}" for copy in after.copies))
