"""Schedule FA, table A3: each person's foreign shares, by company and calendar year.

A holding is valued on every day, from that day's units, price and rate, so that splits and partial sales need
no rule of their own.
"""

from dataclasses import dataclass
from datetime import date

import polars as pl

from pfetl_assets.decimals import ZERO, known_sum, rounded, wide
from pfetl_assets.finance.currency import RUPEE, base_currency, with_rate
from pfetl_assets.finance.dates import fy
from pfetl_assets.finance.investments.valuation import price_history, with_price
from pfetl_assets.finance.people import owner
from pfetl_assets.finance.tax.rule_115 import with_tt_rate
from pfetl_assets.settings import Settings

_HOLDING = ["person", "isin"]
_ROW = [*_HOLDING, "calendar_year"]
_FRESH, _USABLE = pl.duration(days=7), pl.duration(days=31)
YEAR = pl.col("date").dt.year().alias("calendar_year")


@dataclass(frozen=True)
class Rates:
    bank: pl.DataFrame
    market: pl.DataFrame

    @classmethod
    def of(cls, bank: pl.DataFrame, market: pl.DataFrame, d_currency: pl.DataFrame) -> "Rates":
        """Market rates are to the base currency, so they stand in only if that is the rupee."""
        return cls(bank, market if base_currency(d_currency) == RUPEE else market.clear())

    def convert(self, rows: pl.DataFrame, amount: pl.Expr, on: str = "date") -> pl.DataFrame:
        """Adds `rupees`, null without a recent rate, and whether the rate `is_fallback`."""
        rated = with_rate(with_tt_rate(rows, self.bank, pl.col(on)), self.market, RUPEE, on=on)
        fallback = pl.when(pl.col(on) - pl.col("fx_date") <= _USABLE).then("fx_rate")
        rupees = wide(amount) * pl.coalesce("tt_rate", fallback)
        is_fallback = pl.col("tt_rate").is_null() & (pl.col("currency") != RUPEE) & (rupees != 0)
        return rated.with_columns(
            rupees=rounded(pl.when(amount == 0).then(wide(amount)).otherwise(rupees)),
            is_fallback=is_fallback.fill_null(False),
        )


def schedule_fa(
    w_lot_movements: pl.DataFrame,
    f_investment_dividends: pl.DataFrame,
    f_investment_market_data: pl.DataFrame,
    w_restated_prices: pl.DataFrame,
    d_investment_master: pl.DataFrame,
    d_currency: pl.DataFrame,
    f_tt_buying_rates: pl.DataFrame,
    f_currency_fx_rates: pl.DataFrame,
    settings: Settings,
    as_of: date,
) -> pl.DataFrame:
    rates = Rates.of(f_tt_buying_rates, f_currency_fx_rates, d_currency)
    shares = d_investment_master.filter(tax_type="foreign_equity").select(
        "isin", "name", "country", "currency"
    )
    moves = w_lot_movements.join(shares, "isin").with_columns(YEAR, person=owner(settings))
    dividends = f_investment_dividends.join(shares, "isin", "semi").with_columns(YEAR)
    # Units that vanished from a statement were probably sold, for nobody knows what.
    sales = moves.filter(pl.col("sale_value_local").is_not_null() | (pl.col("kind") == "missing_units"))
    history = price_history(f_investment_market_data, w_restated_prices)
    parts = {
        "cost": _initial_values(moves, rates, as_of),
        "value": _peak_and_closing(daily_values(moves, history, rates, as_of)),
        "paid": _total(dividends, "amount_local", rates, "gross_paid"),
        "sold": _total(sales, "sale_value_local", rates, "gross_proceeds"),
    }
    rows = pl.concat(part.select(_ROW) for part in parts.values()).unique()
    for name, part in parts.items():
        rows = rows.join(part.rename({"is_fallback": f"{name}_falls_back"}), _ROW, "left")

    def or_nothing(column: str, part: str) -> pl.Expr:
        return pl.when(pl.col(f"{part}_falls_back").is_not_null()).then(column).otherwise(ZERO).alias(column)

    last_day = pl.date("calendar_year", 12, 31)
    return (
        rows.join(shares, "isin")
        .with_columns(or_nothing("gross_paid", "paid"), or_nothing("gross_proceeds", "sold"))
        .with_columns(
            pl.when(last_day <= as_of).then(or_nothing("closing_value", "value")).alias("closing_value"),
            pl.col("days_without_value").fill_null(0),
            fy=fy(last_day),
            is_year_ended=last_day <= as_of,
            uses_fallback_rate=pl.any_horizontal(pl.col("^.*_falls_back$").fill_null(False)),
        )
        .sort("person", "calendar_year", "name", "isin")
    )


