"""The tax on a total income: slabs, special rates, rebate, surcharge and cess."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from decimal import Decimal

from pfetl_assets.decimals import ZERO, to_paisa
from pfetl_assets.finance.tax.set_off import Bucket, absorb, by_rate
from pfetl_assets.reference.income_tax import Bands, Rules


@dataclass(frozen=True)
class TotalIncome:
    at_slabs: Decimal
    special: Mapping[Bucket, Decimal]  # gains under sections 111A, 112 and 112A, before the exemption
    dividends: Decimal  # the part of `at_slabs` whose surcharge is capped
    exemption: Decimal  # of section 112A
    age: int

    @property
    def total(self) -> Decimal:
        return self.at_slabs + sum(self.special.values(), ZERO)

    def less(self, amount: Decimal) -> "TotalIncome":
        """Income at the slabs goes first, its dividends last, and then the gains at the highest rate."""
        taken, special = min(amount, self.at_slabs), dict(self.special)
        absorb(amount - taken, special, by_rate(special))
        left = self.at_slabs - taken
        return replace(self, at_slabs=left, dividends=min(self.dividends, left), special=special)


@dataclass(frozen=True)
class Liability:
    slab_tax: Decimal
    special_tax: Decimal
    basic_exemption_used: Decimal  # against gains
    rebate: Decimal
    surcharge: Decimal  # after its marginal relief
    surcharge_relief: Decimal
    cess: Decimal

    @property
    def before_cess(self) -> Decimal:
        return self.slab_tax + self.special_tax - self.rebate + self.surcharge

    @property
    def tax(self) -> Decimal:
        return self.before_cess + self.cess


def liability(income: TotalIncome, rules: Rules) -> Liability:
    slabs = rules.slabs_at(income.age)
    slab_tax = _by_slabs(income.at_slabs, slabs)
    gains, basic_exemption_used = _taxable_gains(income, max(slabs[0][0] - income.at_slabs, ZERO), rules)
    on_gains = {bucket: to_paisa(gain * bucket.rate) for bucket, gain in gains.items()}
    special_tax = sum(on_gains.values(), ZERO)
    rebate = _rebate(income, slab_tax, on_gains, rules)
    tax = slab_tax + special_tax - rebate
    surcharge, relief = _surcharge(income, slab_tax - rebate, special_tax, rules)
    cess = to_paisa((tax + surcharge) * rules.cess)
    return Liability(slab_tax, special_tax, basic_exemption_used, rebate, surcharge, relief, cess)


def _by_slabs(income: Decimal, slabs: Bands) -> Decimal:
    tax = ZERO
    for start, rate in reversed(slabs):
        tax += max(income - start, ZERO) * rate
        income = min(income, start)
    return to_paisa(tax)


def _taxable_gains(
    income: TotalIncome, unused: Decimal, rules: Rules
) -> tuple[dict[Bucket, Decimal], Decimal]:
    """The gains after the 112A exemption and any unused basic exemption, and how much of the latter they took."""
    gains, order = dict(income.special), by_rate(income.special)
    absorb(income.exemption, gains, [bucket for bucket in order if bucket.section == "112A"])
    return gains, unused - absorb(unused, gains, order if rules.exempts_highest_first else order[::-1])


def _rebate(
    income: TotalIncome, slab_tax: Decimal, on_gains: Mapping[Bucket, Decimal], rules: Rules
) -> Decimal:
    """Just above the limit, marginal relief keeps the tax within the income above it."""
    rebate = rules.rebate
    covered = slab_tax + sum(
        (tax for bucket, tax in on_gains.items() if rebate.covers_gains and bucket.section != "112A"), ZERO
    )
    above = (income.total if rebate.counts_gains else income.at_slabs) - rebate.income
    if above <= 0:
        return min(covered, rebate.most)
    return min(max(covered - above, ZERO), rebate.most) if rebate.has_relief else ZERO


def _surcharge(
    income: TotalIncome, slab_tax: Decimal, special_tax: Decimal, rules: Rules
) -> tuple[Decimal, Decimal]:
    """The surcharge, and the marginal relief that it is net of. Dividends bear the average slab rate."""
    ordinary = income.at_slabs - income.dividends
    passed = [
        (above, rate)
        for threshold, rate in rules.surcharge
        if (above := (ordinary if rate > rules.capped_surcharge else income.total) - threshold) > 0
    ]
    if not passed:
        return ZERO, ZERO
    above, rate = passed[-1]
    tax = slab_tax + special_tax
    on_ordinary = slab_tax * ordinary / income.at_slabs if ordinary else ZERO
    full = to_paisa(on_ordinary * rate + (tax - on_ordinary) * min(rate, rules.capped_surcharge))
    most = liability(income.less(above), rules).before_cess + above
    relief = min(max(tax + full - most, ZERO), full)
    return full - relief, relief
