"""Each open lot at each closing date, with the tax that selling it that day would bring."""

import polars as pl

from pfetl_assets.decimals import NO_MONEY, rounded, wide
from pfetl_assets.finance.investments.returns.benchmark import benchmark_levels, with_level
from pfetl_assets.finance.investments.valuation import at_closings, currency_gain, valued
from pfetl_assets.finance.people import owner
from pfetl_assets.finance.tax.gains import TaxLaw
from pfetl_assets.settings import Settings

_LOT = ["account", "isin", "lot"]
_TOTALS = ["quantity", "cost", "cost_local", "stripped_loss", "units_2018"]


def open_lots(
    w_lot_movements: pl.DataFrame,
    w_closing_prices: pl.DataFrame,
    f_investment_benchmark_data: pl.DataFrame,
    f_currency_fx_rates: pl.DataFrame,
    d_calendar: pl.DataFrame,
    d_investment_master: pl.DataFrame,
    d_currency: pl.DataFrame,
    d_tax_rules: pl.DataFrame,
    w_values_2018: pl.DataFrame,
    f_tt_buying_rates: pl.DataFrame,
    settings: Settings,
) -> pl.DataFrame:
    levels = benchmark_levels(f_investment_benchmark_data, f_currency_fx_rates, d_currency)
    lots = _lots(w_lot_movements, d_investment_master, levels, settings)
    held = (
        at_closings(w_lot_movements, _LOT, _TOTALS, d_calendar, while_any="quantity")
        .join(lots, on=_LOT)
        .with_columns(pl.when(pl.col("acquired_on").is_not_null()).then(pl.col("cost", "cost_local")))
        .pipe(valued, w_closing_prices.drop("currency"))
        .pipe(with_level, levels, on="closing_date")
    )
    law = TaxLaw(d_tax_rules, w_values_2018, f_tt_buying_rates, d_currency, settings)
    days_left = (pl.col("long_term_from") - pl.col("closing_date")).dt.total_days()
    return (
        law.assessed(as_if_sold(held))
        .with_columns(
            unrealized_gain=pl.col("market_value") - pl.col("cost"),
            currency_gain=currency_gain(),
            benchmark_value=rounded(wide("cost") * wide(pl.col("level") / pl.col("level_at_purchase"))),
            days_to_long_term=days_left.clip(lower_bound=0),
            tax_if_sold="tax",
        )
        .with_columns(asset_gain=pl.col("unrealized_gain") - pl.col("currency_gain"))
        .sort("closing_date", "account", "isin", "queue")
    )


def as_if_sold(lots: pl.DataFrame) -> pl.DataFrame:
    """Open lots in the shape of disposals, at their closing value and with no charges."""
    return lots.with_columns(
        date="closing_date",
        kind=pl.lit("sell"),
        sale_value="market_value",
        sale_value_local="market_value_local",
        charges=NO_MONEY,
        charges_local=NO_MONEY,
        ignored_loss=NO_MONEY,
    )


def _lots(
    journal: pl.DataFrame, master: pl.DataFrame, levels: pl.DataFrame, settings: Settings
) -> pl.DataFrame:
    """What never changes about a lot while it is in one position."""
    return (
        journal.unique(_LOT, keep="first", maintain_order=True)
        .sort("rank", "number")
        .with_row_index("queue", offset=1)
        .select(
            *_LOT,
            *("queue", "origin", "acquired_on", "isin_2018"),
            person=owner(settings),
            _artifact_id="lot_artifact_id",
            _source_row="lot_source_row",
        )
        .join(master.select("isin", "tax_type", "currency", "benchmark"), on="isin")
        .pipe(with_level, levels, on="acquired_on")
        .rename({"level": "level_at_purchase"})
    )
