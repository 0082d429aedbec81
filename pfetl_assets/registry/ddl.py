"""The SQL that creates a contract's table. Every name and text is quoted, since files supply some."""

from collections.abc import Iterable

from pfetl_assets.registry.contract import Contract


def quoted(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


def listed(names: Iterable[str]) -> str:
    return ", ".join(map(quoted, names))


def literal(text: str) -> str:
    return "'" + text.replace("'", "''") + "'"


def qualified(table: str) -> str:
    return ".".join(map(quoted, table.split(".", 1)))


def create_table(contract: Contract, extra_columns: Iterable[tuple[str, str]] = ()) -> str:
    """`extra_columns` are the names and SQL types of undeclared fields that the contract keeps."""
    parts = [
        f"{quoted(column.name)} {column.column_type.sql}{' NOT NULL' if contract.is_required(column) else ''}"
        for column in contract.columns
    ]
    parts += [f"{quoted(name)} {sql_type}" for name, sql_type in extra_columns]
    # Foreign keys are left to the gate: DuckDB's would forbid replacing a parent table.
    # So is a working table's key, since an index takes longer to write than its table.
    if contract.stored_key and not contract.is_working:
        parts.append(f"PRIMARY KEY ({listed(contract.stored_key)})")
    return f"CREATE OR REPLACE TABLE {qualified(contract.table)} ({', '.join(parts)})"


def comments(contract: Contract) -> str:
    table = qualified(contract.table)
    about = " ".join(filter(None, (contract.description, contract.grain and f"Grain: {contract.grain}.")))
    described = [
        f"COMMENT ON COLUMN {table}.{quoted(c.name)} IS {literal(c.description)}"
        for c in contract.columns
        if c.description and not contract.is_working
    ]
    return "; ".join([f"COMMENT ON TABLE {table} IS {literal(about)}", *described])
