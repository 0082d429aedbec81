"""Finds the points at which pfetl writes, and kills the process or fails the write at one of them."""

import errno
import multiprocessing
import os
import shutil
import signal
import sqlite3
import sys
from contextlib import ExitStack, contextmanager
from functools import wraps
from typing import NamedTuple
from unittest.mock import patch

import duckdb

from pfetl_assets.control import database
from pfetl_assets.snapshots import archive
from pfetl_assets.warehouse.transaction import Transaction

_FULL = "No space left on device"
_ERRORS = {
    "sqlite": lambda: sqlite3.OperationalError("disk I/O error"),
    "duckdb": lambda: duckdb.IOException(f"IO Error: Could not write file: {_FULL}"),
    "files": lambda: OSError(errno.ENOSPC, _FULL),
}
_WRITERS = [
    ("sqlite", database.Database, ["write"]),
    ("duckdb", Transaction, ["__init__", "_create", "append", "keep_only", "drop", "commit"]),
    ("files", os, ["rename", "replace", "unlink", "rmdir", "mkdir", "fsync"]),
    ("files", shutil, ["copyfile"]),
    ("files", archive, ["_copied"]),
]
_PATIENCE_SECONDS = 120


class Point(NamedTuple):
    store: str
    site: str  # the calls that led to the write
    visit: int  # how often the process has been there before


@contextmanager
def before_each_write(visitor):
    sites = []

    def watched(store, function):
        @wraps(function)
        def write(*arguments, **options):
            site = " < ".join([function.__name__, *_callers()])
            sites.append(site)
            visitor(Point(store, site, sites.count(site) - 1))
            return function(*arguments, **options)

        return write

    with ExitStack() as patches:
        for store, owner, names in _WRITERS:
            for name in names:
                patches.enter_context(patch.object(owner, name, watched(store, getattr(owner, name))))
        yield


def _callers():
    frame = sys._getframe()
    while frame := frame.f_back:
        if frame.f_globals.get("__name__", "").startswith("pfetl_assets."):
            yield f"{frame.f_code.co_name}:{frame.f_lineno}"


def write_points(action, home):
    """Does the action, and gives each point with the state of the disk that a kill there would leave."""
    found = {}
    with before_each_write(lambda point: found.update({point: _disk(home)})):
        action(home)
    return found


def _disk(home):
    """Until COMMIT, SQLite's journal holds only pages that the store has too."""
    paths = (path for path in home.path.rglob("*") if not path.name.endswith(("-journal", ".lock")))
    return {path: path.is_file() and hash(path.read_bytes()) for path in paths}


def fail(action, home, point, *, for_good=False):
    """With `for_good`, the store takes no write after that one either. False if the point never came."""
    failed = []

    def visitor(here):
        if here == point or (for_good and failed and here.store == point.store):
            failed.append(here)
            raise _ERRORS[here.store]()

    with before_each_write(visitor):
        action(home)
    return bool(failed)


def kill(action, home, point):
    """False if the point never came."""
    status = in_child(_die_at, action, home, point)
    assert status in (0, -signal.SIGKILL)
    return bool(status)


def _die_at(action, home, point):
    with before_each_write(lambda here: here == point and die()):
        action(home)


def die():
    os.kill(os.getpid(), signal.SIGKILL)


def fill_disk(action, home, size):
    """The system itself refuses to write any file beyond this size."""
    assert in_child(_limited, action, home, size) == 0


def _limited(action, home, size):
    import resource

    resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))
    action(home)


def in_child(function, *arguments):
    """Forks from a server that has done the imports and no work: a fork after Polars has worked can hang."""
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload(["pytest", "pyarrow.dataset", f"{__package__}.scenarios"])
    child = context.Process(target=function, args=arguments)
    child.start()
    child.join(_PATIENCE_SECONDS)
    status = child.exitcode
    child.kill()
    return status
