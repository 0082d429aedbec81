"""The cash that went into and came out of each position, and the tax on it.

For after-tax returns each gain is taxed at its own rate, as if the year's exemption were already used. A position's
losses offset its gains of the same day and nothing else, so those returns err on the low side.
"""

import polars as pl

from pfetl_assets.decimals import MONEY, ZERO, known_sum
from pfetl_assets.finance.investments.lots.model import REPORTED, UNKNOWN_ORIGINS

POSITION = ["account", "isin"]


def cash_flows(w_lot_movements: pl.DataFrame, f_investment_dividends: pl.DataFrame) -> pl.DataFrame:
    """Signed as the investor sees them: a purchase is negative.

    A lot that moves with no sale takes its payment along, still dated when it was made. The two sides then
    cancel in any group that holds both, so a split, merger or transfer is no cash flow.

    `date` is the day from which a flow belongs to the position, and `paid_on` the day on which the cash moved.
    A position `is_complete` unless some of its units came or went with no known trade.
    A dividend may name an account that never held the instrument. It counts if the holdings elsewhere do.
    """
    has_gap = pl.col("origin").is_in([*UNKNOWN_ORIGINS, REPORTED]) | (pl.col("kind") == "missing_units")
    lots = w_lot_movements.select(
        "date",
        *POSITION,
        amount=pl.coalesce(pl.col("sale_value") - pl.col("charges"), -pl.col("cost")),
        paid_on=pl.coalesce(pl.when(pl.col("move").is_not_null()).then("acquired_on"), "date"),
    )
    dividends = f_investment_dividends.select("date", *POSITION, "amount", paid_on="date")
    positions = w_lot_movements.group_by(POSITION).agg(is_complete=~has_gap.any())
    instruments = positions.group_by("isin").agg(is_complete_elsewhere=pl.col("is_complete").all())
    return (
        pl.concat([lots, dividends], how="vertical_relaxed")
        .group_by("date", *POSITION, "paid_on")
        .agg(pl.col("amount").sum().cast(MONEY))
        .join(positions, on=POSITION, how="left")
        .join(instruments, on="isin", how="left")
        .with_columns(is_complete=pl.coalesce("is_complete", "is_complete_elsewhere", False))
        .drop("is_complete_elsewhere")
        .sort("date", *POSITION, "paid_on")
    )


def tax_paid(f_tax_events: pl.DataFrame) -> pl.DataFrame:
    """On sales and dividends, as flows. No loss offsets a dividend, and tax withheld abroad is not refunded."""
    tax, withheld = pl.col("tax"), pl.col("foreign_tax")
    borne = pl.when(withheld > tax).then(withheld).otherwise(tax)
    events = f_tax_events.drop_nulls("isin").group_by("date", *POSITION, "source")
    paid = events.agg(amount=-known_sum(borne).clip(lower_bound=ZERO))
    return paid.drop("source").with_columns(paid_on="date")


def tax_due(open_lots: pl.DataFrame) -> pl.DataFrame:
    """If the position were sold at each closing date."""
    lots = open_lots.group_by("closing_date", *POSITION)
    return lots.agg(tax_due=known_sum("tax_if_sold").clip(lower_bound=ZERO))
