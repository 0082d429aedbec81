"""Payments worth a second look. Each test is strict, so that an ordinary month raises almost nothing."""

from decimal import Decimal

import polars as pl

from pfetl_assets.decimals import MONEY
from pfetl_assets.finance.planning.payments import payments

_DOUBLE_DAYS = 2
_LEAST_DOUBLE, _LEAST_LARGE = 100, 5000
_EVERYDAY = 1000  # a smaller purchase may well be made again the next day
_HABIT = 3  # repeats with one payee, after which they are its way, as with fares
_TIMES_LARGER = 3
_LOOK_BACK = "400d"  # takes in last year's festival and holiday
_FEWEST_ALIKE, _FEWEST_OF_ALL = 8, 50  # earlier charges, to speak of a habit
_LEAST_RISE = Decimal("1.02")
_COLUMNS = ("date", "kind", "account", "payee", "amount", "usual", "entry", "why")


def unusual(
    f_journal: pl.DataFrame, d_account: pl.DataFrame, cashflow_recurring: pl.DataFrame
) -> pl.DataFrame:
    paid = (
        payments(f_journal, d_account)
        .filter(pl.col("kind") != "investment")
        .sort("date", maintain_order=True)
    )
    series = cashflow_recurring.filter(pl.col("kind") != "investment")
    found = (
        _double_debits(paid),
        _large_charges(paid.filter(pl.col("kind") != "instalment")).join(
            series, ["payee", "account", "amount"], "anti"
        ),
        _price_rises(series, paid),
        _missed(cashflow_recurring),
    )
    return pl.concat((rows.select(_COLUMNS) for rows in found), how="vertical_relaxed").sort(_COLUMNS[:5])


def _double_debits(paid: pl.DataFrame) -> pl.DataFrame:
    """The second of two equal payments to one payee."""
    alike = ("account", "named", "amount")
    is_everyday = (pl.col("kind") == "other") & (pl.col("amount") < _EVERYDAY)
    window = pl.when(is_everyday).then(0).otherwise(_DOUBLE_DAYS)
    is_repeat = pl.col("date") - pl.col("before") <= pl.duration(days=window)
    is_ones_way = (pl.col("is_repeat").sum() >= _HABIT).over("account", "named")
    return (
        paid.drop_nulls("named")
        .with_columns(before=pl.col("date").shift().over(alike))
        .with_columns(is_repeat=is_repeat)
        .filter("is_repeat", ~is_ones_way, pl.col("amount") >= _LEAST_DOUBLE)
        .with_columns(
            kind=pl.lit("double_debit"),
            usual=None,
            why=pl.format(
                "The same sum went to the same payee on {}, and neither came back.", _day("before")
            ),
        )
    )


def _large_charges(paid: pl.DataFrame) -> pl.DataFrame:
    """Against the largest earlier charge of its category or, in a category with few, of all."""
    size = pl.col("amount").cast(pl.Float64)
    largest = size.rolling_max_by("date", _LOOK_BACK, closed="left")
    count = size.is_not_null().cast(pl.Int32).rolling_sum_by("date", _LOOK_BACK, closed="left")
    has_habit = count.over("category") >= _FEWEST_ALIKE
    usual = pl.when(has_habit).then(largest.over("category")).when(count >= _FEWEST_OF_ALL).then(largest)
    among = pl.when(has_habit).then(pl.format("charge for {}", "category")).otherwise(pl.lit("charge"))
    return (
        paid.with_columns(usual=usual.round(2), among=among)
        .filter(size >= _TIMES_LARGER * pl.col("usual"), size >= _LEAST_LARGE)
        .with_columns(
            pl.col("usual").cast(MONEY),
            kind=pl.lit("large_charge"),
            why=pl.format(
                "It is {} times the largest {} in the year before.",
                (size // pl.col("usual")).cast(pl.Int64),
                "among",
            ),
        )
    )


def _price_rises(series: pl.DataFrame, paid: pl.DataFrame) -> pl.DataFrame:
    risen = series.filter(
        pl.col("amount") >= pl.col("earlier_amount") * _LEAST_RISE, pl.col("status") != "ended"
    )
    found_by = ["payee", "account", "amount", "date"]
    return (
        risen.drop("entry")
        .with_columns(date="changed_on", usual="earlier_amount", kind=pl.lit("price_rise"))
        .join(paid.unique(found_by, keep="first").select(*found_by, "entry"), found_by)
        .with_columns(why=pl.format("This {} payment costs more than it did.", "rhythm"))
    )


def _missed(series: pl.DataFrame) -> pl.DataFrame:
    return series.filter(status="missed").with_columns(
        date="next_due",
        usual="amount",
        kind=pl.lit("missed_payment"),
        why=pl.format("This {} payment was last made on {}.", "rhythm", _day("last_paid")),
    )


def _day(column: str) -> pl.Expr:
    return pl.col(column).dt.strftime("%-d %b %Y")
