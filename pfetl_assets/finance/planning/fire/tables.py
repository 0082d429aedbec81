"""The forecast's tables. A month's row uses only that month's balances and the spending before it."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from decimal import Decimal
from typing import Any

import polars as pl

from pfetl_assets.decimals import MONEY, known_sum, ratio, rounded, wide
from pfetl_assets.finance.planning.fire.future import Forecast, Future, future_of, target_years
from pfetl_assets.settings import Settings
from pfetl_assets.settings.fire import FireSettings

INPUTS = ("corpus", "monthly_spending", "monthly_savings")
_FEWEST_MONTHS = 3  # of complete evidence, for spending to mean anything
_LEVELS = {"p10": 0.1, "p25": 0.25, "p50": 0.5, "p75": 0.75, "p90": 0.9}
_FORECAST = pl.Schema(
    {name: pl.Float64() if "probability" in name else pl.Int32() for name in Forecast._fields}
)
_IS_SIMULATED = pl.all_horizontal(pl.col(INPUTS).is_not_null(), pl.col("monthly_spending") > 0)


def fire_analytics(
    w_monthly_flows: pl.DataFrame, wealth_asset_breakdown: pl.DataFrame, settings: Settings
) -> pl.DataFrame:
    fire = settings.fire
    months = _inputs(w_monthly_flows, wealth_asset_breakdown, settings)
    due = months.filter(_IS_SIMULATED)
    starts = [_in_years(*row) for row in due.select(INPUTS).iter_rows()]
    results = pl.DataFrame(
        _outlooks(future_of(fire), starts) if starts else [],
        {**_FORECAST, "runway_months_p10": pl.Int32(), "runway_months": pl.Int32()},
        orient="row",
    )
    coasting = future_of(fire).median_growth ** fire.coast_years if starts else None

    def target(spending: str) -> pl.Expr:
        """Unknown where nothing is spent, or refunds exceed the spending."""
        return pl.when(pl.col(spending) > 0).then(
            rounded(wide(spending) * wide(pl.lit(12 * target_years(fire))))
        )

    return (
        months.join(due.select("month").hstack(results), "month", "left", maintain_order="left")
        .with_columns(target=target("monthly_spending"), lean_target=target("core_spending"))
        .with_columns(
            coast_target=_money(pl.col("target").cast(pl.Float64) / pl.lit(coasting, pl.Float64)),
            coverage=ratio(pl.col("corpus"), pl.col("target")),
        )
    )


def _outlooks(future: Future, starts: list[tuple[float, float]]) -> list[tuple[float | None, ...]]:
    with ThreadPoolExecutor(2) as threads:  # NumPy lets go of the interpreter
        forecasts = threads.map(lambda start: future.forecast(*start), starts)
        return [
            (*forecast, *future.runway(start)) for forecast, (start, _) in zip(forecasts, starts, strict=True)
        ]


def _inputs(flows: pl.DataFrame, accounts: pl.DataFrame, settings: Settings) -> pl.DataFrame:
    """Savings leave out what investments earn, since the simulation adds that itself."""
    fire, fewest = settings.fire, min(_FEWEST_MONTHS, settings.budget.smoothing_months)
    value = pl.col("market_value").filter("is_investable")
    wealth = accounts.group_by("month").agg(
        corpus=known_sum(value),
        locked_corpus=value.filter(~pl.col("is_liquid").filter("is_investable"), value > 0).sum(),
    )

    def smoothed(average: pl.Expr, stated: Decimal | None = None) -> pl.Expr:
        return pl.coalesce(pl.lit(stated, MONEY), pl.when(pl.col("months_averaged") >= fewest).then(average))

    return flows.join(wealth, "month", "left", maintain_order="left").select(
        *("month", "closing_date", "is_provisional", "corpus", "locked_corpus"),
        monthly_spending=smoothed(pl.col("average_spending"), fire.monthly_spending),
        monthly_savings=smoothed(
            pl.col("average_earnings") - pl.col("average_spending"), fire.monthly_savings
        ),
        core_spending=smoothed(pl.col("average_core_spending")).clip(upper_bound=fire.monthly_spending),
    )


def _money(amount: pl.Expr) -> pl.Expr:
    """Null where a float is too large to be money."""
    return rounded(wide(pl.when(amount.abs() < 1e16).then(amount)))


def _in_years(corpus: Decimal, spending: Decimal, savings: Decimal) -> tuple[float, float]:
    return float(corpus / spending / 12), float(savings / spending / 12)


def _latest(analytics: pl.DataFrame) -> list[dict[str, Any]]:
    return analytics.sort("month").tail(1).filter(_IS_SIMULATED).to_dicts()


def fire_bands(wealth_fire_analytics: pl.DataFrame, settings: Settings) -> pl.DataFrame:
    for now in _latest(wealth_fire_analytics):
        bands = future_of(settings.fire).bands(
            *_in_years(*(now[name] for name in INPUTS)), [*_LEVELS.values()]
        )
        amounts = (bands * 12 * float(now["monthly_spending"])).round(2)
        return (
            pl.DataFrame(dict(zip(_LEVELS, amounts, strict=True)))
            .select(_money(pl.col(name)).alias(name) for name in _LEVELS)
            .with_row_index("years_ahead")
            .with_columns(month=now["month"], target=now["target"])
        )
    return pl.DataFrame()


def fire_scenarios(wealth_fire_analytics: pl.DataFrame, settings: Settings) -> pl.DataFrame:
    rows = [row for now in _latest(wealth_fire_analytics) for row in _scenarios(now, settings.fire)]
    if not rows:
        return pl.DataFrame()
    months = pl.col("months_to_fi_p50")
    return pl.DataFrame(rows, schema_overrides=_FORECAST).with_columns(months_sooner=months.first() - months)


def _scenarios(now: dict[str, Any], fire: FireSettings) -> Iterator[dict[str, Any]]:
    """All use the same draws, so a difference is the change's and not chance's."""
    corpus, spending, savings = (now[name] for name in INPUTS)
    tenth, usual = spending / 10, future_of(fire)
    lower = {"equity_return": fire.equity_return - 0.01, "debt_return": fire.debt_return - 0.01}
    for scenario, description, future, spent, saved in (
        ("base", "As things are", usual, spending, savings),
        ("save_more", "Earn and save a tenth of spending more", usual, spending, savings + tenth),
        ("spend_less", "Spend a tenth less, and save it", usual, spending - tenth, savings + tenth),
        ("lower_return", "Returns one point lower", Future(fire.model_copy(update=lower)), spending, savings),
    ):
        figures = future.forecast(*_in_years(corpus, spent, saved))._asdict()
        yield (
            {"month": now["month"], "scenario": scenario, "description": description}
            | figures
            | {
                "monthly_spending": spent,
                "monthly_savings": saved,
            }
        )
