"""What a page is made of. Everything here is plain text, which the template escapes."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from decimal import Decimal
from typing import Any, ClassVar, NamedTuple
from urllib.parse import urlencode

from pfetl_assets.sources.cas import REGISTRARS
from pfetl_assets.sources.platforms import PLATFORMS
from pfetl_assets.wording import grouped, money

Row = Mapping[str, Any]
_NAMES = ("Manager", "CAS", "EPF", "PPF", "NPS", *REGISTRARS, *(platform.name for platform in PLATFORMS))
_SPELLINGS = {"pnl": "P&L"} | {name.lower(): name for name in _NAMES}
ENTRY_TAG = 6
UNKNOWN = "\N{EN DASH}"
NO_LEDGER = "Add a bank statement or a ledger to the inbox to see "
NO_TRADES = "Add a broker's order history, a CAS or a trades file to the inbox to see "


class Cell(NamedTuple):
    text: str
    order: float | str | None = None  # what it sorts by
    style: str = ""
    share: float | None = None  # the length of a bar behind it
    link: str | None = None


class Tile(NamedTuple):
    name: str
    figure: str
    remark: str = ""
    link: str | None = None


class Notice(NamedTuple):
    text: str
    link: str | None = None


Format = Callable[[Any], Cell]


@dataclass(frozen=True)
class Tiles:
    kind: ClassVar[str] = "tiles"
    items: Sequence[Tile]

    @property
    def shown(self) -> Sequence[Tile]:
        """A remark about an unknown figure says nothing."""
        return [tile._replace(remark="") if UNKNOWN in tile.remark else tile for tile in self.items]


@dataclass(frozen=True)
class Table:
    kind: ClassVar[str] = "table"
    title: str
    headers: Sequence[tuple[str, bool]]  # each with whether its column holds figures
    rows: Sequence[Sequence[Cell]]
    total: Sequence[Cell] = ()
    is_folded: bool = False


@dataclass(frozen=True)
class Chart:
    kind: ClassVar[str] = "chart"
    title: str
    figure: Mapping[str, Any]


@dataclass(frozen=True)
class Note:
    kind: ClassVar[str] = "note"
    text: str
    is_empty_state: bool = False


@dataclass(frozen=True)
class Notices:
    kind: ClassVar[str] = "notices"
    title: str
    items: Sequence[Notice]


@dataclass(frozen=True)
class Question:
    """An item of the review queue."""

    kind: ClassVar[str] = "question"
    title: str
    text: str
    link: str | None = None  # to its entries
    to_paste: str | None = None
    balance: Mapping[str, str] | None = None  # a line for the balances file, to be filled in


@dataclass(frozen=True)
class Slot:
    """A place that the page's script fills, for the chosen period and person."""

    kind: ClassVar[str] = "slot"
    name: str


@dataclass(frozen=True)
class Personal:
    """Shown when that person is chosen. No person stands for the whole household."""

    kind: ClassVar[str] = "personal"
    person: str | None
    blocks: Sequence["Block"]
    is_shown_to_all: bool = False


Block = Tiles | Table | Chart | Note | Notices | Question | Slot | Personal


@dataclass(frozen=True)
class Section:
    name: str
    title: str
    blocks: Sequence[Block] = field(default_factory=list)
    is_personal: bool = False  # whether it follows the chosen person
    has_period: bool = False


def empty_section(name: str, title: str, remedy: str) -> Section:
    """A section with nothing to show says what would fill it."""
    return Section(name, title, [Note(remedy, is_empty_state=True)])


def link(section: str, **view: str | None) -> str:
    query = urlencode({name: value for name, value in view.items() if value})
    return f"#{section}?{query}".rstrip("?")


def entry_key(day: date, entry: str) -> str:
    """As the script names an entry. A part of its id is enough within a day."""
    return f"{day}.{entry[:ENTRY_TAG]}"


def table(
    title: str,
    rows: Sequence[Row],
    *columns: tuple[str, str, Format],
    totals: Sequence[str] = (),
    is_folded: bool = False,
) -> list[Block]:
    """Each column is its header, its key and its format. A row's `link` goes on its first cell."""
    if not rows:
        return []
    cells = [[form(row[key]) for _, key, form in columns] for row in rows]
    linked = [
        [first._replace(link=row.get("link")), *rest] for row, (first, *rest) in zip(rows, cells, strict=True)
    ]
    headers = [(header, "figure" in cell.style) for (header, *_), cell in zip(columns, cells[0], strict=True)]
    sums = [form(_known_sum(rows, key)) if key in totals else Cell("") for _, key, form in columns[1:]]
    return [Table(title, headers, linked, [Cell("Total"), *sums] if totals else (), is_folded)]


def _known_sum(rows: Sequence[Row], key: str) -> Decimal | None:
    return None if any(row[key] is None for row in rows) else Decimal(sum(row[key] for row in rows))


def text(value: object) -> Cell:
    return Cell("" if value is None else str(value))


def label(value: object) -> Cell:
    """A name that pfetl gave, such as `real_estate`."""
    words = [_SPELLINGS.get(word, word) for word in str(value or "").split("_")]
    return Cell(" ".join([words[0][:1].upper() + words[0][1:], *words[1:]]))


def day(value: date | None) -> Cell:
    return Cell(f"{value.day} {value:%b %Y}", str(value), "day") if value else Cell(UNKNOWN)


def short_day(value: date) -> str:
    return day(value).text


def number(value: Decimal | float | None) -> Cell:
    return _figure(value, lambda: grouped(Decimal(value or 0), 3).rstrip("0").rstrip("."))


def percent(value: float | None) -> Cell:
    return _figure(value, lambda: f"{value:.1%}")


def rate(value: float | None) -> Cell:
    """A rate of interest, which is quoted to two places."""
    return _figure(value, lambda: f"{value:.2%}")


def signed_percent(value: float | None) -> Cell:
    return _toned(_figure(value, lambda: f"{value:+.1%}"))


def bar(value: float | None) -> Cell:
    return percent(value)._replace(share=value and min(max(value, 0), 1))


def years(months: int | None) -> Cell:
    return (
        Cell("Not in sight", 1e9, "figure")
        if months is None
        else _figure(months, lambda: f"{months / 12:.1f} years")
    )


@dataclass(frozen=True)
class Money:
    """Formats amounts in the base currency."""

    currency: str

    def __call__(self, amount: Decimal | None) -> Cell:
        return _figure(amount, lambda: money(amount, self.currency))

    def toned(self, amount: Decimal | None) -> Cell:
        return _toned(self(amount))

    @property
    def units(self) -> Sequence[tuple[int, str]]:
        return ((10**7, " crore"), (10**5, " lakh")) if self.currency == "INR" else ((10**6, " million"),)

    def short(self, amount: Decimal | None) -> str:
        for size, word in self.units:
            if amount is not None and abs(amount) >= size:
                return money(amount / size, self.currency, places=2) + word
        return self(amount).text


def _figure(value: Decimal | float | None, spelt: Callable[[], str]) -> Cell:
    return Cell(UNKNOWN, None, "figure") if value is None else Cell(spelt(), float(value), "figure")


def _toned(cell: Cell) -> Cell:
    tone = (
        "" if not isinstance(cell.order, float) or not cell.order else " good" if cell.order > 0 else " bad"
    )
    return cell._replace(style=cell.style + tone)
