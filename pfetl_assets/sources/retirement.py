"""What the readers of provident fund and pension statements share."""

from collections.abc import Sequence
from datetime import date
from decimal import Decimal
from typing import NamedTuple

import polars as pl

from pfetl_assets.privacy import masked
from pfetl_assets.sources.common import DATED, numbered
from pfetl_assets.sources.document import RawFile
from pfetl_assets.sources.model import ROW_PROVENANCE, Reading, Versioning
from pfetl_assets.wording import PAGE, plain

_TEXT = ("date", "kind", "part", "description", "amount", "units", "nav", "paid_from")
_PARTIAL = "Its contributions and its stated value are used. Download it again, and add it unedited."


class Line(NamedTuple):
    """Money in is positive. The contract of f_Retirement_Entries lists the kinds."""

    row: int
    day: date
    kind: str
    part: str | None = None
    description: str | None = None
    amount: Decimal | None = None
    units: Decimal | None = None
    nav: Decimal | None = None
    is_from_pay: bool = False


def frame_of(lines: Sequence[Line]) -> pl.DataFrame:
    rows = [
        (
            *(
                plain(value) or None
                for value in (line.day, line.kind, line.part, masked(line.description or ""))
            ),
            *(plain(value) or None for value in (line.amount, line.units, line.nav)),
            "pay" if line.is_from_pay else None,
            f"page {line.row // PAGE}" if line.row > PAGE else None,
            *(line.row, line.day, None),
        )
        for line in lines
    ]
    return pl.DataFrame(rows, dict.fromkeys(_TEXT, pl.String()) | dict(ROW_PROVENANCE), orient="row")


def reading_of(
    kind: str, table: str, account: str, lines: Sequence[Line], file: RawFile, faults: Sequence[str] = ()
) -> Reading:
    days = sorted(line.day for line in lines)
    return Reading(
        kind,
        Versioning.EXPORT,
        {table: frame_of(lines)},
        file.options.account or account,
        (days[0], days[-1]),
        days[-1],
        warnings=(f"{faults[0]} {_PARTIAL}",) if faults else (),
        is_partial=bool(faults),
        proof=None if faults else "Proved by its balances.",
    )


def as_entries(rows: pl.DataFrame, scheme: str) -> pl.DataFrame:
    """Two statements' values of one day are one, whatever they are."""
    is_balance = pl.col("kind").is_in(["value", "holding"])
    identity = ("_account", "date", "kind", "part")
    return rows.select(
        *(*DATED, "date", "kind", "part", "description", "amount", "units", "nav"),
        account="_account",
        scheme=pl.lit(scheme),
        is_from_pay=pl.col("paid_from").is_not_null(),
        key=pl.when(is_balance)
        .then(pl.concat_str(identity, separator="|", ignore_nulls=True))
        .otherwise(numbered(*identity, "amount", "units")),
    )
