from datetime import date, datetime

import pytest

from pfetl_assets.demo.layouts.money_manager import Account, Entry, Group, backup
from pfetl_assets.errors import UsageError
from pfetl_assets_tests.books.ledgers import FEB, IN_DOLLARS, JAN, MAR, SALARY, edited, prices
from pfetl_assets_tests.pipeline import Pipeline

APR, MAY = date(2025, 4, 1), date(2025, 5, 1)
ACCOUNTS = [Account("Card", Group.CARD), Account("Funds", Group.INVESTMENTS), Account("Loan", Group.LOAN)]
MONTHS = [
    SALARY,
    Entry(JAN, "raise", 5000),
    Entry(JAN, "lower", 2000, "Loan"),
    Entry(JAN, "expense", 300, category="Rent"),
    Entry(JAN, "expense", 150, "Card", category="Fun"),
    Entry(JAN, "transfer", 100, to_account="Card"),
    Entry(JAN, "transfer", 200, to_account="Funds"),
    Entry(JAN, "transfer", 50, to_account="Loan"),
    Entry(JAN, "transfer", 25, to_account="Wallet"),
    Entry(MAR, "income", 200, category="Interest"),
    Entry(MAR, "expense", 600, category="Rent"),
    Entry(APR, "expense", 30, category="Rent"),
]


def books(entries=MONTHS, **options):
    return Pipeline({"a.mmbak": backup(entries, ACCOUNTS)}, **options)


def test_a_breakdown_has_empty_months_averages_of_complete_ones_and_a_year_to_date():
    rent = books().rows(
        "Cashflow_Expense_Breakdown",
        "amount",
        "trailing_average",
        "year_to_date",
        "is_provisional",
        category="Rent",
    )
    assert rent == [(300, 300, 300, False), (0, 150, 300, False), (600, 300, 900, False), (30, 300, 30, True)]


def test_the_statement_sorts_cash_flows_and_keeps_adjustments_apart():
    columns = (
        "opening_cash",
        "operating",
        "investing",
        "financing",
        "adjustments",
        "closing_cash",
        "unreconciled",
    )
    assert books().rows("Cashflow_Activity_Summary", *columns)[:2] == [
        (0, 600, -200, -50, 5000, 5350, 0),
        (5350, 0, 0, 0, 0, 5350, 0),
    ]


def test_foreign_cash_and_a_deleted_account_still_reconcile():
    entries = [
        Entry(JAN, "raise", 100, "Abroad"),
        Entry(JAN, "raise", 70, "Old"),
        Entry(FEB, "expense", 30, "Old"),
        Entry(MAR, "income", 1),
    ]
    ledger = edited(
        backup(entries, [Account("Old", deleted=True)]),
        IN_DOLLARS,
        "UPDATE INOUTCOME SET ZMONEY = 8000 WHERE ZMONEY = '100'",
    )
    home = Pipeline({"a.mmbak": ledger, "USDINR=X.csv": prices({JAN: 80, FEB: 85})})
    assert home.rows("Cashflow_Activity_Summary", "exchange_effect", "adjustments", "unreconciled")[:2] == [
        (0, 8070, 0),
        (500, -40, 0),
    ]


def test_rates_and_cover():
    columns = ("savings_rate", "investment_rate", "passive_share", "months_of_cover", "debt_ratio")
    january, february, march, _ = books().rows("Cashflow_Efficiency_Analytics", *columns)
    assert january == pytest.approx((0.55, 0.2, 0, 5300 / 450, 2000 / 5550))
    assert (february[:3], march[2]) == ((None, None, None), 1)


def test_the_budget_is_a_share_of_smoothed_income():
    home = books(settings={"budget": {"emergency_months": 20, "limits": {"rent": 500}}})
    columns = (
        "smoothed_income",
        "core_variance",
        "other_variance",
        "investment_variance",
        "emergency_fund_gap",
    )
    assert home.rows("Forecast_Budget_Variance", *columns)[:2] == [
        (1000, 100, 50, -100, 3700),
        (500, 200, 100, -150, 0),
    ]
    assert home["Forecast_Category_Limits"]["variance"].to_list() == [200, 500, -100, 470]


def test_months_wait_for_a_ledger_that_has_stopped_unless_it_is_closed():
    hers = backup(
        [Entry(JAN, "expense", 9, "Hers"), Entry(date(2025, 2, 10), "expense", 9, "Hers")], ledger="spouse"
    )
    files = {"a.mmbak": backup(MONTHS), "b.mmbak": hers}
    assert Pipeline(files)["Core_Monthly_Fact"]["waiting_for"].to_list()[:3] == [None, "Hers", "Hers"]
    closed = Pipeline(files, settings={"accounts": {"hers": {"is_active": False}}})
    assert closed["Core_Monthly_Fact"]["is_provisional"].to_list() == [False, False, False, True]


def test_an_instalment_entered_ahead_does_not_vouch_for_the_months_before_it():
    ahead = Entry(MAY, "expense", 9, changed=datetime(2025, 2, 5))
    assert books([SALARY, ahead])["Core_Monthly_Fact"]["is_provisional"].to_list() == [
        False,
        True,
        True,
        True,
        True,
    ]


def test_a_ledger_that_begins_late_in_a_month_has_missed_some_of_it():
    late = [Entry(date(2025, 1, 20), "expense", 9), Entry(MAR, "expense", 9)]
    assert books(late)["Core_Monthly_Fact"]["is_provisional"].to_list() == [True, False, True]


def test_settings_override_by_name_and_the_rules_say_so():
    home = books(
        settings={"accounts": {"wallet": {"role": "illiquid"}}, "categories": {"Fun": {"is_core": True}}}
    )
    assert home.rows("Cashflow_Activity_Summary", "investing")[0] == (-225,)
    assert home.rows("m_Financial_Rules", "subject", "value", "reason", rule="is_core") == [
        ("expense: Fun / Fun", "true", 'The settings, under categories."Fun".'),
        ("expense: Rent / Rent", "true", 'A name says "Rent".'),
    ]


@pytest.mark.parametrize(
    ("settings", "complaint"),
    [
        ({"accounts": {"Walet": {"role": "cash"}}}, 'accounts."Walet".*Did you mean "Wallet"'),
        ({"categories": {"Salery": {"is_active": True}}}, 'Did you mean "Salary"'),
        ({"categories": {"Salary": {"is_core": True}}}, "no expense category, which is_core is for"),
        ({"budget": {"limits": {"Rnt": 5}}}, 'budget.limits."Rnt".*Did you mean "Rent"'),
    ],
)
def test_a_name_that_matches_nothing_is_an_error(settings, complaint):
    with pytest.raises(UsageError, match=complaint):
        books(settings=settings)["Forecast_Category_Limits"]


def test_a_limit_may_name_a_deleted_category_that_is_used_only_after_the_as_of_date():
    ledger = edited(
        backup([SALARY, Entry(MAR, "expense", 9, category="Wedding")]),
        "UPDATE ZCATEGORY SET C_IS_DEL = 1 WHERE NAME = 'Wedding'",
    )
    home = Pipeline({"a.mmbak": ledger}, as_of="2025-01-31", settings={"budget": {"limits": {"Wedding": 5}}})
    assert home.rows("Forecast_Category_Limits", "actual", "variance") == [(0, 5)]
