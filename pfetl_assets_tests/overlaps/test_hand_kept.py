"""Files that people keep, and edit, copy and rename."""

import pytest

from pfetl_assets.shipped import TEMPLATES
from pfetl_assets_tests.overlaps.inbox import BETA, Inbox, statement, trades

ROWS = [(2, 10, 100), (9, 20, 200), (16, 30, 300)]
MINE, CORRECTED = trades(*ROWS), trades(ROWS[0], (9, 20, 222), ROWS[2])
PRICES = ["100", "200", "300"]


@pytest.mark.parametrize(
    ("later", "prices", "told"),
    [
        pytest.param({"trades.csv": trades(*ROWS, (23, 1, 400))}, [*PRICES, "400"], "", id="a row added"),
        pytest.param(
            {"trades.csv": CORRECTED}, ["100", "222", "300"], "from 4,000.00 to 4,440.00", id="corrected"
        ),
        pytest.param(
            {"trades.csv": trades(*ROWS[:2])}, PRICES[:2], "lacks 1 row worth 9,000.00", id="the last deleted"
        ),
        pytest.param({"trades.csv": trades()}, [], "lacks 3 rows worth 14,000.00", id="emptied"),
        pytest.param(
            {"trades.csv": MINE[:-2]}, PRICES, "end that with a line break", id="cut in its last cell"
        ),
        pytest.param(
            {"trades.csv": (TEMPLATES / "trades.csv").read_bytes()}, PRICES, "empty template", id="a template"
        ),
        pytest.param({"trades.csv": statement((2, "CAFE", 5))}, PRICES, "", id="another kind of file"),
        pytest.param(
            {"trades - Copy.csv": CORRECTED},
            ["100", "222", "300"],
            "Copy.csv changes 1 row",
            id="a corrected copy",
        ),
        pytest.param(
            {"copy.csv": MINE, "trades.csv": CORRECTED},
            ["100", "222", "300"],
            "changes 1 row",
            id="an old copy",
        ),
        pytest.param(
            {"copy.csv": MINE, "trades.csv": trades(ROWS[0], ROWS[2])},
            ["100", "300"],
            "no longer counted",
            id="a row deleted since the copy",
        ),
        pytest.param(
            {"copy.csv": MINE, "trades.csv": trades(*ROWS[:2])},
            PRICES,
            "still counted",
            id="a last row that only the copy has",
        ),
        pytest.param(
            {"trades.csv": None, "all.csv": trades(*ROWS[1:])},
            PRICES[1:],
            "lacks 1 row",
            id="renamed and edited",
        ),
        pytest.param(
            {"trades.csv": None, "wife/her_trades.csv": trades((9, 5, 555)).replace("INEZ00101010", BETA)},
            [*PRICES, "555"],
            "rows still count",
            id="another's arrives as it leaves",
        ),
        pytest.param(
            {"hers.csv": trades((9, 5, 205))},
            ["100", "200", "205", "300"],
            "",
            id="another's of the same share and day",
        ),
    ],
)
def test_what_counts_after_a_change(tmp_path, later, prices, told):
    inbox = Inbox(tmp_path, {"trades.csv": MINE}, later)
    assert inbox.rows("price") == prices
    assert told in inbox.told if told else inbox.told == ""


def test_a_copy_of_one_trade_with_its_price_corrected_counts_once(tmp_path):
    assert Inbox(tmp_path, {"a.csv": trades((2, 10, 100)), "b.csv": trades((2, 10, 110))}).rows("price") == [
        "110"
    ]


def test_equal_trades_in_two_accounts_both_count(tmp_path):
    hers = trades((2, 10, 101)).replace("price", "price,account").replace("101\n", "101,hers\n")
    assert Inbox(tmp_path, {"a.csv": trades((2, 10, 100)), "b.csv": hers}).rows("price") == ["100", "101"]


def test_removing_a_corrected_copy_gives_the_original_back(tmp_path):
    inbox = Inbox(tmp_path, {"trades.csv": MINE}, {"copy.csv": CORRECTED}, {"copy.csv": None})
    assert inbox.rows("price") == PRICES


def test_a_file_that_was_renamed_does_not_come_back_when_its_successor_is_rewritten(tmp_path):
    looks = [{"a.csv": MINE}, {"a.csv": None, "b.csv": CORRECTED}, {"b.csv": trades((23, 1, 7))}]
    assert Inbox(tmp_path, *looks).rows("price") == ["7"]
