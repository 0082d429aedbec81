"""Files on this machine. The three local engines read through here, and so see the same rows."""

import glob
import os
from pathlib import Path

import polars as pl

from pfetl_assets.datasets.reader import own_cells
from pfetl_assets.datasets.standalone import lakes
from pfetl_assets.datasets.standalone.panics import POLARS_FAILURES, without_panic_text
from pfetl_assets.datasets.standalone.quick_csv import quick_csv
from pfetl_assets.errors import PfetlError, UsageError
from pfetl_assets.registry.fields import RAGGED
from pfetl_assets.sources.model import Rejected, Unrecognised
from pfetl_assets.wording import first_line

_TEXT = (".csv", ".tsv", ".txt")


def files_at(path: str) -> list[Path]:
    """A file, a folder's files or a glob's, by name. Hidden files and markers such as `_SUCCESS` are not data."""
    place = Path(path).expanduser()
    if place.is_file():
        return [place]
    pattern = os.path.join(glob.escape(str(place)), "**") if place.is_dir() else str(place)  # noqa: PTH118
    found = [Path(name) for name in sorted(glob.glob(pattern, recursive=True))]  # noqa: PTH207 (may be absolute)
    marks = (lakes.DELTA_LOG, lakes.ICEBERG_CATALOG, ".metadata.json")
    if mark := next((file for file in found if file.name.endswith(marks)), None):
        raise UsageError(
            f"{mark} belongs to a Delta or Iceberg table, whose files hold deleted rows too. "
            "Name that table alone, by its folder or as catalog.namespace.table."
        )
    if files := [file for file in found if file.is_file() and not _is_marked(file, place)]:
        return files
    raise UsageError(f"There is no file at {path}.")


def _is_marked(file: Path, place: Path) -> bool:
    """As Spark's `_temporary` folder is, and the `~$` file that Excel keeps beside an open workbook."""
    parts = file.relative_to(place).parts if file.is_relative_to(place) else [file.name]
    return any(part.startswith(("_", "~$")) for part in parts)


def is_parquet(path: str) -> bool:
    return not lakes.format_at(path) and all(file.suffix.lower() == ".parquet" for file in files_at(path))


def read_frame(path: str, *, is_outline: bool = False, sheet: str | None = None) -> pl.DataFrame:
    """For an outline, only the columns are needed."""
    if form := lakes.format_at(path):
        if (table := lakes.read(path, form, is_outline=is_outline)) is None:
            raise UsageError(f"There is no table at {path}.")
        return table
    frame = pl.concat([_read(file, is_outline, sheet) for file in files_at(path)], how="diagonal_relaxed")
    return frame.with_columns(pl.col(RAGGED).fill_null(False)) if RAGGED in frame.columns else frame


def _read(file: Path, is_outline: bool, sheet: str | None) -> pl.DataFrame:
    try:
        if file.suffix.lower() == ".parquet":
            return _parquet(file, is_outline)
        if file.suffix.lower() in _TEXT and (frame := quick_csv(file, is_outline=is_outline)) is not None:
            return frame
        return own_cells(file.read_bytes(), file.name, sheet).cells
    except (Rejected, Unrecognised, OSError, *POLARS_FAILURES) as refusal:
        raise PfetlError(f"{file}: {refusal}") from None


def _parquet(file: Path, is_outline: bool) -> pl.DataFrame:
    try:
        with without_panic_text():
            rows = pl.scan_parquet(file, glob=False, hive_partitioning=False)
            return (rows.clear() if is_outline else rows).collect()
    except POLARS_FAILURES as error:
        reason = "it is damaged" if "panic" in repr(error).lower() else first_line(error)
        raise Rejected(f"It cannot be read as Parquet ({reason}). Write it again.") from None
