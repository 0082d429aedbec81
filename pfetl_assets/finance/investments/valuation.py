"""What units were worth on a day, by the last price and rate known on it."""

import polars as pl

from pfetl_assets.finance.currency import base_currency, with_rate
from pfetl_assets.finance.decimals import rounded, wide


def closing_prices(
    d_calendar: pl.DataFrame,
    f_investment_market_data: pl.DataFrame,
    d_investment_master: pl.DataFrame,
    d_currency: pl.DataFrame,
    f_currency_fx_rates: pl.DataFrame,
) -> pl.DataFrame:
    closings = d_calendar.filter("is_closing_date").select(closing_date="date")
    prices = f_investment_market_data.select("isin", "price", "date", price_date="date").sort("date")
    known = (
        closings.join(d_investment_master.select("isin", "currency"), how="cross")
        .sort("closing_date", "isin")
        .join_asof(prices, left_on="closing_date", right_on="date", by="isin", check_sortedness=False)
        .drop_nulls("price")
    )
    return with_rate(known, f_currency_fx_rates, base_currency(d_currency), on="closing_date")


def valued(units: pl.DataFrame, w_closing_prices: pl.DataFrame) -> pl.DataFrame:
    """Adds the price, the rate and the market value to rows with `closing_date`, `isin` and `quantity`."""
    local = wide("quantity") * pl.col("price")
    return units.join(
        w_closing_prices, on=["closing_date", "isin"], how="left", maintain_order="left"
    ).with_columns(market_value_local=rounded(local), market_value=rounded(local * pl.col("fx_rate")))


def at_closings(
    changes: pl.DataFrame, keys: list[str], totals: list[str], d_calendar: pl.DataFrame
) -> pl.DataFrame:
    """Running `totals` of dated changes, for each key at every closing date from its first change on."""
    closings = d_calendar.filter("is_closing_date")["date"].sort()
    first = pl.lit(closings).search_sorted(pl.col("date")).cast(pl.Int64)
    steps = (
        changes.group_by(*keys, first=first)
        .agg(pl.col(totals).sum())
        .sort(*keys, "first")
        .with_columns(pl.col(totals).cum_sum().over(keys), until=pl.col("first").shift(-1).over(keys))
    )
    return (
        steps.with_columns(closing=pl.int_ranges("first", pl.col("until").fill_null(len(closings))))
        .explode("closing")
        .select(*keys, *totals, closing_date=pl.lit(closings).gather(pl.col("closing")))
    )
