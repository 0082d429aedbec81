from datetime import date

import pytest

from pfetl_assets_tests.own.shop import fields

MODEL = fields(id="int", tier="string", at="date")


def table(*rows):
    """A row is its id, tier and day of January 2025."""
    return "id,tier,at\n" + "".join(
        f"{id_},{tier},2025-01-{day:02}\n" for id_, tier, day in map(_cells, rows)
    )


def _cells(row):
    id_, tier, day = row.split()
    return id_, tier, int(day)


def held(shop, name="silver.people"):
    return [f"{id_} {tier} {str(at)[-2:].lstrip('0')}" for id_, tier, at in shop.rows(name, 'id, tier, "at"')]


def people(shop, bronze, silver, **keys):
    shop.declare("bronze.r_people", source={"path": "people*.csv"}, materialization={"strategy": bronze})
    materialization = {"strategy": silver} | ({"scd2": {"timestamp_field": "at"}} if silver == "scd2" else {})
    shop.declare(
        "silver.people", inputs=["bronze.r_people"], model=MODEL, materialization=materialization, **keys
    )


@pytest.mark.parametrize(
    ("strategy", "key", "expected"),
    [
        ("overwrite", [], ["1 gold 5", "3 new 5", "4 same 1"]),
        ("append", [], ["1 gold 5", "1 old 1", "2 gone 1", "3 new 5", "4 same 1"]),
        ("merge", ["id"], ["1 gold 5", "2 gone 1", "3 new 5", "4 same 1"]),
    ],
)
def test_a_file_that_is_saved_over_again_and_again(shop, strategy, key, expected):
    people(shop, "overwrite", strategy, primary_key=key)
    shop.run({"people.csv": table("1 old 1", "2 gone 1", "4 same 1")})
    shop.run({"people.csv": table("1 gold 5", "3 new 5", "4 same 1")})
    assert held(shop) == expected
    assert shop.counts("silver.people")[1] == len(expected)
    shop.assert_repeats_and_rebuilds()


def test_the_later_delivery_wins_a_merge_whatever_it_is_called(shop):
    people(shop, "append", "merge", primary_key=["id"])
    shop.run({"people-z.csv": table("1 old 9")})
    shop.run({"people-a.csv": table("1 new 1")})
    assert held(shop) == ["1 new 1"]
    shop.assert_repeats_and_rebuilds()


def test_a_version_that_was_never_published_is_no_part_of_the_history(shop):
    people(shop, "overwrite", "merge", primary_key=["id"], quarantine={"max_ratio": 0})
    shop.run({"people.csv": table("1 a 1")})
    assert shop.attempt({"people.csv": table("2 wrong 1", "x b 1")})
    shop.run({"people.csv": table("3 b 1")})
    assert held(shop) == ["1 a 1", "3 b 1"]


def test_a_query_is_merged_as_each_edition_answered_it(shop):
    shop.declare("bronze.r_people", source={"path": "people.csv"})
    shop.declare("silver.people", inputs=["bronze.r_people"], model=MODEL)
    shop.declare(
        "gold.daily",
        inputs=["silver.people"],
        transformations=[{"sql": 'SELECT "at", count(*) AS n FROM people GROUP BY ALL'}],
        model=fields(at="date", n="long"),
        primary_key=["at"],
        materialization={"strategy": "merge"},
    )
    shop.run({"people.csv": table("1 a 1", "2 a 1", "3 a 2")})
    shop.run({"people.csv": table("3 a 2", "4 a 2", "5 a 2")})
    assert shop.rows("gold.daily", "n") == [(2,), (3,)]
    shop.assert_repeats_and_rebuilds()


