"""One stored version of a user's file, and what is held of many."""

from dataclasses import dataclass, field

import polars as pl

from pfetl_assets.gate.verdict import Finding, Offence
from pfetl_assets.registry.fields import RAGGED, WORKING

_PLACE = ("_artifact_id", "_source_row")
_NOT_CELLS = (*_PLACE, "_file", "_sheet")


@dataclass(frozen=True)
class Version:
    file: int  # two files can have had one path
    path: str
    artifact_id: str
    delivery: int
    rows: pl.DataFrame

    @property
    def content(self) -> pl.Series:
        """A hash of each row's filled cells, whatever the order of the columns."""
        cells = (  # by position, since Polars would take a header such as * for a pattern
            f"{name}=" + pl.nth(self.rows.get_column_index(name))
            for name in sorted(self.rows.columns)
            if name not in _NOT_CELLS and not name.startswith(WORKING)
        )
        text = pl.concat_str(pl.lit(""), *cells, separator="\0", ignore_nulls=True)
        return self.rows.with_columns(__content=text.hash())["__content"]

    def corrects(self, old: "Version") -> bool:
        """If they share a row. A lone row or an unpublished version may share none, and goes by its first column."""
        if old.content.is_in(self.content.implode()).any():
            return True
        may_all_differ = old.rows.height == 1 or old.delivery == self.delivery
        return may_all_differ and old.rows.to_series().equals(self.rows.to_series())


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
        if len({version.artifact_id for version in self.held}) < len(self.held):  # one content counts once
            rows = rows.filter(pl.struct(_PLACE).is_first_distinct())
        return rows.with_columns(pl.col(RAGGED).fill_null(False)) if RAGGED in rows.columns else rows

    def of_file(self, version: Version) -> list[Version]:
        return [held for held in self.held if held.file == version.file]

    def note(self, version: Version, text: str) -> None:
        self.notes.append((version.delivery, f"{version.path} {text}"))

    def findings(self, latest: int) -> list[Finding]:
        """Older notes have been seen."""
        examples = tuple(Offence(note) for delivery, note in self.notes if delivery == latest)
        return [Finding("source_files", "warn", 0, examples)] if examples else []
