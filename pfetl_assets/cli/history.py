"""One run in full, for `status --run`."""

from typing import Any

from pfetl_assets.cli import terminal
from pfetl_assets.wording import counted


def say_run(run: dict[str, Any]) -> None:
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
        terminal.say(f"\nFailed at {failure['stage']} ({failure['domain']})", bold=True)
        terminal.say(f"{failure['message']}\n{failure['traceback'] or ''}".rstrip())
    rules = sum(map(len, run["rules"].values()))
    terminal.say(f"\nAdd --json for its settings and the {counted(rules, 'rule')} then in force.")
