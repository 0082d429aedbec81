"""What an institution's module declares, and what it is given to finish a reading."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from decimal import Decimal
from functools import cached_property
from itertools import islice
from typing import cast

import polars as pl

from pfetl_assets.settings.files import FileSettings
from pfetl_assets.sources.model import AccountName, Reading, Rejected, Versioning
from pfetl_assets.sources.redaction import account_name
from pfetl_assets.sources.tabular.dates import leading_day
from pfetl_assets.sources.tabular.frames import LayoutHints
from pfetl_assets.sources.tabular.grid import Grid, Row
from pfetl_assets.sources.tabular.layout import Layout
from pfetl_assets.sources.tabular.names import key
from pfetl_assets.sources.totals import checked_sum

Period = tuple[date, date]
_TITLE_ROWS = 20


@dataclass(frozen=True)
class Preamble:
    """The rows above the first header."""

    rows: list[Row]

    def beside(self, label: str) -> str | None:
        """The value after a label: in the next filled cell, or after a colon in the same one.

        For a value within a sentence, use `search`.
        """
        for row in self.rows:
            cells = [cell for cell in row if cell]
            for cell, following in zip(cells, [*cells[1:], None], strict=False):
                name, _, value = cell.partition(":")
                if key(name) == key(label):
                    return value.strip() or following
        return None

    def below(self, label: str) -> str | None:
        for row, following in zip(self.rows, self.rows[1:], strict=False):
            for cell, value in zip(row, following, strict=True):
                if cell and key(cell) == key(label):
                    return value
        return None

    def search(self, pattern: str) -> re.Match[str] | None:
        lines = (" ".join(" ".join(cell for cell in row if cell).split()) for row in self.rows)
        plain = (line.replace("\u2013", "-") for line in lines)
        return next(filter(None, (re.search(pattern, line, re.IGNORECASE) for line in plain)), None)

    def as_on(self) -> date | None:
        found = self.search(r"\bas o[nf] (.+)")
        return leading_day(found[1]) if found else None

    def period(self) -> Period | None:
        found = self.search(r"\b(?:from|period) ?:? (?!from)(.+?) to ?:? (.+)")
        texts = found.groups() if found else (self.beside("Period From"), self.beside("Period To"))
        start, end = (leading_day(text or "") for text in texts)
        return (start, end) if start and end and start <= end else None


@dataclass(frozen=True)
class RawFile:
    """A file of which nothing is known yet."""

    name: str
    options: FileSettings
    grids: Sequence[Grid] = ()
    lines: Mapping[int, str] = field(default_factory=dict)  # of a PDF, by page and line

    @cached_property
    def title(self) -> Preamble:
        """Its first rows."""
        rows = (row for grid in self.grids[:1] for row in grid.cells.head(_TITLE_ROWS).rows() if any(row))
        return Preamble([*rows, *((line,) for line in islice(self.lines.values(), _TITLE_ROWS))])


@dataclass(frozen=True)
class Document:
    """A recognised file whose tables have been read."""

    name: str
    options: FileSettings
    preamble: Preamble
    tables: Mapping[str, pl.DataFrame]
    warnings: list[str] = field(default_factory=list)
    headings: Mapping[int, str] = field(default_factory=dict)  # the line above each header, by its row
    grids: Sequence[Grid] = ()  # every sheet, read or not

    def account(self, stated: str | None, fallback: str, *, named: str | None = None) -> AccountName:
        """`named` is what the file's name suggests."""
        if known := self.options.account or stated:
            return AccountName(account_name(known))
        return AccountName(named, "named") if named else AccountName(fallback, "unknown")

    def as_history(
        self, kind: str, account: AccountName | None, versioning: Versioning = Versioning.EXPORT
    ) -> Reading:
        """A reading whose rows each have their own day."""
        stated = None if versioning is Versioning.HAND_KEPT else self.preamble.period()
        seen = span(pl.concat([frame["_date"] for frame in self.tables.values()]))
        latest = max((period[1] for period in (stated, seen) if period), default=None)
        name, basis = account or (None, "stated")
        return Reading(
            kind,
            versioning,
            self.tables,
            name,
            stated or seen,
            latest,
            warnings=(*self.warnings,),
            basis=basis,
        )

    def as_snapshot(
        self, kind: str, account: AccountName, day: date | None, value: Decimal | None = None
    ) -> Reading:
        """A reading whose rows all speak of one day."""
        if day is None:
            raise Rejected("The statement's date is missing from its title. Download it again, unchanged.")
        tables = {name: frame.with_columns(_date=day) for name, frame in self.tables.items()}
        reading = replace(self, tables=tables).as_history(kind, account, Versioning.SNAPSHOT)
        return replace(reading, period=(day, day), latest=max(day, reading.latest or day), stated_value=value)

    def sheet(self, name: str) -> list[Row]:
        """The filled rows of a sheet, as typed. Empty if the file has none of that name."""
        named = (grid for grid in self.grids if key(grid.sheet or "") == key(name))
        return [row for grid in named for row in grid.cells.rows() if any(row)]

    def column(self, layout: Layout, name: str) -> pl.Series:
        """Empty if the file lacks the table, as it does when it was cut above the header."""
        return (
            self.tables[layout.table][name] if layout.table in self.tables else pl.Series(name, [], pl.String)
        )

    def checked_total(self, layout: Layout, column: str, text: str | None) -> Decimal | None:
        """The file's own total of a column. Raises `Rejected` if the rows do not come to it."""
        return checked_sum(self.column(layout, column), text)


@dataclass(frozen=True, eq=False)
class Source:
    """One kind of file: the tables that it may have, and the function that turns them into a `Reading`."""

    layouts: tuple[Layout, ...]
    finish: Callable[[Document], Reading]
    hints: LayoutHints = field(default_factory=LayoutHints)
    hand_kept: bool = False


def span(days: pl.Series) -> Period | None:
    return None if days.null_count() == days.len() else cast(Period, (days.min(), days.max()))
