"""`[accounts]`, `[categories]` and `[budget]`. Things are named as the user sees them, in any letter case."""

from collections.abc import Collection, Iterable
from decimal import Decimal
from typing import Annotated, Literal, Self

from pydantic import BeforeValidator, Field, model_validator

from pfetl_assets.errors import UsageError
from pfetl_assets.settings.section import Section
from pfetl_assets.wording import suggestion

Share = Annotated[Decimal, Field(ge=0, le=1, decimal_places=4)]
Amount = Annotated[Decimal, Field(ge=0, max_digits=16, decimal_places=2)]
TaxHead = Literal[
    "salary", "business", "house_property", "capital_gains", "other_sources", "exempt", "tax_credit"
]


class AccountSettings(Section):
    role: Literal["cash", "card", "investment", "loan", "illiquid"] | None = None
    is_liquid: bool | None = None
    is_investable: bool | None = None  # whether it is part of the money that could fund retirement
    is_active: bool | None = None  # false if no more evidence will come, so that months need not wait for it
    owners: dict[str, Share] | None = None

    @model_validator(mode="after")
    def _is_wholly_owned(self) -> Self:
        if self.owners is not None and (total := sum(self.owners.values())) != 1:
            raise ValueError(f"the owners' shares add up to {total}. Make them add up to 1.")
        return self


class CategorySettings(Section):
    is_active: bool | None = None
    is_dividend: bool | None = None
    is_interest: bool | None = None
    is_non_cash: bool | None = None
    is_core: bool | None = None
    is_tax_credit: bool | None = None
    tax_head: TaxHead | None = None


class Limit(Section):
    amount: Amount
    per: Literal["month", "quarter", "year"] = "month"
    rolls_over: bool = True


def _as_limit(typed: object) -> object:
    return typed if isinstance(typed, dict | Limit) else {"amount": typed}


class BudgetSettings(Section):
    core: Share = Decimal("0.40")
    other: Share = Decimal("0.20")
    investment: Share = Decimal("0.30")
    smoothing_months: int = Field(default=12, ge=1, le=60)
    emergency_months: Decimal = Field(default=Decimal(6), ge=0, le=120, decimal_places=2)
    limits: dict[str, Annotated[Limit, BeforeValidator(_as_limit)]] = Field(
        default_factory=dict
    )  # by category

    @model_validator(mode="after")
    def _fits_the_income(self) -> Self:
        if (total := self.core + self.other + self.investment) > 1:
            raise ValueError(f"core, other and investment add up to {total}. Together they can be at most 1.")
        return self


def name_key(name: str) -> str:
    """A name as it is compared."""
    return " ".join(name.replace("/", " / ").casefold().split())


def refuse_unknown(section: str, names: Iterable[str], known: Collection[str], what: str) -> None:
    """A misspelt name would otherwise change nothing, in silence."""
    spellings = set(map(name_key, known))
    faults = [
        f'pfetl.toml: {section}."{name}": no {what} has this name.{suggestion(name, sorted(known))}'
        for name in names
        if name_key(name) not in spellings
    ]
    if faults:
        raise UsageError("\n".join(faults))
