"""A home: the folder that holds one household's inbox, settings and stores."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Self

from pfetl_assets.errors import InUse, UsageError

if TYPE_CHECKING:
    from pfetl_assets.settings import Settings

DEFAULT = "data"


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
    def warehouse(self) -> Path:
        return self.path / "warehouse.duckdb"

    @property
    def control(self) -> Path:
        return self.path / "control.sqlite"

    @property
    def dagster(self) -> Path:
        return self.path / "dagster"

    @property
    def reports(self) -> Path:
        return self.path / "reports"

    def settings(self) -> "Settings":
        from pfetl_assets.settings import load_settings  # pydantic is slow to import

        return load_settings(self.settings_file)

    def existing(self) -> Self:
        if not self.inbox.is_dir():
            raise UsageError(
                f"{self.path} is not a pfetl home: it has no inbox folder. "
                "Make one with `pfetl init`, or name yours with --home."
            )
        return self

    def create(self) -> None:
        self.inbox.mkdir(parents=True, exist_ok=True)
        make_private(self.path)

    @contextmanager
    def lock(self, timeout_seconds: float) -> Iterator[None]:
        """One writer at a time. The holder may take it again, and the system frees it if the holder dies."""
        import filelock

        lock = filelock.FileLock(self.path / ".lock", mode=0o600, is_singleton=True)
        try:
            lock.acquire(timeout=timeout_seconds)
        except filelock.Timeout:
            raise InUse(
                f"Another pfetl is working in {self.path}. Try again when it ends, or raise lock_timeout_seconds."
            ) from None
        try:
            yield
        finally:
            lock.release()


def make_private(path: Path) -> None:
    """Readable by the owner alone. Windows and some mounted drives have no such modes, and keep their own."""
    with suppress(OSError):
        path.chmod(0o700 if path.is_dir() else 0o600)
