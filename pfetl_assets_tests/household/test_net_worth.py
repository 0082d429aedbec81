from datetime import date

import pytest

from pfetl_assets.demo.layouts.money_manager import Account, Entry, Group, backup
from pfetl_assets.errors import UsageError
from pfetl_assets.finance.currency import base_currency
from pfetl_assets_tests.household.books import FEB, IN_DOLLARS, JAN, MAR, SALARY, Books, edited, prices

CLOSE = date(2025, 1, 31)
HELD = [(CLOSE, "AB12", 400, 460, "INR")]
TRADES = "date,isin,side,quantity,price,account\n2025-01-06,INEZ00001012,buy,4,100,AB12\n"
INVESTMENTS = [Account(name, Group.INVESTMENTS) for name in ("Shares", "Funds")]


def investing(*moves, ledger_account=None, positions=HELD, as_of=CLOSE):
    entries = [SALARY, *(Entry(day, "transfer", amount, to_account=name) for day, name, amount in moves)]
    brokers = {} if ledger_account is None else {"AB12": {"ledger_account": ledger_account}}
    files = {"a.mmbak": backup(entries, INVESTMENTS), "trades.csv": TRADES}
    return Books(files, positions=positions, as_of=as_of, settings={"brokers": brokers})


ONE, TWO = [(JAN, "Shares", 400)], [(JAN, "Shares", 400), (JAN, "Funds", 100)]


@pytest.mark.parametrize(
    ("moves", "setting", "stands_for", "worth", "values"),
    [
        pytest.param([], None, (False, None), (1400, 1460), {"AB12": 460}, id="unused accounts"),
        pytest.param([(JAN, "Shares", 0)], None, (False, None), (1400, 1460), {}, id="only a zero entry"),
        pytest.param(ONE, None, (True, "Shares"), (1000, 1060), {"Shares": 460}, id="one account"),
        pytest.param(TWO, None, (True, None), (1000, 1060), {"Shares": 400, "AB12": 60}, id="several"),
        pytest.param(TWO, "Shares", (True, "Shares"), (1000, 1060), {"Shares": 460}, id="named"),
        pytest.param(ONE, False, (False, None), (1400, 1460), {"Shares": 400, "AB12": 460}, id="none does"),
    ],
)
def test_holdings_are_counted_once(moves, setting, stands_for, worth, values):
    books = investing(*moves, ledger_account=setting)
    assert books.rows("w_Broker_Accounts", "is_in_ledger", "ledger_account") == [stands_for]
    assert books.latest("net_worth_book", "net_worth_market") == worth
    assert books.accounts("market_value").items() >= values.items()
    assert sum(books.accounts("market_value").values()) == worth[1]


def test_holdings_count_whole_until_the_ledger_carries_them():
    books = investing((FEB, "Shares", 400), positions=[*HELD, (FEB, "AB12", 400, 470, "INR")], as_of=FEB)
    assert books.rows("Core_Monthly_Fact", "net_worth_market") == [(1460,), (1070,)]


def test_a_loss_is_no_debt():
    books = investing(*TWO, (JAN, "Shares", 600), positions=[(CLOSE, "AB12", 400, 350, "INR")])
    assert books.latest("assets", "liabilities", "liquid_assets") == (1050, 100, 1050)


def test_an_unpriced_holding_makes_market_net_worth_unknown():
    books = investing(*ONE, positions=[*HELD, (CLOSE, "AB12", 10, None, "INR")])
    assert books.latest("net_worth_book", "net_worth_market") == (1000, None)


def test_the_currency_gain_on_foreign_holdings_is_counted_once():
    content = backup([Entry(JAN, "raise", 800, "Abroad")], [Account("Abroad", Group.INVESTMENTS)])
    files = {
        "a.mmbak": edited(content, IN_DOLLARS, "UPDATE INOUTCOME SET AMOUNT_ACCOUNT = 10"),
        "USDINR=X.csv": prices({JAN: 80, CLOSE: 90}),
    }
    books = Books(files, positions=[(CLOSE, "US1", 800, 990, "USD")])
    assert books.latest("net_worth_book", "net_worth_market", "foreign_exposure") == (900, 990, 990)


@pytest.mark.parametrize(
    ("broker", "account", "meant"), [("AB12", "Share", "Shares"), ("AB21", False, "AB12")]
)
def test_a_setting_that_matches_nothing_is_refused(broker, account, meant):
    files = {"a.mmbak": backup([SALARY], INVESTMENTS), "trades.csv": TRADES}
    books = Books(files, settings={"brokers": {broker: {"ledger_account": account}}})
    with pytest.raises(UsageError, match=f'Did you mean "{meant}"'):
        books["w_Broker_Accounts"]


def test_without_a_ledger_income_is_unknown():
    books = Books({"trades.csv": TRADES}, positions=HELD, as_of=FEB)
    assert books.rows("Core_Monthly_Fact", "income", "expense", "net_worth_market") == [
        (None, None, 460),
        (None, None, 0),
    ]


def test_quiet_months_are_present_up_to_the_as_of_date():
    books = Books({"a.mmbak": backup([SALARY])}, as_of=MAR)
    assert books.rows("Core_Monthly_Fact", "closing_date", "income", "net_worth_book") == [
        (CLOSE, 1000, 1000),
        (date(2025, 2, 28), 0, 1000),
        (MAR, 0, 1000),
    ]


def test_real_net_worth_says_where_inflation_is_assumed():
    macro = "FY,Inflation_Rate,Risk_Free_Rate\n2024-2025,0.10,0.06\n"
    books = Books({"a.mmbak": backup([SALARY]), "macro.csv": macro}, as_of="2025-04-30")
    real = [value and round(value) for (value,) in books.rows("Core_Monthly_Fact", "net_worth_real")]
    assert real == [1000, 992, 984, 980]
    assert books["Core_Monthly_Fact"]["is_inflation_assumed"].to_list() == [False, False, False, True]


def test_an_empty_inbox_gives_a_base_currency_and_no_rows():
    books = Books({})
    tables = [
        c.table for c in books.registry if c.external_logic and ".household." in c.external_logic.entrypoint
    ]
    assert base_currency(books["d_Currency"]) == "INR"
    assert {books[table].height for table in tables} == {0}
