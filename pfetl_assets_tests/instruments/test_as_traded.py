"""Closes that were restated for a later split or bonus are put back, once."""

from datetime import date

import pytest

from pfetl_assets.demo.layouts import yahoo
from pfetl_assets_tests.instruments.files import SHARE, trades
from pfetl_assets_tests.instruments.test_actions import HELD, RENUMBERED, lines
from pfetl_assets_tests.pipeline import Pipeline

BOUGHT, EVE, EX = date(2023, 1, 16), date(2024, 6, 13), date(2024, 6, 14)
SPLIT = f"{EX},{SHARE},split,5,1"


def prices(typed, *downloads, as_of="2025-03-31", **more):
    files = {f"{n}/NILGIRI.NS.csv": yahoo.prices(closes) for n, closes in enumerate(downloads)}
    pipeline = Pipeline(HELD | files | {"actions.csv": lines(*typed)} | more, as_of=as_of)
    return [
        price
        for (price,) in pipeline.rows("f_Investment_Market_Data", "price", isin=SHARE, source="price_file")
    ]


@pytest.mark.parametrize(
    ("typed", "closes", "expected"),
    [
        pytest.param([SPLIT], {EVE: "120", EX: "121"}, [600, 121], id="restated"),
        pytest.param([SPLIT], {EVE: "600", EX: "121"}, [600, 121], id="as traded"),
        pytest.param([SPLIT], {BOUGHT: "101"}, [505], id="ends earlier, restated"),
        pytest.param([SPLIT], {BOUGHT: "505"}, [505], id="ends earlier, as traded"),
        pytest.param([SPLIT], {EVE: "600"}, [600], id="no evidence"),
        pytest.param([SPLIT], {BOUGHT: "101", EX: "30"}, [505, 30], id="a fall in a long gap"),
        pytest.param([f"{SPLIT},{RENUMBERED}"], {EVE: "120", EX: "121"}, [600, 121], id="new ISIN"),
        pytest.param([f"{EX},{SHARE},bonus,1,3"], {EVE: "450", EX: "451"}, [600, 451], id="thirds"),
        pytest.param([SPLIT, f"{EX},{SHARE},bonus,1,1"], {EVE: "60", EX: "61"}, [600, 61], id="two at once"),
        pytest.param(
            [SPLIT, f"2025-01-15,{SHARE},bonus,1,1"],
            {BOUGHT: "101", EVE: "120", EX: "121"},
            [505, 600, 121],
            id="downloaded between two",
        ),
        pytest.param(
            [f"2024-06-17,{SHARE},split,5,1"],
            {EVE: "600", EX: "121", date(2024, 6, 17): "122"},
            [600, 121, 122],
            id="record date typed",
        ),
    ],
)
def test_closes_are_as_traded(typed, closes, expected):
    assert prices(typed, closes) == expected


def test_each_download_is_judged_alone():
    assert prices([SPLIT], {BOUGHT: "505", EVE: "600"}, {EVE: "120", EX: "121"}) == [505, 600, 121]


def test_a_split_after_the_as_of_date_is_undone_too():
    assert prices([SPLIT], {EVE: "120", EX: "121"}, as_of=EVE) == [600]


def test_a_bonus_under_the_new_isin_restates_the_old_one():
    typed = [f"{SPLIT},{RENUMBERED}", f"2025-01-15,{RENUMBERED},bonus,1,1"]
    sale = {"sale.csv": trades(f"2025-02-17,{RENUMBERED},sell,1,70")}
    assert prices(typed, {BOUGHT: "50.5"}, **sale) == [505]
