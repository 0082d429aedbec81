"""Snapshots with a passphrase."""

import io
import shutil
import zipfile
from pathlib import Path

import pytest
from click.testing import CliRunner
from pyrage import passphrase as age

from pfetl_assets import swap
from pfetl_assets.cli.main import main
from pfetl_assets.home import Home
from pfetl_assets_tests.homes import contents, pfetl

PHRASE = "घर का hisaab 42"


@pytest.fixture(autouse=True)
def _no_passphrase(monkeypatch):
    monkeypatch.delenv("PFETL_PASSPHRASE", raising=False)


@pytest.fixture(scope="module")
def home_with_snapshot(_first_tiny_run, tmp_path_factory):
    """Deriving the key takes seconds, so it is encrypted once."""
    folder = tmp_path_factory.mktemp("encrypted")
    home = Home(shutil.copytree(_first_tiny_run.path, folder / "home"))
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PFETL_PASSPHRASE", PHRASE)
        pfetl(home, "snapshot", "--encrypt", "--to", str(folder / "disk"))
    return home, *(folder / "disk").iterdir()


@pytest.fixture
def encrypted(home_with_snapshot, tmp_path, monkeypatch):
    """A test's own copy of the snapshot."""
    monkeypatch.setenv("PFETL_PASSPHRASE", PHRASE)
    return Path(shutil.copy(home_with_snapshot[1], tmp_path))


@pytest.mark.usefixtures("tiny_home", "encrypted")
def test_it_restores_and_forget_lists_it(home_with_snapshot, tmp_path):
    (home, snapshot), new = home_with_snapshot, Home(tmp_path / "new")
    pfetl(new, "restore", str(snapshot))
    assert contents(new) == contents(home)
    assert str(snapshot) in pfetl(home, "forget", "trades.csv").stdout.partition("may still hold")[2]


def test_a_prompt_asks_twice_and_neither_passphrase_nor_plain_bytes_are_written(
    tiny_home, tmp_path, monkeypatch
):
    disk, flushed = tmp_path / "disk", []
    monkeypatch.setattr("pfetl_assets.cli.snapshots._has_terminal", lambda: True)
    monkeypatch.setattr(swap, "flush", lambda _: flushed.extend(path.read_bytes() for path in disk.iterdir()))
    command = ["--home", str(tiny_home.path), "--verbose", "snapshot", "--encrypt", "--to", str(disk)]
    result = CliRunner().invoke(main, command, input=f"{PHRASE}\nmistyped\n{PHRASE}\n{PHRASE}\n")

    assert result.exit_code == 0
    assert "do not match" in result.output
    assert PHRASE not in result.output
    assert PHRASE.encode() not in tiny_home.control.read_bytes()
    (snapshot,) = disk.glob("*.zip.age")
    assert flushed == [snapshot.read_bytes()]
    assert "control.sqlite" in zipfile.ZipFile(io.BytesIO(age.decrypt(flushed[0], PHRASE))).namelist()


def test_a_wrong_passphrase_is_told_from_a_cut_file_and_neither_makes_a_home(
    encrypted, tmp_path, monkeypatch
):
    new, whole = Home(tmp_path / "new"), encrypted.read_bytes()
    for length in (60, len(whole) - 1):
        encrypted.write_bytes(whole[:length])
        assert "is cut or corrupt" in pfetl(new, "restore", str(encrypted), status=1).stderr
    encrypted.write_bytes(whole)
    monkeypatch.setenv("PFETL_PASSPHRASE", "another")
    assert "The passphrase is wrong" in pfetl(new, "restore", str(encrypted), status=1).stderr
    assert not new.path.exists()


def test_with_no_terminal_an_empty_passphrase_writes_nothing(tiny_home, monkeypatch):
    monkeypatch.setenv("PFETL_PASSPHRASE", "")
    assert "PFETL_PASSPHRASE" in pfetl(tiny_home, "snapshot", "--encrypt", status=2).stderr
    assert not tiny_home.snapshots.exists()
