"""Each month's income and spending by their traits, and the averages that budgets and forecasts rest on."""

from collections.abc import Sequence

import polars as pl

from pfetl_assets.finance.calendar import closings
from pfetl_assets.finance.decimals import ZERO, rounded, wide
from pfetl_assets.finance.household.movements import signed
from pfetl_assets.settings import Settings

CATEGORY = ["category", "subcategory"]
_MONTH = pl.col("date").dt.month_start().alias("month")
_AVERAGED = ("cash_income", "earnings", "spending", "core_spending")


def monthly_flows(
    f_income_transactions: pl.DataFrame,
    f_expense_transactions: pl.DataFrame,
    d_income_subcategory: pl.DataFrame,
    d_expense_subcategory: pl.DataFrame,
    w_investing: pl.DataFrame,
    w_uncovered_months: pl.DataFrame,
    w_movements: pl.DataFrame,
    d_calendar: pl.DataFrame,
    settings: Settings,
) -> pl.DataFrame:
    """Amounts are null before a ledger begins, and zero in a later month with no entries."""
    amount, is_cash = pl.col("amount"), ~pl.col("is_non_cash")
    is_return = pl.col("is_dividend") | pl.col("is_interest") | (pl.col("tax_head") == "capital_gains")
    income = (
        f_income_transactions.join(d_income_subcategory, on=CATEGORY)
        .group_by(_MONTH)
        .agg(
            income=amount.sum(),
            cash_income=amount.filter(is_cash).sum(),
            earnings=amount.filter(~is_return).sum(),
            passive_income=amount.filter(
                is_return | (pl.col("tax_head") == "house_property"), ~pl.col("is_active")
            ).sum(),
        )
    )
    expense = (
        f_expense_transactions.join(d_expense_subcategory, on=CATEGORY)
        .group_by(_MONTH)
        .agg(
            expense=amount.sum(),
            spending=amount.filter(is_cash).sum(),
            core_spending=amount.filter(is_cash, "is_core").sum(),
        )
    )
    invested = w_investing.group_by(_MONTH).agg(invested=amount.sum())
    waiting = w_uncovered_months.group_by("month").agg(waiting_for=pl.col("account").sort().str.join(", "))
    months = closings(d_calendar)
    for totals in (income, expense, invested, waiting):
        months = months.join(totals, "month", "left", maintain_order="left")
    entries = w_movements.filter(pl.col("kind") != "opening_balance")
    has_ledger = (pl.col("closing_date") >= pl.lit(entries["date"].min(), pl.Date)).fill_null(False)
    amounts = pl.col(*income.columns[1:], *expense.columns[1:], "invested")
    is_unfinished = pl.col("closing_date") < pl.col("month").dt.month_end()
    months = months.with_columns(
        pl.when(has_ledger).then(amounts.fill_null(ZERO)),
        is_provisional=is_unfinished | pl.col("waiting_for").is_not_null(),
    )
    return with_averages(months, _AVERAGED, settings.budget.smoothing_months)


def with_averages(
    months: pl.DataFrame, names: Sequence[str], window: int, by: Sequence[str] = ()
) -> pl.DataFrame:
    """Adds `average_<name>` and `months_averaged`, over the latest complete months up to each row's own."""
    group = [pl.col(name) for name in by] or [pl.lit(0)]
    counts = ~pl.col("is_provisional") & pl.col(names[0]).is_not_null()
    complete = (
        months.filter(counts)
        .sort("month")
        .with_columns(months_averaged=(pl.int_range(pl.len()) + 1).clip(upper_bound=window).over(group))
    )

    def average(name: str) -> pl.Expr:
        total = pl.col(name).cum_sum()
        recent = (total - total.shift(window, fill_value=ZERO)).over(group)
        return rounded(wide(recent) / pl.col("months_averaged")).alias(f"average_{name}")

    averages = complete.select("month", *by, "months_averaged", *map(average, names))
    return months.sort("month", *by).join_asof(averages, on="month", by=by or None, check_sortedness=False)


def investing(
    w_movements: pl.DataFrame,
    d_asset_subcategory: pl.DataFrame,
    d_income_subcategory: pl.DataFrame,
    w_trades: pl.DataFrame,
    w_broker_accounts: pl.DataFrame,
) -> pl.DataFrame:
    """Money put into investments, less what came out: the ledger's entries, and trades that it does not carry."""
    invests = d_asset_subcategory.filter(
        "is_investable", "is_in_totals", pl.col("role").is_in(["investment", "illiquid"])
    )
    is_pay = (pl.col("kind") == "income") & pl.col("is_active").fill_null(
        False
    )  # such as an employer's PF share
    entries = (
        w_movements.join(invests, "account", "semi")
        .join(d_income_subcategory, CATEGORY, "left")
        .filter(pl.col("kind").str.starts_with("transfer") | is_pay)
        .select("date", signed("amount"))
    )
    is_carried = (pl.col("date") >= pl.col("in_ledger_from")).fill_null(False)
    paid = pl.when(pl.col("side") == "buy").then("amount").otherwise(-pl.col("amount")) + pl.col("charges")
    trades = w_trades.join(w_broker_accounts, "account", "left").filter(~is_carried, pl.col("side") != "vest")
    both = pl.concat([entries, trades.select("date", amount=paid)], how="vertical_relaxed")
    return both.group_by("date").agg(pl.col("amount").sum()).sort("date")
