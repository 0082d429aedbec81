"""Runs a job in this process, on record in the home's instance."""

from collections.abc import Sequence
from datetime import date

import dagster as dg

from pfetl_assets.control.plane import open_control
from pfetl_assets.datasets.registry import home_registry
from pfetl_assets.errors import PfetlError
from pfetl_assets.home import Home
from pfetl_assets.orchestration.catch_up import catch_up
from pfetl_assets.orchestration.instance import LOCK_HOLDER, fail_dead_runs, open_instance
from pfetl_assets.orchestration.location import BACKFILL, PUBLISH, QUIET, build_definitions
from pfetl_assets.orchestration.market_assets import month_range
from pfetl_assets.orchestration.outputs import EXPORTS, REPORT
from pfetl_assets.orchestration.relayed import Relayed
from pfetl_assets.orchestration.specs import OP_NAME, asset_key, market_key
from pfetl_assets.orchestration.stale_outputs import PUBLICATION, noting_refusal, warn_unwritten
from pfetl_assets.registry.catalog import Registry
from pfetl_assets.warehouse.outcome import Request


def launch(home: Home, *, as_of: date | None, select: Sequence[str], rebuild: bool) -> tuple[str, str | None]:
    """Gives the run's id and, if Dagster saw it fail, why. The caller holds the home's lock."""
    with noting_refusal(home):
        registry = home_registry(home)
    request = Request(frozenset(registry.find(name).table for name in select), as_of, rebuild)
    with open_instance(home) as instance:
        fail_dead_runs(instance, home)
        result = execute(instance, home, registry, request)
    faults = _faults(result)
    for step in faults.keys() - {OP_NAME}:
        warn_unwritten(step.rpartition("_")[2], faults[step])
    return result.run_id, faults.get(OP_NAME)


def execute(
    instance: dg.DagsterInstance,
    home: Home,
    registry: Registry,
    request: Request,
    run_id: str | None = None,
    relayed: Relayed | None = None,
) -> dg.ExecuteInProcessResult:
    # Dagster writes five events for each selected asset, changed or not. So only the publication is selected, which
    # the outputs wait for, and the run tells of the other tables as they change.
    tables = [asset_key(registry[table]) for table in {*request.selection, PUBLICATION}]
    config: dict[str, object] = {"rebuild": request.rebuild, "all_tables": not request.selection}
    config |= {"as_of": request.as_of.isoformat()} if request.as_of else {}
    job = build_definitions(home, registry, relayed).resolve_job_def(PUBLISH)
    return job.execute_in_process(
        run_config=QUIET | {"ops": {OP_NAME: {"config": config}}},
        instance=instance,
        asset_selection=[*tables, REPORT, EXPORTS],
        tags=LOCK_HOLDER,
        run_id=run_id,
        raise_on_error=False,
    )


def settle(home: Home) -> None:
    """Ends dead runs, and brings Dagster and the outputs level with the warehouse. The caller holds the lock."""
    with open_instance(home) as instance:
        fail_dead_runs(instance, home)
        catch_up(instance, home, home_registry(home))


def launch_backfill(
    home: Home, first: date | None, last: date | None, assets: Sequence[str] = ()
) -> tuple[dict[str, int], list[str], list[str]]:
    """Gives the counts of series, why any failed, and which no provider serves. The caller holds the home's lock."""
    job = build_definitions(home).resolve_job_def(BACKFILL)
    job = job.get_subset(asset_selection={market_key(name) for name in assets}) if assets else job
    config = {name: day.isoformat() for name, day in {"first": first, "last": last}.items() if day}
    end = min(last or date.today(), date.today())
    with open_instance(home) as instance:
        fail_dead_runs(instance, home)
        result = job.execute_in_process(
            run_config=QUIET | {"ops": {node.name: {"config": config} for node in job.nodes}},
            instance=instance,
            tags=LOCK_HOLDER | month_range(min(first or _first_needed(home), end), end),
            raise_on_error=False,
        )
    counts = dict.fromkeys(("fetched", "failed", "skipped"), 0)
    unserved, excused = [], set()
    for event in result.get_asset_observation_events():
        observation = event.asset_observation_data.asset_observation
        if observation.partition:
            continue
        found = {name: entry.value for name, entry in observation.metadata.items()}
        counts = {name: count + int(str(found[name])) for name, count in counts.items()}
        unserved += str(found.get("unserved", "")).splitlines()
        if not found["failed"]:  # its step may still fail, to take the green from a month
            excused.add(event.step_key)
    return counts, [fault for step, fault in _faults(result).items() if step not in excused], unserved


def _first_needed(home: Home) -> date:
    from pfetl_assets.market.needed_series import published_series

    with open_control(home) as control:
        return min(
            (series.needed_from for series in published_series(home, control)[0]), default=date.today()
        )


def _faults(result: dg.ExecuteInProcessResult) -> dict[str, str]:
    """By step."""
    failures = {str(event.step_key): event.step_failure_data for event in result.get_step_failure_events()}
    if not result.success and not failures:
        raise PfetlError(f"Dagster run {result.run_id} failed. `pfetl ui` shows its log.")
    return {
        step: (failure.user_failure_data and failure.user_failure_data.description)
        or failure.error_display_string
        for step, failure in failures.items()
    }
