"""What each account held at each closing date."""

from datetime import date

import polars as pl

from pfetl_assets.finance.currency import base_currency
from pfetl_assets.finance.investments.valuation import at_closings, currency_gain, valued


def positions(
    w_lot_movements: pl.DataFrame,
    w_closing_prices: pl.DataFrame,
    d_calendar: pl.DataFrame,
    d_investment_master: pl.DataFrame,
    d_currency: pl.DataFrame,
    as_of: date,
) -> pl.DataFrame:
    changes = w_lot_movements.with_columns(
        unknown_quantity=pl.when(pl.col("acquired_on").is_null()).then("quantity"),
        book_cost="cost",
        book_cost_local="cost_local",
    )
    totals = ["quantity", "unknown_quantity", "book_cost", "book_cost_local"]
    held = at_closings(changes, ["account", "isin"], totals, d_calendar, while_any="quantity")
    is_known = pl.col("unknown_quantity") == 0
    return (
        valued(held, w_closing_prices.drop("currency"))
        .join(d_investment_master.select("isin", "name", "currency", "geo"), on="isin")
        .with_columns(
            cost=pl.when(is_known).then("book_cost"),
            cost_local=pl.when(is_known).then("book_cost_local"),
            is_foreign=(pl.col("currency") != base_currency(d_currency))
            | pl.col("geo").eq_missing("Foreign"),
            is_latest=pl.col("closing_date") == as_of,
            priced=pl.format("is valued at its price of {}", "price_date").fill_null("has no known price"),
            price_age=(pl.col("closing_date") - pl.col("price_date")).dt.total_days(),
            rate_age=(pl.col("closing_date") - pl.col("fx_date")).dt.total_days(),
        )
        .with_columns(unrealized_gain=pl.col("market_value") - pl.col("cost"), currency_gain=currency_gain())
        .sort("closing_date", "account", "isin")
    )
