"""A command that cannot write names the file and the remedy, and leaves nothing behind."""

import errno
import sqlite3
from contextlib import contextmanager
from pathlib import Path

import duckdb
import pytest

from pfetl_assets.errors import no_space_message
from pfetl_assets.home import Home
from pfetl_assets_tests.homes import pfetl

resource = pytest.importorskip("resource", reason="Windows has no limit on a file's size")


@contextmanager
def files_limited_to(size):
    """As `ulimit -f` does."""
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)


def files_in(home):
    return {path for path in home.path.rglob("*") if path.is_file() and not path.is_relative_to(home.dagster)}


def refusal(home, size, *command):
    before = files_in(home) | {home.path / ".lock"}
    with files_limited_to(size):
        said = pfetl(home, *command, status=1).stderr
    assert "Free some space" in said
    assert not any(noise in said for noise in ("Errno", "SQL", "exception_type", "Traceback", ".partial"))
    assert files_in(home) == before
    return said


@pytest.mark.parametrize(
    ("command", "named"),
    [
        ("export --format xlsx", "exports/pfetl.xlsx"),
        ("export --format csv", "exports/csv"),
        ("export --format parquet", "exports/parquet"),
        ("snapshot", "snapshots/pfetl-"),
        ("run --rebuild", "dagster"),
    ],
)
def test_a_command_names_what_it_could_not_write(tiny_home, command, named):
    assert str(tiny_home.path / named) in refusal(tiny_home, 16, *command.split())


def test_no_half_of_a_template_or_of_a_stored_file_is_left(tiny_home, tmp_path):
    assert "balances.csv could not be written" in refusal(Home(tmp_path / "new"), 16, "init")
    target = tiny_home.path / "copy.csv"
    assert str(target) in refusal(tiny_home, 16, "extract", "trades.csv", "--to", str(target))


def test_a_restore_that_cannot_unpack_changes_nothing(tiny_home):
    pfetl(tiny_home, "snapshot")
    (snapshot,) = tiny_home.snapshots.iterdir()
    assert str(tiny_home.control) in refusal(tiny_home, 16, "restore", str(snapshot))


def test_a_restore_that_cannot_keep_what_it_replaces_changes_nothing(tiny_home):
    pfetl(tiny_home, "snapshot")
    (snapshot,) = tiny_home.snapshots.iterdir()
    size = max(path.stat().st_size for path in (tiny_home.control, tiny_home.warehouse))
    tiny_home.settings_file.write_text("#" * (size + 1))
    assert "set-aside" in refusal(tiny_home, size, "restore", str(snapshot))


@pytest.mark.parametrize(
    ("error", "named"),
    [
        (OSError(errno.ENOSPC, "No space left on device", "a.csv"), "a.csv"),
        (OSError(errno.ENOSPC, "No space left on device"), "home"),
        (sqlite3.OperationalError("database or disk is full"), "home"),
        (duckdb.IOException('Could not write file "w.duckdb.wal": No space left on device'), "w.duckdb.wal"),
        (OSError(errno.EACCES, "Permission denied", "a.csv"), None),
    ],
)
def test_a_full_disk_is_known_in_each_librarys_words(error, named):
    message = no_space_message(error, default=Path("home"))
    assert (message and message.partition(" could not be written")[0]) == named
