"""The plan, entered as trades, does what it said."""

import random
from datetime import date, timedelta
from decimal import Decimal

import pytest

from pfetl_assets_tests.investments.portfolios import portfolio

TODAY = date(2026, 1, 15)
PEOPLE = 25  # each has a history of their own, so that one run tries many
ROUNDING = 4  # the tax on the ten rupees to which total income is rounded
INSTRUMENTS = ("SHARE", "OTHER", "FUND", "DEBT", "GOLD")


def history(rng, account):
    for name in INSTRUMENTS:
        held, scale = 0, 1000 if name in ("FUND", "DEBT") else 1
        ages = [rng.randint(0, rng.choice([200, 400, 1500, 3300])) for _ in range(rng.randint(0, 7))]
        for age in sorted(ages + [0] * (rng.random() < 0.1), reverse=True):
            is_sale = held and rng.random() < 0.35
            units = rng.randint(1, held if is_sale else 900 * scale)
            held += -units if is_sale else units
            side, price = ("sell", rng.uniform(150, 700)) if is_sale else ("buy", rng.uniform(50, 550))
            yield f"{TODAY - timedelta(age)},{name},{side},{units / scale},{price:.2f},{rng.randint(0, 40)},{account}"


def household(seed):
    rng = random.Random(seed)
    people = {f"p{n}": [f"A{n}", f"B{n}"][: rng.randint(1, 2)] for n in range(PEOPLE)}
    trades = [line for accounts in people.values() for account in accounts for line in history(rng, account)]
    bonuses = [
        f"{TODAY - timedelta(rng.randint(0, 300))},{name},bonus,1,{rng.randint(1, 4)}"
        for name in ("SHARE", "FUND")
    ]
    prices = [
        f"{TODAY},{name},{rng.uniform(200, 400):.{4 if name in ('FUND', 'DEBT') else 2}f}"
        for name in INSTRUMENTS
    ]
    losses = {
        person: {
            "years": {
                rng.choice(["2017-18", "2023-24"]): {
                    rng.choice(["short_term_loss", "long_term_loss"]): rng.randint(1, 90_000)
                }
            }
        }
        for person in rng.sample(sorted(people), PEOPLE // 3)
    }
    incomes = [f"2025-26,{person},other_income,{rng.choice([1, 6, 13, 30, 52]) * 10**5}" for person in people]
    options = {
        "settings": {"people": people, "tax": {"people": losses}},
        "files": {"income.csv": "\n".join(["fy,person,item,amount", *incomes])},
        "as_of": TODAY,
        "fmv_2018": 280,
    }
    return lambda more=(): portfolio(
        " ".join([*trades, *more]), " ".join(bonuses), " ".join(prices), **options
    )


def this_year(book):
    rows = book.rows(
        "Tax_Year_Summary",
        "person",
        "whole_tax",
        "loss_carried_forward",
        "speculative_gain",
        fy="2025-26",
    )
    return {person: figures for person, *figures in rows}


@pytest.mark.parametrize("seed", range(2))
def test_the_tax_changes_as_predicted_and_never_rises(seed):
    build = household(seed)
    before = build()
    plan = before["Tax_Harvest_Plan"]
    assert set(plan["purpose"]) == {"book_loss", "use_exemption", "keep_losses"}
    price = dict(before.rows("w_Closing_Prices", "isin", "price", closing_date=TODAY))
    sales = plan.drop_nulls("isin").select("isin", "quantity", "account").rows()
    after = build(f"{TODAY},{isin},sell,{units},{price[isin]},,{account}" for isin, units, account in sales)
    assert set(after["f_Investment_Realized_Events"]["status"]) == {"complete"}
    result = this_year(after)
    for person, (tax, carried, intraday) in this_year(before).items():
        new_tax, new_carried, new_intraday = result[person]
        assert abs(new_tax - tax - plan.filter(person=person)["tax_change"].sum()) <= Decimal("0.02"), person
        assert new_tax <= tax + ROUNDING
        assert new_carried >= carried - Decimal("0.02")
        assert new_intraday == intraday
