"""The base currency, and what other currencies were worth in it on a day."""

import polars as pl

from pfetl_assets.decimals import PRICE
from pfetl_assets.settings import Settings

RUPEE = "INR"


def currencies(
    w_ledgers: pl.DataFrame,
    w_ledger_accounts: pl.DataFrame,
    w_ledger_entries: pl.DataFrame,
    w_bank_rows: pl.DataFrame,
    w_fx_quotes: pl.DataFrame,
    w_orders: pl.DataFrame,
    w_holdings: pl.DataFrame,
    f_broker_cash: pl.DataFrame,
    settings: Settings,
) -> pl.DataFrame:
    """Of several ledgers, the oldest gives the base."""
    main = w_ledgers.sort("position")["main_currency"]
    base = settings.base_currency or next(iter(main), RUPEE)
    tables = (w_ledger_accounts, w_fx_quotes, w_orders, w_holdings, f_broker_cash)
    seen = [main, w_ledger_entries["typed_currency"], w_fx_quotes["quote_currency"], pl.Series([base])]
    seen.append(pl.Series([RUPEE] if w_bank_rows.height else [], dtype=pl.String))
    codes = pl.concat([*seen, *(table["currency"] for table in tables)]).drop_nulls().unique().sort()
    return codes.to_frame("currency").with_columns(is_base=pl.col("currency") == base)


def base_currency(d_currency: pl.DataFrame) -> str:
    base: str = d_currency.filter("is_base")["currency"].item()
    return base


def with_rate(
    frame: pl.DataFrame,
    f_currency_fx_rates: pl.DataFrame,
    base: str,
    *,
    on: str = "date",
    currency: str = "currency",
) -> pl.DataFrame:
    """Adds `fx_rate`, the last rate on or before each row's day, and `fx_date`, the day of that rate.

    The base currency has the rate 1. Both are null where no rate is known yet. Rows keep their order.
    """
    rates = f_currency_fx_rates.select("currency", fx_date="date", fx_rate="rate").sort("fx_date")
    is_base = pl.col("currency") == base
    found = (
        frame.select(day=pl.col(on), currency=pl.col(currency).cast(pl.String))
        .with_row_index()
        .sort("day")
        .join_asof(rates, left_on="day", right_on="fx_date", by="currency", check_sortedness=False)
        .sort("index")
        .select(
            fx_rate=pl.when(is_base).then(pl.lit(1, PRICE)).otherwise("fx_rate"),
            fx_date=pl.when(is_base).then("day").otherwise("fx_date"),
        )
    )
    return frame.with_columns(found)
