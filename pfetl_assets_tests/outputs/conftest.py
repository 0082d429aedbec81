import pytest

from pfetl_assets_tests.outputs import couple, hostile


@pytest.fixture(scope="package")
def home(tmp_path_factory):
    return hostile.make(tmp_path_factory.mktemp("hostile"))


@pytest.fixture(scope="package")
def books(tmp_path_factory):
    """The couple's home. Its path has a space, which a printed command must quote."""
    return couple.make(tmp_path_factory.mktemp("a couple"))
