"""A ledger beside the statements of its accounts."""

import pytest

from pfetl_assets.demo.layouts.money_manager import Entry, backup
from pfetl_assets.errors import UsageError
from pfetl_assets_tests.books.cases import BANK, hdfc, home, on

LEDGER = backup(
    [
        Entry(on("01/01"), "raise", 10_000),
        Entry(on("03/01"), "expense", 113, category="Pets"),
        Entry(on("12/01"), "expense", 227, category="Pets"),
        Entry(on("31/01"), "expense", 341, category="Gifts"),
    ]
)
SAME = [("02/01", "UPI-SWIGGY", -113), ("12/01", "UPI-OMKAR P", -227), ("01/02", "UPI-FARIDA S", -341)]
FORGOTTEN = ("09/02", "UPI-APOLLO PHARMACY", -40)
RECORDED = {"Pets": 340, "Gifts": 341}


def test_a_statement_is_linked_by_its_rows_and_gives_the_day_and_the_ledger_the_meaning():
    books = home(LEDGER, hdfc(*SAME))
    assert (books.owned(), books.spent(), books.asked()) == ({"Bank": 9319}, RECORDED, [])
    assert books.monthly("expense") == [340, 341]


def test_a_row_that_the_ledger_lacks_is_booked_from_its_narration():
    books = home(LEDGER, hdfc(*SAME, FORGOTTEN))
    assert (books.owned(), books.spent()) == ({"Bank": 9279}, RECORDED | {"Health": 40})


def test_an_amount_mistyped_in_the_ledger_is_not_spent_twice():
    books = home(LEDGER, hdfc(SAME[0], (*SAME[1][:2], -272), SAME[2]))
    assert (books.owned(), books.spent(), books.asked()) == ({"Bank": 9274}, RECORDED, ["ledger_differs"])


def test_a_ledgers_meaning_beats_a_rule():
    assert home(LEDGER, hdfc(*SAME), rules=[{"contains": "omkar", "category": "Travel"}]).spent() == RECORDED


def test_a_statement_that_matches_no_ledger_account_counts_beside_them():
    books = home(LEDGER, hdfc(("05/01", "UPI-APOLLO PHARMACY", -58), FORGOTTEN))
    assert (books.owned(), books.spent()) == (
        {"Bank": 9319, BANK: 9902},
        RECORDED | {"Health": 98},
    )


def test_one_round_amount_in_common_links_nothing():
    ledger = backup(
        [Entry(on("01/01"), "raise", 3000, "Wallet"), Entry(on("10/01"), "expense", 500, "Wallet")]
    )
    statement = hdfc(
        ("10/01", "UPI-SWIGGY", -500), ("20/01", "SALARY JAN", 7000), ("25/01", "UPI-ZOMATO", -61)
    )
    assert home(ledger, statement).owned() == {"Wallet": 2500, BANK: 16_439}


def test_the_settings_can_forbid_the_link():
    books = home(LEDGER, hdfc(*SAME), accounts={BANK: {"ledger_account": False}})
    assert books.totals() == (0, 2 * 681, 2 * 9319)


def test_a_named_ledger_account_is_only_checked():
    books = home(LEDGER, hdfc(*SAME, FORGOTTEN), accounts={BANK: {"ledger_account": "Bank"}})
    assert (books.owned(), books.spent()) == ({"Bank": 9319}, RECORDED)
    assert books.rows("Bank_Reconciliation", "difference", "unmatched_rows") == [(0, 0), (40, 1)]
    assert '9319 in "Bank", and the bank 9279' in books.messages("Bank_Reconciliation")[0]


@pytest.mark.parametrize(("account", "name", "meant"), [("HDFC 1243", "Bank", BANK), (BANK, "Bnk", "Bank")])
def test_a_name_that_matches_nothing_is_an_error(account, name, meant):
    with pytest.raises(UsageError, match=f'Did you mean "{meant}"'):
        home(LEDGER, hdfc(*SAME), accounts={account: {"ledger_account": name}})["Bank_Reconciliation"]
