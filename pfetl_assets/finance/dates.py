"""Financial years, calendar months and the as-of date."""

import calendar
from datetime import date

import polars as pl


def fy_start_year(day: date) -> int:
    return day.year - (day.month < 4)


def fy_label(start_year: int) -> str:
    """2024 gives `2024-25`."""
    return f"{start_year}-{(start_year + 1) % 100:02d}"


def fy_start(day: pl.Expr) -> pl.Expr:
    return day.dt.year() - (day.dt.month() < 4).cast(pl.Int32)


def fy(day: pl.Expr) -> pl.Expr:
    start = fy_start(day)
    return pl.format("{}-{}", start, ((start + 1) % 100).cast(pl.String).str.zfill(2))


def add_months(day: date, months: int) -> date:
    """Clamped to the month's last day."""
    year, month = divmod(day.year * 12 + day.month - 1 + months, 12)
    return date(year, month + 1, min(day.day, calendar.monthrange(year, month + 1)[1]))


def not_after(day: pl.Expr, as_of: date) -> pl.Expr:
    """Whether a row counts yet. One with no readable date does, so that the gate gets to reject it."""
    return (day <= as_of).fill_null(True)
