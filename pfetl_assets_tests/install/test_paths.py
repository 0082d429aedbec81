"""Homes whose names mean something to a shell or in an address."""

import pytest

from pfetl_assets.home import Home
from pfetl_assets_tests import homes


@pytest.mark.parametrize(("name", "mark"), [("my%20money", "%20"), ("money?", "?"), ("money [1]", "[1]")])
def test_a_home_that_dagster_would_misread_is_refused(tmp_path, name, mark):
    result = homes.pfetl(homes.make_home(tmp_path / name), "run", status=2)
    assert f'Use a path without "{mark}"' in result.stderr
    assert [path.name for path in tmp_path.iterdir()] == [name]


@pytest.mark.parametrize(("name", "typed"), [("money", "money"), ("my money", '"my money"')])
def test_the_suggested_command_can_be_pasted(tmp_path, monkeypatch, name, typed):
    monkeypatch.chdir(tmp_path)
    assert f"`pfetl --home {typed} run`" in homes.pfetl(Home.at(name), "init").stdout
