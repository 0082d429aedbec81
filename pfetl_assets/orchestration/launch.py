"""Runs the `publish` job in this process, on record in the home's instance."""

from collections.abc import Sequence
from datetime import date

from pfetl_assets.errors import PfetlError
from pfetl_assets.home import Home
from pfetl_assets.orchestration.instance import LOCK_HOLDER, fail_dead_runs, open_instance
from pfetl_assets.orchestration.location import PUBLISH, build_definitions
from pfetl_assets.orchestration.specs import asset_key
from pfetl_assets.orchestration.warehouse_assets import OP_NAME
from pfetl_assets.registry.loading import shipped_registry


def launch(home: Home, *, as_of: date | None, select: Sequence[str], rebuild: bool) -> tuple[str, str | None]:
    """Gives the run's id and, if Dagster saw it fail, why. The caller holds the home's lock."""
    registry = shipped_registry()
    selection = [asset_key(registry.find(name)) for name in select]
    job = build_definitions(home, registry).resolve_job_def(PUBLISH)
    config = {"rebuild": rebuild} | ({"as_of": as_of.isoformat()} if as_of else {})
    quiet = {"console": {"config": {"log_level": "CRITICAL"}}}
    with open_instance(home) as instance:
        fail_dead_runs(instance, home)
        result = job.execute_in_process(
            run_config={"ops": {OP_NAME: {"config": config}}, "loggers": quiet},
            instance=instance,
            asset_selection=selection or None,
            tags=LOCK_HOLDER,
            raise_on_error=False,
        )
    if result.success:
        return result.run_id, None
    failure = result.failure_data_for_node(OP_NAME)
    if failure is None or failure.error is None:
        raise PfetlError(f"Dagster run {result.run_id} failed. `pfetl ui` shows its log.")
    described = failure.user_failure_data and failure.user_failure_data.description
    return result.run_id, described or failure.error.to_string()
