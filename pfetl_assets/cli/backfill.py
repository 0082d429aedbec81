"""`backfill`."""

from datetime import date, datetime

import click

from pfetl_assets import api
from pfetl_assets.cli import run, terminal
from pfetl_assets.cli.progress import progress
from pfetl_assets.errors import PfetlError, RunFailed, UsageError
from pfetl_assets.home import Home


@click.command()
@click.option(
    "--from", "first", type=run.DATE, metavar="YYYY-MM-DD", help="Default: when each was first held."
)
@click.option(
    "--to", "last", type=run.DATE, metavar="YYYY-MM-DD", help="Default: today, or when it was sold."
)
@terminal.json_option
@click.pass_obj
def backfill(home: Home, first: datetime | None, last: datetime | None, as_json: bool) -> None:
    """Fetch missing market history, then publish. This tells the providers what you hold."""
    from pfetl_assets.orchestration.launch import launch_backfill

    start, end = first.date() if first else None, last.date() if last else None
    if start and start > min(end or date.today(), date.today()):
        raise UsageError("--from is after --to, or in the future.")
    with home.existing().lock():
        with progress():
            if not _is_published(home):  # it may want only exchange rates, and its other series follow those
                launch_backfill(home, None, end, assets=["fx"])
                _is_published(home)
            counts, faults, unserved = launch_backfill(home, start, end)
        if as_json:
            terminal.say_json(counts)
        else:
            terminal.say(", ".join(f"{count} series {outcome}" for outcome, count in counts.items()) + ".\n")
        for line in unserved:
            terminal.warn(line)
        for fault in faults:
            terminal.warn(fault, style="red")
        run.publish(home, is_quiet=as_json)
    if faults:
        raise PfetlError("Some series failed. Stored prices are unchanged; run `pfetl backfill` again later.")


def _is_published(home: Home) -> bool:
    try:
        api.run(home.path)
    except RunFailed:
        return False
    return True
