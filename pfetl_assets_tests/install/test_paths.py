"""Homes whose names mean something to a shell or in an address."""

import os

import pytest

from pfetl_assets.home import Home
from pfetl_assets.orchestration.instance import open_instance
from pfetl_assets.warehouse.recovery import compact_warehouse
from pfetl_assets_tests import homes, tiny

AWKWARD = "my%20 [1] #2; it's पैसा" + ("" if os.name == "nt" else ' "a*b"\n\\c')


def test_a_home_with_an_awkward_path_keeps_everything_inside_itself(tiny_home, tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    home = Home(tiny_home.path.rename(tmp_path / AWKWARD))
    home.settings_file.write_text('[export]\nformats = ["parquet", "csv"]\n')
    homes.put(home, tiny.trades_file(10, 5))
    run_id = homes.pfetl_json(home, "run")["run_id"]
    compact_warehouse(home)

    assert homes.query(home, "SELECT quantity FROM gold.Units") == [(15,)]
    assert (home.exports / "csv" / "Units.csv").read_text().endswith(",15\n")
    assert (home.exports / "parquet" / "Units.parquet").exists()
    with open_instance(home) as instance:
        assert instance.get_run_by_id(run_id).is_success
        assert not instance.telemetry_enabled
    assert (home.dagster / "history" / "runs" / f"{run_id}.db").exists()
    assert {path.name for path in tmp_path.iterdir()} == {AWKWARD, "cache"}
    assert homes.pfetl_json(home, "run")["state"] == "UNCHANGED"


@pytest.mark.skipif(os.name == "nt", reason="no such name there")
def test_a_path_in_which_duckdb_cannot_keep_its_log_is_refused(tmp_path):
    result = homes.pfetl(homes.make_home(tmp_path / "money?"), "run", status=2)
    assert 'a path without "?"' in result.stderr
    assert [path.name for path in tmp_path.iterdir()] == ["money?"]


@pytest.mark.parametrize(("name", "typed"), [("money", "money"), ("my money", '"my money"')])
def test_the_suggested_command_can_be_pasted(tmp_path, monkeypatch, name, typed):
    monkeypatch.chdir(tmp_path)
    assert f"`pfetl --home {typed} run`" in homes.pfetl(Home.at(name), "init").stdout
