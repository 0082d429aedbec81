"""The days that the warehouse speaks of, and those on which it closes its books."""

from datetime import date

import polars as pl

from pfetl_assets.finance.dates import fy


def calendar(
    w_cash_rows: pl.DataFrame,
    w_coverage: pl.DataFrame,
    w_orders: pl.DataFrame,
    w_holdings: pl.DataFrame,
    w_balance_entries: pl.DataFrame,
    f_derivative_trades: pl.DataFrame,
    f_broker_cash: pl.DataFrame,
    f_retirement_entries: pl.DataFrame,
    as_of: date,
) -> pl.DataFrame:
    """From the first of the month of the earliest evidence to the as-of date. Empty without evidence."""
    statements = w_coverage.filter(source="statement").select(date="covered_from")
    evidence = (
        w_cash_rows,
        statements,
        w_orders,
        w_holdings,
        f_derivative_trades,
        f_broker_cash,
        f_retirement_entries,
    )
    first = pl.concat(table["date"] for table in (*evidence, w_balance_entries)).min()
    days = pl.Series(dtype=pl.Date)
    if isinstance(first, date) and first <= as_of:
        days = pl.date_range(first.replace(day=1), as_of, eager=True)
    day = pl.col("date")
    return days.to_frame("date").with_columns(
        month=day.dt.month_start(),
        year=day.dt.year(),
        fy=fy(day),
        fy_quarter=(day.dt.quarter() + 2) % 4 + 1,
        fy_month=(day.dt.month() + 8) % 12 + 1,
        weekday=day.dt.weekday(),
        is_closing_date=(day == day.dt.month_end()) | (day == as_of),
    )


def closings(d_calendar: pl.DataFrame) -> pl.DataFrame:
    """Each `month` with its one `closing_date` and its `fy`, oldest first."""
    return d_calendar.filter("is_closing_date").select("month", "fy", closing_date="date").sort("month")
