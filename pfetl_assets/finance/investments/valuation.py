"""What units were worth on a day, by the last price and rate known on it."""

import polars as pl

from pfetl_assets.decimals import rounded, wide
from pfetl_assets.finance.currency import base_currency, with_rate


def price_history(f_investment_market_data: pl.DataFrame, w_restated_prices: pl.DataFrame) -> pl.DataFrame:
    """Each price with the `date` from which it holds and the `price_date` of its evidence, oldest first."""
    seen = f_investment_market_data.select("isin", "date", "price", price_date="date")
    return pl.concat([seen, w_restated_prices.select(seen.columns)]).sort("date")


def with_price(rows: pl.DataFrame, history: pl.DataFrame, on: str) -> pl.DataFrame:
    """Adds the last `price` on or before each row's day, and its `price_date`. Sorts by that day."""
    prices = history.rename({"date": "priced_from"})
    return rows.sort(on, maintain_order=True).join_asof(
        prices, left_on=on, right_on="priced_from", by="isin", check_sortedness=False
    )


def closing_prices(
    d_calendar: pl.DataFrame,
    f_investment_market_data: pl.DataFrame,
    w_restated_prices: pl.DataFrame,
    d_investment_master: pl.DataFrame,
    d_currency: pl.DataFrame,
    f_currency_fx_rates: pl.DataFrame,
) -> pl.DataFrame:
    closings = d_calendar.filter("is_closing_date").select(closing_date="date")
    wanted = closings.join(d_investment_master.select("isin", "currency").sort("isin"), how="cross")
    history = price_history(f_investment_market_data, w_restated_prices)
    known = with_price(wanted, history, on="closing_date").drop_nulls("price")
    return with_rate(known, f_currency_fx_rates, base_currency(d_currency), on="closing_date")


def unit_values(history: pl.DataFrame, master: pl.DataFrame, rates: pl.DataFrame, base: str) -> pl.DataFrame:
    """Each instrument's `unit_value` in the base currency, on every day that its price or its rate changed."""
    instruments = master.select("isin", "currency")
    days = pl.concat(
        [history.select("isin", "date"), instruments.join(rates, "currency").select("isin", "date")]
    )
    priced = with_price(days.unique().join(instruments, "isin"), history, on="date")
    value = pl.col("price").cast(pl.Float64) * pl.col("fx_rate").cast(pl.Float64)
    return with_rate(priced, rates, base).select("isin", "date", unit_value=value)


def valued(units: pl.DataFrame, w_closing_prices: pl.DataFrame) -> pl.DataFrame:
    """Adds the price, the rate and the market value to rows with `closing_date`, `isin` and `quantity`."""
    local = wide("quantity") * pl.col("price")
    priced = units.join(w_closing_prices, on=["closing_date", "isin"], how="left", maintain_order="left")
    return priced.with_columns(
        market_value_local=rounded(local), market_value=rounded(local * pl.col("fx_rate"))
    )


def at_closings(
    changes: pl.DataFrame,
    keys: list[str],
    totals: list[str],
    d_calendar: pl.DataFrame,
    while_any: str | None = None,
) -> pl.DataFrame:
    """Running `totals` of dated changes, for each key at every closing date from its first change on.

    With `while_any`, only at the dates when that total is above zero.
    """
    closings = d_calendar.filter("is_closing_date")["date"].sort()
    first = pl.lit(closings).search_sorted(pl.col("date")).cast(pl.Int64)
    steps = (
        changes.group_by(*keys, first=first)
        .agg(pl.col(totals).sum())
        .sort(*keys, "first")
        .with_columns(pl.col(totals).cum_sum().over(keys), until=pl.col("first").shift(-1).over(keys))
    )
    return (
        steps.filter(pl.col(while_any) > 0 if while_any else pl.lit(True))
        .with_columns(closing=pl.int_ranges("first", pl.col("until").fill_null(len(closings))))
        .explode("closing")
        .select(*keys, *totals, closing_date=pl.lit(closings).gather(pl.col("closing")))
    )


def currency_gain() -> pl.Expr:
    """What the cost, left as foreign cash, would have gained. The rest of a gain is the asset's."""
    is_domestic = (pl.col("fx_rate") == 1) & (pl.col("cost") == pl.col("cost_local"))
    revalued = pl.when(is_domestic).then("cost").otherwise(rounded(wide("cost_local") * pl.col("fx_rate")))
    return revalued - pl.col("cost")
