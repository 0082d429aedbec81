import pytest

from pfetl_assets_tests import tiny
from pfetl_assets_tests.own.shop import Shop


@pytest.fixture
def shop(tmp_path, monkeypatch):
    monkeypatch.setattr("pfetl_assets.datasets.registry.shipped_registry", lambda: tiny.TINY)
    return Shop(tmp_path)
