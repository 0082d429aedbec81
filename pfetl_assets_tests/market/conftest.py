from types import SimpleNamespace

import pytest

from pfetl_assets.control.plane import open_control
from pfetl_assets.market.providers.yahoo import Yahoo
from pfetl_assets_tests.homes import make_home
from pfetl_assets_tests.market.fetching import Fetcher
from pfetl_assets_tests.market.stand_ins import YahooSession, serving


@pytest.fixture
def server():
    with serving() as providers:
        yield providers


@pytest.fixture(autouse=True)
def yahoo(monkeypatch):
    monkeypatch.setattr(Yahoo, "session", YahooSession())
    return Yahoo.session


@pytest.fixture(autouse=True)
def pauses(monkeypatch):
    """The seconds waited before each request, on a clock that stands still."""
    waited = []
    monkeypatch.setattr(
        "pfetl_assets.market.requester.time", SimpleNamespace(sleep=waited.append, monotonic=int)
    )
    return waited


@pytest.fixture
def fetch(tmp_path, server):
    with open_control(make_home(tmp_path), create=True) as control:
        yield Fetcher(control, server)
