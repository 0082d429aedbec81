import pytest

from pfetl_assets_tests.books.cases import BANK, card, hdfc, home

JANUARY = hdfc(("02/01", "A", -100), ("20/01", "B", -200), period=("01/01", "31/01"))


def test_a_lost_row_is_a_warning_with_its_dates():
    lines = hdfc(*[(f"0{n}/01", "SHOP", -n) for n in range(1, 7)]).splitlines(keepends=True)
    books = home("".join(lines[:4] + lines[5:]))
    (message,) = books.messages("Review_Queue", "balances_follow")
    assert "between 2025-01-02 and 2025-01-04" in message
    assert (books.item("gap")["amount"], books.totals()) == (3, (0, 18, 9979))


def test_a_missing_statement_is_a_warning_and_an_adjustment_and_leaves_its_month_provisional():
    march = hdfc(("05/03", "C", -50), opening=9000, period=("01/03", "31/03"))
    books = home(march, JANUARY)
    assert "-700.00 between 2025-01-20 and 2025-03-05" in books.item("gap")["why"]
    assert books["Wealth_Bridge"]["adjustments"].to_list() == [10_000, 0, -700]
    assert books.totals() == (0, 350, 8950)
    assert books.monthly("is_provisional")[:2] == [False, True]
    assert set(books["Cashflow_Activity_Summary"]["unreconciled"]) == {0}


def test_a_balance_that_carries_across_a_hole_covers_it_but_not_the_months_after():
    books = home(
        JANUARY, hdfc(("05/03", "C", -50), opening=9700, period=("01/03", "31/03")), as_of="2025-04-30"
    )
    assert (books.asked(), books.monthly("is_provisional")) == ([], [False, False, False, True])


def test_overlaps_count_once_and_equal_rows_twice():
    rows = [("02/01", "TEA", -10), ("02/01", "TEA", 10), ("02/01", "TEA", -10), ("02/01", "TEA", -10)]
    books = home(hdfc(*rows[:2]), hdfc(*rows, ("03/01", "B", -5)), hdfc(("03/01", "B", -5), opening=9980))
    assert books["w_Bank_Rows"]["amount"].to_list() == [-10, 10, -10, -10, -5]
    assert (books.owned(), books.asked()) == ({BANK: 9975}, [])


def test_a_day_split_between_two_files_keeps_its_order():
    morning = hdfc(("01/01", "A", -1), ("02/01", "B", -2), ("02/01", "C", -4))
    books = home(morning, hdfc(("02/01", "D", -8), ("03/01", "E", -16), opening=9993))
    assert (books["w_Bank_Rows"]["narration"].to_list(), books.asked()) == (list("ABCDE"), [])


def test_equal_rows_with_no_balance_count_twice():
    tea = ("02/01", "TEA", -10)
    assert home(card(tea, tea), card(tea, tea, ("03/01", "B", -5)))["w_Bank_Rows"]["amount"].sum() == -25


@pytest.mark.parametrize(
    ("statement", "accounts", "opening"),
    [(JANUARY, {}, 10_000), (card(("02/01", "SHOP", -70)), {"visa 9876": {"opening_balance": -300}}, -300)],
    ids=["derived", "stated"],
)
def test_the_opening_balance(statement, accounts, opening):
    books = home(statement, accounts=accounts)
    assert books.rows("f_Opening_Balances", "amount", "is_adjustment") == [(opening, False)]


def test_files_with_no_number_join_the_account_that_they_continue():
    february = hdfc(("05/02", "C", -50), opening=9700, number=None)
    march = hdfc(("05/03", "D", -50), opening=9650, number=None)
    assert home(JANUARY, february, march).rows("w_Bank_Accounts", "account") == [("HDFC 1234",)]


def test_a_file_with_no_number_that_continues_nothing_is_a_warning():
    files = (JANUARY, hdfc(("05/03", "D", -50), opening=9000, number=None))
    assert 'account = "HDFC 1234"' in home(*files).messages("w_Bank_Accounts")[0]
    placed = home(*files, settings={"files": {"1.csv": {"account": "HDFC 1234"}}})
    assert placed.rows("w_Bank_Accounts", "account") == [("HDFC 1234",)]
