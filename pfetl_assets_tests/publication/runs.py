"""Runs of the `publish` job, and what Dagster keeps of them."""

import dagster as dg

from pfetl_assets.orchestration.location import PUBLISH, build_definitions
from pfetl_assets.orchestration.specs import OP_NAME, asset_key
from pfetl_assets_tests.tiny import TINY


class DagsterRun:
    """As the UI launches it: the job alone, with none of the command line's preparations."""

    def __init__(self, home, registry=TINY, *, select=(), **config):
        job = build_definitions(home, registry).resolve_job_def(PUBLISH)
        with dg.DagsterInstance.ephemeral() as instance:
            result = job.execute_in_process(
                {"ops": {OP_NAME: {"config": config}}},
                instance=instance,
                asset_selection=[asset_key(registry[table]) for table in select] or None,
                raise_on_error=False,
            )
            stored = instance.get_latest_materialization_events([asset_key(table) for table in registry])
        self.id, self.success = result.run_id, result.success
        self.materialized = {
            key.to_user_string(): event.asset_materialization for key, event in stored.items() if event
        }
        self.checks = {
            (check.asset_key.to_user_string(), check.check_name): check
            for check in result.get_asset_check_evaluations()
        }
        self.red = {name for name, check in self.checks.items() if not check.passed}
        self.failure = "".join(
            event.step_failure_data.error.to_string() for event in result.get_step_failure_events()
        )
