"""The rates and limits of income tax, by year and regime, from `income_tax.toml`."""

import tomllib
from decimal import Decimal
from functools import cache
from pathlib import Path
from typing import Annotated, NamedTuple

from pydantic import AfterValidator, BaseModel, Field

REGIMES = ("new", "old")  # the default comes first, and so wins a tie
Percent = Annotated[Decimal, AfterValidator(lambda percent: percent / 100)]
Bands = list[tuple[Decimal, Percent]]


class Instalment(NamedTuple):
    month: int
    day: int
    due: Percent
    enough: Percent
    months: int


class Rebate(BaseModel, frozen=True):
    """Section 87A."""

    income: Decimal
    most: Decimal
    has_relief: bool = True
    counts_gains: bool = False  # whether gains at special rates count towards `income`
    covers_gains: bool = False  # whether it reduces the tax under sections 111A and 112
    is_cover_disputed: bool = False


class Rules(BaseModel, frozen=True, extra="forbid"):
    regime: str
    slabs: Bands
    slabs_from_age: dict[int, Bands] = Field(default_factory=dict)
    standard_deduction: Decimal
    rebate: Rebate
    surcharge: Bands
    capped_surcharge: Percent
    cess: Percent
    senior_age: int
    house_allowance: Percent
    employer_nps: Percent
    government_nps: Percent
    limits: dict[str, Decimal] = Field(default_factory=dict)
    advance_tax_from: Decimal
    instalments: list[Instalment]
    treaties: dict[str, dict[str, Percent]]
    exempts_highest_first: bool = True  # which gains unused basic exemption comes off. The Act does not say

    def slabs_at(self, age: int) -> Bands:
        reached = [start for start in self.slabs_from_age if age >= start]
        return self.slabs_from_age[max(reached)] if reached else self.slabs

    def limit(self, name: str) -> Decimal:
        """Zero for a relief that the regime does not have."""
        return self.limits.get(name, Decimal(0))


@cache
def rules_by_year() -> dict[str, list[Rules]]:
    years = tomllib.loads(Path(__file__).with_name("income_tax.toml").read_text("utf-8"))
    every = years.pop("every_year")
    common = {name: value for name, value in every.items() if name not in REGIMES}
    return {
        fy: [Rules(regime=regime, **common | every[regime] | own.get(regime, {})) for regime in REGIMES]
        for fy, own in years.items()
    }
