"""Vested's trades and dividends, in the shape of orders."""

import polars as pl

from pfetl_assets.finance.decimals import wide
from pfetl_assets.finance.investments.evidence.shapes import PROVENANCE, code, numbered, word

_KEPT = (*PROVENANCE, "_date", "date")
_PAYMENT = ("_artifact_id", "_date", "ticker")


def orders(r_vested_trades: pl.DataFrame, r_vested_income: pl.DataFrame) -> pl.DataFrame:
    trades = r_vested_trades.select(
        *(*_KEPT, "_account", "name", "quantity", code("ticker")),
        time="time_in_utc",
        side=word("activity"),
        price="price_per_share_in_usd",
        charges=pl.col("commission_charges_in_usd").str.strip_chars_start("-"),
    )
    return pl.concat([trades, _dividends(r_vested_income)], how="diagonal").with_columns(
        source=pl.lit("vested"),
        account="_account",
        status=pl.lit("executed"),
        currency=pl.lit("USD"),
        key=numbered("_account", "date", "time", "ticker", "side", "quantity", "price"),
    )


def _dividends(income: pl.DataFrame) -> pl.DataFrame:
    """The tax withheld is a row of its own, and goes with that day's dividend. Interest on cash has no ticker."""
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
            *(*_KEPT, "_account", "ticker"),
            side=pl.when(is_dividend).then(pl.lit("dividend")).otherwise("activity"),
            quantity=pl.lit("1"),
            price="amount",
            foreign_tax=pl.when(pl.struct(_PAYMENT).is_first_distinct()).then("foreign_tax"),
        )
    )