def _total(rows: pl.DataFrame, amount: str, rates: Rates, name: str) -> pl.DataFrame:
    converted = rates.convert(rows, pl.col(amount))
    return converted.group_by(_ROW).agg(known_sum("rupees").alias(name), pl.col("is_fallback").any())


def _initial_values(moves: pl.DataFrame, rates: Rates, as_of: date) -> pl.DataFrame:
    """The cost of the units held on 1 January and of all that came later in the year."""
    lot, amounts = [*_HOLDING, "lot", "acquired_on", "currency"], pl.col("quantity", "cost_local")
    # The two sides of a split, or of a transfer between one person's accounts, cancel.
    changes = moves.group_by(*lot, changed_in="calendar_year", step=pl.coalesce("move", "number")).agg(
        amounts.sum()
    )
    changed_in, year = pl.col("changed_in"), pl.col("calendar_year")
    held = (
        changes.with_columns(calendar_year=pl.int_ranges(changed_in, as_of.year + 1, dtype=pl.Int32))
        .explode("calendar_year")
        .filter((changed_in < year) | (pl.col("quantity") > 0))
        .group_by(*lot, "calendar_year")
        .agg(amounts.sum())
        .filter(pl.col("quantity") > 0)
    )
    is_known = pl.col("acquired_on").is_not_null()
    return (
        rates.convert(held, pl.when(is_known).then("cost_local"), on="acquired_on")
        .group_by(_ROW)
        .agg(
            pl.col("is_fallback").any(),
            acquired_on=pl.when(is_known.all()).then(pl.col("acquired_on").min()),
            initial_value=known_sum("rupees"),
        )
    )


def daily_values(
    moves: pl.DataFrame, history: pl.DataFrame, rates: Rates, as_of: date, holder: str = "person"
) -> pl.DataFrame:
    """One row for each day on which units were held. Those sold on a day were held on it too."""
    is_sale = pl.col("sale_value_local").is_not_null()
    holding = [holder, "isin"]
    next_change = pl.col("changed_on").shift(-1).over(holding)
    steps = (
        moves.group_by(*holding, "currency", changed_on="date")
        .agg(pl.col("quantity").sum(), sold=-pl.col("quantity").filter(is_sale).sum())
        .sort(*holding, "changed_on")
        .with_columns(pl.col("quantity").cum_sum().over(holding), until=next_change - pl.duration(days=1))
    )
    until = pl.when(pl.col("quantity") > 0).then(pl.col("until").fill_null(as_of)).otherwise("changed_on")
    sold = pl.when(pl.col("date") == pl.col("changed_on")).then("sold").otherwise(ZERO)
    days = (
        steps.with_columns(date=pl.date_ranges("changed_on", until))
        .explode("date")
        .with_columns(YEAR, held=pl.col("quantity") + sold)
        .filter(pl.col("held") > 0)
    )
    price = pl.when(pl.col("date") - pl.col("price_date") <= _USABLE).then("price")
    priced = with_price(days, history, on="date")
    return rates.convert(
        rates.convert(priced, wide("quantity") * price).rename({"rupees": "at_close"}), wide("held") * price
    )


def _peak_and_closing(days: pl.DataFrame) -> pl.DataFrame:
    day, value = pl.col("date"), pl.col("rupees")
    is_peak = value == value.max()
    is_closing = (day.dt.month() == 12) & (day.dt.day() == 31) & (pl.col("quantity") > 0)
    return days.group_by(_ROW).agg(
        peak_value=value.max(),
        peak_date=day.filter(is_peak).min(),
        closing_value=known_sum(pl.col("at_close").filter(is_closing)),
        closing_price_date=pl.col("price_date").filter(is_closing).first(),
        days_without_value=(value.is_null() | (day - pl.col("price_date") > _FRESH)).sum(),
        is_fallback=pl.col("is_fallback").filter(is_peak | is_closing).any(),
    )
