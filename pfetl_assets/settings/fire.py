"""`[fire]`: the forecast's assumptions. Returns, volatilities and chances are for a year."""

import datetime
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from pfetl_assets.settings.household import Amount
from pfetl_assets.settings.section import Section

Fraction = Annotated[float, Field(ge=0, le=1)]
Return = Annotated[float, Field(ge=-0.2, le=0.5)]
Volatility = Annotated[float, Field(ge=0, le=0.6)]
Age = Annotated[int, Field(ge=0, le=110)]


class Event(Section):
    """A goal's cost for a year, or later income for a month, at today's prices. It begins on a date or at an age."""

    name: str = Field(min_length=1)
    amount: Amount
    date: datetime.date | None = None
    age: Age | None = None
    person: str | None = None  # whose age
    years: int | None = Field(
        default=None, ge=1, le=100
    )  # by default a goal is paid once, and income for life
    inflation: Return | None = None  # if it is not that of everything else

    @model_validator(mode="after")
    def _begins_once(self) -> Self:
        if (self.date is None) == (self.age is None):
            raise ValueError(f'"{self.name}" needs either a date or an age.')
        return self


class LockedUntilAge(Section):
    """By kind of account."""

    epf: Age = 58
    nps: Age = 60
    ppf: Age = 0


class FireSettings(Section):
    paths: int = Field(default=10_000, ge=100, le=100_000)
    months: int = Field(default=400, ge=12, le=1200)
    seed: int = Field(default=1, ge=0, lt=2**63)

    withdrawal_rate: float = Field(default=0.035, ge=0.001, le=0.5)
    retirement_years: int = Field(default=40, ge=1, le=500)
    until_age: Age = 90  # with a birth date, in place of `retirement_years`
    withdraw_at: Literal["year_start", "through_year", "year_end"] = "through_year"
    coast_years: int = Field(default=20, ge=0, le=100)
    monthly_spending: Amount | None = None  # in place of the ledger's
    monthly_savings: Amount | None = None

    equity_return: Return = 0.12
    equity_volatility: Volatility = 0.18
    debt_return: Return = 0.07
    debt_volatility: Volatility = 0.03
    fat_tails: bool = True
    regimes: bool = True
    inflation: Return = 0.055
    inflation_volatility: float = Field(default=0.015, ge=0, le=0.1)

    equity_share: Fraction = 0.7
    glide_path: bool = True
    glide_years: int = Field(default=20, ge=1, le=100)
    retired_equity_share: Fraction = 0.5
    fee: float = Field(default=0.005, ge=0, le=0.2)

    job_loss_chance: float = Field(default=0.05, ge=0, lt=1)
    job_loss_months: float = Field(default=6, ge=1, le=120)
    withdrawal_tax: float = Field(default=0.08, ge=0, le=0.6)
    guardrails: bool = True
    spending_floor: Fraction = 0.8

    goals: tuple[Event, ...] = ()
    income: tuple[Event, ...] = ()
    locked_until_age: LockedUntilAge = Field(default_factory=LockedUntilAge)

    @model_validator(mode="after")
    def _goals_differ(self) -> Self:
        if len({goal.name for goal in self.goals}) < len(self.goals):
            raise ValueError("two goals have one name. Rename one.")
        return self
