"""Every measure of every group, worked out once for all the `Investment_By_*` marts."""

import numpy as np
import polars as pl

from pfetl_assets.finance.investments.returns.amounts import group_amounts, position_amounts
from pfetl_assets.finance.investments.returns.flows import POSITION
from pfetl_assets.finance.investments.returns.groups import GROUP, memberships
from pfetl_assets.finance.investments.returns.money_weighted import Flows, as_matrix, day_numbers
from pfetl_assets.settings import Settings


def returns(
    w_cash_flows: pl.DataFrame,
    w_positions: pl.DataFrame,
    f_investment_realized_events: pl.DataFrame,
    d_investment_master: pl.DataFrame,
    d_calendar: pl.DataFrame,
    settings: Settings,
) -> pl.DataFrame:
    if w_cash_flows.is_empty():
        return pl.DataFrame()
    members = memberships(w_cash_flows, d_investment_master, settings)
    amounts = position_amounts(w_cash_flows, w_positions, f_investment_realized_events, d_calendar)
    closings = d_calendar.filter("is_closing_date")["date"].sort()
    index = w_cash_flows.select(*POSITION, "is_complete").unique().sort(POSITION).with_row_index("position")
    values = as_matrix(
        amounts.join(index, on=POSITION), pl.col("market_value"), day_numbers(closings), index.height
    )
    flows = Flows(w_cash_flows.join(index, on=POSITION), pl.col("amount"), values, day_numbers(closings))
    rates = []
    for key, group in members.join(index, on=POSITION).group_by(GROUP):
        chosen = np.isin(np.arange(index.height), group.filter("is_complete")["position"])
        rates.append(
            pl.DataFrame(
                {**dict(zip(GROUP, key, strict=True)), "closing_date": closings, "xirr": flows.xirr(chosen)}
            )
        )
    keys = [*GROUP, "closing_date"]
    return group_amounts(amounts, members).join(pl.concat(rates), on=keys).sort(keys)


def by_group(w_returns: pl.DataFrame, grouping: str) -> pl.DataFrame:
    return w_returns.filter(grouping=grouping).rename({"member": grouping}).sort("closing_date", grouping)


def by_isin(
    w_returns: pl.DataFrame, d_investment_master: pl.DataFrame, w_closing_prices: pl.DataFrame
) -> pl.DataFrame:
    return (
        by_group(w_returns, "isin")
        .join(d_investment_master.select("isin", "name", "currency"), on="isin")
        .join(
            w_closing_prices.select("closing_date", "isin", "price"), on=["closing_date", "isin"], how="left"
        )
        .with_columns(price=pl.when(pl.col("quantity") > 0).then("price"))
        .sort("closing_date", "isin")
    )
