"""Schedule FA, table A2, and the dividends and interest from abroad with the tax withheld there."""

from datetime import date

import polars as pl

from pfetl_assets.decimals import ZERO, known_sum
from pfetl_assets.finance.currency import RUPEE
from pfetl_assets.finance.dates import fy
from pfetl_assets.finance.investments.valuation import price_history
from pfetl_assets.finance.people import owner
from pfetl_assets.finance.tax.schedules.foreign_assets import YEAR, Rates, daily_values
from pfetl_assets.settings import Settings

_ROW = ["account", "calendar_year"]
_CREDITS = ("dividends", "interest", "proceeds")
_PAYMENT = ["person", "date", "account", "isin", "kind"]
_COUNTRIES = {"USD": "United States"}


def custodial_accounts(
    w_lot_movements: pl.DataFrame,
    f_investment_dividends: pl.DataFrame,
    f_broker_cash: pl.DataFrame,
    f_investment_market_data: pl.DataFrame,
    w_restated_prices: pl.DataFrame,
    d_investment_master: pl.DataFrame,
    d_currency: pl.DataFrame,
    f_tt_buying_rates: pl.DataFrame,
    f_currency_fx_rates: pl.DataFrame,
    settings: Settings,
    as_of: date,
) -> pl.DataFrame:
    """A balance is the shares' value with the cash that the account's statement last gave."""
    rates = Rates.of(f_tt_buying_rates, f_currency_fx_rates, d_currency)
    shares = d_investment_master.filter(tax_type="foreign_equity").select("isin", "currency")
    moves, cash = w_lot_movements.join(shares, "isin"), f_broker_cash.filter(pl.col("currency") != RUPEE)
    history = price_history(f_investment_market_data, w_restated_prices)
    held = daily_values(moves, history, rates, as_of, holder="account").with_columns(is_cash=False)
    stated = rates.convert(_daily_cash(cash, as_of), pl.col("amount")).with_columns(
        at_close="rupees", is_cash=True
    )
    balances = _balances(
        pl.concat(rows.select("account", "date", "at_close", "is_cash") for rows in (held, stated))
    )
    paid = {
        "dividends": f_investment_dividends.join(shares, "isin", "semi").with_columns(amount="amount_local"),
        "interest": cash.filter(kind="interest"),
        "proceeds": moves.with_columns(amount="sale_value_local").drop_nulls("amount"),
    }
    credits = (
        pl.concat(
            rates.convert(rows, pl.col("amount")).select("account", YEAR, "rupees", kind=pl.lit(kind))
            for kind, rows in paid.items()
        )
        .group_by(_ROW)
        .agg(known_sum(pl.col("rupees").filter(kind=kind)).alias(kind) for kind in _CREDITS)
    )
    first = pl.concat(rows.select("account", "date") for rows in (moves, *paid.values(), cash))
    last_day = pl.date("calendar_year", 12, 31)
    return (
        balances.join(credits.with_columns(has_credits=True), _ROW, "full", coalesce=True)
        .join(first.group_by("account").agg(first_seen=pl.col("date").min()), "account")
        .with_columns(
            *(pl.when("has_credits").then(kind).otherwise(ZERO).alias(kind) for kind in _CREDITS),
            pl.col("includes_cash").fill_null(False),
            pl.col("days_without_value").fill_null(0),
            closing_balance=pl.when(last_day <= as_of).then("closing_balance"),
            person=owner(settings),
            fy=fy(last_day),
            is_year_ended=last_day <= as_of,
        )
        .sort("person", "calendar_year", "account")
    )


def _daily_cash(cash: pl.DataFrame, as_of: date) -> pl.DataFrame:
    until = pl.col("date").shift(-1).over("account", "currency") - pl.duration(days=1)
    stated = cash.filter(kind="balance").sort("date")
    return stated.with_columns(date=pl.date_ranges("date", until.fill_null(as_of))).explode("date")


def _balances(parts: pl.DataFrame) -> pl.DataFrame:
    day, value = pl.col("date"), pl.col("value")
    days = parts.group_by("account", "date").agg(pl.col("is_cash").any(), value=known_sum("at_close"))
    return days.group_by("account", YEAR).agg(
        peak_balance=value.max(),
        peak_date=day.filter(value == value.max()).min(),
        closing_balance=known_sum(value.filter(day.dt.month() == 12, day.dt.day() == 31)),
        days_without_value=value.null_count(),
        includes_cash=pl.col("is_cash").any(),
    )


def foreign_dividends(f_tax_events: pl.DataFrame, d_investment_master: pl.DataFrame) -> pl.DataFrame:
    """Interest on cash has the ISIN `CASH`."""
    return (
        f_tax_events.filter(pl.col("rule").is_in(["dividend", "interest"]))
        .join(d_investment_master.select("isin", "country", "tax_type"), "isin", "left")
        .filter((pl.col("currency") != RUPEE) | (pl.col("tax_type") == "foreign_equity"))
        .with_columns(pl.col("isin").fill_null("CASH"), kind="rule")
        .group_by(_PAYMENT)
        .agg(
            pl.col("fy", "currency", "tt_rate", "tt_date").first(),
            pl.col("amount_local", "foreign_tax_local").sum(),
            name=pl.col("description").first(),
            country=pl.coalesce(
                "country", pl.col("currency").replace_strict(_COUNTRIES, default=None)
            ).first(),
            amount=known_sum("taxable_amount"),
            foreign_tax=known_sum("foreign_tax"),
        )
        .sort(_PAYMENT)
    )
