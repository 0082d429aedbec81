"""One person's computation for one year and regime, from the heads of income to the tax."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from decimal import ROUND_DOWN, Decimal

from pfetl_assets.decimals import ZERO, to_paisa
from pfetl_assets.finance.tax.income import items
from pfetl_assets.finance.tax.income.liability import Liability, TotalIncome, liability
from pfetl_assets.finance.tax.set_off import Bucket, Loss, Settlement, absorb, by_rate, carry, settle
from pfetl_assets.reference.income_tax import Rules

SPECIAL_SECTIONS = ("111A", "112", "112A")


@dataclass(frozen=True)
class Facts:
    """What a year held, whichever the regime."""

    start: int  # the year in which it begins
    amounts: Mapping[str, Decimal] = field(default_factory=dict)  # by item
    gains: Mapping[Bucket, Decimal] = field(default_factory=dict)
    brought: Sequence[Loss] = ()
    exemption: Decimal = ZERO  # of section 112A
    age: int = 0  # reached in the year; 0 if unknown
    works_for_government: bool = False
    is_rounded: bool = True  # to ten, as a return is. A search needs a tax that rises evenly with income

    def of(self, *names: str) -> Decimal:
        return sum([self.amounts[name] for name in names if name in self.amounts], ZERO)


@dataclass(frozen=True)
class Computation:
    rules: Rules
    workings: Mapping[str, Decimal]  # the steps from gross salary to its head
    heads: Mapping[str, Decimal]  # each after the losses of its own head and year; never negative
    gross_total_income: Decimal
    deductions: Mapping[str, Decimal]  # by section, each within its limit
    deducted: Decimal  # their total, as far as the income at the slabs reaches
    income: TotalIncome
    liability: Liability
    settled: Settlement
    carried: Sequence[Loss]  # of the house and the business

    @property
    def tax(self) -> Decimal:
        return self.liability.tax


def compute(facts: Facts, rules: Rules) -> Computation:
    workings = _salary(facts, rules)
    results = {
        "salary": workings["gross_salary"] - workings["salary_exemptions"] - workings["standard_deduction"],
        "house_property": _house_property(facts, rules),
        "business": facts.of("business_income", "futures_and_options") - facts.of("business_expenses"),
        "other_sources": facts.of(*items.OTHER_SOURCES),
    }
    left, settled, carried = _set_off(results, facts, rules)
    special = {
        bucket: gain for bucket, gain in settled.after_set_off.items() if bucket.section in SPECIAL_SECTIONS
    }
    at_slabs = sum(left.values(), ZERO)

    deductions = _deductions(facts, rules)
    deducted = min(sum(deductions.values(), ZERO), at_slabs)
    dividends = min(facts.of(*items.DIVIDENDS), at_slabs - deducted)
    income = TotalIncome(at_slabs - deducted, special, dividends, facts.exemption, facts.age)
    income = _rounded(income) if facts.is_rounded else income

    gross_total_income = at_slabs + sum(special.values(), ZERO)
    heads = _heads(results, settled)
    return Computation(
        rules,
        workings,
        heads,
        gross_total_income,
        deductions,
        deducted,
        income,
        liability(income, rules),
        settled,
        carried,
    )


def to_ten(amount: Decimal) -> Decimal:
    """Sections 288A and 288B: drop the paise, then go to the nearest ten, five upward."""
    rupees = abs(amount).to_integral_value(ROUND_DOWN)
    return (rupees + 5) // 10 * 10 * (-1 if amount < 0 else 1)


def _salary(facts: Facts, rules: Rules) -> dict[str, Decimal]:
    gross = facts.of("salary")
    only_old = facts.of("exempt_allowances", "professional_tax") if rules.regime == "old" else ZERO
    exemptions = min(facts.of("exempt_retirement") + only_old, gross)
    standard = min(rules.standard_deduction, gross - exemptions)
    return {"gross_salary": gross, "salary_exemptions": exemptions, "standard_deduction": standard}


def _house_property(facts: Facts, rules: Rules) -> Decimal:
    annual_value = max(facts.of("rent_received") - facts.of("municipal_tax"), ZERO)
    let_out = to_paisa(annual_value * (1 - rules.house_allowance)) - facts.of("let_out_interest")
    for_repairs = min(facts.of("home_repair_interest"), rules.limit("home_repair_interest"))
    return let_out - min(facts.of("home_loan_interest") + for_repairs, rules.limit("home_loan_interest"))


def _set_off(
    results: Mapping[str, Decimal], facts: Facts, rules: Rules
) -> tuple[dict[str, Decimal], Settlement, list[Loss]]:
    """The income left at the slabs, the gains, and the losses to carry: sections 71, 71B and 72.

    The year's own losses go first, to income at the slabs and then to gains. A business loss never reaches salary.
    """
    left = {head: max(result, ZERO) for head, result in results.items()}
    business_loss = absorb(max(-results["business"], ZERO), left, ["house_property", "other_sources"])
    house_loss = max(-results["house_property"], ZERO)
    usable = min(house_loss, rules.limit("house_loss"))
    for_gains = absorb(usable, left, list(left))
    settled = settle(facts.start, facts.gains, facts.brought, facts.exemption, business_loss + for_gains)
    by_business = min(settled.other_losses_used, business_loss)
    house_used = usable - for_gains + settled.other_losses_used - by_business

    gains = settled.after_set_off.items()
    left["speculative"] = sum((gain for bucket, gain in gains if bucket.term == "intraday"), ZERO)
    left["slab_gains"] = sum((gain for bucket, gain in gains if bucket.section == "slab"), ZERO)
    offsets = {"house": ["house_property"], "business": ["business", "speculative"]}
    earlier = [
        loss._replace(amount=absorb(loss.amount, left, offsets[loss.term]))
        for loss in sorted(facts.brought)
        if loss.term in offsets
    ]
    own = [Loss(facts.start, "business", business_loss - by_business)]
    # In the new regime a house's loss is deemed to have had its effect: section 115BAC(3).
    own += [Loss(facts.start, "house", house_loss - house_used)] if rules.limit("house_loss") else []
    return left, settled, carry(facts.start, [*earlier, *own])


def _heads(results: Mapping[str, Decimal], settled: Settlement) -> dict[str, Decimal]:
    heads = {head: max(result, ZERO) for head, result in results.items()}
    speculative = sum((gain for bucket, gain in settled.netted.items() if bucket.term == "intraday"), ZERO)
    heads["business"] += speculative
    return heads | {"capital_gains": sum(settled.netted.values(), ZERO) - speculative}


def _deductions(facts: Facts, rules: Rules) -> dict[str, Decimal]:
    """Chapter VI-A. What is paid into NPS beyond its own limit counts under 80C."""

    def within(limit: str, *names: str) -> Decimal:
        return min(facts.of(*names), rules.limit(limit))

    is_senior = facts.age >= rules.senior_age
    own_nps = within("section_80ccd_1b", "deduction_80ccd_1b")
    share = rules.government_nps if facts.works_for_government else rules.employer_nps
    parents = within("section_80d", "deduction_80d_parents") + facts.of("deduction_80d_senior_parents")
    return {
        "80c": min(facts.of("deduction_80c", "deduction_80ccd_1b") - own_nps, rules.limit("section_80c")),
        "80ccd_1b": own_nps,
        "80ccd_2": min(
            facts.of("employer_nps"), to_paisa(share * (facts.of("basic_salary") or facts.of("salary")))
        ),
        "80d": within("section_80d_senior" if is_senior else "section_80d", "deduction_80d")
        + min(parents, rules.limit("section_80d_senior")),
        "80tt": within("section_80ttb", "savings_interest", "deposit_interest")
        if is_senior
        else within("section_80tta", "savings_interest"),
        "other": facts.of("deduction_other") if rules.regime == "old" else ZERO,
    }


def _rounded(income: TotalIncome) -> TotalIncome:
    """The difference falls on the income at the slabs or, with none, on the gain at the highest rate."""
    excess = income.total - to_ten(income.total)
    if excess >= 0:
        return income.less(excess)
    if income.at_slabs:
        return replace(income, at_slabs=income.at_slabs - excess)
    highest = next(bucket for bucket in by_rate(income.special) if income.special[bucket])
    return replace(income, special={**income.special, highest: income.special[highest] - excess})
