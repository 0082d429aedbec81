"""Each person's financial years in turn, each starting with the losses that the last one left."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date
from decimal import Decimal

import polars as pl

from pfetl_assets.decimals import ZERO
from pfetl_assets.finance.dates import fy_label, fy_start_year
from pfetl_assets.finance.tax.set_off import Bucket, Loss, Settlement, bucket_of, settle
from pfetl_assets.settings.tax import Taxpayer, TaxSettings, TaxYear


@dataclass(frozen=True)
class Year:
    person: str
    start: int
    gains: Mapping[Bucket, Decimal]
    brought: Sequence[Loss]
    exemption: Decimal
    cess: Decimal
    filed: TaxYear

    @property
    def fy(self) -> str:
        return fy_label(self.start)

    def settled(self, more: Iterable[tuple[Bucket, Decimal]] = ()) -> Settlement:
        """`more` are the gains of sales that are only supposed."""
        gains = defaultdict(Decimal, self.gains)
        for bucket, gain in more:
            gains[bucket] += gain
        settlement = settle(self.start, gains, self.brought, self.exemption)
        stated = {"short": self.filed.short_term_loss, "long": self.filed.long_term_loss}
        filed = [Loss(self.start, term, amount) for term, amount in stated.items() if amount is not None]
        kept = [
            loss for loss in settlement.carried if loss.year != self.start or stated.get(loss.term) is None
        ]
        return replace(settlement, carried=[*kept, *filed])


def tax_years(
    f_tax_events: pl.DataFrame,
    d_tax_rules: pl.DataFrame,
    first_days: pl.DataFrame,
    tax: TaxSettings,
    as_of: date,
) -> Iterator[Year]:
    """From each person's first event, filed loss or `date` in `first_days`, to the year of the as-of date."""
    gains = _gains(f_tax_events)
    begins = pl.concat(rows.select("person", "date") for rows in (f_tax_events, first_days))
    starts = [(person, fy_start_year(day)) for person, day in begins.group_by("person").min().iter_rows()]
    starts += [(person, int(fy[:4])) for person, payer in tax.people.items() for fy in payer.years]
    for person, first in sorted(dict(sorted(starts, reverse=True)).items()):
        brought: Sequence[Loss] = []
        for start in range(first, fy_start_year(as_of) + 1):
            filed = tax.people.get(person, Taxpayer()).years.get(fy_label(start), TaxYear())
            year = Year(
                person, start, gains[person, fy_label(start)], brought, *_terms(d_tax_rules, start), filed
            )
            brought = year.settled().carried
            yield year


def _gains(events: pl.DataFrame) -> defaultdict[tuple[str, str], defaultdict[Bucket, Decimal]]:
    taxed = events.filter(pl.col("head").is_in(["capital_gains", "speculative"]), source="disposal")
    totals = taxed.drop_nulls("taxable_amount").group_by("person", "fy", "term", "section", "rate")
    gains: defaultdict[tuple[str, str], defaultdict[Bucket, Decimal]] = defaultdict(
        lambda: defaultdict(Decimal)
    )
    for person, fy, term, section, rate, gain in totals.agg(pl.col("taxable_amount").sum()).iter_rows():
        gains[person, fy][bucket_of(term, section, rate)] += gain
    return gains


def _terms(rules: pl.DataFrame, start: int) -> tuple[Decimal, Decimal]:
    """The exemption and the cess are those of the rule for listed shares on the year's last day."""
    has_begun = (pl.col("sold_from") <= date(start + 1, 3, 31)).fill_null(True)
    ordinary = rules.filter(has_begun, pl.col("kind").is_null(), tax_type="listed_equity")
    exemption, cess = ordinary.sort("precedence").select("exemption", "cess").row(-1)
    return exemption or ZERO, cess
