"""`status`. It asks the control plane, so it works during a run."""

from datetime import datetime
from typing import Any

import click

from pfetl_assets.cli import terminal
from pfetl_assets.cli.repeats import abridged
from pfetl_assets.home import Home
from pfetl_assets.wording import counted

_RUNS_SHOWN = 5


@click.command()
@click.option("--run", "run_id", metavar="ID", help="Show one run in full. The start of its id is enough.")
@terminal.json_option
@click.pass_obj
def status(home: Home, run_id: str | None, as_json: bool) -> None:
    """Show runs, freshness and open problems."""
    from pfetl_assets.warehouse.status import home_status, run_history

    report = run_history(home.existing(), run_id) if run_id else home_status(home.existing())
    if as_json:
        terminal.say_json(report)
    elif run_id:
        _say_run(report)
    elif report["runs"]:
        _say_home(report)
    else:
        terminal.say("No run yet. Put your exports in the inbox and run `pfetl run`.")


def _say_home(report: dict[str, Any]) -> None:
    terminal.say(
        f"Published as of {report['as_of']}" if report["as_of"] else "Nothing is published.", bold=True
    )
    terminal.say()
    runs = [
        (_local(run["started_at"]), run["state"], run["as_of"], run["run_id"])
        for run in report["runs"][:_RUNS_SHOWN]
    ]
    terminal.say_table(("Started", "State", "As of", "Run"), runs)
    if report["sources"]:
        terminal.say()
        sources = [(row["kind"], row["account"], row["latest"], row["days_old"]) for row in report["sources"]]
        terminal.say_table(("Source", "Account", "Latest", "Days old"), sources, right=[3])
    if taken := report["snapshot"]:
        terminal.say(f"\nThe last snapshot is {counted(taken['days_old'], 'day')} old: {taken['path']}")
    else:
        terminal.say("\nThere is no snapshot. `pfetl snapshot --to DIR` writes one to another disk.")
    if report["problems"]:
        terminal.say_heading("Needs attention")
    for problem in report["problems"]:
        terminal.say("  " + abridged(problem, report["runs"][0]["run_id"]).replace("\n", "\n  "))


def _local(moment: str) -> str:
    return f"{datetime.fromisoformat(moment).astimezone():%Y-%m-%d %H:%M}"


def _say_run(run: dict[str, Any]) -> None:
    terminal.say(f"Run {run['run_id']}: {run['state']}, as of {run['as_of']}", bold=True)
    terminal.say(f"Started {run['started_at']}, ended {run['finished_at'] or 'not yet'}")
    if run["converged_by"]:
        terminal.say(f"Repaired by run {run['converged_by']}")
    if run["events"]:
        terminal.say()
        terminal.say_table(
            ("Event", "File", "Detail"), ((e["event"], e["path"], e["detail"]) for e in run["events"])
        )
    for failure in run["failures"]:
        terminal.say_heading(f"Failed at {failure['stage']} ({failure['domain']})")
        terminal.say(f"{failure['message']}\n{failure['traceback'] or ''}".rstrip())
    rules = sum(map(len, run["rules"].values()))
    terminal.say(f"\nAdd --json for its settings and the {counted(rules, 'rule')} then in force.")
