"""Failures that a user can act on. Each carries the exit status that the command line promises."""

import errno
import re
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date
from pathlib import Path

_NO_SPACE_CODES = (errno.ENOSPC, errno.EFBIG, errno.EDQUOT)
# DuckDB, Polars and SQLite give only words. SQLite calls a write beyond the size limit an I/O error.
_NO_SPACE_WORDS = re.compile(
    "no space left on device|file too large|disk quota exceeded|not enough space on the disk"
    "|database or disk is full|disk I/O error",
    re.IGNORECASE,
)
_DUCKDB_FILE = re.compile(r'file \\?"(.+?)\\?": ')


class PfetlError(Exception):
    """Nothing was published, or a problem was found. The message names the cause and the remedy."""

    exit_status = 1


class UsageError(PfetlError):
    """Wrong usage, settings or contract."""

    exit_status = 2


class InUse(PfetlError):
    """Another process holds the home or the warehouse."""

    exit_status = 3


class RunFailed(PfetlError):
    """A run started and did not fully commit. `state` is its commit state."""

    def __init__(self, message: str, run_id: str, state: str, as_of: date | None) -> None:
        super().__init__(message)
        self.run_id, self.state, self.as_of = run_id, state, as_of


def no_space_message(
    error: BaseException, place: Path | None = None, *, default: Path | None = None
) -> str | None:
    """The file and the remedy, if a full disk or a limit on file size caused the error.

    The file is `place`, else the one that the error names, else `default`.
    """
    if isinstance(error, PfetlError):
        return None
    if isinstance(error, OSError) and error.errno in _NO_SPACE_CODES:
        reason, named = error.strerror, error.filename2 or error.filename
    elif found := _NO_SPACE_WORDS.search(str(error)):
        reason, named = found[0], (file := _DUCKDB_FILE.search(str(error))) and file[1]
    else:
        return None
    return (
        f"{place or named or default} could not be written: {reason}. "
        "Free some space on its disk, or raise the limit on a file's size (ulimit -f), and try again."
    )


@contextmanager
def writing(path: Path) -> Iterator[None]:
    """Names the file if there is no space for it, which the system's own error does not."""
    try:
        yield
    except Exception as error:
        if message := no_space_message(error, path):
            raise PfetlError(message) from error
        raise
