"""A home's runs, freshness and open problems, from the control plane."""

from contextlib import suppress
from datetime import UTC, date, datetime
from typing import Any

from pfetl_assets.control.evidence import Evidence
from pfetl_assets.control.plane import ControlPlane, open_control
from pfetl_assets.control.runs import Run, State
from pfetl_assets.errors import InUse, UsageError
from pfetl_assets.home import Home
from pfetl_assets.warehouse import recovery
from pfetl_assets.warehouse.problems import attention
from pfetl_assets.wording import counted

_IN_WAREHOUSE = (State.FULLY_COMMITTED, State.DUCKDB_COMMITTED, State.RECOVERY_REQUIRED)


def home_status(home: Home) -> dict[str, Any]:
    with open_control(home) as control:
        _close_dead_runs(home, control)
        runs = control.runs.recent()
        return {
            "as_of": next((run.as_of for run in runs if run.state in _IN_WAREHOUSE), None),
            "runs": [_described(run, control) for run in runs],
            "sources": freshness(control.evidence(), date.today()),
            "snapshot": next((_snapshot(*taken) for taken in control.runs.snapshots()), None),
            "problems": _problems(home, control, runs),
        }


def run_history(home: Home, prefix: str) -> dict[str, Any]:
    """All that is on record about the one run whose id begins so."""
    with open_control(home) as control:
        _close_dead_runs(home, control)
        runs = [run for run in control.runs.recent() if run.run_id.startswith(prefix)]
        if len(runs) != 1:
            raise UsageError(
                f"{counted(len(runs), 'run')} have an id that begins {prefix}. See `pfetl status`."
            )
        run_id = runs[0].run_id
        return _described(runs[0], control) | {
            "failures": [failure._asdict() for failure in control.runs.failures(run_id)],
            "events": [event._asdict() for event in control.artifacts.events(run_id)],
            "settings": control.runs.settings(run_id),
            "rules": control.runs.rules(run_id),
        }


def _close_dead_runs(home: Home, control: ControlPlane) -> None:
    """If the lock is taken, the unfinished run is a live one."""
    if control.runs.unfinished():
        with suppress(InUse), home.lock(0):
            recovery.close_unfinished_runs(control, recovery.run_in_warehouse(home))


def _snapshot(at: str, path: str) -> dict[str, Any]:
    return {"path": path, "taken_at": at, "days_old": (datetime.now(UTC) - datetime.fromisoformat(at)).days}


def freshness(evidence: Evidence, today: date) -> list[dict[str, Any]]:
    """The latest day that each kind of file covers, for each account."""
    latest: dict[tuple[str, str], date] = {}
    for standing in evidence.in_force.values():
        if day := standing.summary.latest:
            source = (standing.summary.kind or "", standing.account or "")
            latest[source] = max(day, latest.get(source, day))
    return [
        {"kind": kind, "account": account or None, "latest": day, "days_old": max((today - day).days, 0)}
        for (kind, account), day in sorted(latest.items())
    ]


def _described(run: Run, control: ControlPlane) -> dict[str, Any]:
    shown = ("run_id", "state", "as_of", "started_at", "finished_at", "converged_by")
    failures = [
        {"domain": failure.domain, "stage": failure.stage, "message": failure.message}
        for failure in control.runs.failures(run.run_id)
    ]
    return {name: getattr(run, name) for name in shown} | {"failures": failures}


def _problems(home: Home, control: ControlPlane, runs: list[Run]) -> list[str]:
    problems = [failure.message for run in runs[:1] for failure in control.runs.failures(run.run_id)]
    if any(run.state == State.RECOVERY_REQUIRED for run in runs):
        problems.append("A commit is not fully recorded. `pfetl run` repairs it.")
    if control.runs.last_committed() and not home.warehouse.exists():
        problems.append("The warehouse is missing. `pfetl run` rebuilds it from the stored files.")
    if rejected := control.quarantine.open():
        problems.append(f"{counted(len(rejected), 'row')} in quarantine: see `pfetl quarantine`.")
    return problems + [notice.message for notice in attention(control)]
