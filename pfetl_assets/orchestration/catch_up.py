"""Brings Dagster's record and the outputs level with what the stores committed. Callers hold the home's lock.

A run commits first and tells Dagster afterwards, so a terminate or a kill in between leaves a publication that
Dagster calls cancelled, with some tables unrecorded and an old report. The control plane has all that the run
would have said. This says it, under that run's id, and ends the run as it would have ended.
"""

from dataclasses import dataclass

import dagster as dg
from dagster._core.events import JobFailureData, RunFailureReason, StepMaterializationData
from dagster._core.instance.utils import RUNLESS_JOB_NAME, RUNLESS_RUN_ID

from pfetl_assets.control.plane import ControlPlane, open_control
from pfetl_assets.control.runs import Run
from pfetl_assets.home import Home
from pfetl_assets.orchestration import stale_outputs
from pfetl_assets.orchestration.outputs import EXPORTS, REPORT, paths_metadata, sources_of
from pfetl_assets.orchestration.results import INPUT_VERSION, check_result, input_tags, materialization
from pfetl_assets.orchestration.specs import OP_NAME, asset_key, check_specs
from pfetl_assets.registry.catalog import Registry
from pfetl_assets.warehouse.outcome import Outcome
from pfetl_assets.warehouse.receipts import stored_receipts

_STOOD = "This run was stopped after it had committed, so its publication stands. pfetl completed its record."
_Event = dg.DagsterEventType


def catch_up(instance: dg.DagsterInstance, home: Home, registry: Registry) -> None:
    """Also after a restore, and after a run of some tables that left out the report."""
    complete_stopped_run(instance, home, registry)
    with open_control(home) as control:
        published = control.runs.last_committed()
        if not published or stale_outputs.PUBLICATION not in control.runs.receipts():
            return
        record = _Record(instance, registry, _outcome_of(published, control))
        is_latest = control.runs.recent(1) == [published]
    key = asset_key(registry[stale_outputs.PUBLICATION])
    # New materializations would hide the red checks of a run that has failed since.
    if is_latest and not record.shows(key, "dagster/data_version"):
        record.add_tables(set(record.outcome.receipts))
    report_input = f"{INPUT_VERSION}/{key.to_user_string()}"
    if not (stale_outputs.is_report_of(home, published.run_id) and record.shows(REPORT, report_input)):
        record.add_outputs(home)


def complete_stopped_run(instance: dg.DagsterInstance, home: Home, registry: Registry) -> None:
    """This must precede the next run, which replaces the receipts."""
    with open_control(home) as control:
        published = control.runs.last_committed()
        run = instance.get_run_by_id(published.run_id) if published else None
        if not (published and run and _was_stopped(run)):
            return
        record = _Record(instance, registry, _outcome_of(published, control), run)
        tables = control.runs.tables_of(run.run_id)
    record.add_tables(tables)
    if record.add_outputs(home):
        record.add(_Event.RUN_SUCCESS, None, _STOOD)
    else:
        reason = JobFailureData(None, RunFailureReason.STEP_FAILURE)
        instance.report_run_failed(run, f"{_STOOD} An output could not be written.", reason)


def _was_stopped(run: dg.DagsterRun) -> bool:
    has_failed_itself = run.tags.get("dagster/failure_reason") == RunFailureReason.STEP_FAILURE.value
    return run.is_finished and not run.is_success and not has_failed_itself


def _outcome_of(published: Run, control: ControlPlane) -> Outcome:
    receipts = stored_receipts(control)
    return Outcome(
        published.run_id,
        published.state,
        as_of=published.as_of,
        receipts=receipts,
        verdicts={table: receipt.verdict for table, receipt in receipts.items()},
        all_accepted=receipts.keys() - {row.table for row in control.quarantine.open()},
        paths=control.evidence().paths,
    )


@dataclass
class _Record:
    """Adds events about the publication to a run's log, or with no run to the catalog alone."""

    instance: dg.DagsterInstance
    registry: Registry
    outcome: Outcome
    run: dg.DagsterRun | None = None

    def shows(self, key: dg.AssetKey, tag: str) -> bool:
        """Whether that tag of the asset's latest materialization is the publication's fingerprint."""
        event = self.instance.get_latest_materialization_event(key)
        tags = (event and event.tags) or {}
        return tags.get(tag) == self.outcome.receipts[stale_outputs.PUBLICATION].fingerprint

    def add_tables(self, tables: set[str]) -> None:
        """The publication's own table is last, so that a catch-up that is itself stopped is done again."""
        told = self._told()
        for contract in sorted(self.registry, key=lambda each: each.table == stale_outputs.PUBLICATION):
            if contract.table not in tables:
                continue
            if asset_key(contract) not in told:
                self._add_asset(materialization(contract, self.registry, self.outcome))
            for spec in (spec for spec in check_specs(contract) if spec.key not in told):
                result = dg.AssetCheckEvaluation(**check_result(spec.name, contract, self.outcome))
                self.add(_Event.ASSET_CHECK_EVALUATION, result, f"Checked {spec.key.to_user_string()}.")

    def add_outputs(self, home: Home) -> bool:
        """Writes them. False if one failed."""
        written = stale_outputs.rewrite_outputs(home)
        for key in (REPORT, EXPORTS):
            if paths := written[key.path[-1]]:
                tags = input_tags(sources_of(key, self.registry), self.outcome)
                tags |= dict.fromkeys(("dagster/code_version", "dagster/data_version"), self.outcome.run_id)
                self._add_asset(dg.AssetMaterialization(key, metadata=paths_metadata(paths), tags=tags))
        return None not in written.values()

    def add(self, kind: dg.DagsterEventType, data: object, message: str) -> None:
        event = dg.DagsterEvent(
            kind.value,
            self.run.job_name if self.run else RUNLESS_JOB_NAME,
            event_specific_data=data,  # type: ignore[arg-type]
            message=message,
            step_key=OP_NAME if data else None,
        )
        self.instance.report_dagster_event(event, self.run.run_id if self.run else RUNLESS_RUN_ID)

    def _add_asset(self, event: dg.AssetMaterialization) -> None:
        message = f"Materialized {event.asset_key.to_user_string()}."
        self.add(_Event.ASSET_MATERIALIZATION, StepMaterializationData(event), message)

    def _told(self) -> set[dg.AssetKey | dg.AssetCheckKey]:
        """The assets and checks that the run itself reported."""
        kinds = {_Event.ASSET_MATERIALIZATION, _Event.ASSET_CHECK_EVALUATION}
        entries = self.instance.all_logs(self.run.run_id, kinds) if self.run else []
        return {
            event.materialization.asset_key
            if event.is_step_materialization
            else event.asset_check_evaluation_data.asset_check_key
            for event in (entry.get_dagster_event() for entry in entries)
        }
