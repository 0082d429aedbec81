"""Which rule governs a sale, and whether the sale is short or long term."""

import polars as pl

_EARLY = pl.duration(days=4)  # a bond that matures on a holiday is paid on the working day before


def with_rule(sales: pl.DataFrame, d_tax_rules: pl.DataFrame) -> pl.DataFrame:
    """Adds `rule`, `long_term_from` and `term` to rows with `date`, `kind`, `tax_type` and `acquired_on`.

    Months are calendar months. A sale on the anniversary itself is disputed, and is taken as short-term.
    The term is null if the purchase date is unknown.
    """
    sold, bought = pl.col("date"), pl.col("acquired_on")
    chosen = pl.lit(None, pl.String)
    for (rule,), rows in d_tax_rules.sort("precedence").group_by("rule", maintain_order=True):
        limits = rows.row(0, named=True)
        conditions = [pl.col("tax_type").is_in(rows["tax_type"].to_list())]
        conditions += [pl.col("kind") == limits["kind"]] if limits["kind"] else []
        conditions += [sold >= limits["sold_from"]] if limits["sold_from"] else []
        conditions += [sold <= limits["sold_until"]] if limits["sold_until"] else []
        conditions += [bought >= limits["bought_from"]] if limits["bought_from"] else []
        conditions += (
            [sold >= bought.dt.offset_by(f"{held}mo") - _EARLY] if (held := limits["held_months"]) else []
        )
        chosen = pl.when(*conditions).then(pl.lit(rule)).otherwise(chosen)
    periods = d_tax_rules.select("rule", pl.format("{}mo", "months"))
    period = pl.col("rule").replace_strict(dict(periods.iter_rows()), return_dtype=pl.String)
    is_long = (sold >= pl.col("long_term_from")).fill_null(False)
    term = pl.coalesce(
        pl.when(pl.col("kind") == "intraday").then(pl.lit("intraday")),
        pl.when(is_long).then(pl.lit("long")),
        pl.when(bought.is_not_null()).then(pl.lit("short")),
    )
    return (
        sales.with_columns(rule=chosen)
        .with_columns(long_term_from=bought.dt.offset_by(period) + pl.duration(days=1))
        .with_columns(term=term)
    )
