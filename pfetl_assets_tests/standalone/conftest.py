import pytest


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    """Each test works in an empty folder, with none of pfetl's variables set."""
    monkeypatch.chdir(tmp_path)
    for name in ("PFETL_HOME", "PFETL_ENGINE", "PFETL_ENV"):
        monkeypatch.delenv(name, raising=False)
    return tmp_path
