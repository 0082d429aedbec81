"""The versions of a user's files, and the rows that are held of them."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, Self

import polars as pl

from pfetl_assets.datasets.checkpoints import Checkpoint
from pfetl_assets.gate.verdict import Finding, Offence
from pfetl_assets.registry.fields import RAGGED, WORKING
from pfetl_assets.wording import counted

FILE, _TURN = f"{WORKING}file", f"{WORKING}turn"
_PLACE = ("_artifact_id", "_source_row")
_NOT_CELLS = (*_PLACE, "_file", "_sheet")
_NO_ROWS = {FILE: pl.Int64, _TURN: pl.Int64, "_file": pl.String, "_sheet": pl.String}


class Stored(NamedTuple):
    turn: int  # in order of arrival
    file: int  # the turn of its file's first version, since two files can have had one path
    path: str
    artifact_id: str
    delivery: int
    height: int
    read_as: str  # the path of whichever copy stands for its content


@dataclass(frozen=True)
class Version:
    stored: Stored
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
        may_all_differ = old.rows.height == 1 or old.stored.delivery == self.stored.delivery
        return may_all_differ and old.rows.to_series().equals(self.rows.to_series())


@dataclass
class Delivered:
    rows: pl.DataFrame = field(default_factory=lambda: pl.DataFrame(schema=_NO_ROWS))
    # Each version that is held, as its turn, file, artifact and columns.
    held: list[tuple[int, int, str, list[str]]] = field(default_factory=list)
    superseded: int = 0
    filtered: int = 0
    notes: list[tuple[int, str]] = field(default_factory=list)  # each with its delivery
    marks_read: list[int] = field(default_factory=list)  # how many watermarks each type could read

    @classmethod
    def resumed(cls, checkpoint: Checkpoint) -> Self:
        return cls(checkpoint.rows, **checkpoint.state)

    def checkpoint(self, steps: Sequence[str]) -> Checkpoint:
        return Checkpoint(
            steps, {name: value for name, value in vars(self).items() if name != "rows"}, self.rows
        )

    def add(self, version: Version, rows: pl.DataFrame) -> None:
        turn, file, _, artifact_id, *_ = version.stored
        self.held = [*self.held, (turn, file, artifact_id, rows.columns)]
        own = rows.with_columns(pl.lit(file, pl.Int64).alias(FILE), pl.lit(turn, pl.Int64).alias(_TURN))
        self.rows = pl.concat([self.rows, own], how="diagonal_relaxed")

    def supersede(self, condition: pl.Expr) -> None:
        kept = self.rows.remove(condition)
        self.superseded, self.rows = self.superseded + self.rows.height - kept.height, kept

    def frame(self) -> pl.DataFrame:
        """Without the columns that only replaced versions had."""
        names = dict.fromkeys(name for *_, columns in self.held for name in columns) or ("_file", "_sheet")
        rows = pl.DataFrame([self.rows[name] for name in names])
        if len({artifact_id for _, _, artifact_id, _ in self.held}) < len(
            self.held
        ):  # one content counts once
            rows = rows.filter(pl.struct(_PLACE).is_first_distinct())
        return rows.with_columns(pl.col(RAGGED).fill_null(False)) if RAGGED in rows.columns else rows

    def note(self, version: Version, text: str) -> None:
        self.notes = [*self.notes, (version.stored.delivery, f"{version.stored.path} {text}")]

    def findings(self, latest: int) -> list[Finding]:
        """Older notes have been seen."""
        examples = tuple(Offence(note) for delivery, note in self.notes if delivery == latest)
        return [Finding("source_files", "warn", 0, examples)] if examples else []


def append(result: Delivered, new: Version, last: Version | None) -> None:
    """A file saved over its `last` version either corrects it or is a further delivery."""
    going = {
        turn for turn, file, id_, _ in result.held if (file, id_) == (new.stored.file, new.stored.artifact_id)
    }
    if last and new.corrects(last):
        going.add(last.stored.turn)
        if dropped := int((~last.content.is_in(new.content.implode())).sum()):
            result.note(
                new,
                f"was saved over, and {counted(dropped, 'row')} of its earlier version no longer count. "
                "If each version is a further delivery, give the source a watermark_field.",
            )
    if going:
        result.supersede(pl.col(_TURN).is_in(going))
        result.held = [held for held in result.held if held[0] not in going]
    result.add(new, new.rows)
