"""AMFI's files of NAVs: the day's whole market and the history report, each in both its layouts.

Two of the four have eight fields in different orders, so columns are found by header.
"""

import io
import re
from collections.abc import Collection, Iterator

from pfetl_assets.sources.markets.rows import NAV_COLUMNS, NAVS, Row, day_of, frame_of, price_of, reading_of
from pfetl_assets.sources.model import Reading, Rejected
from pfetl_assets.sources.tabular.names import key

_HEADERS = {
    "code": ("Scheme Code",),
    "isin": ("ISIN Div Payout/ISIN Growth",),
    "reinvestment": ("ISIN Div Reinvestment",),
    "name": ("Scheme Name", "NAV Name"),
    "nav": ("Net Asset Value",),
    "date": ("Date",),
}
_ISIN = re.compile(r"IN[A-Z0-9]{10}")


def is_amfi(text: str) -> bool:
    return _places(re.split("[\r\n]", text.lstrip()[:500])[0]) is not None


def read_amfi(text: str, wanted: Collection[str] | None = None) -> Reading:
    """`wanted` are the ISINs and scheme codes to keep; by default, every row is."""
    if not text.endswith(("\n", "\r")) and not day_of(text.rpartition(";")[2].strip()[:11].ljust(11, "?")):
        raise Rejected("Its last line is cut. Download it again.")
    rows = [row for row in _rows(text) if wanted is None or any(cell in wanted for cell in row[3][:3])]
    return reading_of("amfi_navs", NAVS, frame_of(rows, NAV_COLUMNS))


def _places(header: str) -> list[int] | None:
    found = {key(cell): place for place, cell in enumerate(header.split(";"))}
    places = [
        next((found[key(name)] for name in names if key(name) in found), None) for names in _HEADERS.values()
    ]
    return None if None in places else [place for place in places if place is not None]


def _rows(text: str) -> Iterator[Row]:
    places, width = None, 0
    for number, line in enumerate(io.StringIO(text, newline=None), start=1):
        cells = line.split(";")
        if not any(cell.strip() for cell in cells[1:]):  # a blank, a category or a fund house
            continue
        if places is None:
            places, width = _places(line), len(cells)
            continue
        if len(cells) > width:  # a semicolon in the name
            name = places[3]
            cells[name : name + len(cells) - width + 1] = [
                ";".join(cells[name : name + len(cells) - width + 1])
            ]
        if len(cells) != width:
            raise Rejected(
                f"Row {number} has {len(cells)} fields, and the header {width}. Download it again."
            )
        code, isin, reinvestment, title, nav, day = (cells[place].strip() for place in places)
        isins = [each.upper() if _ISIN.fullmatch(each.upper()) else None for each in (isin, reinvestment)]
        yield number, day_of(day), day, (code, *isins, title, price_of(nav))
