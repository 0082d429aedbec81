"""`[tax]`: what the files cannot say about a person's return."""

from datetime import date
from decimal import Decimal
from typing import Annotated, Literal

from pydantic import AfterValidator, Field, field_serializer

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
    regime: Literal["old", "new"] | None = None
    slab_rate: Rate | None = None
    # That year's own loss, as its filed return carried it forward. It replaces the one that pfetl works out.
    short_term_loss: Loss | None = None
    long_term_loss: Loss | None = None
    speculative_loss: Loss | None = None
    business_loss: Loss | None = None
    house_property_loss: Loss | None = None

    @property
    def losses(self) -> dict[str, Decimal]:
        stated = {
            "short": self.short_term_loss,
            "long": self.long_term_loss,
            "intraday": self.speculative_loss,
        }
        stated |= {"business": self.business_loss, "house": self.house_property_loss}
        return {kind: amount for kind, amount in stated.items() if amount is not None}


class Taxpayer(Section):
    born: date | None = Field(default=None, repr=False)
    spouse: str | None = None
    works_for_government: bool = False
    slab_rate: Rate | None = None
    years: dict[Year, TaxYear] = Field(default_factory=dict)

    @property
    def born_about(self) -> date | None:
        """A birth date opens the department's files, so no record has it. Any day of its tax year gives one age."""
        born = self.born
        return born and date(born.year - ((born.month, born.day) <= (4, 1)), 12, 31)

    @field_serializer("born")
    def _year_only(self, _: date | None) -> date | None:
        return self.born_about


class TaxSettings(Section):
    slab_rate: Rate = Decimal("0.30")
    foreign_method: Literal["convert_gain", "convert_each_leg"] = "convert_each_leg"
    long_term_notice_days: int = Field(default=60, ge=0, le=3660)
    people: dict[str, Taxpayer] = Field(default_factory=dict)

    def slab_rate_of(self, person: str, fy: str) -> Decimal:
        payer = self.people.get(person, Taxpayer())
        rates = (payer.years.get(fy, TaxYear()).slab_rate, payer.slab_rate, self.slab_rate)
        return next(rate for rate in rates if rate is not None)
