"""The whole warehouse as one op, which Dagster shows as an asset for each contract.

With an op for each table there is no safe place for COMMIT, and Dagster would keep the materializations of a
run that rolled back. One op can do all its work first and report only what was committed.
"""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

import dagster as dg
from pydantic import Field

from pfetl_assets.control.plane import open_control
from pfetl_assets.errors import PfetlError
from pfetl_assets.orchestration.catch_up import complete_stopped_run
from pfetl_assets.orchestration.io_manager import WarehouseIOManager
from pfetl_assets.orchestration.log import logging_to
from pfetl_assets.orchestration.op_support import configured_date
from pfetl_assets.orchestration.relayed import Relayed
from pfetl_assets.orchestration.results import results
from pfetl_assets.orchestration.retention import condense_history
from pfetl_assets.orchestration.specs import OP_NAME, asset_key, asset_spec, check_specs
from pfetl_assets.orchestration.stale_outputs import note_stop
from pfetl_assets.privacy import masked
from pfetl_assets.registry.catalog import Registry
from pfetl_assets.warehouse.outcome import Outcome, Request
from pfetl_assets.warehouse.receipts import stored_receipts


class PublishConfig(dg.Config):
    as_of: str | None = Field(
        default=None, description="YYYY-MM-DD. By default, the date of the latest evidence."
    )
    rebuild: bool = Field(default=False, description="Read Bronze again from the stored bytes.")
    all_tables: bool = Field(default=False, description="Publish every table, whichever are selected.")


def warehouse_assets(
    registry: Registry, fault: PfetlError | None = None, relayed: Relayed | None = None
) -> dg.AssetsDefinition:
    """With a `fault` in the contracts nothing is published, since the tables that they declare would be dropped."""

    @dg.multi_asset(
        name=OP_NAME,
        specs=[asset_spec(contract, registry) for contract in registry],
        check_specs=[spec for contract in registry for spec in check_specs(contract)],
        can_subset=True,
    )
    def publish(
        context: dg.AssetExecutionContext,
        config: PublishConfig,
        warehouse: dg.ResourceParam[WarehouseIOManager],
    ) -> Iterator[Any]:
        try:
            if fault:
                raise fault
            outcome = relayed.outcome(context) if relayed else _publish(context, config, warehouse, registry)
        except PfetlError as error:  # the run could not start
            outcome = Outcome(context.run.run_id)
            with suppress(PfetlError), open_control(warehouse.home) as control:
                outcome.earlier = stored_receipts(control)
            note_stop(warehouse.home, error)
            yield from results(context, registry, outcome)
            raise dg.Failure(masked(str(error)), allow_retries=False) from None
        yield from results(context, registry, outcome)
        if outcome.fault:
            raise dg.Failure(masked(outcome.fault), {"state": str(outcome.state)}, allow_retries=False)

    return publish


def _publish(
    context: dg.AssetExecutionContext,
    config: PublishConfig,
    warehouse: WarehouseIOManager,
    registry: Registry,
) -> Outcome:
    keys = context.selected_asset_keys | {check.asset_key for check in context.selected_asset_check_keys}
    selection = frozenset(contract.table for contract in registry if asset_key(contract) in keys)
    request = Request(
        frozenset() if config.all_tables or len(selection) == len(registry) else selection,
        configured_date("as_of", config.as_of),
        config.rebuild,
    )
    with logging_to(context.log.log), warehouse.home.existing().lock():
        complete_stopped_run(context.instance, warehouse.home, registry)
        condense_history(context.instance)
        outcome = warehouse.publish(registry, context.run.run_id, request)
        if outcome.failures:
            note_stop(warehouse.home)
    return outcome
