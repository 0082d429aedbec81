"""`[tax]`: what the files cannot say about a person's return."""

from decimal import Decimal
from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from pfetl_assets.settings.section import Section


def checked_year(label: str) -> str:
    first, dash, last = label.partition("-")
    if not (first.isdecimal() and len(first) == 4 and dash and last == f"{(int(first) + 1) % 100:02d}"):
        raise ValueError(f'"{label}" is not a financial year. Write it as 2024-25.')
    return label


Year = Annotated[str, AfterValidator(checked_year)]
Rate = Annotated[Decimal, Field(ge=0, le=1, decimal_places=4)]
Loss = Annotated[Decimal, Field(ge=0, max_digits=16, decimal_places=2)]


class TaxYear(Section):
    slab_rate: Rate | None = None
    # That year's own loss, as its filed return carried it forward. It replaces the one that pfetl works out.
    short_term_loss: Loss | None = None
    long_term_loss: Loss | None = None


class Taxpayer(Section):
    spouse: str | None = None
    slab_rate: Rate | None = None
    years: dict[Year, TaxYear] = Field(default_factory=dict)


class TaxSettings(Section):
    slab_rate: Rate = Decimal("0.30")
    foreign_method: Literal["convert_gain", "convert_each_leg"] = "convert_each_leg"
    long_term_notice_days: int = Field(default=60, ge=0, le=3660)
    people: dict[str, Taxpayer] = Field(default_factory=dict)

    def slab_rate_of(self, person: str, fy: str) -> Decimal:
        payer = self.people.get(person, Taxpayer())
        rates = (payer.years.get(fy, TaxYear()).slab_rate, payer.slab_rate, self.slab_rate)
        return next(rate for rate in rates if rate is not None)
