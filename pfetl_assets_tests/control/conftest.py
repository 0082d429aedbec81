import pytest

from pfetl_assets.control.plane import open_control
from pfetl_assets.home import Home


@pytest.fixture
def home(tmp_path):
    return Home(tmp_path)


@pytest.fixture
def control(home):
    with open_control(home, create=True) as plane:
        yield plane
