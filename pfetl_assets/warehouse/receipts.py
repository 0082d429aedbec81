"""What was published for each table, and whether the warehouse still holds just that."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Self

import duckdb

from pfetl_assets.control.model import Record
from pfetl_assets.control.plane import ControlPlane
from pfetl_assets.gate.verdict import Verdict
from pfetl_assets.registry.contract import Contract
from pfetl_assets.registry.ddl import qualified


class Shape(Record):
    """What a user's contract promised its readers."""

    major_version: int
    columns: dict[str, str]  # with their SQL types

    @classmethod
    def of(cls, contract: Contract) -> Self | None:
        columns = contract.promised_columns
        return None if columns is None else cls(major_version=contract.major_version, columns=columns)


class Receipt(Record):
    fingerprint: str  # of the rows, in any order
    verdict: Verdict
    seconds: float = 0
    shape: Shape | None = None
    digest: str | None = None  # of the frame that was written, in its order

    @property
    def rows(self) -> int:
        return self.verdict.counts.good


def stored_receipts(control: ControlPlane) -> dict[str, Receipt]:
    return {table: Receipt.model_validate_json(text) for table, text in control.runs.receipts().items()}


def measure(connection: duckdb.DuckDBPyConnection, table: str) -> tuple[int, str]:
    """The row count and the fingerprint. A new DuckDB may hash otherwise, which costs only one rebuild."""
    return _measures(connection, [table])[table]


def _measures(connection: duckdb.DuckDBPyConnection, tables: Sequence[str]) -> dict[str, tuple[int, str]]:
    """In one query, which DuckDB spreads over its threads."""
    sql = " UNION ALL ".join(
        f"SELECT {number}, count(*), coalesce(sum(hash(*COLUMNS(*))), 0) FROM {qualified(table)}"
        for number, table in enumerate(tables)
    )
    found = connection.execute(sql).fetchall() if tables else []
    return {tables[number]: (rows, f"{total % 2**64:016x}") for number, rows, total in found}


def tables_in(connection: duckdb.DuckDBPyConnection) -> set[str]:
    sql = "SELECT schema_name || '.' || table_name FROM duckdb_tables() WHERE database_name = current_database()"
    return {name for (name,) in connection.execute(sql).fetchall()}


def listed_tables(connection: duckdb.DuckDBPyConnection) -> set[str]:
    """Those that the warehouse itself says were published. A split commit or `forget` leaves some no receipt."""
    sql = """SELECT 1 FROM duckdb_columns()
        WHERE schema_name = 'meta' AND table_name = 'm_Table_Row_Counts' AND column_name = 'table_name'"""
    if not connection.execute(sql).fetchall():
        return set()
    return {
        name for (name,) in connection.execute("SELECT table_name FROM meta.m_Table_Row_Counts").fetchall()
    }


def damaged(
    connection: duckdb.DuckDBPyConnection, receipts: Mapping[str, Receipt], tables: Iterable[str]
) -> list[str]:
    """Those of the tables that are missing, or no longer as they were published."""
    present, wanted = tables_in(connection), list(tables)
    found = _measures(connection, [table for table in wanted if table in present])
    return [
        table for table in wanted if found.get(table) != (receipts[table].rows, receipts[table].fingerprint)
    ]
