"""The pure computation: worked cases, and properties across each threshold."""

from datetime import date
from decimal import Decimal
from random import Random

import pytest

from pfetl_assets.finance.tax.income import items, payments
from pfetl_assets.finance.tax.income.computation import Facts, compute, to_ten
from pfetl_assets.finance.tax.set_off import Bucket, Loss
from pfetl_assets.reference.income_tax import rules_by_year

LAKH = 100_000
BUCKETS = {
    "short": Bucket("short", "111A", Decimal("0.2")),
    "long": Bucket("long", "112A", Decimal("0.125")),
    "other": Bucket("long", "112", Decimal("0.125")),
    "intraday": Bucket("intraday", "43(5)", Decimal("0.3")),
}
EVERY_RULES = [(fy, rules) for fy, both in rules_by_year().items() for rules in both]
every_rules = pytest.mark.parametrize(
    ("fy", "rules"), EVERY_RULES, ids=[f"{fy} {rules.regime}" for fy, rules in EVERY_RULES]
)


def rules_of(fy, regime):
    return next(rules for rules in rules_by_year()[fy] if rules.regime == regime)


def computed(rules, fy="2025-26", age=40, brought=(), **amounts):
    gains = {bucket: Decimal(amounts.pop(name)) for name, bucket in BUCKETS.items() if name in amounts}
    rules = rules_of(fy, rules) if isinstance(rules, str) else rules
    return compute(
        Facts(
            int(fy[:4]),
            {name: Decimal(v) for name, v in amounts.items()},
            gains,
            brought,
            Decimal(125000),
            age,
        ),
        rules,
    )


@pytest.mark.parametrize(
    ("regime", "facts", "total", "tax"),
    [
        ("new", {"salary": 12_75_000}, 12_00_000, 0),
        ("new", {"other_income": 12_20_000}, 12_20_000, 20_800),
        ("new", {"other_income": 7_20_000, "fy": "2023-24"}, 7_20_000, 20_800),
        ("new", {"other_income": 11 * LAKH, "short": 2 * LAKH}, 13 * LAKH, 41_600),
        ("new", {"deposit_interest": LAKH, "long": 6 * LAKH}, 7 * LAKH, 22_750),
        ("old", {"other_income": 4 * LAKH, "short": 50_000}, 4_50_000, 5_200),
        ("old", {"other_income": 50_50_000}, 50_50_000, (13_12_500 + 50_000) * 1.04),
        ("old", {"deposit_interest": 7 * LAKH, "age": 65}, 6_50_000, 41_600),
        ("old", {"salary": 10 * LAKH, "rent_received": LAKH, "let_out_interest": 4 * LAKH}, 7_50_000, 65_000),
        (
            "new",
            {"salary": 20_75_000, "rent_received": LAKH, "let_out_interest": 4 * LAKH},
            20 * LAKH,
            2_08_000,
        ),
        ("old", {"salary": 10_50_000, "deduction_80ccd_1b": 80_000, "deduction_80c": LAKH}, 8_20_000, 79_560),
        ("new", {"salary": 20_75_000, "futures_and_options": -3 * LAKH, "short": LAKH}, 20 * LAKH, 2_08_000),
        ("new", {"other_income": 20 * LAKH, "intraday": -LAKH}, 20 * LAKH, 2_08_000),
    ],
)
def test_worked_cases(regime, facts, total, tax):
    found = computed(regime, **facts)
    assert (found.income.total, found.tax) == (total, round(tax))


def test_what_a_loss_cannot_offset_is_carried_and_used_under_its_own_head():
    year = computed(
        "old", salary=10 * LAKH, futures_and_options=-3 * LAKH, short=LAKH, let_out_interest=5 * LAKH
    )
    assert sorted(year.carried) == [Loss(2025, "business", 2 * LAKH), Loss(2025, "house", 3 * LAKH)]
    following = computed(
        "old", "2026-27", brought=year.carried, business_income=LAKH, intraday=30_000, other_income=LAKH
    )
    assert (following.income.total, sorted(following.carried)[0].amount) == (LAKH, 70_000)


@pytest.mark.parametrize(("amount", "rounded"), [("104.99", 100), ("105", 110), ("-15.5", -20)])
def test_rounding_to_ten(amount, rounded):
    assert to_ten(Decimal(amount)) == rounded


def households(rules, seed):
    """Each has a total income near a threshold of the slabs, the rebate or the surcharge."""
    random = Random(seed)
    for threshold in (rules.rebate.income, *(start for start, _ in (*rules.slabs, *rules.surcharge))):
        for _ in range(12):
            shares = {
                name: random.random() * (random.random() < 0.4)
                for name in ("dividends", "short", "long", "other")
            }
            shares["other_income"] = random.choice([0.01, 1, 5])
            total = int(threshold) + random.choice([0, 10, -10, random.randint(-60_000, 3 * LAKH)])
            yield (
                {name: round(total * share / sum(shares.values())) for name, share in shares.items()}
                | {"age": random.choice([30, 65, 85])},
                random,
            )


@every_rules
def test_a_deduction_never_raises_the_tax(fy, rules):
    for facts, random in households(rules, 1):
        deduction = {
            random.choice([*items.DEDUCTIONS, "home_loan_interest"]): random.choice(
                [10, 900, 40_000, 3 * LAKH]
            )
        }
        assert computed(rules, fy, **facts, **deduction).tax <= computed(rules, fy, **facts).tax, facts


@every_rules
def test_more_income_never_costs_more_than_itself_but_at_the_old_rebates_cliff(fy, rules):
    for facts, random in households(rules, 2):
        more = random.choice([10, 100, 20_000])
        before = computed(rules, fy, **facts)
        after = computed(rules, fy, **facts | {"other_income": facts["other_income"] + more})
        is_cliff = (
            not rules.rebate.has_relief and before.income.total <= rules.rebate.income < after.income.total
        )
        assert is_cliff or 0 <= after.tax - before.tax <= more * Decimal("1.04") + 1, facts


def test_interest_on_short_instalments():
    paid = [(date(2025, 6, 10), Decimal(12_000)), (date(2025, 12, 15), Decimal(40_050))]
    due = payments.instalments(2025, lambda _: Decimal(LAKH), paid, rules_of("2025-26", "new"))
    assert [each.interest for each in due] == [0, 990, 687, 479, 0]


@pytest.mark.parametrize(
    ("paid", "interest"),
    [
        ([], 4000),
        ([(date(2026, 3, 1), 90_000)], 0),
        ([(date(2026, 5, 2), LAKH)], 2000),
        ([(date(2026, 4, 9), 51_000)], 2500),
    ],
)
def test_interest_on_too_little_advance_tax(paid, interest):
    assert payments.interest_234b(2025, Decimal(LAKH), paid, date(2026, 7, 20)) == interest
