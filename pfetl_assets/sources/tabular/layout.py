"""How a reader declares a table: its headers, and what each column holds."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import cached_property

import polars as pl

from pfetl_assets.sources.tabular.names import key, snake


class Cell(Enum):
    TEXT = auto()  # free text, in which PANs and phone numbers are masked
    CODE = auto()  # kept exactly
    ID = auto()  # a code that a spreadsheet may have mistaken for a number
    NUMBER = auto()
    RATE = auto()  # a fraction, which may be written as a percentage
    DAY = auto()
    MOMENT = auto()
    TIME = auto()


NUMBERS = frozenset({Cell.NUMBER, Cell.RATE})
DATES = frozenset({Cell.DAY, Cell.MOMENT})


@dataclass(frozen=True, eq=False, kw_only=True)
class EventColumns:
    """Which columns tell that a row of one file and a row of another are the same event."""

    subject: tuple[str, ...] = ()  # what it is about, such as the instrument and the side
    size: str | pl.Expr  # how many units, or how much money
    figures: tuple[str, ...] = ()  # whatever else would be a difference worth showing
    # The columns whose product is its value in money. With none, `size` is; None says that it has no value.
    worth: tuple[str, ...] | None = ()
    id: str | None = None
    account: str | None = None  # where one file may hold several
    other_account: str | None = None  # the column that names the far end of a transfer
    time: str | None = None
    balance: str | None = None
    is_worded: bool = False  # whether two downloads may word one subject differently
    is_edited: bool = (
        False  # whether people delete rows at the source, so that a later file rightly lacks them
    )
    is_restated: bool = (
        False  # whether files under two names may both be right, as prices before and after a split
    )


@dataclass(frozen=True, eq=False)
class Layout:
    table: str  # the Bronze contract's extraction attribute
    label: str  # for messages: "a Groww stock order history"
    required: Mapping[str, Cell]  # by header; together these identify the layout
    optional: Mapping[str, Cell] = field(default_factory=dict)
    day: str | None = None  # the column that dates a row
    unless: tuple[str, ...] = ()  # headers that mark some other layout with the same required columns
    unless_within: tuple[str, ...] = ()  # the same, for words anywhere in a header
    one_of: tuple[str, ...] = ()  # optional columns of which it needs one, where the required say too little
    aliases: Mapping[str, str] = field(default_factory=dict)  # other spellings of headers
    titles: Mapping[str, str] = field(default_factory=dict)  # headers, where they are not the columns' names
    repeats: tuple[str, ...] = ()  # headers that the source itself uses twice
    blanks: tuple[str, ...] = ()  # what the source writes in a cell that has no value
    captions: tuple[str, ...] = ()  # lines among the rows that are known not to be rows
    summaries: str | None = None  # a pattern for the first cell of rows that sum others up, and are skipped
    summed: tuple[str, ...] = ()  # the columns whose figure in a `Total` row is their sum
    event: EventColumns | None = None

    @cached_property
    def columns(self) -> dict[str, Cell]:
        return {snake(header): cell for header, cell in {**self.required, **self.optional}.items()}

    @cached_property
    def names(self) -> dict[str, str]:
        """Column names, by the key of each accepted header."""
        aliases = {key(alias): snake(header) for alias, header in self.aliases.items()}
        return {key(name): name for name in self.columns if name not in self.titles} | aliases

    def missing(self, keys: frozenset[str]) -> list[str]:
        present = {self.names[found] for found in keys & self.names.keys()}
        absent = [self.titles.get(header, header) for header in self.required if snake(header) not in present]
        if self.one_of and present.isdisjoint(self.one_of):
            absent.append(f"one of {', '.join(self.one_of)}")
        return absent

    def foreign(self, keys: frozenset[str]) -> list[str]:
        within = [word for word in self.unless_within if any(word in found for found in keys)]
        return [header for header in self.unless if key(header) in keys] + within
