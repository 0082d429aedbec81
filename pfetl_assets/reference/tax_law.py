"""Tax law as dated data."""

from datetime import date

import polars as pl

from pfetl_assets.reference import shipped_table

GRANDFATHERING_DAY = date(2018, 1, 31)  # section 112A leaves equity's gains up to this day untaxed


def capital_gains_rules() -> pl.DataFrame:
    """One row for each rule and tax type, as text. A higher `precedence` wins."""
    rules = shipped_table("tax_rules")
    types = pl.col("tax_types").str.split(" ")
    return rules.with_row_index("precedence", offset=1).with_columns(tax_type=types).explode("tax_type")


# The cost inflation index, by the year in which a financial year begins. Nothing is indexed after 2024-25.
_INDEX = (100, 105, 109, 113, 117, 122, 129, 137, 148, 167, 184, 200)
_INDEX_FROM_2013 = (220, 240, 254, 264, 272, 280, 289, 301, 317, 331, 348, 363, 376, 384)
COST_INFLATION_INDEX = dict(enumerate((*_INDEX, *_INDEX_FROM_2013), start=2001))
