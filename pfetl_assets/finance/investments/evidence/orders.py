"""Every source of trades in one shape, still as text, for the gate to cast.

Overlapping downloads repeat rows, yet two identical orders can both be real. Each adapter therefore gives a
`key` that is equal only for repeats: the broker's id where there is one, else the row's values and its number
among the equal rows of its file. Two equal SIPs are 1 and 2 in every download that has them, and stay two.
"""

from datetime import date

import polars as pl

from pfetl_assets.finance.dates import not_after
from pfetl_assets.finance.decimals import wide
from pfetl_assets.finance.investments.evidence import cas, vested, zerodha
from pfetl_assets.finance.investments.evidence.shapes import (
    HAND_KEPT,
    PROVENANCE,
    account_or,
    clock,
    code,
    numbered,
    stacked,
    word,
)

MANUAL_ACCOUNT = "manual"
# Any status outside this list and `executed` is quarantined: a partly filled order would be a trade.
NOT_TRADES = ("cancelled", "canceled", "rejected", "failed", "expired", "pending", "open")
FUND_SIDES = {"purchase": "buy", "redeem": "sell", "redemption": "sell"}

_TEXT = (
    *("source", "account", "order_id", "date", "time", "side", "status", "isin", "name", "ticker"),
    *("quantity", "price", "amount", "charges", "currency", "fx_rate", "amount_inr", "charges_inr"),
    *("folio", "to_folio", "to_isin", "to_name", "to_quantity"),
    *("to_account", "foreign_tax", "key", "_quantity_tolerance", "_artifact_id"),
)
_SHAPE = pl.Schema(
    dict.fromkeys(_TEXT, pl.String())
    | {"_date": pl.Date(), "_source_row": pl.Int64(), "_position": pl.Int64()}
)
_KEPT = (*PROVENANCE, "_date")


def orders(
    r_stock_transactions: pl.DataFrame,
    r_mf_transactions: pl.DataFrame,
    r_us_stock_transactions: pl.DataFrame,
    r_manual_trades: pl.DataFrame,
    r_zerodha_trades: pl.DataFrame,
    r_vested_trades: pl.DataFrame,
    r_vested_income: pl.DataFrame,
    r_cas: pl.DataFrame,
    r_statements: pl.DataFrame,
    as_of: date,
) -> pl.DataFrame:
    sources = [
        _groww_stocks(r_stock_transactions),
        _groww_funds(r_mf_transactions),
        _indmoney(r_us_stock_transactions),
        _hand_kept(r_manual_trades),
        zerodha.orders(r_zerodha_trades, r_statements),
        vested.orders(r_vested_trades, r_vested_income),
        cas.orders(r_cas),
    ]
    return (
        stacked(_SHAPE, sources)
        .with_columns(
            pl.col("_position").fill_null(pl.col("_source_row")),
            key=pl.concat_str("source", "key", separator=" "),
            in_scope=not_after(pl.col("_date"), as_of) & ~pl.col("status").is_in(NOT_TRADES).fill_null(False),
        )
        .sort("_date", "source", "account", *PROVENANCE)
    )


def _groww_stocks(rows: pl.DataFrame) -> pl.DataFrame:
    account = account_or("groww")
    by_id = pl.concat_str(
        account, "_date", "exchange_order_id", code("exchange").fill_null(""), separator=" "
    )
    by_value = numbered(
        account, "execution_date_and_time", "isin", "type", "quantity", "value", "order_status"
    )
    return rows.select(
        *_KEPT,
        "quantity",
        source=pl.lit("groww_stock_orders"),
        account=account,
        order_id="exchange_order_id",
        date="execution_date_and_time",
        time=clock("execution_date_and_time"),
        side=word("type"),
        status=word("order_status"),
        isin=code("isin"),
        name="stock_name",
        ticker=code("symbol"),
        amount="value",
        currency=pl.lit("INR"),
        key=pl.coalesce(by_id, by_value),
    )


def _groww_funds(rows: pl.DataFrame) -> pl.DataFrame:
    account = account_or("groww")
    # Schemes are renamed between downloads, so the NAV stands for the scheme, unless it is a round launch
    # price that many share.
    scheme = pl.when(~pl.col("nav").str.contains(r"\.\d*[1-9]").fill_null(False)).then("scheme_name")
    has_exact_units = pl.col("units").str.contains(r"\.\d\d+[1-9]").any().over("_artifact_id")
    return rows.select(
        *_KEPT,
        "date",
        "amount",
        source=pl.lit("groww_fund_orders"),
        account=account,
        side=word("transaction_type").replace(FUND_SIDES),
        status=pl.lit("executed"),
        name="scheme_name",
        quantity="units",
        price="nav",
        currency=pl.lit("INR"),
        key=numbered(account, "date", scheme, word("transaction_type"), "units", "nav", "amount"),
        _quantity_tolerance=pl.when(~has_exact_units).then(pl.lit("0.005")),
        _position=-pl.col("_source_row"),  # newest first
    )


def _indmoney(rows: pl.DataFrame) -> pl.DataFrame:
    by_value = numbered("_account", "order_execution_time", "stock_symbol", "transaction_type", "quantity")
    # The broker's own report has the account, and a copy that the user extended has the ISIN.
    keyed = rows.with_columns(key=pl.coalesce("broker_reference_id", by_value), isin=code("isin"))
    account_of_repeat = pl.col("_account").min().over("key")
    return keyed.with_columns(account=account_of_repeat).select(
        *_KEPT,
        "quantity",
        "key",
        source=pl.lit("indmoney_orders"),
        account=pl.col("account")
        .fill_null(pl.col("account").min().over("_artifact_id"))
        .fill_null("indmoney"),
        order_id="broker_reference_id",
        date="order_execution_time",
        time=clock("order_execution_time"),
        side=word("transaction_type"),
        status=pl.lit("executed"),
        isin=pl.col("isin").fill_null(pl.col("isin").min().over("key")),
        name="stock_name",
        ticker=pl.coalesce(code("stock_symbol"), code("yahoo_ticker")),
        price="price_usd",
        amount="order_amount_usd",
        charges="brokerage_usd",
        currency=pl.lit("USD"),
        fx_rate="exch_rate",
        amount_inr="order_amount_inr",
        charges_inr="brokerage_inr",
    )


def _hand_kept(rows: pl.DataFrame) -> pl.DataFrame:
    account = pl.coalesce("account", account_or(MANUAL_ACCOUNT))
    time = pl.coalesce(pl.col("time").str.replace(r"^(\d\d:\d\d)$", "${1}:00"), clock("date"))
    instrument = pl.coalesce(code("isin"), "name")
    # Naming the currency lets the stated rate value the holding too.
    is_in_dollars = code("isin").str.starts_with("US") & (wide("fx_rate") != 1)
    return rows.select(
        *_KEPT,
        "date",
        "name",
        "quantity",
        "price",
        "charges",
        "fx_rate",
        "to_account",
        "foreign_tax",
        source=pl.lit(HAND_KEPT),
        account=account,
        time=time,
        side=word("side"),
        status=pl.lit("executed"),
        isin=code("isin"),
        currency=pl.coalesce(code("currency"), pl.when(is_in_dollars).then(pl.lit("USD"))),
        key=numbered(account, "date", time, instrument, word("side"), "quantity", "price"),
    )
