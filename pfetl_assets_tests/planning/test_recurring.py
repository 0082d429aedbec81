"""What comes round, and what is worth a second look."""

import random
from datetime import date

import pytest

from pfetl_assets_tests.books.cases import bank, home, other_bank, stated

NETFLIX, SHOP = "UPI-NETFLIX", "UPI-BIGBASKET"


def monthly(narration, *amounts, day=5):
    return [
        (f"{day:02d}/{month:02d}", narration, -amount) for month, amount in enumerate(amounts, 1) if amount
    ]


def books(*rows, files=(), until="30/06"):
    in_order = sorted(rows, key=lambda row: row[0].split("/")[::-1])
    return home(bank(*in_order, period=("01/01", until)), *files)


def series(found, *columns):
    return sorted(found.rows("Cashflow_Recurring", *columns))


def flags(found):
    return [
        (kind, f"{day:%d/%m}", amount)
        for kind, day, amount in found.rows("Cashflow_Unusual", "kind", "date", "amount")
    ]


def test_a_subscription_has_its_rhythm_next_day_cost_and_price_change():
    found = books(*monthly(NETFLIX, 499, 499, 499, 499, 649, 649))
    columns = ("kind", "rhythm", "status", "next_due", "yearly_cost", "earlier_amount", "changed_on")
    assert series(found, *columns) == [
        ("subscription", "monthly", "active", date(2025, 7, 5), 7788, 499, date(2025, 5, 5))
    ]
    assert flags(found) == [("price_rise", "05/05", 649)]


def test_two_plans_with_one_payee_are_two_series():
    found = books(*monthly(NETFLIX, *[199] * 6), *monthly(NETFLIX, 499, 499, 499, 499, 499, 649, day=20))
    assert series(found, "amount", "payments") == [(199, 6), (649, 6)]


@pytest.mark.parametrize(
    ("until", "status", "raised"),
    [
        ("08/05", "active", []),
        ("31/05", "missed", [("missed_payment", "05/05", 499)]),
        ("30/09", "ended", []),
    ],
)
def test_a_payment_is_missed_only_as_far_as_the_statement_reaches(until, status, raised):
    found = books(*monthly(NETFLIX, *[499] * 4), until=until)
    assert (series(found, "status"), flags(found)) == ([(status,)], raised)


def test_instalments_premiums_and_bills():
    rows = [
        *monthly("ACH D- HOME LOAN EMI 4321", *[40_000] * 7),
        *monthly("ACH D- LIC OF INDIA PREMIUM", 9000, 0, 0, 9000, 0, 0, 9000),
        *monthly("BILLPAY BESCOM ELECTRICITY", 1000, 1300, 0, 2100, 1900, 1500, 1200),
    ]
    found = books(*rows, files=[stated(("01/01", "Home loan 4321", 3_000_000, "9%"))], until="31/07")
    assert series(found, "kind", "rhythm", "yearly_cost", "skipped") == [
        ("bill", "monthly", 18_000, 1),
        ("instalment", "monthly", 480_000, 0),
        ("premium", "quarterly", 36_000, 0),
    ]
    assert flags(found) == []


def shopping(seed=0):
    rng = random.Random(seed)
    return [
        (
            f"{rng.randint(1, 28):02d}/{month:02d}",
            shop,
            -rng.choice([150, 200, 250, 500, rng.randint(80, 3000)]) - count,
        )
        for month in range(1, 7)
        for shop in (SHOP, "UPI-SWIGGY", "UPI-UBER", "UPI-AMAZON")
        for count in range(rng.randint(2, 9))
    ]


@pytest.mark.parametrize("seed", range(3))
def test_ordinary_months_raise_nothing(seed):
    fares = [(f"{day:02d}/03", "UPI-METRO RAIL", -120) for day in range(3, 8) for _ in range(2)]
    found = books(*shopping(seed), *fares)
    assert (series(found, "payee"), len(flags(found)) <= 1) == ([], True)


def test_a_double_debit_is_flagged_unless_it_came_back():
    twice = [*monthly(NETFLIX, *[499] * 6), ("06/04", NETFLIX, -499)]
    assert flags(books(*twice)) == [("double_debit", "06/04", 499)]
    assert series(books(*twice), "payments") == [(6,)]
    assert flags(books(*twice, ("09/04", "UPI-NETFLIX-REFUND", 499))) == []


def test_a_charge_far_outside_the_habit_is_flagged():
    assert ("large_charge", "29/06", 48_000) in flags(books(*shopping(), ("29/06", SHOP, -48_000)))
    assert flags(books(("29/06", SHOP, -48_000))) == []


LIC = "ACH D- LIC OF INDIA PREMIUM"


@pytest.mark.parametrize(
    ("rows", "wanted", "raised"),
    [
        pytest.param(
            [*monthly(LIC, *[4000] * 6), ("20/06", LIC, -50_000)], [("active", 48_000)], [], id="a one-off"
        ),
        pytest.param(
            [*monthly(LIC, *[4000] * 6), ("06/06", LIC, -700)], [("active", 48_000)], [], id="one next day"
        ),
        pytest.param(
            monthly("ACH D- INDIAN CLEARING CORP", *[5000] * 6) * 3,
            [("active", 180_000)],
            [],
            id="equal SIPs",
        ),
        pytest.param(
            monthly(NETFLIX, 500, 500, 500, 500, 450, 500), [("active", 6000)], [], id="one short payment"
        ),
        pytest.param(
            [*monthly(LIC, *[4000] * 6), ("05/06", "ACH RETURN LIC OF INDIA", 4000)],
            [("missed", 48_000)],
            [("missed_payment", "05/06", 4000)],
            id="a bounce",
        ),
    ],
)
def test_odd_payments_do_not_mislead(rows, wanted, raised):
    found = books(*rows)
    assert (series(found, "status", "yearly_cost"), flags(found)) == (wanted, raised)


def test_two_accounts_may_pay_one_payee():
    found = books(
        *monthly(LIC, *[4000] * 6), files=[other_bank(*monthly(LIC, *[2500] * 6, day=20), opening=90_000)]
    )
    assert series(found, "status", "amount") == [("active", 2500), ("active", 4000)]
