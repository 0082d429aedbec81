"""`sql`."""

import csv
import math
import sys
from decimal import Decimal

import click

from pfetl_assets.cli import terminal
from pfetl_assets.errors import UsageError
from pfetl_assets.home import Home
from pfetl_assets.text import escape_formula
from pfetl_assets.wording import printable


@click.command()
@click.argument("query")
@click.option(
    "--format", "form", type=click.Choice(["table", "csv", "json"]), default="table", show_default=True
)
@click.pass_obj
def sql(home: Home, query: str, form: str) -> None:
    """Run a read-only query on the warehouse.

    Table names need no schema, and `pfetl contracts` lists them.
    """
    import duckdb

    from pfetl_assets.warehouse.connection import reading

    query = query.encode(errors="surrogateescape").decode(errors="replace")  # as an ASCII locale garbled it
    with reading(home.existing()) as warehouse:
        try:
            # A read-only connection could still write files with COPY, or attach another database.
            warehouse.execute(
                "SET search_path = 'gold,silver,meta,bronze'; SET enable_external_access = false"
            )
            if not warehouse.extract_statements(query):
                raise UsageError('The query is empty. Try `pfetl sql "FROM Core_Monthly_Fact"`.')
            rows = warehouse.execute(query).fetchall()
        except duckdb.Error as error:
            raise UsageError(str(error)) from error
        names = [column[0] for column in warehouse.description or ()]
    if form == "json":
        if repeated := sorted({name for name in names if names.count(name) > 1}):
            raise UsageError(f"JSON cannot hold two columns named {', '.join(repeated)}. Rename one with AS.")
        terminal.say_json([dict(zip(names, map(_json_cell, row), strict=True)) for row in rows])
    elif form == "csv":
        csv.writer(sys.stdout, lineterminator="\n").writerows(map(_csv_cell, row) for row in (names, *rows))
    else:
        numeric = {
            n for row in rows[:100] for n, cell in enumerate(row) if isinstance(cell, int | float | Decimal)
        }
        terminal.say_table(names, ([_fixed(cell) for cell in row] for row in rows), right=numeric)


def _json_cell(cell: object) -> object:
    """DuckDB divides by zero to infinity or NaN, and JSON has neither."""
    if isinstance(cell, dict):
        return {key: _json_cell(value) for key, value in cell.items()}
    if isinstance(cell, list | tuple):
        return [_json_cell(item) for item in cell]
    return None if isinstance(cell, float) and not math.isfinite(cell) else cell


def _csv_cell(cell: object) -> object:
    return escape_formula(printable(cell)) if isinstance(cell, str) else _fixed(cell)


def _fixed(cell: object) -> object:
    """Python would write a decimal zero with nine places as 0E-9."""
    return f"{cell:f}" if isinstance(cell, Decimal) else cell
