"""The forecast's tables."""

from collections.abc import Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from datetime import date
from typing import Any

import numpy as np
import polars as pl

from pfetl_assets.decimals import ratio, rounded, wide
from pfetl_assets.finance.dates import add_months
from pfetl_assets.finance.planning.fire.future import Forecast, future_of, release_futures
from pfetl_assets.finance.planning.fire.inputs import Month, life_of, month_ends
from pfetl_assets.finance.planning.fire.life import begins_on, goal_payments, months_until, target_years
from pfetl_assets.settings import Settings
from pfetl_assets.shipped import fingerprint

_INPUTS = ("corpus", "monthly_spending", "monthly_savings")
_LEVELS = {"p10": 0.1, "p25": 0.25, "p50": 0.5, "p75": 0.75, "p90": 0.9}
_FORECAST = pl.Schema(
    {name: pl.Float64() if "probability" in name else pl.Int32() for name in Forecast._fields}
)
_OUTLOOK = {
    **_FORECAST,
    **dict.fromkeys(("runway_months_p10", "runway_months", "age_at_fi"), pl.Int32()),
    "target_years": pl.Float64(),
    "inputs_fingerprint": pl.String(),
}
_IS_SIMULATED = pl.all_horizontal(pl.col(_INPUTS).is_not_null(), pl.col("monthly_spending") > 0)


def fire_analytics(
    w_monthly_flows: pl.DataFrame,
    wealth_asset_breakdown: pl.DataFrame,
    d_account: pl.DataFrame,
    loan_schedule: pl.DataFrame,
    settings: Settings,
    previous: pl.DataFrame | None = None,
) -> pl.DataFrame:
    fire = settings.fire
    months = month_ends(w_monthly_flows, wealth_asset_breakdown, d_account, loan_schedule, settings)
    due = months.filter(_IS_SIMULATED)
    coasting = future_of(fire).median_growth ** fire.coast_years if due.height else None
    standing = {} if previous is None else previous.rows_by_key("inputs_fingerprint", named=True, unique=True)
    with ThreadPoolExecutor(2) as threads:  # NumPy lets go of the interpreter
        outlooks = list(
            threads.map(lambda month: _outlook(month, settings, standing), due.iter_rows(named=True))
        )

    def target(spending: str, years: pl.Expr) -> pl.Expr:
        """Unknown where nothing is spent, or refunds exceed the spending."""
        return pl.when(pl.col(spending) > 0).then(rounded(wide(spending) * wide(12 * years)))

    plain = pl.lit(target_years(fire))
    results = due.select("month").hstack(pl.DataFrame(outlooks, _OUTLOOK))
    return (
        months.join(results, "month", "left", maintain_order="left")
        .drop("loans", "locks")
        .with_columns(
            target=target("monthly_spending", pl.coalesce("target_years", plain)),
            lean_target=target("core_spending", plain),
        )
        .with_columns(
            coast_target=_money(pl.col("target").cast(pl.Float64) / pl.lit(coasting, pl.Float64)),
            coverage=ratio(pl.col("corpus"), pl.col("target")),
        )
    )


def _outlook(month: Month, settings: Settings, standing: Mapping[str, Month]) -> Month:
    """A month with the same inputs as last time is not simulated again."""
    life, key = life_of(month, settings), fingerprint(month)
    known = {"inputs_fingerprint": key, "target_years": float(life.target[0])}
    if key in standing:
        return standing[key] | known
    future = future_of(settings.fire)
    forecast, (worst, usual) = future.forecast(life), future.runway(life.start)
    age = _age(settings, month["closing_date"], forecast.months_to_fi_p50)
    return forecast._asdict() | known | {"runway_months_p10": worst, "runway_months": usual, "age_at_fi": age}


def _age(settings: Settings, today: date, months_ahead: int | None) -> int | None:
    born = settings.born()
    return (months_ahead - months_until(born, today)) // 12 if born and months_ahead is not None else None


def _money(amount: pl.Expr) -> pl.Expr:
    """Null where a float is too large to be money."""
    return rounded(wide(pl.when(amount.abs() < 1e16).then(amount)))


def _latest(months: pl.DataFrame) -> list[Month]:
    return months.sort("month").tail(1).filter(_IS_SIMULATED).to_dicts()


