"""Downloads that overlap, are cut, or are saved over each other."""

from datetime import date
from itertools import permutations

import pytest

from pfetl_assets.demo.layouts.money_manager import Entry, backup
from pfetl_assets_tests.overlaps.inbox import Inbox, statement, tradebook
from pfetl_assets_tests.pipeline import Pipeline

ROWS = [(2, "DAIRY", 100), (9, "CHEMIST", 200), (16, "BAKERY", 300), (23, "TAILOR", 400)]
WHOLE = statement(*ROWS)
ALL = ["100", "200", "300", "400"]
BOOK = [(2, 70, 10), (9, 71, 20), (16, 72, 30), (23, 73, 40)]


@pytest.mark.parametrize("name", ["bank.csv", "bank (1).csv"])
@pytest.mark.parametrize("kept", range(1, 40, 3))
def test_a_cut_copy_displaces_nothing(tmp_path, name, kept):
    inbox = Inbox(tmp_path, {"bank.csv": WHOLE}, {name: WHOLE[:-kept]})
    assert inbox.rows("debit", "balance") == ["100 49900", "200 49700", "300 49400", "400 49000"]


def test_a_copy_cut_within_a_cell_is_named(tmp_path):
    assert "cut short" in Inbox(tmp_path, {"bank.csv": WHOLE, "copy.csv": WHOLE[:-6]}).told


@pytest.mark.parametrize(
    ("later", "debits"),
    [
        pytest.param(statement(*ROWS, (28, "CAFE", 500)), [*ALL, "500"], id="a longer download"),
        pytest.param(statement((28, "CAFE", 500), opening=49_000), [*ALL, "500"], id="the next days"),
        pytest.param(statement(), ALL, id="an empty one"),
        pytest.param(
            statement((9, "CAFE", 500), number="91801005559999"), [*ALL, "500"], id="another account"
        ),
    ],
)
def test_saving_over_a_download_loses_none_of_it(tmp_path, later, debits):
    inbox = Inbox(tmp_path, {"bank.csv": WHOLE}, {"bank.csv": later})
    assert (inbox.rows("debit"), inbox.told) == (debits, "")


@pytest.mark.parametrize("name", ["bank.csv", "new.csv"])
def test_a_row_that_the_later_balances_leave_no_room_for_goes_and_is_named(tmp_path, name):
    inbox = Inbox(tmp_path, {"bank.csv": WHOLE}, {name: statement(ROWS[0], *ROWS[2:], (28, "CAFE", 500))})
    assert inbox.rows("debit", "balance") == ["100 49900", "300 49600", "400 49200", "500 48700"]
    assert "lacks 1 row worth 200.00, no longer counted" in inbox.told
    assert 'row 5: "2025-04-09 pos chemist -200"' in inbox.told


def test_a_row_that_a_later_copy_has_lost_stays(tmp_path):
    damaged = "".join(line for line in WHOLE.splitlines(keepends=True) if "CHEMIST" not in line)
    inbox = Inbox(tmp_path, {"bank.csv": WHOLE}, {"bank.csv": damaged})
    assert inbox.rows("debit") == ALL
    assert "does not follow" in inbox.told


@pytest.mark.parametrize(
    "fault", [("400.00", "4oo.00"), ("23-04-2025", "23-44-2025"), ("23-04-2025", "23-04-2052")]
)
def test_a_mended_cell_takes_the_place_of_the_bad_one(tmp_path, fault):
    inbox = Inbox(
        tmp_path,
        {"bank.csv": WHOLE.replace(f",{fault[0]}", f",{fault[1]}").replace(*fault)},
        {"bank.csv": WHOLE},
    )
    assert inbox.rows("date", "debit") == [f"2025-04-{day:02} {paid}" for day, _, paid in ROWS]


def test_a_days_rows_in_another_order_count_once_and_keep_the_balance():
    first = statement((2, "DAIRY", 100), (9, "CAFE", 10), (9, "CHEMIST", 200), (9, "BAKERY", 300))
    second = statement(
        (9, "CAFE", 10), (9, "BAKERY", 300), (9, "CHEMIST", 200), (12, "TAILOR", 400), opening=49_900
    )
    for order in permutations([first, second]):
        books = Pipeline(dict(zip("ab", order, strict=True)))
        assert books.rows("Core_Monthly_Fact", "expense", "net_worth_book") == [(1010, 48_990)]
        assert not any(ruling.warning for ruling in books.rulings.values())


