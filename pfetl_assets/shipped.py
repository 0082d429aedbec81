"""Where the contracts and `dagster.yaml` are, and fingerprints of the code itself."""

import hashlib
from collections.abc import Iterable
from functools import cache
from pathlib import Path

PACKAGE = Path(__file__).resolve().parent
# A wheel carries copies inside the package; a checkout has the originals beside it.
_ROOT = PACKAGE / "_shipped" if (PACKAGE / "_shipped").is_dir() else PACKAGE.parent
CONTRACTS = _ROOT / "contracts"
DAGSTER_YAML = _ROOT / "dagster.yaml"
WORKSPACE_YAML = _ROOT / "workspace.yaml"
TEMPLATES = PACKAGE / "cli" / "templates"


def fingerprint(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:16]


def folder_fingerprint(folder: Path, suffixes: Iterable[str]) -> str:
    digest = hashlib.sha256()
    for path in sorted(path for suffix in suffixes for path in folder.rglob(f"*{suffix}")):
        digest.update(path.relative_to(folder).as_posix().encode() + b"\0" + path.read_bytes())
    return digest.hexdigest()[:16]


@cache
def contracts_fingerprint() -> str:
    """Of pfetl's own contracts, which a process loads once."""
    return folder_fingerprint(CONTRACTS, [".yaml"])


@cache
def code_fingerprint(subpackage: str = "") -> str:
    """Stands in for a version number, which an install from git can change without."""
    return folder_fingerprint(PACKAGE / subpackage, (".py", ".yaml", ".csv"))
