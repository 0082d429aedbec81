"""Replaces several of a home's files as one, in a way that survives being killed.

The new files are first put in a staging folder. Renaming that folder is the commit. After it, whoever next
opens the home finishes the moves, each of which can be repeated.
"""

import os
import shutil
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

_STAGING, _COMMITTED = ".swap-staging", ".swap"
_REMOVAL = ".remove"  # a staged `NAME.remove` means that NAME goes, and nothing takes its place


def stage(home: Path) -> Path:
    finish(home)  # one that failed part-way, under the same lock
    abandon(home)
    (home / _STAGING).mkdir(mode=0o700)
    return home / _STAGING


def abandon(home: Path) -> None:
    shutil.rmtree(home / _STAGING, ignore_errors=True)


def commit(home: Path, names: Iterable[str]) -> None:
    """Each of the names is replaced by the staged one, or removed if none is staged."""
    staging = home / _STAGING
    for name in names:
        if not (staging / name).exists():
            (staging / f"{name}{_REMOVAL}").touch()
    for path in (*staging.rglob("*"), staging):
        flush(path)
    staging.rename(home / _COMMITTED)
    flush(home)
    finish(home)


def is_unfinished(home: Path) -> bool:
    return (home / _COMMITTED).exists()


def finish(home: Path) -> None:
    """Removals come first, so that an old journal never meets a new database. The caller holds the lock."""
    if not is_unfinished(home):
        return
    committed = (home / _COMMITTED).iterdir()
    for staged in sorted(committed, key=lambda path: (path.suffix != _REMOVAL, path.name)):
        target = home / staged.name.removesuffix(_REMOVAL)
        if target.is_dir() and not target.is_symlink():
            shutil.rmtree(target)
        elif staged.suffix == _REMOVAL or staged.is_dir():
            target.unlink(missing_ok=True)
        if staged.suffix == _REMOVAL:
            staged.unlink()
        else:
            staged.replace(target)
    flush(home)
    (home / _COMMITTED).rmdir()


def flush(path: Path) -> None:
    """Onto the disk, so that a power cut cannot keep a rename and lose what was renamed."""
    if path.is_file():
        with path.open("rb+") as file:
            os.fsync(file.fileno())
        return
    with suppress(OSError):  # Windows cannot open a folder
        descriptor = os.open(path, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
