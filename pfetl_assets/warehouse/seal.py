"""A digest of the warehouse's file, as the last run left it.

Hashing the file is several times quicker than checking each table against its receipt, and says as much. A seal
that is stale or missing costs only that time. This process must not have the warehouse open meanwhile: closing
any handle on a file frees all of a process's locks on it.
"""

import hashlib
from contextlib import suppress
from pathlib import Path

from pfetl_assets.errors import PfetlError
from pfetl_assets.home import Home, write_whole


def seal(home: Home, run_id: str) -> None:
    with suppress(OSError, PfetlError):
        write_whole(_path(home), _seal_of(home, run_id))


def is_sealed(home: Home, run_id: str) -> bool:
    """Whether the warehouse is, byte for byte, what that run published."""
    try:
        return not home.warehouse_log.exists() and _path(home).read_bytes() == _seal_of(home, run_id)
    except OSError:
        return False


def _seal_of(home: Home, run_id: str) -> bytes:
    with home.warehouse.open("rb") as file:
        return f"{run_id} {hashlib.file_digest(file, 'sha256').hexdigest()}".encode()


def _path(home: Home) -> Path:
    return home.cache / "warehouse.seal"
