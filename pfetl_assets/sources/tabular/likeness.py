"""Says what an unrecognised table is like, where it really is like something.

Every statement has a date and an amount, so sharing those with SBI's makes no file resemble it. A likeness
takes headers that few layouts have, or a header row that is a layout's own but for a slip.
"""

import difflib
from collections.abc import Collection, Iterator, Sequence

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
# Enough to find the separator of a statement that has no known header.
STATEMENT_HEADERS = frozenset(_OF_NARRATIONS | {"postingdate", "transactiondetails", "merchantname"})


def nearest_miss(surveys: Sequence[Survey], layouts: Sequence[Layout], typed: Collection[Layout]) -> str:
    """`typed` are the layouts whose headers the user types, in the file or in the settings."""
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
    rows = [(found.grid, index, cells) for found in surveys for index, cells in _title_rows(found)]
    statements = [grid.place(index) for grid, index, cells in rows if _is_of_a_statement(cells)]
    # A broker's report has its charges and payments beside its trades.
    if statements and not any(_is_of_trades(cells) for *_, cells in rows):
        return (
            f"The header in {statements[0]} looks like a bank's or a card's statement, in a layout that "
            "pfetl does not know. Name its columns under [banks.layouts] in pfetl.toml."
        )
    return "It has no header that pfetl knows." if any(found.filled for found in surveys) else "It is empty."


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
    if _is_of_a_statement(header.cells) and (header.foreign or not is_typed):
        return False
    if not header.missing or (is_typed and misspelt >= len(header.missing)):
        return True
    return strangers < min(3, len(shared)) and (is_typed or len(header.missing) - misspelt <= 1)


def _count_close(titles: list[str], keys: Collection[str]) -> int:
    return sum(bool(difflib.get_close_matches(key(title), keys, cutoff=0.75)) for title in titles)


def _is_of_trades(cells: Row) -> bool:
    return sum(key(cell) in _OF_HOLDINGS for cell in cells if cell) >= 2


def _is_of_a_statement(cells: Row) -> bool:
    titles = [set(snake(cell).split("_")) for cell in cells if cell and len(cell) < 40]
    words = set().union(*titles)
    has_entries = bool(words & _OF_NARRATIONS and words & _OF_AMOUNTS) or {"debit", "credit"} <= words
    return len(titles) >= 3 and has_entries and bool(words & _OF_DAYS) and not words & _OF_HOLDINGS