def fire_bands(
    w_monthly_flows: pl.DataFrame,
    wealth_asset_breakdown: pl.DataFrame,
    d_account: pl.DataFrame,
    loan_schedule: pl.DataFrame,
    settings: Settings,
) -> pl.DataFrame:
    for now in _latest(
        month_ends(w_monthly_flows, wealth_asset_breakdown, d_account, loan_schedule, settings)
    ):
        future, life = future_of(settings.fire), life_of(now, settings)
        ahead, arrivals = range(0, settings.fire.months + 1, 12), future.months_to_target(life)
        in_years = np.vstack([future.bands(life, [*_LEVELS.values()]), life.target[ahead]])
        amounts = (in_years * 12 * float(now["monthly_spending"])).round(2)
        return (
            pl.DataFrame(dict(zip((*_LEVELS, "target"), amounts, strict=True)))
            .select(_money(pl.col(name)).alias(name) for name in (*_LEVELS, "target"))
            .with_row_index("years_ahead")
            .with_columns(
                month=now["month"],
                age=pl.Series(
                    [_age(settings, now["closing_date"], months) for months in ahead], dtype=pl.Int32
                ),
                fi_probability=pl.Series([(arrivals <= months).mean() for months in ahead]),
            )
        )
    return pl.DataFrame()


def fire_goals(
    w_monthly_flows: pl.DataFrame,
    wealth_asset_breakdown: pl.DataFrame,
    d_account: pl.DataFrame,
    loan_schedule: pl.DataFrame,
    settings: Settings,
) -> pl.DataFrame:
    if not settings.fire.goals:
        return pl.DataFrame()
    latest = _latest(month_ends(w_monthly_flows, wealth_asset_breakdown, d_account, loan_schedule, settings))
    return pl.DataFrame([row for now in latest for row in _goals(now, settings)], infer_schema_length=None)


def _goals(now: Month, settings: Settings) -> Iterator[dict[str, Any]]:
    future, life = future_of(settings.fire), life_of(now, settings)
    for goal in settings.fire.goals:
        payments, first = goal_payments(goal, settings, now["closing_date"]), begins_on(goal, settings)
        if due := np.flatnonzero(payments).tolist():
            yield {
                "month": now["month"],
                "goal": goal.name,
                "first_due": first,
                "last_due": add_months(first, 12 * (goal.years or 1) - 12),
                "cost": round(payments.sum(), 2),
                "probability": future.chance_to_pay(life, due),
            }


def fire_scenarios(
    w_monthly_flows: pl.DataFrame,
    wealth_asset_breakdown: pl.DataFrame,
    d_account: pl.DataFrame,
    loan_schedule: pl.DataFrame,
    settings: Settings,
) -> pl.DataFrame:
    latest = _latest(month_ends(w_monthly_flows, wealth_asset_breakdown, d_account, loan_schedule, settings))
    if not (rows := [row for now in latest for row in _scenarios(now, settings)]):
        return pl.DataFrame()
    months = pl.col("months_to_fi_p50")
    return pl.DataFrame(rows, schema_overrides=_FORECAST).with_columns(months_sooner=months.first() - months)


def _scenarios(now: Month, settings: Settings) -> Iterator[dict[str, Any]]:
    """All use the same draws, so a difference is the change's and not chance's."""
    fire, spending, savings = settings.fire, now["monthly_spending"], now["monthly_savings"]
    tenth = spending / 10
    lower = fire.model_copy(
        update={"equity_return": fire.equity_return - 0.01, "debt_return": fire.debt_return - 0.01}
    )
    for scenario, description, assumed, spent, saved in (
        ("base", "As things are", fire, spending, savings),
        ("save_more", "Earn and save a tenth of spending more", fire, spending, savings + tenth),
        ("spend_less", "Spend a tenth less, and save it", fire, spending - tenth, savings + tenth),
        ("lower_return", "Returns one point lower", lower, spending, savings),
    ):
        changed = {"monthly_spending": spent, "monthly_savings": saved}
        figures = future_of(assumed).forecast(life_of(now | changed, settings))._asdict()
        yield {"month": now["month"], "scenario": scenario, "description": description} | figures | changed
    release_futures()  # this is the forecast's last table
