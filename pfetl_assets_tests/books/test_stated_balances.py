from datetime import date

import pytest

from pfetl_assets.demo.layouts.money_manager import Account, Entry, Group, backup
from pfetl_assets_tests.books.cases import Books
from pfetl_assets_tests.books.ledgers import JAN


def books(*lines, ledger=None, as_of="2026-01-31", **accounts):
    files = {"balances.csv": "\n".join(["date,account,balance,kind,rate,locked_until", *lines, ""])}
    return Books(
        files | ({"a.mmbak": ledger} if ledger else {}), as_of=as_of, settings={"accounts": accounts}
    )


def test_a_balance_accrues_until_the_next_and_shows_its_age():
    home = books("2025-01-31,My PPF,1000,,10%,", "2026-02-15,my ppf,5000,,,", as_of="2026-03-31")
    rows = home.rows("Wealth_Asset_Breakdown", "market_value", "value_age_days")
    assert (rows[0], *rows[12:]) == ((1000, 0), (1100, 365), (5000, 13), (5000, 44))


def test_the_kind_decides_debt_liquidity_and_what_could_fund_retirement():
    home = books(
        "2026-01-01,Home loan,300,,,",
        "2026-01-01,Flat,1000,,,",
        "2026-01-01,Old job,50,EPF,,",
        "2026-01-01,FD,20,,,",
        "2026-01-01,Tax saver,7,deposit,,2026-02-01",
    )
    assert home.latest("net_worth_market", "liabilities", "liquid_assets") == (777, 300, 20)
    assert home.rows("Wealth_FIRE_Analytics", "corpus", "locked_corpus") == [(-223, 57)]


def test_a_lock_ends_on_its_day():
    home = books("2025-12-01,PPF,7,,,2026-01-31")
    assert home.rows("Core_Monthly_Fact", "liquid_assets") == [(0,), (7,)]


def test_an_account_that_is_in_the_ledger_too_counts_once():
    entries = [Entry(JAN, "raise", 900, "EPF"), Entry(date(2025, 3, 5), "income", 60, "EPF", "Salary")]
    home = books(
        "2025-02-28,epf,1000,,,",
        ledger=backup(entries, [Account("EPF", Group.INVESTMENTS)]),
        as_of="2025-03-31",
    )
    assert home.rows("Core_Monthly_Fact", "net_worth_book", "net_worth_market") == [
        (900, 900),
        (1000, 1000),
        (1060, 1060),
    ]


@pytest.mark.parametrize(
    ("line", "complaint"),
    [
        ("2026-01-01,PPF,7,,7.1,", "not a fraction"),
        ("2026-01-01,PPF,7,pension,,", "not one of"),
        ("2026-01-01,PPF,lots,,,", '"lots"'),
    ],
)
def test_a_bad_line_is_quarantined(line, complaint):
    assert complaint in books(line, "2025-01-01,EPF,1,,,").rejects("w_Balance_Entries")[0].errors[0]


def test_two_values_for_one_day_block_and_an_old_value_warns():
    assert "disagree" in books("2026-01-01,PPF,7,,,", "2026-01-01,PPF,8,,,").messages("w_Balance_Entries")[0]
    assert "balance of 2024-01-01" in books("2024-01-01,PPF,7,,,").messages("Review_Queue")[0]


@pytest.mark.parametrize(
    ("name", "value"),
    [("Debt funds", 7), ("Loan to a friend", 7), ("Rent deposit", 7), ("Credit card", -7), ("home_loan", -7)],
)
def test_a_name_puts_a_balance_on_the_right_side(name, value):
    assert books(f"2026-01-01,{name},7,,,").latest("net_worth_market", "liquid_assets") == (value, 0)


def test_a_debt_by_its_ledger_group_or_by_the_settings_is_not_an_asset():
    ledger = backup([Entry(JAN, "lower", 900, "HDFC")], [Account("HDFC", Group.LOAN)])
    home = books("2026-01-01,HDFC,800,,,", "2026-01-01,Uncle,50,,,", ledger=ledger, Uncle={"role": "loan"})
    assert home.latest("net_worth_market", "liabilities") == (-850, 850)


@pytest.mark.parametrize("lock", ["", "2025-01-01"])
def test_a_deposit_kept_out_of_the_corpus_is_still_liquid(lock):
    assert books(f"2026-01-01,FD,7,,,{lock}", FD={"is_investable": False}).latest("liquid_assets") == (7,)
