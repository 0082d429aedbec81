"""Files on this machine. The three local engines read through here, and so see the same rows."""

import glob
import mmap
import os
from pathlib import Path

import numpy as np
import polars as pl

from pfetl_assets.errors import PfetlError, UsageError
from pfetl_assets.registry.fields import RAGGED
from pfetl_assets.sources.model import Rejected, Unrecognised
from pfetl_assets.sources.own import ROW, column_names, own_table, separator_of
from pfetl_assets.standalone import lakes

_TEXT = (".csv", ".tsv", ".txt")


def files_at(path: str) -> list[Path]:
    """A file, a folder's files or a glob's, by name. Hidden files and markers such as `_SUCCESS` are not data."""
    place = Path(path).expanduser()
    if place.is_file():
        return [place]
    pattern = os.path.join(glob.escape(str(place)), "**") if place.is_dir() else str(place)  # noqa: PTH118
    found = map(Path, sorted(glob.glob(pattern, recursive=True)))  # noqa: PTH207 (the pattern may be absolute)
    if files := [file for file in found if file.is_file() and not file.name.startswith("_")]:
        return files
    raise UsageError(f"There is no file at {path}.")


def is_parquet(path: str) -> bool:
    return not lakes.format_at(path) and all(file.suffix.lower() == ".parquet" for file in files_at(path))


def read_frame(path: str, *, is_outline: bool = False) -> pl.DataFrame:
    """For an outline, only the columns are needed."""
    if form := lakes.format_at(path):
        return lakes.read(path, form, is_outline=is_outline)
    frames = [_read(file, is_outline) for file in files_at(path)]
    frame = pl.concat(frames, how="diagonal_relaxed")
    return frame.with_columns(pl.col(RAGGED).fill_null(False)) if RAGGED in frame.columns else frame


def _read(file: Path, is_outline: bool) -> pl.DataFrame:
    try:
        if file.suffix.lower() == ".parquet":
            return pl.read_parquet(file, n_rows=0 if is_outline else None, glob=False)
        if file.suffix.lower() in _TEXT and (frame := _plain_csv(file, is_outline)) is not None:
            return frame
        return own_table(file.read_bytes(), file.name).drop(ROW, "_sheet", strict=False)
    except (Rejected, Unrecognised, pl.exceptions.PolarsError) as refusal:
        raise PfetlError(f"{file}: {refusal}") from None


def _plain_csv(file: Path, is_outline: bool) -> pl.DataFrame | None:
    """The quick way, for UTF-8 with every row whole. None leaves the file to the careful reader."""
    with file.open("rb") as stream:
        header = stream.readline(2**20).decode("utf-8-sig", "replace").rstrip("\r\n")
    separator = separator_of(header)
    if separator not in header or set(header) & set("\0\r\ufffd") or header.count('"') % 2:
        return None
    try:
        cells = pl.read_csv(
            file,
            separator=separator,
            has_header=False,
            infer_schema=False,
            glob=False,
            n_rows=1 if is_outline else None,
        )
    except pl.exceptions.PolarsError:  # a row that is too long, among other things
        return None
    if not is_outline and not _is_whole(file, cells, separator):
        return None
    frame = cells.slice(1)
    frame.columns = column_names(cells.row(0))
    return frame


def _is_whole(file: Path, cells: pl.DataFrame, separator: str) -> bool:
    """Polars pads a short row with nulls. Then the file has fewer separators than its cells need."""
    if not cells[:, -1].null_count():
        return True
    with file.open("rb") as stream, mmap.mmap(stream.fileno(), 0, access=mmap.ACCESS_READ) as content:
        found = int(np.count_nonzero(np.frombuffer(content, np.uint8) == ord(separator)))
        has_quotes = content.find(b'"') >= 0
    within = (
        sum(cells.select(pl.all().str.count_matches(separator, literal=True).sum()).row(0))
        if has_quotes
        else 0
    )
    return found == cells.height * (cells.width - 1) + within
