"""The wheel as a user gets it: installed with no extras, and run far from the checkout."""

import os
import socket
import subprocess
import sys
import sysconfig
import venv
import zipfile
from pathlib import Path

import pytest

from pfetl_assets_tests.browser.dagster_ui import DagsterUi, eventually

pytestmark = pytest.mark.wheel

CHECKOUT = Path(__file__).resolve().parents[2]
_SHIPPED = "pfetl_assets/_shipped/"
_LOCATIONS = """{workspaceOrError {... on Workspace {locationEntries {name locationOrLoadError {
    ... on PythonError {message}
    ... on RepositoryLocation {repositories {assetNodes {assetKey {path}}}}}}}}}"""


def pip(*arguments):
    subprocess.run([sys.executable, "-m", "pip", "--quiet", *arguments], check=True)


def outside(folder):
    """Options for a process that nothing in the developer's shell leads back to the checkout or to a home."""
    kept = {
        name: value
        for name, value in os.environ.items()
        if not name.startswith(("PFETL", "PYTHON", "DAGSTER"))
    }
    return {"cwd": folder, "env": kept}


def files_in(folder):
    found = (path for path in (CHECKOUT / folder).rglob("*") if path.is_file())
    names = (path.relative_to(CHECKOUT) for path in found if not path.name.startswith("."))
    return {name.as_posix() for name in names if "__pycache__" not in name.parts}


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    pip("wheel", "--no-deps", "--wheel-dir", folder, CHECKOUT)
    (built,) = folder.glob("*.whl")
    return built


@pytest.fixture(scope="module")
def pfetl(wheel, tmp_path_factory):
    """The installed command."""
    folder = tmp_path_factory.mktemp("environment")
    venv.create(folder, symlinks=os.name != "nt")
    # Compiling every module would take longer than all the rest, and few of them are ever imported.
    pip("--python", folder, "install", "--no-compile", "--constraint", CHECKOUT / "constraints.txt", wheel)
    return Path(sysconfig.get_path("scripts", "venv", {"base": folder}), "pfetl")


@pytest.fixture(scope="module")
def demo(pfetl, tmp_path_factory):
    """The folder in which `pfetl demo` ran, named as a Windows user's might be, and what it printed."""
    (folder := tmp_path_factory.mktemp("user") / "My घर").mkdir()
    result = subprocess.run([pfetl, "demo"], stdout=subprocess.PIPE, check=True, **outside(folder))
    return folder, result.stdout.decode()


def test_it_holds_the_package_and_its_data_and_nothing_else(wheel):
    with zipfile.ZipFile(wheel) as archive:
        held = {name for name in archive.namelist() if ".dist-info/" not in name}
    beside = files_in("contracts") | {"dagster.yaml", "workspace.yaml"}
    assert held == files_in("pfetl_assets") | {_SHIPPED + name for name in beside}


def test_the_demo_writes_its_report(demo):
    folder, printed = demo
    report = folder / "data" / "demo" / "reports" / "report.html"
    assert "Net worth" in report.read_text("utf-8")
    assert report.name in printed


def test_the_ui_loads_the_assets(pfetl, demo):
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    command = [pfetl, "--home", "data/demo", "ui", "--port", str(port)]
    with subprocess.Popen(command, **outside(demo[0])) as server:

        def settled_locations():
            assert server.poll() is None, "pfetl ui stopped."
            entries = DagsterUi(port).ask(_LOCATIONS)["workspaceOrError"]["locationEntries"]
            return [entry for entry in entries if entry["locationOrLoadError"]]

        try:
            (location,) = eventually(settled_locations, "the code location to load")
        finally:
            server.terminate()
    loaded = location["locationOrLoadError"]
    assert "repositories" in loaded, loaded
    keys = [node["assetKey"]["path"] for node in loaded["repositories"][0]["assetNodes"]]
    assert location["name"] == "pfetl"
    assert ["gold", "core_monthly_fact"] in keys
