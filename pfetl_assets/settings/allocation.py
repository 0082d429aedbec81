"""`[allocation]`: the share of the portfolio wanted in each asset class or instrument."""

from decimal import Decimal
from typing import Annotated, Self

from pydantic import Field, model_validator

from pfetl_assets.settings.section import Section

Share = Annotated[Decimal, Field(ge=0, le=1, decimal_places=6)]


class AllocationSettings(Section):
    classes: dict[str, Share] = Field(default_factory=dict)
    # By ISIN. Each is a share of the whole portfolio, and comes out of its class's share.
    instruments: dict[str, Share] = Field(default_factory=dict)

    @model_validator(mode="after")
    def _adds_up(self) -> Self:
        key, shares = ("classes", self.classes) if self.classes else ("instruments", self.instruments)
        if shares and (total := sum(shares.values())) != 1:
            raise ValueError(f"the targets under `{key}` add up to {total}. Make them add up to 1.")
        return self

    @property
    def has_targets(self) -> bool:
        return bool(self.classes or self.instruments)
