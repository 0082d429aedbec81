"""What the readers of market data share."""

import re
from collections.abc import Sequence
from datetime import date
from decimal import Decimal
from functools import lru_cache

import polars as pl

from pfetl_assets.sources.document import span
from pfetl_assets.sources.model import ROW_PROVENANCE, Reading, Versioning
from pfetl_assets.sources.tabular.dates import read_day
from pfetl_assets.sources.tabular.numbers import number_readings

NAVS, NAV_COLUMNS = "fund_navs_raw", ("amfi_code", "isin", "isin_reinvestment", "name", "nav")
Row = tuple[int, date | None, str, Sequence[str | None]]  # its number, day, date as written, and other cells
_PLAIN = re.compile(r"[0-9]+(\.[0-9]*)?")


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
    plain = text.strip()
    # A comma counts only where it groups digits: 12,5 is not 125.
    if number := plain if _PLAIN.fullmatch(plain) else number_readings(plain).get("."):
        return f"{Decimal(number):f}" if Decimal(number) else None
    is_failed_formula = plain.startswith("#")
    return (
        None
        if is_failed_formula or plain.upper() in ("", "-", "N.A.", "NA", "N/A", "B.C.", "B. C.")
        else text
    )
