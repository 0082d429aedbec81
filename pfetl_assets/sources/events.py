"""A file's rows in the one form in which files are compared with each other, whatever their source."""

import io
from collections.abc import Iterable
from datetime import date
from decimal import Decimal
from functools import reduce
from operator import mul
from typing import NamedTuple

import polars as pl

from pfetl_assets.sources.model import Reading, Versioning
from pfetl_assets.sources.tabular.layout import EventColumns

_NUMBER = pl.Decimal(28, 6)
_FACTOR = pl.Decimal(19, 6)  # so that no product of two overflows
_PLACES = 4  # past which a broker's CSV and workbook differ, by float noise


class Event(NamedTuple):
    """Text is in lower case, and empty where the row has none."""

    row: int
    day: date | None
    account: str
    other_account: str
    id: str
    subject: str
    size: str
    figures: str
    time: str
    balance: Decimal | None
    worth: Decimal | None


class Table(NamedTuple):
    events: list[Event]  # in the file's order
    is_comparable: bool  # whether a row may stand for a differing one in a file of another name
    is_worded: bool
    is_edited: bool
    is_text: bool  # so that it may have been cut after any row


def packed_events(reading: Reading) -> bytes:
    """A backup's other tables only name what its entries refer to."""
    names = reading.events if reading.versioning is Versioning.BACKUP else reading.tables
    frames = [
        _events(frame, reading.events.get(name)).with_columns(table=pl.lit(name))
        for name, frame in reading.tables.items()
        if name in names and frame.height and "_date" in frame.columns
    ]
    if not frames:
        return b""
    packed = io.BytesIO()
    pl.concat(frames).write_ipc(packed, compression="lz4")
    return packed.getvalue()


def unpacked_events(packed: bytes) -> dict[str, Table]:
    if not packed:
        return {}
    return {
        str(name): Table(
            list(map(Event._make, rows.select(Event._fields).iter_rows())), *rows[Table._fields[1:]].row(0)
        )
        for (name,), rows in pl.read_ipc(io.BytesIO(packed)).group_by("table", maintain_order=True)
    }


def _events(frame: pl.DataFrame, columns: EventColumns | None) -> pl.DataFrame:
    is_comparable = columns is not None and not columns.is_restated
    if columns is None:
        cells = tuple(name for name in sorted(frame.columns) if not name.startswith("_"))
        columns = EventColumns(subject=cells, size=pl.lit(""), worth=None)
    size = pl.col(columns.size) if isinstance(columns.size, str) else columns.size
    factors = [pl.lit(None)] if columns.worth is None else [*map(pl.col, columns.worth)] or [size]

    def joined(names: Iterable[str | None], *, has_numbers: bool = False) -> pl.Expr:
        texts = [pl.col(name).cast(pl.String) for name in names if name in frame.columns]
        texts = [_as_number(text) for text in texts] if has_numbers else texts
        return pl.concat_str(
            pl.lit(None, pl.String), *texts, separator=" ", ignore_nulls=True
        ).str.to_lowercase()

    return frame.select(
        row="_source_row",
        day="_date",
        account=joined([columns.account]),
        other_account=joined([columns.other_account]),
        id=joined([columns.id]).str.strip_chars_start("0"),  # a spreadsheet drops leading zeros
        subject=joined(columns.subject),
        size=_as_number(size).fill_null(""),
        figures=joined(columns.figures, has_numbers=True),
        time=joined([columns.time]),
        balance=(pl.col(columns.balance) if columns.balance else pl.lit(None)).cast(_NUMBER, strict=False),
        worth=reduce(mul, (each.cast(_FACTOR, strict=False) for each in factors)).cast(_NUMBER, strict=False),
        is_comparable=pl.lit(is_comparable),
        is_worded=pl.lit(columns.is_worded),
        is_edited=pl.lit(columns.is_edited),
        is_text=pl.col("_sheet").is_null().all(),
    )


def _as_number(text: pl.Expr) -> pl.Expr:
    """One spelling for equal numbers. Any other text stays as it is."""
    number = text.cast(_NUMBER, strict=False).round(_PLACES).cast(pl.String)
    return pl.coalesce(number.str.replace(r"\.?0*$", ""), text)
