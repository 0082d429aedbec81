"""Tax law as dated data."""

from pathlib import Path

import polars as pl


def capital_gains_rules() -> pl.DataFrame:
    """One row for each rule and tax type, as text. A higher `precedence` wins."""
    rules = pl.read_csv(Path(__file__).with_name("tax_rules.csv"), comment_prefix="#", infer_schema=False)
    types = pl.col("tax_types").str.split(" ")
    return rules.with_row_index("precedence", offset=1).with_columns(tax_type=types).explode("tax_type")
