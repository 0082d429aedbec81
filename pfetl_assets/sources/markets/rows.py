"""What the readers of market data share."""

from collections.abc import Sequence
from datetime import date
from decimal import Decimal, InvalidOperation
from functools import lru_cache

import polars as pl

from pfetl_assets.sources.document import span
from pfetl_assets.sources.model import ROW_PROVENANCE, Reading, Versioning
from pfetl_assets.sources.tabular.dates import read_day

NAVS, NAV_COLUMNS = "fund_navs_raw", ("amfi_code", "isin", "isin_reinvestment", "name", "nav")
Row = tuple[int, date | None, str, Sequence[str | None]]  # its number, day, date as written, and other cells


@lru_cache(maxsize=4096)
def day_of(text: str) -> date | None:
    return read_day(text, "dmy")


def frame_of(rows: Sequence[Row], columns: Sequence[str]) -> pl.DataFrame:
    cells = [
        (str(day) if day else written, *rest, None, number, day, None) for number, day, written, rest in rows
    ]
    return pl.DataFrame(
        cells, {**dict.fromkeys(("date", *columns), pl.String()), **ROW_PROVENANCE}, orient="row"
    )


def reading_of(kind: str, table: str, frame: pl.DataFrame, account: str | None = None) -> Reading:
    period = span(frame["_date"])
    return Reading(kind, Versioning.EXPORT, {table: frame}, account, period, period[1] if period else None)


def price_of(text: str) -> str | None:
    """None for the ways of saying that there is no price. Other text stays, for the gate to refuse."""
    plain = text.strip().replace(",", "")
    try:
        return f"{Decimal(plain):f}" if Decimal(plain) else None
    except InvalidOperation:
        return None if plain.upper() in ("", "-", "N.A.", "NA", "N/A", "#N/A", "B.C.", "B. C.") else text
