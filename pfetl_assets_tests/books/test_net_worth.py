from datetime import date

import polars as pl
import pytest

from pfetl_assets.demo.layouts.money_manager import Account, Entry, Group, backup
from pfetl_assets.errors import UsageError
from pfetl_assets.finance.currency import base_currency
from pfetl_assets_tests.books.cases import FOREIGN_SHARE, Books, bank, home, quotes, trades
from pfetl_assets_tests.books.ledgers import FEB, IN_DOLLARS, JAN, MAR, SALARY, edited, prices

CLOSE = date(2025, 1, 31)
TRADES = trades(("06/01", "buy", 4, 100), account="AB12")
INVESTMENTS = [Account(name, Group.INVESTMENTS) for name in ("Shares", "Funds")]


def investing(*moves, ledger_account=None, closes=(("31/01", 115),), as_of=CLOSE):
    entries = [SALARY, *(Entry(day, "transfer", amount, to_account=name) for day, name, amount in moves)]
    brokers = {} if ledger_account is None else {"AB12": {"ledger_account": ledger_account}}
    files = {"a.mmbak": backup(entries, INVESTMENTS), "trades.csv": TRADES, "prices.csv": quotes(*closes)}
    return Books(files, as_of=as_of, settings={"brokers": brokers})


ONE, TWO = [(JAN, "Shares", 400)], [(JAN, "Shares", 400), (JAN, "Funds", 100)]


@pytest.mark.parametrize(
    ("moves", "setting", "stands_for", "worth", "values"),
    [
        pytest.param([], None, None, (1400, 1460), {"AB12": 460}, id="unused accounts"),
        pytest.param([(JAN, "Shares", 0)], None, None, (1400, 1460), {}, id="only a zero entry"),
        pytest.param(ONE, None, "Shares", (1000, 1060), {"Shares": 460}, id="one account"),
        pytest.param(TWO, None, "Shares", (1000, 1060), {"Shares": 460, "Funds": 100}, id="several"),
        pytest.param(TWO, "Funds", "Funds", (1000, 1060), {"Shares": 400, "Funds": 160}, id="named"),
        pytest.param(ONE, False, None, (1400, 1460), {"Shares": 400, "AB12": 460}, id="none does"),
    ],
)
def test_holdings_are_counted_once(moves, setting, stands_for, worth, values):
    books = investing(*moves, ledger_account=setting)
    assert books.rows("w_Broker_Accounts", "ledger_account") == [(stands_for,)]
    assert books.latest("net_worth_book", "net_worth_market") == worth
    assert books.accounts("market_value").items() >= values.items()
    assert sum(books.accounts("market_value").values()) == worth[1]
    assert [name for name in books.accounts() if "unrealized" in name] == []


def test_holdings_count_whole_until_the_ledger_carries_them():
    books = investing((FEB, "Shares", 400), closes=[("31/01", 115), ("01/02", 117.5)], as_of=FEB)
    assert books.rows("Core_Monthly_Fact", "net_worth_market") == [(1460,), (1070,)]


def test_a_loss_is_no_debt():
    books = investing(*TWO, (JAN, "Shares", 600), closes=[("31/01", 87.5)])
    assert books.latest("assets", "liabilities", "liquid_assets") == (1050, 100, 1050)


def test_an_unpriced_holding_makes_market_net_worth_unknown():
    class Unpriced(Books):
        def __getitem__(self, table):
            rows = super().__getitem__(table)
            return rows.with_columns(pl.when(False).then("market_value")) if "w_Positions" in table else rows

    books = Unpriced({"a.mmbak": backup([SALARY]), "trades.csv": TRADES}, as_of=CLOSE)
    assert books.latest("net_worth_book", "net_worth_market") == (1400, None)


def test_the_currency_gain_on_foreign_holdings_is_counted_once():
    content = backup([Entry(JAN, "raise", 800, "Abroad")], [Account("Abroad", Group.INVESTMENTS)])
    files = {
        "a.mmbak": edited(content, IN_DOLLARS, "UPDATE INOUTCOME SET AMOUNT_ACCOUNT = 10"),
        "USDINR=X.csv": prices({JAN: 80, CLOSE: 90}),
        "trades.csv": trades(
            ("01/01", "buy", 1, 10), account="US1", isin=FOREIGN_SHARE, currency="USD", fx_rate=80
        ),
        "prices.csv": quotes(("31/01", 11), isin=FOREIGN_SHARE),
    }
    books = Books(files)
    assert books.latest("net_worth_book", "net_worth_market", "foreign_exposure") == (900, 990, 990)
    assert books.rows("Wealth_Bridge", "adjustments", "closing") == [(800, 990)]
    assert books.blocked_by("Wealth_Bridge") == []


@pytest.mark.parametrize(
    ("broker", "account", "meant"), [("AB12", "Share", "Shares"), ("AB21", False, "AB12")]
)
def test_a_setting_that_matches_nothing_is_refused(broker, account, meant):
    files = {"a.mmbak": backup([SALARY], INVESTMENTS), "trades.csv": TRADES}
    books = Books(files, settings={"brokers": {broker: {"ledger_account": account}}})
    with pytest.raises(UsageError, match=f'Did you mean "{meant}"'):
        books["w_Broker_Accounts"]


def test_without_a_ledger_income_is_unknown():
    books = Books({"trades.csv": TRADES, "prices.csv": quotes(("31/01", 115))}, as_of=FEB)
    assert books.rows("Core_Monthly_Fact", "income", "expense", "net_worth_market") == [
        (None, None, 460),
        (None, None, 460),
    ]


def test_income_is_unknown_until_the_first_statement():
    books = home(TRADES, bank(("03/03", "SALARY MAR", 700), period=("01/03", "30/04")))
    assert books.monthly("income") == [None, None, 700, 0]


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
        c.table for c in books.registry if c.external_logic and ".books." in c.external_logic.entrypoint
    ]
    assert base_currency(books["d_Currency"]) == "INR"
    assert {books[table].height for table in tables} == {0}
