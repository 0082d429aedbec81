"""A home with contracts of its own, beside the tiny registry."""

import pytest
import yaml

from pfetl_assets.control.plane import open_control
from pfetl_assets.datasets.registry import home_registry
from pfetl_assets.errors import UsageError
from pfetl_assets.warehouse.problems import attention
from pfetl_assets_tests import homes


def fields(**types):
    return {"fields": [{"name": name, "type": kind} for name, kind in types.items()]}


class Shop:
    def __init__(self, path):
        self.home = homes.make_home(path)

    def declare(self, table, **keys):
        layer, dataset = table.split(".")
        self.write(f"{layer}/{dataset}.yaml", yaml.safe_dump({"dataset": dataset} | keys, sort_keys=False))

    def write(self, name, text):
        path = self.home.contracts / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")

    def attempt(self, files=None, **request):
        homes.put(self.home, files or {})
        outcome = homes.publish(self.home, home_registry(self.home), **request)
        return "\n".join(failure.message for failure in outcome.failures)

    def run(self, files=None, **request):
        assert not (failures := self.attempt(files, **request)), failures

    def refusal(self):
        with pytest.raises(UsageError) as raised:
            home_registry(self.home)
        return str(raised.value)

    def rows(self, table, columns="COLUMNS('^[^_]')"):
        return homes.query(self.home, f"SELECT {columns} FROM {table} ORDER BY ALL")

    def counts(self, table):
        columns = "source, good, quarantined, superseded, filtered"
        return homes.query(
            self.home, f"SELECT {columns} FROM meta.m_Table_Row_Counts WHERE table_name = '{table}'"
        )[0]

    def warnings(self):
        with open_control(self.home) as control:
            return "\n".join(notice.message for notice in attention(control))

    def assert_repeats_and_rebuilds(self):
        before = homes.contents(self.home, "bronze", "silver", "gold")
        self.run()
        assert homes.contents(self.home, "bronze", "silver", "gold") == before
        self.home.warehouse.unlink()
        for file in [path for path in self.home.inbox.rglob("*") if path.is_file()]:
            file.unlink()
        self.run(rebuild=True)
        assert homes.contents(self.home, "bronze", "silver", "gold") == before
