"""pfetl's public functions. Each imports what it needs when it is called."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from pathlib import Path

from pfetl_assets.errors import InUse, PfetlError, RunFailed, UsageError
from pfetl_assets.home import Home, make_private

__all__ = ["InUse", "PfetlError", "RunFailed", "RunResult", "UsageError", "run", "xirr"]


@dataclass(frozen=True)
class RunResult:
    run_id: str
    state: str  # FULLY_COMMITTED, or UNCHANGED with the id of the run that is still current
    as_of: date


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
    from pfetl_assets.warehouse.connection import wait_until_free
    from pfetl_assets.warehouse.freshness import current_run

    place = Home.at(home).existing()
    settings = place.settings()
    make_private(place.path)
    with place.lock(settings.lock_timeout_seconds):
        with open_control(place) as control:
            current = None if select or rebuild else current_run(place, control, settings, as_of)
        if current and current.as_of:
            return RunResult(current.run_id, "UNCHANGED", current.as_of)
        wait_until_free(place)
        return _publish(place, as_of, select, rebuild)


def _publish(home: Home, as_of: date | None, select: Sequence[str], rebuild: bool) -> RunResult:
    from pfetl_assets.control.plane import open_control
    from pfetl_assets.orchestration.launch import launch

    run_id, fault = launch(home, as_of=as_of, select=select, rebuild=rebuild)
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


def xirr(flows: Iterable[tuple[date, Decimal | float]]) -> float | None:
    """The yearly rate (actual days / 365) at which dated amounts are worth nothing in sum.

    None if there is no such rate. Of several, the one nearest zero.
    """
    from pfetl_assets.finance.investments.xirr import xirr as solve

    return solve(flows)
