"""Sources whose files are copied, moved, mended and forgotten."""

import pytest

from pfetl_assets.control import erasure
from pfetl_assets.control.plane import open_control
from pfetl_assets.datasets.registry import home_registry
from pfetl_assets.warehouse.freshness import current_run
from pfetl_assets_tests import homes
from pfetl_assets_tests.own.shop import fields

INCREMENTAL = {"load_mode": "incremental", "watermark_field": "n"}
APPEND = {"materialization": {"strategy": "append"}}


def numbers(*values):
    return "n\n" + "".join(f"{value}\n" for value in values)


def declare(shop, source=None, **keys):
    shop.declare("bronze.r_n", source={"path": "*.csv"} | (source or {}), **keys)


def held(shop):
    return sorted(int(n) for (n,) in shop.rows("bronze.r_n", "n"))


def test_a_copy_counts_once_and_outlives_an_edit_of_its_original(shop):
    declare(shop)
    shop.run({"a.csv": numbers(1), "a copy.csv": numbers(1)})
    assert held(shop) == [1]
    shop.run({"a.csv": numbers(2)})
    assert shop.rows("bronze.r_n", "n, _file") == [("1", "a copy.csv"), ("2", "a.csv")]
    shop.run({"a copy.csv": numbers(2)})
    assert held(shop) == [2]


def test_a_file_that_takes_the_name_of_a_later_one_keeps_its_rows(shop):
    declare(shop)
    shop.run({"a.csv": numbers(1)})
    shop.run({"b.csv": numbers(2)})
    (shop.home.inbox / "a.csv").replace(shop.home.inbox / "b.csv")
    shop.run()
    assert held(shop) == [1, 2]
    assert "its rows still count" in shop.warnings()


def test_a_file_that_leaves_as_another_arrives_keeps_its_rows(shop):
    declare(shop)
    shop.run({"january.csv": numbers(1)})
    (shop.home.inbox / "january.csv").unlink()
    shop.run({"february.csv": numbers(2)})
    assert held(shop) == [1, 2]


def test_headers_match_in_any_letter_case_and_are_never_patterns(shop):
    declare(shop, **APPEND)
    shop.run({"a.csv": "n,*\n1,x\n", "b.csv": "N\n2\n"})
    shop.run({"a.csv": "n,*\n1,x\n3,y\n"})
    assert held(shop) == [1, 2, 3]


@pytest.mark.parametrize(
    ("source", "wrong"), [({}, "id,n\na,one\nb,two\n"), (INCREMENTAL, "id,m\na,1\nb,2\n")]
)
def test_a_file_that_was_wrong_in_every_row_can_be_mended(shop, source, wrong):
    declare(shop, source, model=fields(n="int"), **APPEND)
    assert shop.attempt({"a.csv": wrong})
    shop.run({"a.csv": "id,n\na,1\nb,2\n"})
    assert held(shop) == [1, 2]


def test_mending_a_slip_far_ahead_lowers_the_watermark(shop):
    declare(shop, INCREMENTAL)
    shop.run({"a.csv": numbers(1, 2, 3000)})
    shop.run({"b.csv": numbers(4, 5)})
    assert (
        "watermark, 3000, which are left out. If that watermark is a slip, correct it in a.csv"
        in shop.warnings()
    )
    shop.run({"a.csv": numbers(1, 2, 3)})
    assert held(shop) == [1, 2, 3, 4, 5]
    assert "it loses 1 later row" in shop.warnings()
    shop.assert_repeats_and_rebuilds()


def test_an_undone_edit_does_not_arrive_late(shop):
    declare(shop, INCREMENTAL)
    shop.run({"a.csv": numbers(1, 3)})
    shop.run({"b.csv": numbers(9)})
    shop.run({"a.csv": numbers(1, 2, 3)})
    shop.run({"a.csv": numbers(1, 3)})
    assert held(shop) == [1, 3, 9]


def test_rows_that_differ_only_in_an_underscored_column_are_no_repeats(shop):
    declare(shop, INCREMENTAL)
    shop.run({"a.csv": "_id,n\na,1\n"})
    shop.run({"b.csv": "_id,n\nb,1\n"})
    assert held(shop) == [1, 1]


def test_a_forgotten_file_does_not_live_on_in_a_deleted_contracts_table(shop):
    declare(shop)
    shop.run({"a.csv": numbers(1)})
    (shop.home.contracts / "bronze/r_n.yaml").unlink()
    with open_control(shop.home) as control:
        erasure.forget_file(control, *control.artifacts.files())
    shop.run()
    assert "bronze.r_n" not in homes.contents(shop.home)


def test_a_contract_edited_as_a_run_starts_is_left_for_the_next(shop):
    declare(shop)
    loaded = home_registry(shop.home)
    declare(shop, model=fields(n="int"))
    assert not homes.publish(shop.home, loaded).failures
    with open_control(shop.home) as control:
        assert current_run(shop.home, control, shop.home.settings(), None) is None
        shop.run()
        assert current_run(shop.home, control, shop.home.settings(), None)
