"""One DuckDB transaction, through which a run reads and writes every table."""

from collections.abc import Callable, Collection, Sequence

import duckdb
import polars as pl

from pfetl_assets.errors import PfetlError
from pfetl_assets.registry.contract import LAYERS, Contract
from pfetl_assets.registry.ddl import comments, create_table, qualified, quoted
from pfetl_assets.warehouse.connection import published_run
from pfetl_assets.warehouse.receipts import measure

# Appends a frame to a table, matching columns by position.
Insert = Callable[[duckdb.DuckDBPyConnection, Contract, pl.DataFrame], None]


def in_source_order(bronze: pl.DataFrame) -> pl.DataFrame:
    """Bronze grows in the order of arrival, which no result may depend on."""
    return bronze.sort("_artifact_id", "_source_row", maintain_order=True)


def _plain_insert(connection: duckdb.DuckDBPyConnection, contract: Contract, frame: pl.DataFrame) -> None:
    connection.from_arrow(frame.to_arrow()).insert_into(qualified(contract.table))


class Transaction:
    """Closing the connection before `commit` undoes everything."""

    def __init__(self, connection: duckdb.DuckDBPyConnection, insert: Insert = _plain_insert) -> None:
        self.connection, self._insert = connection, insert
        # Trying these on every column takes a third of a commit's time, and saves a twentieth of the file.
        connection.execute("SET disabled_compression_methods = 'fsst,rle,alp,alprd'")
        connection.begin()
        for layer in LAYERS:
            connection.execute(f"CREATE SCHEMA IF NOT EXISTS {layer}")

    def read(self, contract: Contract) -> pl.DataFrame:
        frame: pl.DataFrame = self.connection.sql(f"FROM {qualified(contract.table)}").pl()
        return in_source_order(frame) if contract.extraction_attribute else frame

    def replace(self, contract: Contract, frame: pl.DataFrame) -> str:
        """Gives the new table's fingerprint."""
        self._create(contract, self._types_of(frame.drop(contract.types, strict=False)))
        return self.append(contract, frame, expected_rows=frame.height)

    def _create(self, contract: Contract, undeclared: Sequence[tuple[str, str]] = ()) -> None:
        undeclared = undeclared or (
            [] if contract.columns else [("_artifact_id", "VARCHAR")]
        )  # one is a must
        self.connection.execute(f"{create_table(contract, undeclared)}; {comments(contract)}")

    def _types_of(self, frame: pl.DataFrame) -> list[tuple[str, str]]:
        if not frame.width:
            return []
        relation = self.connection.from_arrow(frame.clear().cast({pl.Null: pl.String}).to_arrow())
        return list(zip(relation.columns, map(str, relation.types), strict=True))

    def append(self, contract: Contract, frame: pl.DataFrame, *, expected_rows: int) -> str:
        """Columns that the table lacks are added as text, and never dropped again."""
        if frame.height:
            table = qualified(contract.table)
            columns = self.connection.sql(f"FROM {table}").columns
            for name in (added := [name for name in frame.columns if name not in columns]):
                self.connection.execute(f"ALTER TABLE {table} ADD COLUMN {quoted(name)} VARCHAR")
            absent = [pl.lit(None, pl.String).alias(name) for name in columns if name not in frame.columns]
            self._insert(self.connection, contract, frame.with_columns(absent)[[*columns, *added]])
        rows, fingerprint = measure(self.connection, contract.table)
        if rows != expected_rows:
            raise PfetlError(f"{contract.table} holds {rows} rows after {expected_rows} were written.")
        return fingerprint

    def keep_only(self, contract: Contract, artifact_ids: Collection[str]) -> int:
        """Deletes the Bronze rows of every other artifact, and counts those that remain."""
        table = qualified(contract.table)
        sql = f"DELETE FROM {table} WHERE _artifact_id NOT IN (SELECT unnest(?::VARCHAR[]))"
        self.connection.execute(sql, [sorted(artifact_ids)])
        return int(self.connection.execute(f"SELECT count(*) FROM {table}").fetchall()[0][0])

    def drop(self, table: str) -> None:
        self.connection.execute(f"DROP TABLE IF EXISTS {qualified(table)}")

    def commit(self, run_id: str) -> None:
        """COMMIT on an aborted transaction returns normally and saves nothing, so ask what was saved."""
        self.connection.commit()
        if published_run(self.connection) != run_id:
            raise PfetlError("DuckDB did not keep the transaction.")
