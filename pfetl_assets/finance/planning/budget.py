"""Budgets as shares of smoothed income, and limits on categories. A variance is positive when it is good news."""

import polars as pl

from pfetl_assets.decimals import MONEY, ZERO, rounded, wide
from pfetl_assets.finance.books.categories import names_of
from pfetl_assets.finance.books.marts.cash_flow import emergency_funds
from pfetl_assets.finance.books.marts.monthly_flows import CATEGORY
from pfetl_assets.finance.books.model import built_in_categories, category_path
from pfetl_assets.settings import Settings
from pfetl_assets.settings.household import name_key, refuse_unknown

_LIMIT = {"name": pl.String(), "budget": MONEY, "per": pl.String(), "rolls_over": pl.Boolean()}
_MONTHS_IN = {"month": 1, "quarter": 3, "year": 12}


def budget_variance(
    w_monthly_flows: pl.DataFrame, wealth_asset_breakdown: pl.DataFrame, settings: Settings
) -> pl.DataFrame:
    budget, income = settings.budget, pl.col("average_cash_income")
    shares = {"core": budget.core, "other": budget.other, "investment": budget.investment}
    return (
        w_monthly_flows.drop_nulls("income")
        .join(emergency_funds(wealth_asset_breakdown), "month", "left", maintain_order="left")
        .with_columns(
            **{
                f"{name}_budget": rounded(wide(income.clip(lower_bound=ZERO)) * share)
                for name, share in shares.items()
            },
            smoothed_income=income,
            core_actual="core_spending",
            other_actual=pl.col("spending") - pl.col("core_spending"),
            investment_actual="invested",
            emergency_fund_target=rounded(wide("average_spending") * budget.emergency_months),
        )
        .with_columns(
            core_variance=pl.col("core_budget") - pl.col("core_actual"),
            other_variance=pl.col("other_budget") - pl.col("other_actual"),
            investment_variance=pl.col("investment_actual") - pl.col("investment_budget"),
            emergency_fund_gap=(pl.col("emergency_fund_target") - pl.col("emergency_fund")).clip(
                lower_bound=ZERO
            ),
        )
        .with_columns(
            **{
                f"{name}_carried": _carried(pl.col(f"{name}_variance"), pl.col("is_provisional")).over("fy")
                for name in shares
            }
        )
    )


def _carried(variance: pl.Expr, is_provisional: pl.Expr) -> pl.Expr:
    """What the earlier rows left over or overspent. Missing evidence must not look like thrift."""
    counted = (
        pl.when(is_provisional).then(variance.clip(upper_bound=ZERO)).otherwise(variance).fill_null(ZERO)
    )
    return counted.cum_sum() - counted


def category_limits(
    cashflow_expense_breakdown: pl.DataFrame,
    d_expense_subcategory: pl.DataFrame,
    w_ledger_categories: pl.DataFrame,
    w_monthly_flows: pl.DataFrame,
    settings: Settings,
) -> pl.DataFrame:
    limits, pairs = settings.budget.limits, d_expense_subcategory.select(CATEGORY).rows()
    # A limit may name a category whose entries all come after the as-of date, or are yet to come.
    pairs = sorted({*pairs, *w_ledger_categories.filter(kind="expense").select(CATEGORY).drop_nulls().rows()})
    pairs = sorted({*pairs, *map(category_path, built_in_categories("expense"))})
    refuse_unknown(
        "budget.limits", limits, {name for pair in pairs for name in names_of(*pair)}, "expense category"
    )
    members = pl.DataFrame(
        [
            (name, *pair)
            for name in limits
            for pair in pairs
            if name_key(name) in map(name_key, names_of(*pair))
        ],
        dict.fromkeys(("name", *CATEGORY), pl.String),
        orient="row",
    )
    spent = (
        cashflow_expense_breakdown.join(members, CATEGORY)
        .group_by("month", "name")
        .agg(actual=pl.col("amount").sum())
    )
    stated = [(name, limit.amount, limit.per, limit.rolls_over) for name, limit in limits.items()]
    into_period = (
        (pl.col("month").dt.month() + 8) % 12 % pl.col("per").replace_strict(_MONTHS_IN, return_dtype=pl.Int8)
    )
    period = ("name", "period_start")
    is_last = pl.col("month") == pl.col("month").max().over(period)
    return (
        w_monthly_flows.drop_nulls("income")
        .join(pl.DataFrame(stated, _LIMIT, orient="row"), how="cross")
        .join(spent, ["month", "name"], "left")
        .sort("month", "name")
        .with_columns(
            pl.col("actual").fill_null(ZERO),
            period_start=pl.col("month").dt.offset_by(pl.format("-{}mo", into_period)),
        )
        .with_columns(spent=pl.col("actual").cum_sum().over(period))
        .with_columns(variance=pl.col("budget") - pl.col("spent"))
        .with_columns(
            closing=pl.when(is_last, "rolls_over").then("variance"),
            is_unsure=pl.col("is_provisional").any().over(period),
        )
        .with_columns(carried=_carried(pl.col("closing"), pl.col("is_unsure")).over("name", "fy"))
        .with_columns(remaining=pl.col("carried") + pl.col("variance"))
    )
