"""Money Manager backups, and the files that go with one."""

import sqlite3
from contextlib import closing
from datetime import date

from pfetl_assets.demo.layouts.money_manager import Entry

JAN, FEB, MAR = (date(2025, month, 1) for month in (1, 2, 3))
SALARY = Entry(JAN, "income", 1000, category="Salary")
IN_DOLLARS = "UPDATE ASSETS SET currencyUid = 'INR_USD' WHERE NIC_NAME = 'Abroad'"


def edited(backup, *statements):
    with closing(sqlite3.connect(":memory:")) as database:
        database.deserialize(backup)
        database.executescript(";".join(statements))
        return database.serialize()


def prices(closes):
    rows = (f"{day},{close},{close},{close},{close},{close},0\n" for day, close in closes.items())
    return "Date,Open,High,Low,Close,Adj Close,Volume\n" + "".join(rows)


def openings(*rows):
    """Rows of account, date, DO_TYPE and amount, then optionally a uid."""
    lines = (",".join(map(str, [*row[:4], row[3], "".join(row[4:])])) for row in rows)
    return "\n".join(["ZASSETUID,ZTXDATESTR,ZDO_TYPE,ZAMOUNT,ZAMOUNTACCOUNT,ZUID", *lines, ""])
