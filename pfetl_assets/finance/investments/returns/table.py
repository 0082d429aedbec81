"""Every measure of every group, worked out once for all the `Investment_By_*` marts."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

import numpy as np
import polars as pl

from pfetl_assets.finance.currency import base_currency
from pfetl_assets.finance.investments.returns.amounts import (
    GROUP,
    HOLDER_AFTER,
    group_amounts,
    memberships,
    position_amounts,
)
from pfetl_assets.finance.investments.returns.benchmark import benchmark_levels, shadow_values
from pfetl_assets.finance.investments.returns.flows import POSITION, cash_flows, tax_due, tax_paid
from pfetl_assets.finance.investments.returns.money_weighted import (
    Flows,
    Indexes,
    Members,
    as_matrix,
    day_numbers,
)
from pfetl_assets.finance.investments.returns.time_weighted import Days, daily_values
from pfetl_assets.finance.investments.valuation import price_history, unit_values
from pfetl_assets.finance.investments.xirr import Floats
from pfetl_assets.settings import Settings


@dataclass(frozen=True)
class Rates:
    actual: Flows
    after_tax: Flows
    in_benchmark: Flows
    has_benchmark: Members
    days: Days
    closings: Indexes  # places among the days

    def of(self, members: Members) -> dict[str, Floats]:
        """A benchmark is compared only with the positions that it covers."""
        own, covered = self.actual.xirr(members), members & self.has_benchmark
        benchmark = self.in_benchmark.xirr(covered)
        comparable = own if (covered == members).all() else self.actual.xirr(covered)
        whole = self.actual.value(members)
        return {
            "xirr": own,
            "after_tax_xirr": self.after_tax.xirr(members),
            "benchmark_xirr": benchmark,
            "excess_xirr": comparable - benchmark,
            "benchmark_value": np.where(covered.any(), self.in_benchmark.value(covered), np.nan).round(2),
            "benchmark_coverage": self.actual.value(covered) / np.where(whole > 0, whole, np.nan),
            **self.days.measures(members, self.closings),
        }


def returns(
    w_positions: pl.DataFrame,
    w_lot_movements: pl.DataFrame,
    w_restated_prices: pl.DataFrame,
    f_investment_market_data: pl.DataFrame,
    f_investment_benchmark_data: pl.DataFrame,
    f_investment_realized_events: pl.DataFrame,
    f_investment_dividends: pl.DataFrame,
    f_investment_analytics_lot: pl.DataFrame,
    f_tax_events: pl.DataFrame,
    f_currency_fx_rates: pl.DataFrame,
    d_investment_master: pl.DataFrame,
    d_currency: pl.DataFrame,
    d_calendar: pl.DataFrame,
    settings: Settings,
) -> pl.DataFrame:
    cash = cash_flows(w_lot_movements, f_investment_dividends)
    if cash.is_empty():
        return pl.DataFrame()
    index = cash.select(*POSITION, "is_complete").unique().sort(POSITION).with_row_index("position")
    closing_dates = d_calendar.filter("is_closing_date")["date"].sort()
    closings, days = day_numbers(closing_dates), day_numbers(d_calendar["date"].sort())

    def matrix(rows: pl.DataFrame, column: str) -> Floats:
        return as_matrix(rows.join(index, on=POSITION), pl.col(column), closings, index.height)

    flows = cash.join(index, on=POSITION)
    taxes = tax_paid(f_tax_events).join(index, on=POSITION)
    values = matrix(w_positions, "market_value")
    kept = values - matrix(tax_due(f_investment_analytics_lot), "tax_due")
    levels = benchmark_levels(f_investment_benchmark_data, f_currency_fx_rates, d_currency)
    shadows = shadow_values(cash, d_investment_master, levels, d_calendar)
    history = price_history(f_investment_market_data, w_restated_prices)
    prices = unit_values(history, d_investment_master, f_currency_fx_rates, base_currency(d_currency))
    rates = Rates(
        actual=Flows(flows, values, closings),
        after_tax=Flows(pl.concat([flows, taxes], how="diagonal_relaxed"), kept, closings),
        in_benchmark=Flows(flows, matrix(shadows, "shadow"), closings),
        has_benchmark=np.isin(index["position"], index.join(shadows, POSITION, "semi")["position"]),
        days=daily_values(w_lot_movements, f_investment_dividends, index, prices, days),
        closings=closings - days[0],
    )
    members = memberships(cash, d_investment_master, settings)
    amounts = position_amounts(
        cash, w_positions, f_investment_realized_events, f_investment_dividends, d_calendar
    )
    keys = [*GROUP, "closing_date"]
    measured = _group_rates(rates, members.join(index, on=POSITION), closing_dates)
    return _with_last_comparison(group_amounts(amounts, members).join(measured, on=keys).sort(keys))


def _with_last_comparison(rows: pl.DataFrame) -> pl.DataFrame:
    """Where the index's prices end before a closing date, the rates are those of the last date that has one."""
    is_priced = pl.col("benchmark_xirr").fill_nan(None).is_not_null()
    last = pl.when(is_priced).then(pl.struct("benchmark_xirr", "excess_xirr", benchmark_date="closing_date"))
    return rows.with_columns(last.forward_fill().over(GROUP).struct.unnest())


def _group_rates(rates: Rates, members: pl.DataFrame, closing_dates: pl.Series) -> pl.DataFrame:
    """Positions with a gap in their history are left out. Many groups are the very same positions."""

    def of(positions: tuple[int, ...]) -> dict[str, Floats]:
        return rates.of(np.isin(np.arange(len(rates.has_benchmark)), positions))

    groups = members.group_by(GROUP).agg(pl.col("position").filter("is_complete").sort())
    sets = [tuple(positions) for positions in groups["position"].to_list()]
    with ThreadPoolExecutor(2) as threads:  # NumPy lets go of the interpreter
        work = {positions: threads.submit(of, positions) for positions in set(sets)}
    found = [work[positions].result() for positions in sets]
    rows = groups.select(GROUP).join(
        closing_dates.to_frame("closing_date"), how="cross", maintain_order="left_right"
    )
    return rows.with_columns(
        pl.Series(name, np.concatenate([each[name] for each in found])) for name in found[0]
    )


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


def by_holder(w_returns: pl.DataFrame, d_investment_master: pl.DataFrame) -> pl.DataFrame:
    parts = pl.col("holding").str.splitn(HOLDER_AFTER, 2).struct
    holdings = by_group(w_returns, "holding").with_columns(isin=parts[0], person=parts[1])
    return holdings.join(d_investment_master.select("isin", "name"), on="isin", maintain_order="left")
