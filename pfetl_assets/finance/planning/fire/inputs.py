"""Where the household stood at each month-end. A month uses only its own balances and the spending before it."""

from collections.abc import Iterator
from datetime import date
from decimal import Decimal
from typing import Any

import polars as pl

from pfetl_assets.decimals import MONEY, NO_MONEY, known_sum
from pfetl_assets.finance.dates import add_months
from pfetl_assets.finance.planning.fire.life import Life, Loan, Lock, events_after, months_until
from pfetl_assets.settings import Settings

Month = dict[str, Any]
_FEWEST_MONTHS = 3  # of complete evidence, for spending to mean anything
_VALUE = pl.col("market_value")


def month_ends(
    flows: pl.DataFrame,
    breakdown: pl.DataFrame,
    d_account: pl.DataFrame,
    schedule: pl.DataFrame,
    settings: Settings,
) -> pl.DataFrame:
    """Savings leave out what investments earn, since the simulation adds that itself."""
    fire, fewest = settings.fire, min(_FEWEST_MONTHS, settings.budget.smoothing_months)
    is_locked, is_loan = ~pl.col("is_liquid") & (_VALUE > 0), (pl.col("role") == "loan") & (_VALUE < 0)
    is_repaid = is_loan & (pl.col("instalment") > -_VALUE.cast(pl.Float64) * pl.col("rate") / 12)
    wealth = (
        breakdown.filter("is_investable")
        .join(d_account.select("account", "kind", "locked_until"), "account", maintain_order="left")
        .join_asof(
            _instalments(schedule),
            left_on="closing_date",
            right_on="date",
            by="account",
            check_sortedness=False,
        )
        .group_by("month")
        .agg(
            corpus=known_sum(_VALUE),
            locked_corpus=_VALUE.filter(is_locked).sum(),
            monthly_instalments=pl.col("instalment").filter(is_repaid).sum().round(2),
            has_debt=is_loan.any(),
            loans=pl.struct(-_VALUE, "rate", "instalment").filter(is_repaid),
            locks=pl.struct(_VALUE, "kind", "person", "locked_until").filter(is_locked),
        )
    )

    def smoothed(average: pl.Expr, stated: Decimal | None = None) -> pl.Expr:
        return pl.coalesce(pl.lit(stated, MONEY), pl.when(pl.col("months_averaged") >= fewest).then(average))

    # Instalments come out of saving only if their debt is not in the corpus. Either way they count once.
    living, on_loans = pl.col("average_living"), pl.col("average_spending") - pl.col("average_living")
    unplaced = pl.when("has_debt").then("average_instalments").otherwise(on_loans).fill_null(NO_MONEY)
    return flows.join(wealth, "month", "left", maintain_order="left").select(
        *(
            "month",
            "closing_date",
            "is_provisional",
            "corpus",
            "locked_corpus",
            "monthly_instalments",
            "loans",
            "locks",
        ),
        monthly_spending=smoothed(living, fire.monthly_spending),
        monthly_savings=smoothed(pl.col("average_earnings") - living - unplaced, fire.monthly_savings),
        core_spending=smoothed(pl.col("average_core_living")).clip(upper_bound=fire.monthly_spending),
    )


def _instalments(schedule: pl.DataFrame) -> pl.DataFrame:
    """The middle one of each loan's last three payments, so that a prepayment is not taken to go on."""
    usual = pl.col("payment").cast(pl.Float64).rolling_median(3, min_samples=1).over("account")
    paid = schedule.filter(~pl.col("is_projected"), pl.col("interest") > 0).sort("date")
    return paid.select("date", "account", "rate", instalment=usual)


def life_of(month: Month, settings: Settings) -> Life:
    today, year = month["closing_date"], 12 * float(month["monthly_spending"])
    return Life(
        settings.fire,
        float(month["corpus"]) / year,
        float(month["monthly_savings"]) / year,
        [
            Loan(float(each["market_value"]) / year, each["rate"], each["instalment"] / year)
            for each in month["loans"]
        ],
        events_after(today, settings) / year,
        [
            Lock(months_until(day, today), value / year)
            for day, value in _locks(month, settings)
            if day > today
        ],
        _last_month(today, settings),
    )


def _locks(month: Month, settings: Settings) -> Iterator[tuple[date, float]]:
    for account in month["locks"]:
        born, age = (
            settings.born(account["person"]),
            getattr(settings.fire.locked_until_age, account["kind"], 0),
        )
        if day := account["locked_until"] or (born and add_months(born, 12 * age)):
            yield day, float(account["market_value"])


def _last_month(today: date, settings: Settings) -> int | None:
    """When the younger of the couple reaches `until_age`, unless the settings give retirement's length."""
    couple = (settings.default_person, settings.spouses.get(settings.default_person))
    births = [born for person in couple if (born := settings.born(person))]
    if not births or "retirement_years" in settings.fire.model_fields_set:
        return None
    return max(months_until(add_months(max(births), 12 * settings.fire.until_age), today), 1)
