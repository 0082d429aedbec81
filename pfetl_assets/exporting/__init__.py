"""The published tables and the journal as files, for other tools."""

from pathlib import Path

from pfetl_assets.exporting.beancount import write_journal
from pfetl_assets.exporting.tables import write_tables
from pfetl_assets.home import Home, replacing
from pfetl_assets.warehouse.connection import reading

FORMATS = ("parquet", "csv", "xlsx", "beancount")


def export_path(home: Home, form: str) -> Path:
    return home.exports / (f"pfetl.{form}" if form in ("xlsx", "beancount") else form)


def export(home: Home, form: str) -> Path:
    """Gives the folder, or the one file."""
    target = export_path(home, form)
    with reading(home) as warehouse, replacing(target) as partial:
        if form == "beancount":
            write_journal(warehouse, partial)
        else:
            write_tables(warehouse, form, partial)
    return target
