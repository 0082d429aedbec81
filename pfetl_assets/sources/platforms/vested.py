"""Vested's workbook of US trades and dividends. It names no account."""

import polars as pl

from pfetl_assets.decimals import wide
from pfetl_assets.sources.common import DATED, Bronze, code, numbered, word
from pfetl_assets.sources.document import Document, Source
from pfetl_assets.sources.model import Reading
from pfetl_assets.sources.platform import Platform
from pfetl_assets.sources.tabular.layout import Cell, EventColumns, Layout
from pfetl_assets.sources.totals import check_count

_REPEATING = "All Transactions"
_PAYMENT = ("_artifact_id", "_date", "ticker")
_EVERY = {"Date": Cell.DAY, "Time (in UTC)": Cell.TIME, "Activity": Cell.CODE, "Ticker": Cell.CODE}

TRADES = Layout(
    "vested_trades_raw",
    "Vested's trades",
    required=_EVERY | {"Quantity": Cell.NUMBER, "Price Per Share (in USD)": Cell.NUMBER},
    optional={"Name": Cell.TEXT, "Order Type": Cell.CODE}
    | dict.fromkeys(("Cash Amount (in USD)", "Commission Charges (in USD)"), Cell.NUMBER),
    day="date",
    event=EventColumns(
        subject=("activity", "ticker"),
        size="quantity",
        figures=("price_per_share_in_usd", "commission_charges_in_usd"),
        worth=("quantity", "price_per_share_in_usd"),
        time="time_in_utc",
    ),
)
INCOME = Layout(
    "vested_income_raw",
    "Vested's income",
    required=_EVERY | {"Gross Cash Amount (in USD)": Cell.NUMBER},
    day="date",
    event=EventColumns(subject=("activity", "ticker"), size="gross_cash_amount_in_usd"),
)


def _check_trades(document: Document) -> None:
    """The sheet that repeats the others may word some trades otherwise, so only a shortfall proves anything."""
    listed = sum(
        any(cell.lower() in ("buy", "sell") for cell in row if cell) for row in document.sheet(_REPEATING)
    )
    if (found := document.column(TRADES, "activity").len()) < listed:
        check_count(found, str(listed), "trades", f'the sheet "{_REPEATING}"')


def _read_transactions(document: Document) -> Reading:
    _check_trades(document)
    return document.as_history("vested_transactions", document.account(None, "vested"))


def _orders(bronze: Bronze) -> pl.DataFrame:
    trades = bronze["r_Vested_Trades"].select(
        *(*DATED, "date", "_account", "name", "quantity", code("ticker")),
        time="time_in_utc",
        side=word("activity"),
        price="price_per_share_in_usd",
        charges=pl.col("commission_charges_in_usd").str.strip_chars_start("-"),
    )
    return pl.concat([trades, _dividends(bronze["r_Vested_Income"])], how="diagonal").with_columns(
        source=pl.lit("vested"),
        account="_account",
        status=pl.lit("executed"),
        currency=pl.lit("USD"),
        key=numbered("_account", "date", "time", "ticker", "side", "quantity", "price"),
    )


def _dividends(income: pl.DataFrame) -> pl.DataFrame:
    """The tax withheld is a row of its own, and goes with that day's dividend."""
    rows = income.with_columns(
        code("ticker"), word("activity"), amount="gross_cash_amount_in_usd"
    ).drop_nulls("ticker")
    is_tax = pl.col("activity").str.contains("tax|withh").fill_null(False) & wide("amount").is_not_null()
    withheld = (
        rows.filter(is_tax).group_by(_PAYMENT).agg(foreign_tax=wide("amount").sum().abs().cast(pl.String))
    )
    paid = rows.filter(~is_tax)
    unmatched = rows.filter(is_tax).join(
        paid, _PAYMENT, "anti"
    )  # its side is unknown, so the gate reports it
    is_dividend = pl.col("activity").str.contains("dividend") & ~is_tax
    return (
        pl.concat([paid, unmatched])
        .join(withheld, _PAYMENT, "left", maintain_order="left")
        .select(
            *(*DATED, "date", "_account", "ticker"),
            side=pl.when(is_dividend).then(pl.lit("dividend")).otherwise("activity"),
            quantity=pl.lit("1"),
            price="amount",
            foreign_tax=pl.when(pl.struct(_PAYMENT).is_first_distinct()).then("foreign_tax"),
        )
    )


def _cash(bronze: Bronze) -> pl.DataFrame:
    """Interest on cash, and the tax withheld from it, have no ticker."""
    is_tax = word("activity").str.contains("tax|withh").fill_null(False)
    amount = pl.col("gross_cash_amount_in_usd")
    return (
        bronze["r_Vested_Income"]
        .filter(pl.col("ticker").is_null())
        .select(
            *(*DATED, "date"),
            source=pl.lit("vested"),
            account="_account",
            kind=pl.when(is_tax | word("activity").str.contains("interest"))
            .then(pl.lit("interest"))
            .otherwise(word("activity")),
            description="activity",
            currency=pl.lit("USD"),
            amount=pl.when(is_tax).then(pl.lit("0")).otherwise(amount),
            foreign_tax=pl.when(is_tax).then(amount.str.strip_chars_start("-")),
            key=numbered("_account", "date", "activity", amount),
        )
    )


PLATFORM = Platform(
    name="Vested",
    tables=("r_Vested_Trades", "r_Vested_Income"),
    sources=(Source((TRADES, INCOME), _read_transactions),),
    repeating_sheets=(_REPEATING,),
    orders=(_orders,),
    cash=(_cash,),
)
