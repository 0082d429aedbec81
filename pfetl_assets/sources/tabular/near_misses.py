"""Says what an unrecognised table is like, where it really is like something.

Every statement has a date and an amount, so sharing those with a layout makes no file resemble it. A likeness
takes headers that few layouts have, or a header row that is a layout's own but for a slip.
"""

import difflib
from collections.abc import Collection, Iterator, Sequence

from pfetl_assets.sources.statements.headings import is_header
from pfetl_assets.sources.tabular.grid import Row
from pfetl_assets.sources.tabular.headers import Header, Survey, near_headers
from pfetl_assets.sources.tabular.layout import Layout
from pfetl_assets.sources.tabular.names import key, snake
from pfetl_assets.sources.tabular.text import HEADER_WITHIN

_OF_DAYS = {"date", "dt", "posted"}
_OF_NARRATIONS = {"narration", "description", "particulars", "details", "remarks", "merchant"}
_OF_AMOUNTS = {"amount", "amt", "billed", "debit", "withdrawal", "withdrawals", "dr"}
_OF_HOLDINGS = {"isin", "units", "nav", "quantity", "qty", "folio", "price", "symbol", "scrip"}
_COMMON = (_OF_DAYS | _OF_NARRATIONS | _OF_AMOUNTS | _OF_HOLDINGS) - {"amt", "dt"} | {
    *("account", "balance", "category", "charges", "cr", "credit", "currency", "deposit", "note", "payee"),
    *("activity", "buy", "closing", "exchange", "order", "purchase", "scheme", "sell", "side", "stock"),
    *("id", "name", "no", "number", "part", "person", "status", "time", "transaction", "type", "value"),
}


def nearest_miss(
    surveys: Sequence[Survey], layouts: Sequence[Layout], typed: Collection[Layout]
) -> str | None:
    """`typed` are the layouts whose headers the user types."""
    alike = [
        (header, found.grid)
        for found in surveys
        for index, cells in _title_rows(found)
        for header in near_headers(index, cells, layouts)
        if not header.matches and _is_alike(header, is_typed=header.layout in typed)
    ]
    if alike:
        header, grid = max(alike, key=lambda pair: pair[0].closeness)
        return f"The header in {grid.place(header.index)} {header.shortfall.rstrip('.')}."
    return None


def has_trades(surveys: Sequence[Survey]) -> bool:
    """A broker's report has its charges and payments beside its trades, and is no statement for that."""
    return any(_is_of_trades(cells) for found in surveys for _, cells in _title_rows(found))


def _title_rows(found: Survey) -> Iterator[tuple[int, Row]]:
    return ((index, cells) for index, cells in found.unusual.items() if index < HEADER_WITHIN)


def _is_alike(header: Header, *, is_typed: bool) -> bool:
    layout, titles = header.layout, [cell for cell in header.cells if cell]
    shared = [title for title in titles if key(title) in layout.names]
    others = [title for title in titles if title not in shared]
    distinctive = sum(not _COMMON.issuperset(snake(title).split("_")) for title in shared)
    absent = layout.names.keys() - set(map(key, shared))
    needed = {*map(snake, layout.required), *layout.one_of}
    misspelt = _count_close(others, [name for name in absent if layout.names[name] in needed])
    strangers = len(others) - _count_close(others, absent)
    if layout.one_of:  # its required headers are anyone's
        return distinctive > 0 or (misspelt > 0 and not strangers and not header.foreign)
    if distinctive >= 2:
        return True
    if is_header(header.cells) and (header.foreign or not is_typed):
        return False
    if not header.missing or (is_typed and misspelt >= len(header.missing)):
        return True
    return strangers < min(3, len(shared)) and (is_typed or len(header.missing) - misspelt <= 1)


def _count_close(titles: list[str], keys: Collection[str]) -> int:
    return sum(bool(difflib.get_close_matches(key(title), keys, cutoff=0.75)) for title in titles)


def _is_of_trades(cells: Row) -> bool:
    return sum(key(cell) in _OF_HOLDINGS for cell in cells if cell) >= 2
