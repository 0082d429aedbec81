"""Web pages and Excel 2003's XML, which banks hand out under the name `.xls`."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from html.parser import HTMLParser
from xml.etree import ElementTree

import polars as pl

from pfetl_assets import limits
from pfetl_assets.privacy import masked
from pfetl_assets.sources.model import Rejected
from pfetl_assets.sources.tabular.grid import Grid, composed, trimmed
from pfetl_assets.sources.tabular.text import damage_in

_START = re.compile(
    r"(?i)\s*<(!--|(!doctype|\?xml|html|head|meta|link|style|body|div|form|table|workbook)\b)"
)
_SPREADSHEET = "{urn:schemas-microsoft-com:office:spreadsheet}"
_DAMAGED = "The file is cut or corrupt: its table is not complete. Download it again."
_BREAKS = frozenset({"br", "p", "div", "caption", "h1", "h2", "h3", "h4"})
Rows = dict[int, dict[int, str]]  # the cells of each row by its number, then by their position


def is_markup(text: str) -> bool:
    return bool(_START.match(text[:1024]))


def markup_grids(text: str) -> list[Grid]:
    if re.search(r"<(\w+:)?Workbook\b[^>]*office:spreadsheet", text[:4096]):
        return list(_sheets(text))
    page = _Page()
    try:
        page.feed(text)
        page.close()
    except AssertionError:  # how the parser refuses a broken declaration
        raise Rejected(_DAMAGED) from None
    return [replace(_grid(page.rows), fault=damage_in(text) or (_DAMAGED if page.open_tables else None))]


def _grid(rows: Rows, sheet: str | None = None) -> Grid:
    return Grid(composed(trimmed(_frame(rows))), pl.Series(list(rows), dtype=pl.Int64), sheet)


def _frame(rows: Rows) -> pl.DataFrame:
    width = max((max(cells, default=-1) + 1 for cells in rows.values()), default=0)
    if width > limits.COLUMNS or width * len(rows) > limits.SHEET_CELLS:
        raise Rejected("Its table is too large. Delete any stray cell far from the table.")
    columns = {str(place): [cells.get(place) for cells in rows.values()] for place in range(width)}
    return pl.DataFrame(columns, schema=dict.fromkeys(columns, pl.String))


def _count(attributes: Mapping[str, str | None], name: str, default: int) -> int:
    text = (attributes.get(name) or "").strip()
    return int(text) if re.fullmatch("[0-9]{1,7}", text) else default


def _sheets(text: str) -> Iterator[Grid]:
    if "<!ENTITY" in text:  # no spreadsheet declares one, and they can expand without end
        raise Rejected(_DAMAGED)
    try:
        book = ElementTree.fromstring(text.lstrip())
    except ElementTree.ParseError:
        raise Rejected(_DAMAGED) from None
    return map(_sheet, book.iter(f"{_SPREADSHEET}Worksheet"))


def _sheet(sheet: ElementTree.Element) -> Grid:
    rows: Rows = {}
    numbers: Rows = {}
    number = 0
    for row in sheet.iter(f"{_SPREADSHEET}Row"):
        number = max(number + 1, _count(row.attrib, f"{_SPREADSHEET}Index", 0))
        rows[number], numbers[number], place = {}, {}, 0
        for cell in row.findall(f"{_SPREADSHEET}Cell"):
            place = max(place, _count(cell.attrib, f"{_SPREADSHEET}Index", 0) - 1)
            if (data := cell.find(f"{_SPREADSHEET}Data")) is not None:
                text, kind = "".join(data.itertext()), data.get(f"{_SPREADSHEET}Type")
                rows[number][place] = text.replace("T", " ") if kind == "DateTime" else text
                numbers[number][place] = kind or ""
            place += 1 + _count(cell.attrib, f"{_SPREADSHEET}MergeAcross", 0)
    grid = _grid(rows, masked(sheet.get(f"{_SPREADSHEET}Name", "")))
    typed = _frame(numbers).select(pl.all().eq_missing("Number"))
    return replace(grid, typed=lambda: typed)


class _Page(HTMLParser):
    """All of a page's tables as one. A line of text outside them is a row too, for it may name the account."""

    def __init__(self) -> None:
        super().__init__()
        self.rows: Rows = {}
        self.open_tables = 0
        self._covered: dict[int, int] = {}  # the last row into which a cell above reaches, by position
        self._place: int | None = None  # of the open cell
        self._next_place = 0
        self._in_row = self._is_hidden = False

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag in ("td", "th"):
            self._start_cell(dict(attrs))
        elif tag == "tr":
            self._start_row()
        else:
            self._pass(tag, is_start=True)

    def handle_endtag(self, tag: str) -> None:
        if tag in ("td", "th", "tr"):
            self._place, self._in_row = None, self._in_row and tag != "tr"
        else:
            self._pass(tag, is_start=False)

    def handle_data(self, data: str) -> None:
        if self._is_hidden or (self._place is None and (self._in_row or not data.strip())):
            return
        if self._place is None:
            self._place = 0
            self.rows[len(self.rows) + 1] = {0: ""}
        cells = self.rows[len(self.rows)]
        cells[self._place] += re.sub(r"\s+", " ", data)

    def _pass(self, tag: str, *, is_start: bool) -> None:
        if tag in ("script", "style", "title", "xml"):
            self._is_hidden = is_start
        elif tag == "table":
            self.open_tables = max(0, self.open_tables + (1 if is_start else -1))
            self._place, self._in_row, self._covered = None, False, {}
        elif tag in _BREAKS and self._in_row:
            self.handle_data(" ")
        elif tag in _BREAKS:
            self._place = None

    def _start_row(self) -> None:
        self.rows[len(self.rows) + 1] = {}
        self._place, self._next_place, self._in_row = None, 0, True

    def _start_cell(self, attributes: Mapping[str, str | None]) -> None:
        if not self._in_row:
            self._start_row()
        number, place = len(self.rows), self._next_place
        while self._covered.get(place, 0) >= number:
            place += 1
        across = min(_count(attributes, "colspan", 1) or 1, limits.COLUMNS)
        if (down := _count(attributes, "rowspan", 1)) > 1:
            self._covered |= dict.fromkeys(range(place, place + across), number + down - 1)
        self._place, self._next_place = place, place + across
        self.rows[number][place] = ""
