"""A year's computation, carried on through its credits and interest to what is payable."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import date
from decimal import Decimal
from functools import cached_property

import polars as pl

from pfetl_assets.decimals import ZERO
from pfetl_assets.finance.tax.income import items, payments
from pfetl_assets.finance.tax.income.computation import Computation, Facts, compute, to_ten
from pfetl_assets.finance.tax.income.payments import Due, ForeignIncome
from pfetl_assets.finance.tax.years import Year, gains_of, tax_years
from pfetl_assets.settings import Settings

_YEAR = ("person", "fy")
_SIMPLE_RETURN_INCOME, _SIMPLE_RETURN_GAINS_FROM = 50_00_000, 2024


@dataclass(frozen=True)
class Return:
    year: Year
    computed: Computation
    items: pl.DataFrame  # its own rows of f_Tax_Items
    events: pl.DataFrame
    foreign: list[ForeignIncome]
    as_of: date

    @property
    def facts(self) -> Facts:
        return self.year.facts

    @property
    def year_end(self) -> date:
        return date(self.facts.start + 1, 3, 31)

    @cached_property
    def take_home(self) -> Decimal:
        """Net pay that stands in for salary. A ledger that records the tax on salary has it gross."""
        is_gross = self.items.filter(source=items.BOOKS, family="tds on salary").height
        return (
            ZERO
            if is_gross
            else Decimal(self.items.filter(source=items.BOOKS, item="salary")["counted"].sum())
        )

    @cached_property
    def assumed_tds(self) -> Decimal:
        """On take-home pay and months to come, the employer is taken to deduct the least tax on salary alone."""
        if not (self.take_home or self.items.filter(source=items.PROJECTED)["counted"].sum()):
            return ZERO
        alone = Facts(
            self.facts.start, {name: self.facts.of(name) for name in items.SALARY}, age=self.facts.age
        )
        tax = min(min(compute(alone, each.rules).tax, each.tax) for each in self.year.computations)
        return max(tax - Decimal(self.items.filter(family="tds on salary")["counted"].sum()), ZERO)

    @cached_property
    def foreign_credit(self) -> Decimal:
        return payments.foreign_credit(self.foreign, self.computed)

    @cached_property
    def assessed(self) -> Decimal:
        """The tax that is left for the taxpayer to pay. Negative if too much was deducted."""
        return self.computed.tax - self.foreign_credit - self.assumed_tds - self.facts.of("tds", "tcs")

    @property
    def has_business(self) -> bool:
        is_speculative = any(bucket.term == "intraday" for bucket in self.facts.gains)
        return is_speculative or any(self.facts.of(name) for name in items.BUSINESS)

    @property
    def owes_advance_tax(self) -> bool:
        rules = self.computed.rules
        return self.assessed >= rules.advance_tax_from and (
            self.has_business or self.facts.age < rules.senior_age
        )

    @cached_property
    def paid(self) -> payments.Payments:
        """Advance tax with no date is taken as paid on 15 March, and self-assessment tax on 31 July."""
        usual = {
            "advance_tax": self.year_end.replace(day=15),
            "self_assessment_tax": self.year_end.replace(month=7),
        }
        rows = self.items.filter(pl.col("item").is_in(items.PAYMENTS))["item", "date", "counted"]
        return [(day or usual[item], amount) for item, day, amount in rows.iter_rows()]

    @cached_property
    def instalments(self) -> list[Due]:
        due = payments.instalments(self.facts.start, self._assessed_by, self.paid, self.computed.rules)
        return list(due) if self.owes_advance_tax else []

    def _assessed_by(self, day: date) -> Decimal:
        """Gains and dividends cannot be foreseen, so they bear advance tax only once they arise."""
        later = self.items.filter(pl.col("item").is_in(items.DIVIDENDS), pl.col("date") > day)[
            "counted"
        ].sum()
        amounts = {**self.facts.amounts, "dividends": self.facts.of("dividends") - Decimal(later)}
        facts = replace(
            self.facts, amounts=amounts, gains=gains_of(self.events.filter(pl.col("date") <= day))
        )
        unforeseen = max(self.computed.tax - compute(facts, self.computed.rules).tax, ZERO)
        return max(self.assessed - unforeseen, ZERO)

    @property
    def interest_until(self) -> date | None:
        """What is unpaid is taken as paid at the as-of date, and no later than a belated return's last day."""
        if self.as_of < self.year_end:
            return None
        last = max(self.as_of, *(day for day, _ in self.paid), date(self.year_end.year, 4, 1))
        return min(last, date(self.year_end.year, 12, 31))

    @property
    def interest_234b(self) -> Decimal:
        until = self.owes_advance_tax and self.interest_until
        return payments.interest_234b(self.facts.start, self.assessed, self.paid, until) if until else ZERO

    @property
    def interest_234c(self) -> Decimal:
        return sum(
            (due.interest for due in self.instalments if due.day < self.as_of or self.interest_until), ZERO
        )

    @property
    def payable(self) -> Decimal:
        """Negative for a refund."""
        return to_ten(
            self.assessed + self.interest_234b + self.interest_234c - self.facts.of(*items.PAYMENTS)
        )

    def form(self, *, has_foreign_assets: bool) -> str:
        facts, losses = self.facts, [*self.facts.brought, *self.year.settled.carried]
        if self.has_business or any(loss.term in ("business", "intraday") for loss in losses):
            return "ITR-3"
        allowed = facts.exemption if facts.start >= _SIMPLE_RETURN_GAINS_FROM else ZERO
        has_small_gains = all(bucket.section == "112A" and gain >= 0 for bucket, gain in facts.gains.items())
        is_simple = (
            self.computed.income.total <= _SIMPLE_RETURN_INCOME
            and has_small_gains
            and sum(facts.gains.values()) <= allowed
            and not (losses or self.foreign or has_foreign_assets)
        )
        return "ITR-1" if is_simple else "ITR-2"


def returns(
    f_tax_events: pl.DataFrame,
    f_tax_items: pl.DataFrame,
    d_tax_rules: pl.DataFrame,
    tax_year_summary: pl.DataFrame,
    tax_foreign_dividends: pl.DataFrame,
    settings: Settings,
    as_of: date,
) -> Iterator[Return]:
    """One for each person, regime and year that has rules. A summary with no figures is not in rupees."""
    if tax_year_summary["capital_gains_tax"].null_count():
        return
    firsts = tax_year_summary.select("person", date=pl.date(pl.col("fy").str.head(4).cast(pl.Int32), 4, 1))
    abroad = tax_foreign_dividends.group_by(*_YEAR, "country", "kind").agg(
        pl.col("amount", "foreign_tax").sum()
    )
    for year in tax_years(f_tax_events, f_tax_items, d_tax_rules, firsts, settings.tax, as_of):
        if year.computations:
            own_items, events, paid = (
                rows.filter(person=year.person, fy=year.fy) for rows in (f_tax_items, f_tax_events, abroad)
            )
            foreign = [ForeignIncome(*row) for row in paid.drop(_YEAR).iter_rows()]
            yield from (
                Return(year, computed, own_items, events, foreign, as_of) for computed in year.computations
            )
