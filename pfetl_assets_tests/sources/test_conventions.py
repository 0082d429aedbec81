import json
from datetime import date, datetime, time

import pytest

from pfetl_assets.sources.model import Rejected

from .files import ISIN, TRADES, only, read, workbook


def prices(*cells, separator="|"):
    rows = [("date", "isin", "price"), *((day, ISIN, price) for day, price in cells)]
    return "\n".join(separator.join(row) for row in rows)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("100.50", "100.5"),
        ("100.000", "100"),
        ("1000", "1000"),
        ("-0.00", "0"),
        (".16", "0.16"),
        ("10.125", "10.125"),
        ("1,234", "1234"),
        ("₹ 12,34,567.80", "1234567.8"),
        ("Rs. 500/-", "500"),
        ("-$1,200.5", "-1200.5"),
        ("(1,200.50)", "-1200.5"),
        ("1.234,56", "1234.56"),
        ("1 234,5", "1234.5"),
        ("1.5E-7", "0.00000015"),
        ("0.30000000000000004", "0.3"),
        ("12345678.123456789", "12345678.123456789"),
        ("1234567890123456789", "1234567890123456789"),
        *((bad, bad) for bad in ("four", "1,2,3", "12 5", "(5", "--5", "5%", "NaN", "1e999")),
    ],
)
def test_number_spellings(typed, meant):
    assert only(read(prices(("2025-01-06", typed))))["price"].to_list() == [meant]


@pytest.mark.parametrize(
    "typed",
    [
        "2025-01-13",
        "2025/1/13",
        "20250113",
        "13.01.2025",
        "01/13/2025",
        "13-Jan-25",
        "13th January 2025",
        "Jan 13, 2025",
        "Mon, 13 Jan 2025",
        "2025-01-13T23:30:00-05:00",
        "13 Jan 2025, 09:01 PM",
    ],
)
def test_date_spellings(typed):
    assert only(read(prices((typed, "1")))).select("date", "_date").row(0) == (
        "2025-01-13",
        date(2025, 1, 13),
    )


@pytest.mark.parametrize(
    ("other", "settings", "meant"),
    [
        ("13/02/2024", {}, "2024-02-01"),
        ("02/13/2024", {}, "2024-01-02"),
        ("03/04/2024", {"date_order": "mdy"}, "2024-01-02"),
    ],
)
def test_one_date_or_a_setting_settles_the_rest(other, settings, meant):
    assert only(read(prices(("01/02/2024", "1"), (other, "1")), **settings))["date"][0] == meant


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (prices(("2024-01-01", "1"), ("01/02/2024", "1")), ["row 3", "01/02/2024", "date_order"]),
        (prices(("13/02/2024", "1"), ("02/14/2024", "1")), ["row 2", "row 3", "date_order"]),
        (prices(("2024-01-01", "1.234"), separator=";"), ["row 2", "1.234", "decimal_mark"]),
        (prices(("2024-01-01", "10.125"), ("2024-01-02", "12,50")), ["row 2", "10.125", "decimal_mark"]),
    ],
)
def test_doubt_is_refused_with_the_setting_that_ends_it(text, words):
    with pytest.raises(Rejected) as refusal:
        read(text, "kept/prices.csv")
    assert all(word in str(refusal.value) for word in [*words, '[files."prices.csv"]'])


def test_a_decimal_comma_makes_points_thousands():
    frame = only(read(prices(("2024-01-01", "1.234"), ("2024-01-02", "12,5"), separator=";")))
    assert frame["price"].to_list() == ["1234", "12.5"]
    assert [json.loads(text) for text in frame["_original"]] == [{"price": "1.234"}, {"price": "12,5"}]


def test_a_value_against_the_files_convention_is_left_for_the_gate():
    frame = only(read(prices(("2024-01-01", "10.5"), ("31/02/2024", "1,00"))))
    assert frame.select("date", "price", "_date", "_original").row(1) == ("31/02/2024", "1,00", None, None)


def test_true_cells_follow_no_convention():
    rows = [
        [*TRADES.split(","), "time", "charges"],
        [datetime(2024, 2, 1), ISIN, "buy", 1.234, "1.234", time(9, 30), 47252944.300000004],
        [datetime(2024, 2, 20, 14, 5), ISIN, "buy", "2,5", "7,25", None, "#REF!"],
    ]
    assert only(read(workbook(Trades=rows))).select(
        "date", "time", "quantity", "price", "charges"
    ).rows() == [
        ("2024-02-01", "09:30:00", "1.234", "1234", "47252944.3"),
        ("2024-02-20", "14:05:00", "2.5", "7.25", "#ERROR"),
    ]


def test_dates_that_a_spreadsheet_may_have_swapped_are_pointed_out():
    rows = [["date", "isin", "price"], [datetime(2025, 5, 1), ISIN, 1], ["13/01/2025", ISIN, 1]]
    assert "swaps days and months" in read(workbook(Prices=rows)).warnings[0]
