"""One stored version of a user's file, and what is held of many."""

from dataclasses import dataclass, field

import polars as pl

from pfetl_assets.gate.verdict import Finding, Offence
from pfetl_assets.registry.fields import RAGGED


@dataclass(frozen=True)
class Version:
    path: str
    delivery: int
    rows: pl.DataFrame

    @property
    def content(self) -> pl.Series:
        """A hash of each row's filled cells, whatever the order of the columns."""
        names = sorted(name for name in self.rows.columns if not name.startswith("_"))
        text = pl.concat_str(
            pl.lit(""), *(f"{name}=" + pl.col(name) for name in names), separator="\0", ignore_nulls=True
        )
        return self.rows.with_columns(__content=text.hash())["__content"]


@dataclass
class Delivered:
    held: list[Version] = field(default_factory=list)  # in order of arrival
    superseded: int = 0
    filtered: int = 0
    notes: list[tuple[int, str]] = field(default_factory=list)  # each with its delivery

    def frame(self) -> pl.DataFrame:
        frames = [version.rows for version in self.held]
        rows = (
            pl.concat(frames, how="diagonal_relaxed")
            if frames
            else pl.DataFrame(schema=dict.fromkeys(("_file", "_sheet"), pl.String))
        )
        return rows.with_columns(pl.col(RAGGED).fill_null(False)) if RAGGED in rows.columns else rows

    def findings(self, latest: int) -> list[Finding]:
        """Older notes have been seen."""
        examples = tuple(Offence(note) for delivery, note in self.notes if delivery == latest)
        return [Finding("source_files", "warn", 0, examples)] if examples else []
