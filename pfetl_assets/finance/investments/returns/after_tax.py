"""The tax that after-tax returns take from each position.

Each gain is taxed at its own rate, as if the year's exemption were already used. A position's losses offset
its gains of the same day and nothing else, so these returns err on the low side.
"""

import polars as pl

from pfetl_assets.decimals import ZERO, known_sum
from pfetl_assets.finance.investments.returns.flows import POSITION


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
