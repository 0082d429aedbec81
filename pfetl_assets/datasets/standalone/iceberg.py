"""An Iceberg table, in one of pyiceberg's configured catalogs or in a folder that keeps a catalog of its own."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import polars as pl
from pyiceberg.catalog import Catalog, load_catalog
from pyiceberg.catalog.sql import SqlCatalog
from pyiceberg.exceptions import NoSuchTableError
from pyiceberg.table import Table, Transaction

from pfetl_assets.datasets.standalone.lakes import ICEBERG_CATALOG, is_catalog_name
from pfetl_assets.errors import PfetlError
from pfetl_assets.registry.fields import WORKING

_OWN_NAME = "pfetl.rows"


def read(path: str, *, is_outline: bool) -> pl.DataFrame | None:
    with _opened(path) as (catalog, name, folder):
        if (table := _table(catalog, name, folder)) is None:
            return None
        return pl.DataFrame(
            table.schema().as_arrow().empty_table() if is_outline else table.scan().to_arrow()
        )


def write(frame: pl.DataFrame, path: str) -> None:
    rows = frame.to_arrow()
    with _opened(path) as (catalog, name, folder), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Delete operation did not match")  # the table was empty
        if table := _table(catalog, name, folder):
            with table.transaction() as change:
                change.delete("true")
                _reshape(change, frame)
                change.append(rows)
        else:
            catalog.create_namespace_if_not_exists(name.rpartition(".")[0])
            with catalog.create_table_transaction(name, rows.schema, folder) as creation:
                creation.append(rows)


@contextmanager
def _opened(path: str) -> Iterator[tuple[Catalog, str, str | None]]:
    """The catalog, the table's name in it, and the folder if the catalog is the folder's own."""
    if is_catalog_name(path):
        catalog_name, _, name = path.partition(".")
        with load_catalog(catalog_name) as catalog:
            yield catalog, name, None
        return
    (folder := Path(path).expanduser().resolve()).mkdir(mode=0o700, parents=True, exist_ok=True)
    if set(str(folder)) & set("?#%"):
        raise PfetlError(f"Iceberg takes {folder} for an address. Use a path without ?, # or %.")
    with SqlCatalog("pfetl", uri=f"sqlite:///{folder / ICEBERG_CATALOG}") as catalog:
        yield catalog, _OWN_NAME, folder.as_posix()


def _table(catalog: Catalog, name: str, folder: str | None) -> Table | None:
    """Iceberg records whole paths, so a copy of a folder would read and write the original's files."""
    remedy = "An Iceberg folder cannot be moved or copied. Use it where it was written."
    try:
        table = catalog.load_table(name)
    except NoSuchTableError:
        return None
    except FileNotFoundError as error:
        raise PfetlError(f"{folder or name} has lost its metadata. {remedy}") from error
    if folder and table.location() != folder:
        raise PfetlError(f"{folder} was written at {table.location()}. {remedy}")
    return table


def _reshape(change: Transaction, frame: pl.DataFrame) -> None:
    """Iceberg retypes no column, so one of another type steps aside, and goes once its successor is there."""
    present = pl.DataFrame(change.table_metadata.schema().as_arrow().empty_table()).schema
    if list(present.items()) == list(frame.schema.items()):
        return
    stale = [name for name, kind in present.items() if frame.schema.get(name) != kind]
    aside = {name: f"{WORKING}{number}" for number, name in enumerate(stale)}
    with change.update_schema() as update:
        for name, other in aside.items():
            update.rename_column((name,), other)
    wanted = frame.clear().to_arrow().schema
    with change.update_schema() as update:
        update.union_by_name(wanted)
    with change.update_schema() as update:
        for other in aside.values():
            update.delete_column(other)
        for name in reversed(frame.columns):
            update.move_first((name,))
