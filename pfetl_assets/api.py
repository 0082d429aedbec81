"""pfetl's public functions. Each imports what it needs when it is called."""

import sys
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from pathlib import Path
from typing import Any

from pfetl_assets.errors import InUse, PfetlError, RunFailed, UsageError
from pfetl_assets.home import Home, make_private

__all__ = [
    "GateFailed",
    "GateResult",
    "InUse",
    "PfetlError",
    "RunFailed",
    "RunResult",
    "UsageError",
    "gate",
    "run",
    "xirr",
]


@dataclass(frozen=True)
class RunResult:
    run_id: str
    state: str  # FULLY_COMMITTED, or UNCHANGED with the id of the run that is still current
    as_of: date


@dataclass(frozen=True)
class GateResult:
    good: Any  # a frame of the engine's
    bad: Any  # the rejected rows as they came, with their reasons in `_errors`
    counts: dict[str, int]  # source, good, quarantined, superseded and filtered
    warnings: tuple[str, ...]  # of the rules that only warn
    notes: tuple[str, ...]  # which rules rejected how many rows, and how many rows `append` already had


class GateFailed(PfetlError):
    """The input is beyond its contract's limits, so the good rows were not written."""

    def __init__(self, message: str, result: GateResult) -> None:
        super().__init__(message)
        self.result = result


def run(
    home: str | Path | None = None,
    *,
    as_of: date | None = None,
    select: Sequence[str] = (),
    rebuild: bool = False,
) -> RunResult:
    """Captures the inbox and publishes the warehouse, as `pfetl run` does.

    Raises `UsageError` for wrong settings or names, `InUse` if another process holds the home or the
    warehouse, and `RunFailed` if the run started and did not commit.
    """
    from pfetl_assets.control.plane import open_control
    from pfetl_assets.orchestration.stale_outputs import noting_refusal
    from pfetl_assets.warehouse.connection import wait_until_free
    from pfetl_assets.warehouse.freshness import current_run

    place = Home.at(home).existing()
    with noting_refusal(place):
        settings = place.settings()
    make_private(place.path)
    with place.lock(settings.lock_timeout_seconds):
        with open_control(place) as control:
            current = None if select or rebuild else current_run(place, control, settings, as_of)
        if current and current.as_of:
            _catch_up(place, current.run_id)
            return RunResult(current.run_id, "UNCHANGED", current.as_of)
        wait_until_free(place)
        return _publish(place, as_of, select, rebuild)


def _catch_up(home: Home, run_id: str) -> None:
    """With nothing to publish, a stopped run or a restore may still have left the report or Dagster behind."""
    from pfetl_assets.orchestration import stale_outputs

    if stale_outputs.is_dagster_behind(home):
        from pfetl_assets.orchestration.launch import settle

        settle(home)
    elif not stale_outputs.is_report_of(home, run_id):
        stale_outputs.rewrite_outputs(home)


def _launch(home: Home, as_of: date | None, select: Sequence[str], rebuild: bool) -> tuple[str, str | None]:
    """Dagster runs in this process if it is loaded already, or has a selection or an earlier run to see to."""
    from pfetl_assets.orchestration.relay import publish_and_relay
    from pfetl_assets.orchestration.stale_outputs import is_dagster_behind

    if "dagster" in sys.modules or select or is_dagster_behind(home):
        from pfetl_assets.orchestration.launch import launch

        return launch(home, as_of=as_of, select=select, rebuild=rebuild)
    return publish_and_relay(home, as_of=as_of, rebuild=rebuild)


def _publish(home: Home, as_of: date | None, select: Sequence[str], rebuild: bool) -> RunResult:
    from pfetl_assets.control.plane import open_control

    run_id, fault = _launch(home, as_of, select, rebuild)
    with open_control(home) as control:
        record, failures = control.runs.get(run_id), control.runs.failures(run_id)
    if record is None:
        raise PfetlError(fault)
    if fault is None and record.as_of:
        return RunResult(run_id, record.state.value, record.as_of)
    # Dagster's copy of the messages has names masked, so it serves only if the control plane could not keep them.
    error = RunFailed(
        "\n".join(failure.message for failure in failures) or str(fault), run_id, record.state, record.as_of
    )
    error.exit_status = max((failure.exit_status for failure in failures), default=1)
    for failure in failures:
        error.add_note(failure.traceback or "")
    raise error


def gate(
    contract: str | Path,
    data: Any,
    engine: str | None = None,
    *,
    env: str | None = None,
    good: str | Path | None = None,
    bad: str | Path | None = None,
    tables: Mapping[str, Any] | None = None,
) -> GateResult:
    """Runs a contract's file on a path or a frame, as `pfetl gate` does.

    `tables` has a path or a frame for each other table that the contract names. Raises `UsageError` for a
    wrong contract, and `GateFailed` if a rule blocks or too many rows are rejected.
    """
    from pfetl_assets.datasets.loading import lone_contract
    from pfetl_assets.datasets.standalone.engine import engine_name
    from pfetl_assets.datasets.standalone.run import Job, engine_named

    job = Job(
        lone_contract(Path(contract), env), engine_named(engine_name(engine, data), data), data, tables or {}
    )
    passed = job.run(str(good) if good else None, str(bad) if bad else None)
    result = GateResult(passed.good, passed.bad, passed.counts, passed.warnings, passed.notes)
    if passed.failures:
        raise GateFailed("\n".join([f"{job.contract.dataset} does not hold.", *passed.failures]), result)
    return result


def xirr(flows: Iterable[tuple[date, Decimal | float]]) -> float | None:
    """The yearly rate (actual days / 365) at which dated amounts are worth nothing in sum.

    None if there is no such rate. Of several, the one nearest zero.
    """
    from pfetl_assets.finance.investments.xirr import xirr as solve

    return solve(flows)
