"""Work that the next run can go on from, so that it need not replay every delivery.

A checkpoint lists the steps that led to it, and is used only if they are still the first steps. So one that is
stale, damaged or missing costs time, and never changes a row.
"""

import json
import shutil
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

import polars as pl

from pfetl_assets.home import replacing
from pfetl_assets.shipped import fingerprint
from pfetl_assets.warehouse.build import digest


class Checkpoint(NamedTuple):
    steps: Sequence[str]
    state: dict[str, Any]
    rows: pl.DataFrame


class Checkpoints:
    def __init__(self, folder: Path, basis: str) -> None:
        """`basis` is the fingerprint of the code, contracts and settings."""
        self._folder, self._basis = folder, basis
        self._found: dict[str, Checkpoint | None] = {}

    def resume(self, name: str, steps: Sequence[str]) -> Checkpoint | None:
        """As the run found it, whatever it has saved since."""
        if name not in self._found:
            self._found[name] = self._read(name)
        found = self._found[name]
        return found if found and list(steps[: len(found.steps)]) == found.steps else None

    def save(self, name: str, checkpoint: Checkpoint) -> None:
        if (found := self.resume(name, checkpoint.steps)) and len(found.steps) == len(checkpoint.steps):
            return
        about = json.dumps([checkpoint.steps, checkpoint.state])
        seal = self._seal(about, checkpoint.rows)
        with replacing(self._path(name)) as partial, partial.open("wb") as file:
            checkpoint.rows.write_parquet(file, metadata={"about": about, "seal": seal})

    def clear(self) -> None:
        shutil.rmtree(self._folder, ignore_errors=True)

    def _read(self, name: str) -> Checkpoint | None:
        with suppress(OSError, KeyError, pl.exceptions.PolarsError, pl.exceptions.PanicException):
            content = self._path(name).read_bytes()
            metadata, rows = pl.read_parquet_metadata(content), pl.read_parquet(content)
            if metadata["seal"] == self._seal(metadata["about"], rows):
                steps, state = json.loads(metadata["about"])
                return Checkpoint(steps, state, rows)
        return None

    def _seal(self, about: str, rows: pl.DataFrame) -> str:
        return fingerprint(self._basis, about, digest(rows))

    def _path(self, name: str) -> Path:
        return self._folder / f"{name}.parquet"
