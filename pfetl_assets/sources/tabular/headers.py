"""Finds the rows of a grid that are headers of known layouts."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import polars as pl

from pfetl_assets.sources.tabular.grid import Grid, Row, end_to_end
from pfetl_assets.sources.tabular.layout import Layout
from pfetl_assets.sources.tabular.names import key
from pfetl_assets.sources.tabular.text import HEADER_WITHIN

TOTAL = r"(?i)^(grand |sub-? ?)?totals? ?:?$"
_EMPTY, _FIGURE, _TOTAL, _WORDS = range(4)
_KIND = (
    pl.when(pl.col("cell").is_null())
    .then(_EMPTY)
    .when(pl.col("cell").str.contains("^[0-9]"))
    .then(_FIGURE)
    .when(pl.col("cell").str.contains(TOTAL))
    .then(_TOTAL)
    .otherwise(_WORDS)
    .cast(pl.UInt8)
)


@dataclass(frozen=True)
class Header:
    """A row that is a layout's header, or nearly."""

    index: int
    cells: Row
    layout: Layout
    missing: list[str]
    foreign: list[str]

    @property
    def matches(self) -> bool:
        return not self.missing and not self.foreign

    @property
    def present(self) -> int:
        return len(self.layout.required) - len(self.missing)

    @property
    def closeness(self) -> tuple[bool, int, int]:
        return self.matches, self.present, -len(self.missing)

    @property
    def shortfall(self) -> str:
        if self.missing:
            return f"resembles {self.layout.label}, but lacks these columns: {', '.join(self.missing)}"
        return f"resembles {self.layout.label}, which never has these columns: {', '.join(self.foreign)}"


@dataclass(frozen=True)
class Survey:
    """A grid with the few rows that need a closer look picked out, so that the many need none."""

    grid: Grid
    filled: list[int]  # the rows that are not blank
    unusual: dict[int, Row]  # rows that are sparse, mostly words, or labelled as totals
    headers: list[Header]


def survey(grid: Grid, layouts: Sequence[Layout]) -> Survey:
    if grid.cells.is_empty():
        return Survey(grid, [], {}, [])
    filled, picked = _filled_and_unusual(grid.cells)
    unusual = dict(zip(picked, grid.cells[picked].rows(), strict=True))
    known = frozenset(name for layout in layouts for name in layout.names)
    headers: list[Header] = []
    for index, cells in unusual.items():
        if index >= HEADER_WITHIN and not any(header.matches for header in headers):
            break
        keys = frozenset(key(cell) for cell in cells if cell)
        if len(keys & known) >= 2 and (header := _nearest(index, cells, layouts)):
            headers.append(header)
    return Survey(grid, filled, unusual, headers)


def _filled_and_unusual(cells: pl.DataFrame) -> tuple[list[int], list[int]]:
    kinds = end_to_end(cells).select(_KIND).to_series().to_numpy().reshape(cells.width, cells.height)
    filled, figures = (kinds != _EMPTY).sum(axis=0), (kinds == _FIGURE).sum(axis=0)
    is_total = kinds[(kinds != _EMPTY).argmax(axis=0), np.arange(cells.height)] == _TOTAL
    is_unusual = (filled > 0) & ((filled <= 2) | (figures * 3 < filled) | is_total)
    return np.flatnonzero(filled).tolist(), np.flatnonzero(is_unusual).tolist()


def _nearest(index: int, cells: Row, layouts: Sequence[Layout]) -> Header | None:
    near = (h for h in near_headers(index, cells, layouts) if h.matches or not h.layout.one_of)
    return max(near, key=lambda header: header.closeness, default=None)


def near_headers(index: int, cells: Row, layouts: Sequence[Layout]) -> list[Header]:
    """The row as the header of each layout of whose required columns it has half or more."""
    keys = frozenset(key(cell) for cell in cells if cell)
    sharing = (layout for layout in layouts if len(keys & layout.names.keys()) >= 2)
    options = (Header(index, cells, layout, layout.missing(keys), layout.foreign(keys)) for layout in sharing)
    return [
        header
        for header in options
        if len(header.missing) * 2 <= len(header.layout.required) and not (header.missing and header.foreign)
    ]
