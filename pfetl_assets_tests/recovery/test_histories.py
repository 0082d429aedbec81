"""Whatever happens in the inbox, small runs end where one rebuild would."""

import shutil
from datetime import date, datetime
from functools import cache
from random import Random

import pytest

from pfetl_assets.control.artifacts import artifact_id
from pfetl_assets.demo.layouts.groww import StockOrder, stock_orders
from pfetl_assets.home import Home
from pfetl_assets.registry.catalog import Registry
from pfetl_assets.registry.loading import shipped_registry
from pfetl_assets_tests.homes import contents, make_home, pfetl, publish, put, query
from pfetl_assets_tests.tiny import TINY, prices_file, trades_file

REGISTRY = Registry([*TINY, shipped_registry().find("r_Stock_Transactions")])
NAMES = ("a", "b", "copy of a", "old/a", "z")
ORDERS = "SELECT _account, year(_date), quantity::INT FROM bronze.r_Stock_Transactions ORDER BY ALL"


@cache
def export(client, first, last, quantity):
    """One order in each year."""
    orders = [StockOrder(datetime(year, 6, 2, 10), "BUY", quantity, 100) for year in range(first, last + 1)]
    return stock_orders(orders, client=client, period=(date(first, 1, 1), date(last, 12, 31)))


class Inbox:
    """Names and contents are few, so that they meet again."""

    def __init__(self, home, seed):
        self.home, self.random = home, Random(seed)

    def files(self):
        paths = sorted(path for path in self.home.inbox.rglob("*") if path.is_file())
        return {path.relative_to(self.home.inbox).as_posix(): path.read_bytes() for path in paths}

    def any_content(self, is_export):
        choose = self.random.choice
        if is_export:
            return export(choose("112"), *choose([(2021, 2021), (2021, 2022), (2022, 2023)]), choose([1, 2]))
        return choose(
            [*(trades_file(n)["trades.csv"] for n in (1, 2, 3)), prices_file(7)["prices.csv"], "no table"]
        )

    def change(self):
        choose, files = self.random.choice, self.files()
        step = choose(["add", "add", "edit", "edit", "copy", "rename", "swap", "delete"]) if files else "add"
        name, other, new = choose([*files] or NAMES), choose([*files] or NAMES), choose(NAMES)
        if step == "add":
            put(self.home, {new: self.any_content(choose([True, False]))})
        elif step == "edit":
            put(self.home, {name: self.any_content(files[name].startswith(b"PK"))})
        elif step == "swap":
            put(self.home, {name: files[other], other: files[name]})
        else:
            if step != "copy":
                (self.home.inbox / name).unlink()
            if step != "delete":
                put(self.home, {new: files[name]})


def published(home):
    return contents(home, "bronze", "silver", "gold", "meta.m_File_Registry", "meta.m_Table_Row_Counts")


def assert_names_are_current(inbox):
    """Holds without reference to a rebuild, which shares the tracking code."""
    home, files = inbox.home, inbox.files()
    listed = query(home, "SELECT path, artifact_id FROM meta.m_File_Registry WHERE in_inbox ORDER BY path")
    assert listed == sorted((name, artifact_id(content)) for name, content in files.items())
    counted = query(home, "SELECT _artifact_id, _file FROM bronze.r_Statements ORDER BY ALL")
    synced = "SELECT artifact_id, path FROM meta.m_File_Registry WHERE state = 'SYNCED' ORDER BY ALL"
    assert counted == query(home, synced)
    assert len(dict(counted)) == len(counted)
    overruled = {
        id_
        for (id_,) in query(home, "SELECT artifact_id FROM meta.m_File_Registry WHERE state = 'SUPERSEDED'")
    }
    for content in {each for each in files.values() if artifact_id(each) not in overruled} - {b"no table"}:
        assert files.get(dict(counted)[artifact_id(content)]) == content


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.slow
def test_any_history_ends_equal_to_a_rebuild(tmp_path, seed):
    inbox = Inbox(make_home(tmp_path / "home"), seed)
    for _ in range(10):
        for _ in range(inbox.random.randint(1, 3)):
            inbox.change()
        assert not publish(inbox.home, REGISTRY).failures
        assert_names_are_current(inbox)

    rebuilt = Home(shutil.copytree(inbox.home.path, tmp_path / "rebuilt"))
    assert not publish(rebuilt, REGISTRY, rebuild=True).failures
    assert published(inbox.home) == published(rebuilt)
    pfetl(inbox.home, "verify")


def test_an_export_saved_over_another_replaces_only_its_own_account_and_period(tmp_path):
    home = make_home(tmp_path)
    for download in (("1", 2021, 2022, 5), ("2", 2021, 2022, 6), ("1", 2022, 2023, 7)):
        put(home, {"orders.xlsx": export(*download)})
        assert not publish(home, REGISTRY).failures
    assert query(home, ORDERS) == [
        ("1", 2021, 5),
        ("1", 2022, 7),
        ("1", 2023, 7),
        ("2", 2021, 6),
        ("2", 2022, 6),
    ]


def test_rows_take_the_name_of_the_copy_that_stands_for_them(tmp_path):
    home = make_home(tmp_path)
    old, new, wider = export("1", 2021, 2021, 5), export("1", 2023, 2023, 6), export("1", 2022, 2023, 7)
    for files in ({"orders": old}, {"orders": new, "a": new}, {"orders": wider, "a": old}):
        put(home, files)
        assert not publish(home, REGISTRY).failures
        assert_names_are_current(Inbox(home, seed=0))
