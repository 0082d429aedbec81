"""Each year's futures, options and intraday trades, as a return for business income asks for them."""

import polars as pl


def trading(f_derivative_lots: pl.DataFrame, f_tax_events: pl.DataFrame) -> pl.DataFrame:
    year, is_closed = ("person", "fy", "kind"), pl.col("status") == "closed"
    derivatives = f_derivative_lots.select(
        *(*year, "date", "account", "contract", "status", "profit"),
        charges=pl.when(is_closed).then("charges"),
    )
    intraday = f_tax_events.filter(head="speculative").select(
        *("person", "fy", "date", "account"),
        kind=pl.lit("intraday"),
        contract="isin",
        status=pl.lit("closed"),
        profit="taxable_amount",
        charges="expenses",
    )
    days = (
        pl.concat([derivatives, intraday], how="diagonal_relaxed")
        .group_by(*year, "date", "account", "contract", "status")
        .agg(pl.col("profit", "charges").sum())
    )
    return (
        days.group_by(year)
        .agg(
            pl.col("profit", "charges").sum(),
            turnover=(pl.col("profit") + pl.col("charges")).abs().sum(),
            open_positions=(pl.col("status") == "open").sum(),
            is_complete=(pl.col("status") != "unsettled").all(),
        )
        .sort(year)
    )
