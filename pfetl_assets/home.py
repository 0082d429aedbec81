"""A home: the folder that holds one household's inbox, settings and stores."""

import hashlib
import os
import re
import shutil
import unicodedata
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import datetime
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING, Self

from pfetl_assets import swap
from pfetl_assets.errors import InUse, UsageError, writing

if TYPE_CHECKING:
    from pfetl_assets.settings import Settings

DEFAULT = "data"
_DEFAULT_WAIT_SECONDS = 30
# What a snapshot holds. The stores' journals are there only after a crash.
CONTENTS = (
    "control.sqlite",
    "control.sqlite-journal",
    "warehouse.duckdb",
    "warehouse.duckdb.wal",
    "pfetl.toml",
    "contracts",
)


@dataclass(frozen=True)
class Home:
    path: Path

    @classmethod
    def at(cls, path: str | Path | None = None, default: str = DEFAULT) -> Self:
        return cls(Path(path or os.environ.get("PFETL_HOME") or default).expanduser().resolve())

    @property
    def inbox(self) -> Path:
        return self.path / "inbox"

    @property
    def settings_file(self) -> Path:
        return self.path / "pfetl.toml"

    @property
    def contracts(self) -> Path:
        return self.path / "contracts"

    @property
    def warehouse(self) -> Path:
        return self.path / "warehouse.duckdb"

    @property
    def warehouse_log(self) -> Path:
        return self.path / "warehouse.duckdb.wal"

    @property
    def control(self) -> Path:
        return self.path / "control.sqlite"

    @property
    def dagster(self) -> Path:
        return self.path / "dagster"

    @property
    def reports(self) -> Path:
        return self.path / "reports"

    @property
    def cache(self) -> Path:
        return self.path / "cache"

    @property
    def exports(self) -> Path:
        return self.path / "exports"

    @property
    def snapshots(self) -> Path:
        return self.path / "snapshots"

    def aside(self, reason: str) -> Path:
        """A new folder for files that pfetl replaces and will not delete."""
        folder = unused_name(self.path / "set-aside", reason)
        folder.mkdir(mode=0o700, parents=True)
        return folder

    def written_since(self, moment: datetime) -> list[Path]:
        """The reports, exports, stores set aside and Dagster history that may quote a file captured then."""
        places = [
            *self.reports.glob("*"),
            *self.exports.glob("*"),
            *self.path.glob("set-aside/*"),
            *self.dagster.glob("history"),
        ]
        return sorted(
            place
            for place in places
            if any(path.stat().st_mtime >= moment.timestamp() for path in (place, *place.rglob("*")))
        )

    def wait_seconds(self) -> float:
        """For a lock. Broken settings must not stand in the way of a restore."""
        try:
            return self.settings().lock_timeout_seconds
        except UsageError:
            return _DEFAULT_WAIT_SECONDS

    def settings(self) -> "Settings":
        from pfetl_assets.settings import load_settings  # pydantic is slow to import

        return load_settings(self.settings_file)

    def existing(self) -> Self:
        if not self.inbox.is_dir():
            raise UsageError(
                f"{self.path} is not a pfetl home: it has no inbox folder. "
                "Make one with `pfetl init`, or name yours with --home."
            )
        if swap.is_unfinished(self.path):
            with self.lock():  # taking it finishes the swap
                pass
        return self

    def create(self) -> None:
        self.inbox.mkdir(parents=True, exist_ok=True)
        make_private(self.path)

    @contextmanager
    def lock(self, timeout_seconds: float | None = None) -> Iterator[None]:
        """One writer at a time. The holder may take it again, and the system frees it if the holder dies."""
        import filelock

        lock = filelock.FileLock(self.path / ".lock", mode=0o600, is_singleton=True)
        try:
            lock.acquire(timeout=self.wait_seconds() if timeout_seconds is None else timeout_seconds)
        except filelock.Timeout:
            raise InUse(
                f"Another pfetl is working in {self.path}. Try again when it ends, or raise lock_timeout_seconds."
            ) from None
        try:
            swap.finish(self.path)
            if lock.lock_counter == 1:  # so whatever is staged is a dead process's
                swap.abandon(self.path)
            yield
        finally:
            lock.release()


def make_private(path: Path) -> None:
    """Readable by the owner alone. Windows and some mounted drives have no such modes, and keep their own."""
    with suppress(OSError):
        path.chmod(0o700 if path.is_dir() else 0o600)


def unused_name(folder: Path, stem: str, suffix: str = "") -> Path:
    """With the time in it, so that names sort by age."""
    stamped = f"{stem}-{datetime.now():%Y%m%d-%H%M%S}"
    names = (folder / f"{stamped}{f'_{n}' if n else ''}{suffix}" for n in count())
    return next(name for name in names if not name.exists())


@contextmanager
def replacing(target: Path) -> Iterator[Path]:
    """A path to write a file or folder at, which takes the target's place only once it is whole."""
    target.parent.mkdir(mode=0o700, exist_ok=True)
    partial, old = (target.with_name(f".{target.name}.{state}") for state in ("partial", "old"))
    try:
        _remove(partial, old)
        with writing(target):
            yield partial
        make_private(partial)
        if target.is_dir():  # no system replaces a folder that has files in it
            target.rename(old)
        partial.replace(target)
    finally:
        _remove(partial, *([old] if target.exists() else []))


def write_whole(target: Path, content: bytes) -> None:
    """The file is written in full, or left as it was."""
    with replacing(target) as partial:
        partial.write_bytes(content)


def _remove(*paths: Path) -> None:
    for path in paths:
        if path.is_dir():
            shutil.rmtree(path)
        else:
            path.unlink(missing_ok=True)


_DEVICE = re.compile(r"con|prn|aux|nul|(com|lpt)\d", re.IGNORECASE)  # no folder on Windows may be called so


def folder_name(person: str, household: Iterable[str]) -> str:
    """A name that had to change, or that differs from another only in case, gains a mark of its own."""
    kept = (c if unicodedata.category(c)[0] in "LMN" or c in " _-" else "_" for c in person[:50])
    name = "".join(kept).strip(" _-")
    has_twin = any(other != person and other.casefold() == person.casefold() for other in household)
    if name and name == person and not has_twin and not _DEVICE.fullmatch(name):
        return name
    return f"{name or 'person'}-{hashlib.sha256(person.encode()).hexdigest()[:8]}"
