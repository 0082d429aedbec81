"""Small households for these tests."""

import sqlite3
from contextlib import closing
from datetime import date

import polars as pl

from pfetl_assets.decimals import MONEY
from pfetl_assets.demo.layouts.money_manager import Entry
from pfetl_assets_tests.pipeline import Pipeline

JAN, FEB, MAR = (date(2025, month, 1) for month in (1, 2, 3))
SALARY = Entry(JAN, "income", 1000, category="Salary")
IN_DOLLARS = "UPDATE ASSETS SET currencyUid = 'INR_USD' WHERE NIC_NAME = 'Abroad'"
_POSITION = {
    "closing_date": pl.Date,
    "account": pl.String,
    "book_cost": MONEY,
    "market_value": MONEY,
    "currency": pl.String,
}


class Books(Pipeline):
    """A pipeline whose holdings are stated, not worked out from trades."""

    def __init__(self, files, *, positions=(), **options):
        super().__init__(files, **options)
        self.positions = pl.DataFrame(list(positions), schema=_POSITION, orient="row").with_columns(
            is_foreign=pl.col("currency") != "INR", price_date="closing_date"
        )

    def __getitem__(self, table):
        return self.positions if table == "silver.w_Positions" else super().__getitem__(table)

    def latest(self, *columns):
        return self.rows("Core_Monthly_Fact", *columns)[-1]

    def accounts(self, column="closing_balance"):
        return dict(self.rows("Wealth_Asset_Breakdown", "account", column, month=self.as_of.replace(day=1)))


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