def test_two_parts_of_a_statement_may_divide_a_day(tmp_path):
    first, second = (
        statement((2, "DAIRY", 100), (9, "CAFE", 50)),
        statement((9, "CAFE", 50), (12, "X", 1), opening=49_850),
    )
    assert len(Inbox(tmp_path, {"a.csv": first, "b.csv": second}).rows("debit", "balance")) == 4


@pytest.mark.parametrize(
    ("later", "quantities"),
    [
        pytest.param(
            tradebook((9, 80, 7), (16, 81, 8), segment="MF", symbol="FUND"),
            ["10", "20", "30", "40", "7", "8"],
            id="another segment",
        ),
        pytest.param(tradebook(BOOK[0], BOOK[3]), ["10", "20", "30", "40"], id="a selection"),
        pytest.param(
            tradebook(*BOOK[:2], (16, 72, 33), BOOK[3]), ["10", "20", "33", "40"], id="a corrected trade"
        ),
    ],
)
@pytest.mark.parametrize("name", ["tradebook-AB1234-EQ.csv", "tradebook-AB1234-EQ (1).csv"])
def test_a_later_tradebook_speaks_only_of_its_own_trades(tmp_path, name, later, quantities):
    assert (
        Inbox(tmp_path, {"tradebook-AB1234-EQ.csv": tradebook(*BOOK)}, {name: later}).rows("quantity")
        == quantities
    )


def test_of_three_downloads_a_row_that_the_last_corrects_goes_from_both_others(tmp_path):
    files = {
        "a.csv": tradebook(*BOOK[:2]),
        "b.csv": tradebook(*BOOK[:3]),
        "c.csv": tradebook((9, 71, 22), *BOOK[2:]),
    }
    assert Inbox(tmp_path, files).rows("quantity") == ["10", "22", "30", "40"]


def test_units_rounded_anew_in_a_second_fund_history_count_once_and_are_shown(tmp_path):
    history = "Scheme Name,Transaction Type,Units,NAV,Amount,Date\nSample Fund,PURCHASE,{},30.5362,10000,09 Apr 2025\n"
    inbox = Inbox(tmp_path, {"a.csv": history.format("327.48")}, {"b.csv": history.format("327.46")})
    assert inbox.rows("units") == ["327.46"]
    assert all(part in inbox.told for part in ("b.csv changes 1 row", "327.48", "327.46"))


@pytest.mark.parametrize(
    ("files", "accounts"),
    [
        pytest.param(
            {
                "tradebook-AB1234-EQ.csv": tradebook(*BOOK),
                "tradebook-CD5678-EQ.csv": tradebook((9, 99, 20)),
                "mine.csv": tradebook(BOOK[1]),
            },
            ["AB1234 10", "AB1234 20", "AB1234 30", "AB1234 40", "CD5678 20"],
            id="by the trades that it shares",
        ),
        pytest.param(
            {"tradebook-AB1234-EQ.csv": tradebook(*BOOK[:2]), "tradebook-CD5678-EQ.csv": tradebook(BOOK[1])},
            ["AB1234 10", "AB1234 20"],
            id="whatever its name says",
        ),
    ],
)
def test_a_tradebook_is_known(tmp_path, files, accounts):
    assert Inbox(tmp_path, files).rows("_account", "quantity") == accounts


def test_statements_with_no_number_are_of_one_account_only_if_their_balances_allow(tmp_path):
    first, other = statement(*ROWS[:2], number=None), statement((5, "CAFE", 7), number=None, opening=900)
    following = statement((25, "CAFE", 8), number=None, opening=893)
    for turn, order in enumerate(permutations([first, other, following])):
        inbox = Inbox(tmp_path / str(turn), *({"statement.txt": each} for each in order))
        assert inbox.rows("_account", "debit") == ["HDFC (2) 7", "HDFC (2) 8", "HDFC 100", "HDFC 200"]


def test_the_newest_backup_counts_in_any_order_and_says_what_it_drops(tmp_path):
    entries = [Entry(date(2025, 4, day), "expense", day * 100, note=f"Shop {day}") for day in (2, 9, 16)]
    old, new = (
        backup(entries[:2]),
        backup([entries[0], Entry(date(2025, 4, 9), "expense", 950, note="Shop 9"), entries[2]]),
    )
    forwards = Inbox(tmp_path / "a", {"ledger.mmbak": old}, {"ledger.mmbak": new})
    backwards = Inbox(tmp_path / "b", {"ledger.mmbak": new}, {"ledger.mmbak": old})
    assert forwards.rows("zmoney") == backwards.rows("zmoney") == ["1600", "200", "950"]
    assert "lacks 1 row worth 900.00" in forwards.told
