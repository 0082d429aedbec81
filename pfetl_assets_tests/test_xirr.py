import random
from datetime import date, timedelta
from decimal import Decimal

import numpy as np
import pytest

from pfetl_assets.finance.investments.xirr import xirr, xirr_rows


def rate_of(*flows):
    """Each flow is a number of days from the start, and an amount."""
    return xirr((date(2021, 1, 1) + timedelta(days), amount) for days, amount in flows)


@pytest.mark.parametrize(
    ("days", "received"),
    [(365, 110), (365, 100), (365, 50), (3650, 1), (14600, 100_000), (1, 101), (1, 200), (7, 60)],
)
def test_two_flows_give_the_compound_rate(days, received):
    assert rate_of((0, -100), (days, received)) == pytest.approx(
        (received / 100) ** (365 / days) - 1, rel=1e-9
    )


def test_order_sign_and_splitting_a_flow_change_nothing():
    assert rate_of((365, -110), (0, Decimal("40.5")), (0, 59.5)) == pytest.approx(0.1)


@pytest.mark.parametrize(
    "flows",
    [
        [],
        [(0, -1)],
        [(0, -1), (9, -1)],
        [(0, -1), (9, 0)],
        [(0, -1), (0, 2)],
        [(0, -100), (365, 100), (730, -100)],
    ],
    ids=["none", "one", "only payments", "nothing back", "one day", "no root"],
)
def test_flows_without_a_rate_give_none(flows):
    assert rate_of(*flows) is None


@pytest.mark.parametrize(("a", "b", "nearest"), [(0.1, 0.2, 0.1), (-0.05, 0.3, -0.05), (-0.4, 0.1, 0.1)])
def test_of_two_rates_the_one_nearest_zero_is_given(a, b, nearest):
    assert rate_of((0, -1), (365, 2 + a + b), (730, -(1 + a) * (1 + b))) == pytest.approx(nearest)


def test_many_plans_at_once_each_recover_the_rate_they_grew_at():
    chance = random.Random(1)
    days = np.array(sorted(chance.sample(range(3650), 60)))
    rates = [chance.uniform(-0.6, 1.5) for _ in range(200)]
    amounts = np.array([[-chance.choice([0, 500, 5000]) for _ in days] for _ in rates], dtype=float)
    for row, rate in zip(amounts, rates, strict=True):
        row[-1] = -row[:-1] @ (1 + rate) ** ((days[-1] - days[:-1]) / 365)
    assert xirr_rows(days, amounts) == pytest.approx(rates, abs=1e-9)


def test_an_unknown_amount_leaves_only_its_own_row_without_a_rate():
    amounts = np.array([[-100, np.nan, 121], [-100, 0, 121], [0, -100, 90]])
    assert xirr_rows(np.array([0, 365, 730]), amounts) == pytest.approx([np.nan, 0.1, -0.1], nan_ok=True)
