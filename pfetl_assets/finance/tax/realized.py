"""Sales, lot by lot, each with its holding period."""

import polars as pl

from pfetl_assets.finance.dates import fy
from pfetl_assets.finance.investments.valuation import currency_gain
from pfetl_assets.finance.tax.holding_period import with_rule


def realized_events(
    w_lot_movements: pl.DataFrame,
    w_trades: pl.DataFrame,
    d_investment_master: pl.DataFrame,
    d_tax_rules: pl.DataFrame,
) -> pl.DataFrame:
    is_known = pl.col("acquired_on").is_not_null()
    sales = (
        w_lot_movements.filter(pl.col("sale_value").is_not_null())
        .join(w_trades.select("person", "side", "currency", "fx_rate", trade="sequence"), on="trade")
        .join(d_investment_master.select("isin", "name", "tax_type"), on="isin")
        .sort("number")
    )
    return (
        with_rule(sales, d_tax_rules)
        .with_columns(
            -pl.col("quantity"),
            *(pl.when(is_known).then(-pl.col(name)).alias(name) for name in ("cost", "cost_local")),
            event="number",
            fy=fy(pl.col("date")),
            proceeds=pl.col("sale_value") - pl.col("charges"),
            proceeds_local=pl.col("sale_value_local") - pl.col("charges_local"),
            status=pl.when(is_known).then(pl.lit("complete")).otherwise(pl.lit("missing_history")),
        )
        .with_columns(gain=pl.col("proceeds") - pl.col("cost"), currency_gain=currency_gain())
        .with_columns(asset_gain=pl.col("gain") - pl.col("currency_gain"))
    )
