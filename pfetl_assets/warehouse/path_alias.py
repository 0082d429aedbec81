"""A second name for a home whose own would be misread.

Dagster takes its folder's path, unescaped, for a database's address and for a glob: it would write somewhere else,
or overlook `dagster.yaml` and turn telemetry on. DuckDB takes only UTF-8, and a backslash for a separator.
"""

import os
import re
import sys
from contextlib import suppress
from pathlib import Path

from pfetl_assets.errors import UsageError
from pfetl_assets.home import Home
from pfetl_assets.shipped import fingerprint

_MISREAD = re.compile(r"[?*\[%\x00-\x1f\ud800-\udfff]" + ("" if os.name == "nt" else r"|\\"))


def plain_home(home: Home) -> Home:
    """The home itself or, if its path would be misread, the same home through a link in the user's cache."""
    if not _MISREAD.search(str(home.path)):
        return home
    link = _links() / fingerprint(os.fsencode(home.path).hex())
    if not link.exists():
        link.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with suppress(FileExistsError):
            _make_link(link, home.path)
    return Home(link)


def duckdb_address(home: Home) -> str:
    """DuckDB follows the link to the real path, and leaves that as it is only when told the file's type."""
    plain = plain_home(home)
    return str(home.warehouse) if plain is home else f"duckdb:{plain.warehouse}"


def refuse_unwritable_path(home: Home) -> None:
    """DuckDB names its log by putting `.wal` before the real path's first `?`, so in a folder that is not there."""
    if "?" in str(home.path):
        raise UsageError(f'DuckDB cannot write in {home.path}. Move the home to a path without "?".')


def _links() -> Path:
    """Not among temporary files, which the system may clear while the UI runs."""
    cache = os.environ.get("XDG_CACHE_HOME") or os.environ.get("LOCALAPPDATA") or Path.home() / ".cache"
    if found := _MISREAD.search(str(cache)):
        raise UsageError(f'Set XDG_CACHE_HOME to a folder without "{found[0]}" in its path.')
    return Path(cache, "pfetl", "homes").absolute()


def _make_link(link: Path, folder: Path) -> None:
    if sys.platform == "win32":  # a symbolic link needs a privilege there
        import _winapi

        _winapi.CreateJunction(str(folder), str(link))
    else:
        link.symlink_to(folder)
