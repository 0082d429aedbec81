import shutil

import pytest

from pfetl_assets.demo.household import MOBILE, PAN, write_household
from pfetl_assets.home import Home
from pfetl_assets.orchestration.instance import open_instance
from pfetl_assets_tests import homes, tiny


@pytest.fixture(scope="session")
def first_run(tmp_path_factory):
    """A small household's home after `pfetl --verbose run`, and that command's result. Change neither."""
    home = homes.make_home(tmp_path_factory.mktemp("published"))
    write_household(home.inbox, until=homes.UNTIL, months=3)
    homes.put(home, {"notes.txt": f"My PAN is {PAN} and my number is {MOBILE}."})
    return home, homes.pfetl(home, "--verbose", "run")


@pytest.fixture(scope="session")
def demo(tmp_path_factory):
    """The demo's home, to a fixed day, and the command's result. Change neither."""
    home = homes.make_home(tmp_path_factory.mktemp("demo"))
    (home.path / ".demo").write_text("2026-11-30")
    return home, homes.pfetl(home, "demo")


@pytest.fixture
def published(first_run, tmp_path):
    """A test's own copy of that home."""
    return Home(shutil.copytree(first_run[0].path, tmp_path / "home"))


@pytest.fixture(scope="session")
def _first_tiny_run(tmp_path_factory):
    home = homes.make_home(tmp_path_factory.mktemp("tiny"), tiny.trades_file(10) | tiny.prices_file(100))
    assert not homes.publish(home, tiny.TINY).failures
    open_instance(home).dispose()  # makes Dagster's empty databases, once for all the copies
    return home


@pytest.fixture
def tiny_home(_first_tiny_run, tmp_path, monkeypatch):
    """Ten units at a price of 100, published with the tiny registry, which `pfetl run --json` uses too."""
    monkeypatch.setattr("pfetl_assets.orchestration.launch.home_registry", lambda home: tiny.TINY)
    # That registry has none of the tables that the report reads.
    monkeypatch.setattr("pfetl_assets.report.render.write_report", tiny.write_report)
    return Home(shutil.copytree(_first_tiny_run.path, tmp_path / "tiny"))
