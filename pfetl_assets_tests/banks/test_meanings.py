import tomllib
from datetime import date

import pytest

from pfetl_assets.demo.layouts.money_manager import Entry, backup
from pfetl_assets.errors import UsageError
from pfetl_assets_tests.banks.statements import card, hdfc, home, kinds, totals

OTHER = "50100000005678"
PAIRED = [("transfer_out", "HDFC 5678"), ("transfer_in", "HDFC 1234")]
BILL = ("05/02", "CREDIT CARD PAYMENT", -700)
LEDGER = backup(
    [Entry(date(2025, 1, 1), "raise", 10_000, "Bank"), Entry(date(2025, 1, 3), "expense", 100, "Bank")]
)
STATEMENT = hdfc(("02/01", "SHOP", -100), ("09/01", "FORGOTTEN", -40))


def test_narrations_give_categories_and_the_users_rules_come_first():
    cases = {
        ("NEFT CR-ACME-SALARY JAN", 900): ("income", "Salary"),
        ("UPI-SWIGGY-1", -11): ("expense", "Food"),
        ("REFUND AMAZON", 12): ("expense", "Shopping"),
        ("UPI-ZOMATO-2", -13): ("expense", "Office"),
        ("ATW-4000-MG RD PUNE", -14): ("expense", "Cash"),
        ("UPI-paytmqr28fd3a@paytm", -15): ("expense", "Uncategorised"),
        ("RD INSTALLMENT JAN", -16): ("transfer_out", "Sent to deposits and schemes"),
        ("ACH D- INDIAN CLEARING CORP", -17): ("transfer_out", "Sent to brokers"),
        ("TO GOLD SHOP", -18): ("transfer_out", "Gold"),
    }
    rules = [
        {"contains": "zomato", "category": "Office / Lunch"},
        {"contains": "gold", "transfer_to": "Gold"},
    ]
    assert kinds(home(hdfc(*[("02/01", *case) for case in cases]), rules=rules)) == list(cases.values())


@pytest.mark.parametrize(
    ("sent", "received", "is_transfer"),
    [
        ("NEFT DR-A HOLDER", "NEFT CR-A HOLDER", True),
        ("IMPS-500212345678-FOR RENT", "IMPS/500212345678/FOR RENT", True),
        ("MY SAVINGS", "DEPOSIT", True),
        ("UPI-SHOP-500212345678", "UPI-FRIEND-500287654321", False),
        ("TO TRANSFER-UPI/DR/SHOP", "CASH DEPOSIT", False),
    ],
)
def test_own_transfers_are_told_from_coincidences(sent, received, is_transfer):
    files = (hdfc(("02/01", sent, -2000)), hdfc(("02/01", received, 2000), number=OTHER))
    books = home(*files, rules=[{"contains": "my savings", "transfer_to": "HDFC 5678"}])
    assert kinds(books) == (
        PAIRED if is_transfer else [("expense", "Uncategorised"), ("income", "Uncategorised")]
    )


def test_an_own_transfer_is_one_row_and_changes_no_total():
    books = home(hdfc(("02/01", "NEFT SELF", -2000)), hdfc(("03/01", "NEFT SELF", 2000), number=OTHER))
    assert books.rows("f_Transfer_Transactions", "amount", "is_paired") == [(2000, True)]
    assert totals(books) == (0, 0, 20_000)


@pytest.mark.parametrize(
    "trades",
    [[], ["date,isin,side,quantity,price\n2025-01-06,INEZ00001012,buy,4,100\n"]],
    ids=["alone", "with trades"],
)
def test_money_sent_to_a_broker_is_invested_and_counts_once(trades):
    books = home(hdfc(("02/01", "UPI-ZERODHA BROKING", -400)), *trades)
    assert totals(books) == (0, 0, 10_000)
    assert books.rows("Cashflow_Activity_Summary", "investing", "unreconciled") == [(-400, 0)]


@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        pytest.param([], (0, 700, 9300), id="no statement"),
        pytest.param(
            [("10/01", "SHOP", -700), ("06/02", "PAYMENT RECEIVED", 700)], (0, 700, 9300), id="both sides"
        ),
        pytest.param(
            [("03/01", "SHOP", -200), ("05/01", "PAYMENT RECEIVED", 300), ("10/01", "SHOP", -500)],
            (0, 700, 9300),
            id="paid after the last statement",
        ),
        pytest.param([("10/01", "SHOP", -900)], (0, 1600, 8400), id="another card's bill"),
    ],
)
def test_what_a_card_bought_counts_once(rows, expected):
    books = home(hdfc(BILL), *([card(*rows)] if rows else []))
    assert totals(books) == expected
    assert set(books["Cashflow_Activity_Summary"]["unreconciled"]) == {0}


def test_an_unplaced_statement_is_not_counted_and_its_warning_gives_lines_that_reconcile_it():
    books = home(LEDGER, STATEMENT)
    assert books["w_Statement_Entries"].is_empty()
    (message,) = books.messages("w_Bank_Accounts")
    lines = message.partition("pfetl.toml:")[2].replace("ITS NAME IN THE LEDGER", "Bank")
    placed = home(LEDGER, STATEMENT, settings=tomllib.loads(lines))
    assert (placed.messages("w_Bank_Accounts"), totals(placed)) == ([], (0, 100, 9900))
    assert placed.rows("Bank_Reconciliation", "difference", "unmatched_rows") == [(40, 1)]
    assert '9900 in "Bank", and the bank 9860' in placed.messages("Bank_Reconciliation")[0]


def test_an_account_that_the_ledger_lacks_counts_beside_it():
    books = home(LEDGER, STATEMENT, accounts={"HDFC 1234": {"ledger_account": False}})
    assert totals(books) == (0, 240, 19_760)


@pytest.mark.parametrize(
    ("account", "name", "meant"), [("HDFC 1243", "Bank", "HDFC 1234"), ("HDFC 1234", "Bnk", "Bank")]
)
def test_a_name_that_matches_nothing_is_an_error(account, name, meant):
    with pytest.raises(UsageError, match=f'Did you mean "{meant}"'):
        home(LEDGER, STATEMENT, accounts={account: {"ledger_account": name}})["Bank_Reconciliation"]


def test_money_sent_to_a_deposit_raises_a_warning_until_a_balance_is_given():
    statement = hdfc(("02/01", "FD BOOKED", -5000))
    (warning,) = home(statement).messages("w_Statement_Accounts")
    assert "balances file" in warning
    balances = "date,account,balance\n2025-01-02,Fixed deposit,5000\n"
    assert home(statement, balances).messages("w_Statement_Accounts") == []