def test_scd2_keeps_each_change_with_its_dates(shop):
    people(shop, "overwrite", "scd2", primary_key=["id"])
    for rows in (["1 silver 1"], ["1 silver 3"], ["1 gold 9"], ["1 bronze 5", "2 new 5"]):
        shop.run({"people.csv": table(*rows)})
    one, five, nine = (date(2025, 1, day) for day in (1, 5, 9))
    assert shop.rows("silver.people", "id, valid_from, valid_to, tier") == [
        (1, one, five, "silver"),
        (1, five, nine, "bronze"),
        (1, nine, None, "gold"),
        (2, five, None, "new"),
    ]
    shop.assert_repeats_and_rebuilds()


def test_a_stricter_contract_does_not_cut_the_history_in_silence(shop):
    people(shop, "overwrite", "merge", primary_key=["id"])
    shop.run({"people.csv": table("1 a 1")})
    shop.run({"people.csv": table("2 b 1")})
    rules = {"row_rules": [{"accepted_values": {"field": "tier", "values": ["b"]}}]}
    people(shop, "overwrite", "merge", primary_key=["id"], quality=rules)
    shop.run()
    assert "leaves out 1 row of replaced files" in shop.warnings()


def test_appended_files_are_corrected_in_place_or_followed_by_new_ones(shop):
    people(shop, "append", "overwrite")
    shop.run({"people.csv": table("1 a 1", "2 typo 1")})
    shop.run({"people.csv": table("1 a 1", "2 b 1")})
    assert "1 row of its earlier version no longer count" in shop.warnings()
    shop.run({"people.csv": table("3 c 2", "4 d 2"), "people-copy.csv": table("3 c 2", "4 d 2")})
    assert held(shop) == ["1 a 1", "2 b 1", "3 c 2", "4 d 2"]
    assert shop.warnings() == ""
    shop.assert_repeats_and_rebuilds()


@pytest.fixture
def incremental(shop):
    shop.declare(
        "bronze.r_people", source={"path": "*.csv", "load_mode": "incremental", "watermark_field": "at"}
    )
    shop.declare("silver.people", inputs=["bronze.r_people"], model=MODEL, quarantine={"max_ratio": 0})
    return shop


def test_only_rows_from_the_watermark_on_are_loaded(incremental):
    incremental.run({"b.csv": table("1 a 1", "2 a 5"), "c.csv": table("3 a 2")})
    incremental.run({"a.csv": table("1 a 1", "4 late 3", "2 a 5", "5 tie 5", "6 a 6")})
    assert held(incremental) == ["1 a 1", "2 a 5", "3 a 2", "5 tie 5", "6 a 6"]
    assert incremental.counts("bronze.r_people") == (8, 5, 0, 0, 3)
    assert "a.csv has 1 new row below the watermark" in incremental.warnings()
    incremental.assert_repeats_and_rebuilds()


def test_the_watermark_advances_only_on_commit(incremental):
    incremental.run({"a.csv": table("1 a 1")})
    assert incremental.attempt({"b.csv": table("2 a 20", "x a 21")})
    incremental.run({"b.csv": table("2 a 20", "3 a 21"), "c.csv": table("4 a 10")})
    assert held(incremental) == ["1 a 1", "2 a 20", "3 a 21", "4 a 10"]
    incremental.assert_repeats_and_rebuilds()


def test_a_rolling_export_keeps_what_rolled_off_and_can_mend_what_it_covers(incremental):
    incremental.run({"a.csv": table("1 a 1", "2 typo 2", "3 a 3")})
    incremental.run({"a.csv": table("2 b 2", "3 a 3", "4 a 4")})
    assert held(incremental) == ["1 a 1", "2 b 2", "3 a 3", "4 a 4"]
    incremental.assert_repeats_and_rebuilds()


def test_rows_that_differ_only_in_an_underscored_id_are_both_appended(shop):
    shop.declare("bronze.r_sales", source={"path": "sales.csv"})
    shop.declare("silver.sales", inputs=["bronze.r_sales"], materialization={"strategy": "append"})
    shop.run({"sales.csv": "_id,amount\na,5\n"})
    shop.run({"sales.csv": "_id,amount\nb,5\n"})
    assert shop.rows("silver.sales", "_id") == [("a",), ("b",)]
