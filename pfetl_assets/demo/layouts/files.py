"""Workbooks and CSV files whose bytes depend on their rows alone."""

import csv
import io
from collections.abc import Iterable, Mapping, Sequence
from datetime import date, datetime
from decimal import ROUND_HALF_UP, Decimal

import xlsxwriter

Number = Decimal | int | str
"""A figure. Where a layout only copies it, text stays text, so a test can plant a bad value."""

Row = Sequence[Number | None]
Period = tuple[date, date]
BLANK: Row = ()

_MONTHS = ("Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec")


def workbook(sheets: Mapping[str, Iterable[Row]]) -> bytes:
    buffer = io.BytesIO()
    with xlsxwriter.Workbook(buffer, {"in_memory": True}) as book:
        book.set_properties({"created": datetime(2020, 1, 1)})  # the default is the clock
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            for row_index, row in enumerate(rows):
                for column_index, cell in enumerate(row):
                    if isinstance(cell, str):
                        sheet.write_string(row_index, column_index, cell)
                    elif cell is not None:
                        sheet.write_number(row_index, column_index, cell)
    return buffer.getvalue()


def csv_file(rows: Iterable[Iterable[object]]) -> bytes:
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(rows)
    return text.getvalue().encode()


def hundredths(value: Number) -> Decimal:
    """To the paisa or the cent, halves away from zero."""
    return Decimal(value).quantize(Decimal("0.01"), ROUND_HALF_UP)


def in_english(moment: date, pattern: str) -> str:
    """`strftime`, with `%b` and `%p` spelt as the brokers do in every locale."""
    half = "PM" if isinstance(moment, datetime) and moment.hour >= 12 else "AM"
    return moment.strftime(pattern.replace("%b", _MONTHS[moment.month - 1]).replace("%p", half))


def span(days: Sequence[date]) -> Period:
    """The period a report states when none is given: that of its rows, or any year if it has none."""
    return (min(days), max(days)) if days else (date(2025, 4, 1), date(2026, 3, 31))
