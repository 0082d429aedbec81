"""Assembles the assets, jobs and resources of one home."""

import dagster as dg
from dagster_duckdb import DuckDBResource

from pfetl_assets.home import Home
from pfetl_assets.orchestration.io_manager import ControlPlaneResource, WarehouseIOManager
from pfetl_assets.orchestration.specs import IO_MANAGER
from pfetl_assets.orchestration.warehouse_assets import warehouse_assets
from pfetl_assets.registry.catalog import Registry
from pfetl_assets.registry.loading import shipped_registry
from pfetl_assets.warehouse.connection import CONFIG

PUBLISH = "publish"


def build_definitions(home: Home, registry: Registry | None = None) -> dg.Definitions:
    warehouse = warehouse_assets(registry or shipped_registry())
    publish = dg.define_asset_job(
        PUBLISH,
        selection=dg.AssetSelection.assets(warehouse),
        description="Captures the inbox and publishes Bronze, Silver, Gold and Meta in one transaction.",
    )
    io_manager = WarehouseIOManager(
        duckdb=DuckDBResource(database=str(home.warehouse), connection_config=CONFIG),
        control=ControlPlaneResource(home=str(home.path)),
    )
    return dg.Definitions(
        assets=[warehouse],
        jobs=[publish],
        resources={IO_MANAGER: io_manager},
        executor=dg.in_process_executor,
    )
