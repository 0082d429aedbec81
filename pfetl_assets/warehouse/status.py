"""A home's runs, freshness and open problems, from the control plane."""

from datetime import date
from typing import Any

from pfetl_assets.control.evidence import Evidence
from pfetl_assets.control.plane import ControlPlane, open_control
from pfetl_assets.control.runs import Run, State
from pfetl_assets.home import Home
from pfetl_assets.warehouse.problems import attention
from pfetl_assets.wording import counted

_IN_WAREHOUSE = (State.FULLY_COMMITTED, State.DUCKDB_COMMITTED, State.RECOVERY_REQUIRED)


def home_status(home: Home) -> dict[str, Any]:
    with open_control(home) as control:
        runs = control.runs.recent()
        return {
            "as_of": next((run.as_of for run in runs if run.state in _IN_WAREHOUSE), None),
            "runs": [_described(run, control) for run in runs],
            "sources": freshness(control.evidence(), date.today()),
            "problems": _problems(control, runs),
        }


def freshness(evidence: Evidence, today: date) -> list[dict[str, Any]]:
    """The latest day that each kind of file covers, for each account."""
    latest: dict[tuple[str, str], date] = {}
    for standing in evidence.in_force.values():
        if day := standing.summary.latest:
            source = (standing.summary.kind or "", standing.summary.account or "")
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


def _problems(control: ControlPlane, runs: list[Run]) -> list[str]:
    problems = [failure.message for run in runs[:1] for failure in control.runs.failures(run.run_id)]
    if any(run.state == State.RECOVERY_REQUIRED for run in runs):
        problems.append("A commit is not fully recorded. `pfetl run` repairs it.")
    if rejected := control.quarantine.open():
        problems.append(f"{counted(len(rejected), 'row')} in quarantine: see `pfetl quarantine`.")
    return problems + [notice.message for notice in attention(control)]
