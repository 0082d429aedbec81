from decimal import Decimal

import pytest
from pydantic import ValidationError

from pfetl_assets.finance.tax.set_off import Bucket, Loss, settle
from pfetl_assets.settings import Settings
from pfetl_assets_tests.investments.portfolios import figures, portfolio

SLAB, SHORT = Bucket("short", "slab", Decimal("0.3")), Bucket("short", "111A", Decimal("0.2"))
OTHER, EQUITY = Bucket("long", "112", Decimal("0.125")), Bucket("long", "112A", Decimal("0.125"))
EARLY, INTRADAY = Bucket("long", "112A", Decimal("0.1")), Bucket("intraday", "43(5)", Decimal("0.3"))


@pytest.mark.parametrize(
    ("gains", "brought", "taxable", "carried"),
    [
        pytest.param(
            {SHORT: 50, EQUITY: -80}, [], {SHORT: 50}, [(2024, "long", 80)], id="long loss, short gain"
        ),
        pytest.param(
            {SLAB: -70, SHORT: 50, OTHER: 60}, [], {OTHER: 40}, [], id="short loss reaches long gains"
        ),
        pytest.param({SLAB: 50, SHORT: 50}, [(2020, "short", 60)], {SHORT: 40}, [], id="highest rate first"),
        pytest.param({OTHER: 50, EQUITY: 150}, [(2020, "long", 60)], {EQUITY: 40}, [], id="112 before 112A"),
        pytest.param(
            {EQUITY: 90}, [(2020, "long", 95)], {}, [(2020, "long", 5)], id="losses before the exemption"
        ),
        pytest.param({EARLY: 70, EQUITY: 70}, [], {EARLY: 40}, [], id="one exemption, dearer side first"),
        pytest.param(
            {OTHER: 30},
            [(2020, "long", 40), (2016, "short", 50)],
            {},
            [(2020, "long", 40)],
            id="oldest first, then it lapses",
        ),
        pytest.param(
            {SHORT: 50, INTRADAY: -20}, [], {SHORT: 50}, [(2024, "intraday", 20)], id="intraday loss apart"
        ),
        pytest.param(
            {SHORT: -50, INTRADAY: 20}, [], {INTRADAY: 20}, [(2024, "short", 50)], id="intraday gain apart"
        ),
    ],
)
def test_set_off(gains, brought, taxable, carried):
    amounts = {bucket: Decimal(gain) for bucket, gain in gains.items()}
    year = settle(2024, amounts, [Loss(*loss) for loss in brought], exemption=Decimal(100))
    assert {bucket: gain for bucket, gain in year.taxable.items() if gain} == taxable
    assert year.carried == carried


def test_years_without_a_sale_carry_the_loss_until_it_lapses():
    book = portfolio("2018-05-02,SHARE,buy,10,100 2018-06-01,SHARE,sell,10,60", as_of="2027-04-30")
    assert figures(book.rows("Tax_Year_Summary", "loss_carried_forward", "loss_lapsed")) == [
        *[(400, 0)] * 8,
        (0, 400),
        (0, 0),
    ]


def test_each_person_has_an_exemption_a_slab_rate_and_filed_losses():
    trades = " ".join(
        f"2023-05-02,SHARE,buy,1000,100,,{account} 2025-06-02,SHARE,sell,1000,300,,{account}"
        f" 2025-05-02,DEBT,buy,100,100,,{account} 2025-06-02,DEBT,sell,100,200,,{account}"
        for account in ("mine", "hers")
    )
    spouse = {
        "slab_rate": "0.05",
        "years": {"2021-22": {"long_term_loss": 15000}, "2025-26": {"slab_rate": "0.1"}},
    }
    book = portfolio(trades, settings={"people": {"spouse": ["hers"]}, "tax": {"people": {"spouse": spouse}}})
    assert figures(
        book.rows("Tax_Year_Summary", "person", "exemption_used", "capital_gains_tax", "cess", fy="2025-26")
    ) == [
        ("self", 125000, 3000 + 9375, 495),
        ("spouse", 125000, 1000 + 7500, 340),
    ]
    steps = book.rows(
        "Tax_Capital_Gains",
        "gain",
        "loss_set_off",
        "exemption_used",
        "taxable_gain",
        person="spouse",
        term="long",
    )
    assert figures(steps) == [(200000, 15000, 125000, 60000)]


def test_a_filed_loss_replaces_the_one_worked_out():
    never_filed = {"tax": {"people": {"self": {"years": {"2024-25": {"short_term_loss": 0}}}}}}
    book = portfolio("2024-05-02,SHARE,buy,10,100 2024-06-03,SHARE,sell,10,60", settings=never_filed)
    assert figures(book.rows("Tax_Year_Summary", "short_term_gain", "loss_carried_forward")) == [(-400, 0)]


@pytest.mark.parametrize(
    ("tax", "complaint"),
    [
        ({"slab_rate": 30}, "less than or equal to 1"),
        ({"people": {"slef": {}}}, 'Did you mean "self"'),
        ({"people": {"self": {"years": {"2024-26": {}}}}}, "not a financial year"),
    ],
)
def test_wrong_tax_settings_are_refused(tax, complaint):
    with pytest.raises(ValidationError, match=complaint):
        Settings.model_validate({"tax": tax})
