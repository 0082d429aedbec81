"""Delta and Iceberg tables, for the local engines. A write is one commit, which may change the columns too."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path

import polars as pl

from pfetl_assets.errors import PfetlError, UsageError
from pfetl_assets.registry.parts import Format
from pfetl_assets.wording import first_line

LAKES: tuple[Format, ...] = ("delta", "iceberg")
DELTA_LOG, ICEBERG_CATALOG = "_delta_log", "pfetl-catalog.sqlite"
_SUFFIXES = (".csv", ".parquet", ".delta", ".iceberg")
_LIBRARIES = {"delta": "deltalake", "iceberg": "pyiceberg"}
_STORED_AS = {
    pl.Null: pl.String(),
    pl.UInt8: pl.Int32(),
    pl.UInt16: pl.Int32(),
    pl.UInt32: pl.Int64(),
    pl.UInt64: pl.Decimal(20, 0),
    pl.Int8: pl.Int32(),
    pl.Int16: pl.Int32(),
}


def format_at(path: str) -> Format | None:
    """Of the table in that folder, or of the name in a configured catalog."""
    if is_catalog_name(path):
        return "iceberg" if find_spec("pyiceberg") and _is_configured(path) else None
    folder = Path(path).expanduser()
    if (folder / DELTA_LOG).is_dir():
        return "delta"
    return "iceberg" if (folder / ICEBERG_CATALOG).is_file() else None


def is_catalog_name(path: str) -> bool:
    is_dotted = re.fullmatch(r"[\w-]+(\.[\w-]+){2,}", path)
    return bool(is_dotted) and not path.lower().endswith(_SUFFIXES) and not Path(path).exists()


def _is_configured(name: str) -> bool:
    from pyiceberg.utils.config import Config

    return Config().get_catalog_config(name.partition(".")[0]) is not None


def check(path: str, form: Format) -> None:
    """That the table can be written there without harm to anything else."""
    _require(form)
    folder = Path(path).expanduser()
    if form == "iceberg" and is_catalog_name(path):
        if not _is_configured(path):
            raise UsageError(
                f"pyiceberg has no catalog named {path.partition('.')[0]}. Configure it in .pyiceberg.yaml, "
                f"or write ./{path} for a folder."
            )
    elif folder.exists() and format_at(path) != form and (folder.is_file() or any(folder.iterdir())):
        raise UsageError(
            f"{path} holds something other than pfetl's {form.capitalize()} output. Name a new or empty folder."
        )


def read(path: str, form: Format, *, is_outline: bool = False) -> pl.DataFrame | None:
    """None if nothing was ever committed."""
    with _using(path, form, "read"):
        if form == "iceberg":
            from pfetl_assets.datasets.standalone import iceberg

            return iceberg.read(path, is_outline=is_outline) if format_at(path) else None
        from deltalake import DeltaTable

        folder = Path(path).expanduser().resolve()
        if not any((folder / DELTA_LOG).glob("[0-9]*")):
            return None
        rows = pl.scan_delta(DeltaTable(folder))
        return (rows.clear() if is_outline else rows).collect()


def write(frame: pl.DataFrame, path: str, form: Format) -> None:
    check(path, form)
    frame = _storable(frame)
    with _using(path, form, "written"):
        if form == "iceberg":
            from pfetl_assets.datasets.standalone import iceberg

            iceberg.write(frame, path)
            return
        from deltalake import write_deltalake

        (folder := Path(path).expanduser().resolve()).mkdir(mode=0o700, parents=True, exist_ok=True)
        (folder / DELTA_LOG).mkdir(exist_ok=True)  # so that a first write that is cut short can be repeated
        write_deltalake(folder, frame.to_arrow(), mode="overwrite", schema_mode="overwrite")


def _storable(frame: pl.DataFrame) -> pl.DataFrame:
    """Columns that a contract keeps without declaring may be of types that these formats lack."""
    frame = frame.with_columns(pl.selectors.datetime().dt.cast_time_unit("us"))
    return frame.with_columns(pl.col(kind).cast(stored) for kind, stored in _STORED_AS.items())


def _require(form: Format) -> None:
    try:
        import_module(_LIBRARIES[form])
    except ImportError as error:
        raise UsageError(
            f"{form.capitalize()} tables need {_LIBRARIES[form]}: pip install 'pfetl[{form}]'."
        ) from error


@contextmanager
def _using(path: str, form: Format, verb: str) -> Iterator[None]:
    _require(form)
    try:
        yield
    except PfetlError:
        raise
    except (Exception, pl.exceptions.PanicException) as error:  # both libraries raise bare `Exception` too
        reason = first_line(error) or type(error).__name__
        raise PfetlError(f"The {form.capitalize()} table {path} cannot be {verb}: {reason}") from error
