"""The two stores as Dagster resources."""

import logging
from collections.abc import Iterator
from contextlib import AbstractContextManager, closing, contextmanager
from pathlib import Path
from typing import Any, cast

import dagster as dg
import polars as pl
from dagster._core.storage.db_io_manager import TableSlice
from dagster_duckdb import DuckDBResource
from dagster_duckdb.io_manager import DuckDbClient
from dagster_duckdb_polars import DuckDBPolarsTypeHandler
from duckdb import DuckDBPyConnection

from pfetl_assets.control.plane import ControlPlane, open_control
from pfetl_assets.datasets.publisher import publish_home
from pfetl_assets.home import Home
from pfetl_assets.registry.catalog import Registry
from pfetl_assets.registry.contract import Contract
from pfetl_assets.registry.ddl import quoted
from pfetl_assets.warehouse.connection import CONFIG, reading
from pfetl_assets.warehouse.outcome import Outcome, Request
from pfetl_assets.warehouse.path_alias import duckdb_address
from pfetl_assets.warehouse.receipts import Receipt
from pfetl_assets.warehouse.transaction import Transaction


class ControlPlaneResource(dg.ConfigurableResource):  # type: ignore[type-arg]
    """The home's SQLite control plane: original bytes, artifact events, runs, failures and quarantine."""

    home: str

    @property
    def place(self) -> Home:
        return Home(Path(self.home))

    def open(self) -> AbstractContextManager[ControlPlane]:
        return open_control(self.place, create=True)


class _TypeHandler(DuckDBPolarsTypeHandler):
    def load_input(self, context: dg.InputContext, table_slice: TableSlice, connection: Any) -> pl.DataFrame:
        """The stock method calls `connection.arrow()`, which DuckDB 2 no longer has."""
        return cast(pl.DataFrame, connection.sql(DuckDbClient.get_select_statement(table_slice)).pl())


class _Uncommitted:
    """Stands in for an output context: nothing about a table may reach Dagster before the commit."""

    log = logging.getLogger("pfetl")

    def add_output_metadata(self, metadata: object) -> None:
        pass


def _insert(connection: DuckDBPyConnection, contract: Contract, frame: pl.DataFrame) -> None:
    table = TableSlice(table=quoted(contract.dataset), schema=contract.layer)
    _TypeHandler().handle_output(cast(dg.OutputContext, _Uncommitted()), table, frame, connection)


class WarehouseIOManager(dg.ConfigurableIOManager):
    """Writes all of a run's tables in one DuckDB transaction, and serves them to assets downstream."""

    duckdb: dg.ResourceDependency[DuckDBResource]
    control: dg.ResourceDependency[ControlPlaneResource]

    @property
    def home(self) -> Home:
        return self.control.place

    def publish(self, registry: Registry, run_id: str, request: Request) -> Outcome:
        return publish_home(self.home, registry, run_id, request, self._transaction)

    @contextmanager
    def _transaction(self) -> Iterator[Transaction]:
        # The resource does not close its connection after an exception, and closing is what rolls back.
        with self.duckdb.get_connection() as connection, closing(connection):
            yield Transaction(connection, _insert)

    def handle_output(self, context: dg.OutputContext, obj: Receipt) -> None:
        """The table is already committed, and its result has its metadata."""

    def load_input(self, context: dg.InputContext) -> pl.DataFrame:
        layer, dataset = context.asset_key.path
        with reading(self.home) as connection:
            return _TypeHandler().load_input(
                context, TableSlice(table=quoted(dataset), schema=layer), connection
            )


def warehouse_of(home: Home) -> WarehouseIOManager:
    return WarehouseIOManager(
        duckdb=DuckDBResource(database=duckdb_address(home), connection_config=CONFIG),
        control=ControlPlaneResource(home=str(home.path)),
    )
