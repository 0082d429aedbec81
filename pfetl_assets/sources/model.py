"""What a reader hands to the warehouse.

`sources.read.read_file(content, path, options)` returns a `Reading`, or raises `Unrecognised` or `Rejected`.

Each frame of a reading is source-shaped text. Columns are the source's headers in snake case. Numbers and
dates are respelt once, by the file's own convention, as `-1234.5`, `2025-01-31` and `2025-01-31 14:05:00`,
so that equal values are equal text. A cell that cannot be read stays as it was typed, for the gate to
quarantine. An empty cell is null. Beside those, every frame has the columns of `ROW_PROVENANCE`.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date
from decimal import Decimal
from enum import StrEnum
from typing import Literal, NamedTuple

import polars as pl

from pfetl_assets.sources.tabular.layout import EventColumns

ROW_PROVENANCE = pl.Schema(
    {
        "_sheet": pl.String(),  # the sheet or backup table; null in a text file
        "_source_row": pl.Int64(),  # as an editor numbers it; unique within one file and Bronze table
        "_date": pl.Date(),  # the day the row speaks of; null if it has none or it cannot be read
        "_original": pl.String(),  # a JSON object of the respelt cells as they were typed; null if none was
    }
)


class Unrecognised(Exception):
    """The file is of no kind that pfetl reads. The message says what came nearest, if anything did."""


class Rejected(Exception):
    """The file is cut, corrupt or ambiguous. The message gives the row, the value and the remedy."""


class Versioning(StrEnum):
    """What a later file means for an earlier one."""

    HAND_KEPT = "hand_kept"  # a new version replaces the old, whole
    EXPORT = "export"  # files add up; where two tell of one event, the later wins
    SNAPSHOT = "snapshot"  # all of one day; one saved over another of that day and account replaces it
    BACKUP = "backup"  # of the backups that share entries, only the newest counts


Basis = Literal["stated", "named", "unknown"]


class AccountName(NamedTuple):
    """Whose a file is: as it or the settings state, as its name suggests, or just its institution's name."""

    name: str
    basis: Basis = "stated"


@dataclass(frozen=True)
class Lineage:
    """Tells which backups are of one ledger, and which of those is newest."""

    entries: frozenset[str]
    age: tuple[int, ...]  # compared in order; greater is newer


@dataclass(frozen=True)
class Reading:
    kind: str  # such as "groww_stock_orders"; shown by `pfetl files`
    versioning: Versioning
    tables: Mapping[str, pl.DataFrame]  # by the Bronze contract's extraction attribute
    account: str | None = None  # the broker or bank account; for a price file, its ticker
    period: tuple[date, date] | None = None  # as the file states it, else first to last row; ends included
    latest: date | None = None  # the last entry, trade, statement or price; None for reference data
    stated_value: Decimal | None = None  # a holdings statement's own total of market value
    lineage: Lineage | None = None
    warnings: tuple[str, ...] = ()
    # As a bank's or a card's statement gives them. What is owed is negative.
    opening_balance: Decimal | None = None
    closing_balance: Decimal | None = None
    holders: tuple[str, ...] = ()  # the `privacy.name_keys` of each
    basis: Basis = "stated"  # of the account
    is_partial: bool = False  # whether it fails its own totals. It then displaces nothing
    proof: str | None = None  # how a statement was shown to be read rightly
    wants_password: bool = False  # whether opening the original again would tell more
    events: Mapping[str, EventColumns] = field(default_factory=dict)  # by table; others compare whole rows
