"""Silver and Gold as files, so that other tools need not hold DuckDB's lock."""

import io
from collections.abc import Iterator
from datetime import date
from decimal import Decimal
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

from duckdb import DuckDBPyConnection

from pfetl_assets.registry.ddl import literal, qualified, quoted
from pfetl_assets.text import escape_formula_sql
from pfetl_assets.warehouse.receipts import tables_in

_SHEET_ROWS, _SHEET_NAME, _CELL_TEXT = 1_048_575, 31, 32_767  # Excel's limits, less the header's row


class Scope(NamedTuple):
    """One person, one financial year, both, or neither."""

    person: str | None = None
    fy: str | None = None

    def query(self, warehouse: DuckDBPyConnection, table: str) -> str | None:
        """None if the table cannot be limited so. A row that names nobody is left out."""
        columns = warehouse.sql(f"FROM {qualified(table)}").columns
        day = next((name for name in ("date", "month", "closing_date") if name in columns), None)
        conditions = [f"person = {literal(self.person)}"] if self.person else []
        if (self.person and "person" not in columns) or (self.fy and not (day or "fy" in columns)):
            return None
        if self.fy:
            in_year = f"year({day} - INTERVAL 3 MONTH) = {int(self.fy[:4])}"
            conditions.append(f"fy = {literal(self.fy)}" if "fy" in columns else in_year)
        return f"FROM {qualified(table)} WHERE {' AND '.join(['true', *conditions])}"


def write_tables(warehouse: DuckDBPyConnection, form: str, target: Path, scope: Scope) -> None:
    """As a workbook, or as a folder with a file for each."""
    public = (
        name for name in tables_in(warehouse) if name.startswith(("silver.", "gold.")) and ".w_" not in name
    )
    tables = {table: query for table in sorted(public) if (query := scope.query(warehouse, table))}
    tables["meta.m_Publication"] = "FROM meta.m_Publication"
    if form == "xlsx":
        # XlsxWriter leaves its working files behind if it fails.
        with TemporaryDirectory(prefix=".xlsx-", dir=target.parent, ignore_cleanup_errors=True) as scratch:
            _write_workbook(warehouse, tables, target, scratch)
        return
    target.mkdir()
    for table, rows in tables.items():
        query = _escaped_text(warehouse, rows) if form == "csv" else rows
        path = target / f"{_name(table, list(tables))}.{form}"
        warehouse.execute(f"COPY ({query}) TO {literal(str(path))} (FORMAT {form})")


def _name(table: str, tables: list[str]) -> str:
    """With its layer only if another layer has a table of that name, as a user's contracts may."""
    dataset = table.partition(".")[2]
    is_shared = sum(other.lower().endswith(f".{dataset.lower()}") for other in tables) > 1
    return table.replace(".", "_") if is_shared else dataset


def _escaped_text(warehouse: DuckDBPyConnection, query: str) -> str:
    def column(name: str, kind: str) -> str:
        return f"{escape_formula_sql(quoted(name))} AS {quoted(name)}" if kind == "VARCHAR" else quoted(name)

    described = warehouse.execute(f"DESCRIBE {query}").fetchall()
    return f"SELECT {', '.join(column(name, kind) for name, kind, *_ in described)} {query}"


def _write_workbook(warehouse: DuckDBPyConnection, tables: dict[str, str], path: Path, scratch: str) -> None:
    import xlsxwriter

    options = dict.fromkeys(("strings_to_formulas", "strings_to_urls"), False)
    options |= {"constant_memory": True, "nan_inf_to_errors": True, "remove_timezone": True}
    # Packed in memory, since after a failed write XlsxWriter leaves its zip file open to fail again.
    with xlsxwriter.Workbook(
        packed := io.BytesIO(), options | {"default_date_format": "yyyy-mm-dd", "tmpdir": scratch}
    ) as book:
        bold, taken = book.add_format({"bold": True}), set[str]()
        for table, query in tables.items():
            headers = warehouse.sql(query).columns
            for rows in _sheets_of(warehouse, query):
                sheet = book.add_worksheet(_sheet_name(table, taken))
                sheet.freeze_panes(1, 0)
                sheet.set_column(0, len(headers) - 1, 16)
                sheet.write_row(0, 0, headers, bold)
                for number, row in enumerate(rows, start=1):
                    for place, cell in enumerate(row):
                        if isinstance(cell, int | float | Decimal | date):
                            sheet.write(number, place, float(cell) if isinstance(cell, Decimal) else cell)
                        elif cell is not None:  # `write` would still take {=...} for a formula
                            sheet.write_string(number, place, str(cell)[:_CELL_TEXT])
    path.write_bytes(packed.getbuffer())


def _sheets_of(warehouse: DuckDBPyConnection, query: str) -> Iterator[list[tuple[Any, ...]]]:
    result = warehouse.execute(query)
    yield (rows := result.fetchmany(_SHEET_ROWS))
    while rows and (rows := result.fetchmany(_SHEET_ROWS)):
        yield rows


def _sheet_name(table: str, taken: set[str]) -> str:
    name, number = table.partition(".")[2][:_SHEET_NAME], 1
    while name.lower() in taken:
        number += 1
        name = f"{table.partition('.')[2][: _SHEET_NAME - 4]} {number}"
    taken.add(name.lower())
    return name
