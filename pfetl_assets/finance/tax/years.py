"""Each person's financial years in turn, each starting with the losses that the last one left."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date, timedelta
from decimal import Decimal
from functools import cached_property

import polars as pl

from pfetl_assets.decimals import ZERO, to_paisa
from pfetl_assets.finance.dates import fy_label, fy_start_year
from pfetl_assets.finance.tax.income.computation import Computation, Facts, compute
from pfetl_assets.finance.tax.set_off import Bucket, Loss, Settlement, bucket_of, carry, settle
from pfetl_assets.reference.income_tax import rules_by_year
from pfetl_assets.settings.tax import Taxpayer, TaxSettings, TaxYear

Gains = Iterable[tuple[Bucket, Decimal]]
IS_GAIN = pl.col("head").is_in(["capital_gains", "speculative"]) & (pl.col("source") != "ledger")


@dataclass(frozen=True)
class Year:
    person: str
    facts: Facts
    cess: Decimal
    filed: TaxYear

    @property
    def fy(self) -> str:
        return fy_label(self.facts.start)

    def with_gains(self, more: Gains) -> "Year":
        """The year after sales that are only supposed."""
        gains = defaultdict(Decimal, self.facts.gains)
        for bucket, gain in more:
            gains[bucket] += gain
        return replace(self, facts=replace(self.facts, gains=gains))

    @cached_property
    def computations(self) -> list[Computation]:
        """One for each regime, or none if pfetl has no rules for the year."""
        return [compute(self.facts, rules) for rules in rules_by_year().get(self.fy, ())]

    @cached_property
    def chosen(self) -> Computation | None:
        """That of the regime in the settings, else the cheaper."""
        allowed = (each for each in self.computations if self.filed.regime in (None, each.rules.regime))
        return min(allowed, key=lambda each: each.tax, default=None)

    @cached_property
    def tax(self) -> Decimal:
        """The whole tax; in a year with no rules, that on the gains alone."""
        return (
            self.chosen.tax if self.chosen else self.settled.tax() + to_paisa(self.settled.tax() * self.cess)
        )

    @cached_property
    def settled(self) -> Settlement:
        """It carries the losses of every head. A loss as filed replaces the one that was worked out."""
        facts = self.facts
        if self.chosen:
            settled, others = self.chosen.settled, self.chosen.carried
        else:
            settled = settle(facts.start, facts.gains, facts.brought, facts.exemption)
            others = carry(
                facts.start, (loss for loss in facts.brought if loss.term in ("business", "house"))
            )
        filed = self.filed.losses
        kept = [
            loss for loss in (*settled.carried, *others) if loss.year != facts.start or loss.term not in filed
        ]
        return replace(settled, carried=[*kept, *(Loss(facts.start, *loss) for loss in filed.items())])


def tax_years(
    f_tax_events: pl.DataFrame,
    f_tax_items: pl.DataFrame,
    d_tax_rules: pl.DataFrame,
    first_days: pl.DataFrame,
    tax: TaxSettings,
    as_of: date,
) -> Iterator[Year]:
    """From each person's first event, item, filed loss or `date` in `first_days`, to the as-of date or last item."""
    gains, amounts = _gains(f_tax_events), _amounts(f_tax_items)
    known = defaultdict(list)
    for person, day in first_days.group_by("person").agg(pl.col("date").min()).iter_rows():
        known[person].append(fy_start_year(day))
    filed = [(person, fy) for person, payer in tax.people.items() for fy in payer.years]
    for person, fy in (*f_tax_events["person", "fy"].unique().rows(), *amounts, *filed):
        known[person].append(int(fy[:4]))
    for person, starts in sorted(known.items()):
        payer, last = (
            tax.people.get(person, Taxpayer()),
            max((int(fy[:4]) for own, fy in (*amounts, *gains) if own == person), default=0),
        )
        brought: Sequence[Loss] = []
        for start in range(min(starts), max(fy_start_year(as_of), last) + 1):
            key, (exemption, cess) = (person, fy_label(start)), _terms(d_tax_rules, start)
            facts = Facts(
                start,
                amounts.get(key, {}),
                gains.get(key, {}),
                brought,
                exemption,
                _age(payer.born, start),
                payer.works_for_government,
            )
            year = Year(person, facts, cess, payer.years.get(fy_label(start), TaxYear()))
            brought = year.settled.carried
            yield year


def gains_of(events: pl.DataFrame) -> dict[Bucket, Decimal]:
    taxed = events.filter(IS_GAIN).drop_nulls("taxable_amount").group_by("term", "section", "rate")
    gains: defaultdict[Bucket, Decimal] = defaultdict(Decimal)
    for *taxed_as, gain in taxed.agg(pl.col("taxable_amount").sum()).iter_rows():
        gains[bucket_of(*taxed_as)] += gain
    return gains


def _gains(events: pl.DataFrame) -> dict[tuple[str, str], dict[Bucket, Decimal]]:
    years = events.filter(IS_GAIN).partition_by("person", "fy", as_dict=True)
    return {(person, fy): gains_of(rows) for (person, fy), rows in years.items()}


def _amounts(f_tax_items: pl.DataFrame) -> dict[tuple[str, str], dict[str, Decimal]]:
    amounts: dict[tuple[str, str], dict[str, Decimal]] = {}
    for person, fy, item, amount in (
        f_tax_items.group_by("person", "fy", "item").agg(pl.col("counted").sum()).iter_rows()
    ):
        amounts.setdefault((person, fy), {})[item] = amount
    return amounts


def _age(born: date | None, start: int) -> int:
    """An age is reached on the day before the birthday, so one of 1 April counts in the year before."""
    return start - fy_start_year(born - timedelta(1)) if born else 0


def _terms(rules: pl.DataFrame, start: int) -> tuple[Decimal, Decimal]:
    """The exemption and the cess are those of the rule for listed shares on the year's last day."""
    has_begun = (pl.col("sold_from") <= date(start + 1, 3, 31)).fill_null(True)
    ordinary = rules.filter(has_begun, pl.col("kind").is_null(), tax_type="listed_equity")
    exemption, cess = ordinary.sort("precedence").select("exemption", "cess").row(-1)
    return exemption or ZERO, cess
