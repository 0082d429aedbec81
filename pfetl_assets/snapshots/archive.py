"""A snapshot is a zip file with a manifest of checksums."""

import hashlib
import io
import shutil
import zipfile
import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath
from typing import IO

from pydantic import AwareDatetime, Field, ValidationError

from pfetl_assets.control.model import Record
from pfetl_assets.errors import PfetlError, writing
from pfetl_assets.home import CONTENTS, make_private
from pfetl_assets.snapshots.encryption import encrypt

FORMAT = 1
_MANIFEST, _LARGEST_MANIFEST = "manifest.json", 64 * 2**20
_CHUNK = 2**20


class Manifest(Record):
    format: int
    pfetl_version: str
    created_at: AwareDatetime
    artifacts: list[str]  # the files whose bytes it holds
    sha256: dict[str, str] = Field(default_factory=dict)  # by member


@dataclass(frozen=True)
class Snapshot:
    path: Path
    decrypted: bytes | None = field(default=None, repr=False)  # the zip file, if the one on disk is encrypted


def write(
    target: Path, members: Mapping[str, Path], manifest: Manifest, passphrase: str | None = None
) -> None:
    target.touch(mode=0o600)
    if passphrase is None:
        _pack(target, members, manifest)
    else:
        _pack(buffer := io.BytesIO(), members, manifest)
        target.write_bytes(encrypt(buffer.getvalue(), passphrase))


def _pack(target: Path | IO[bytes], members: Mapping[str, Path], manifest: Manifest) -> None:
    checksums = {}
    with zipfile.ZipFile(target, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, path in members.items():
            with path.open("rb") as source, archive.open(name, "w", force_zip64=True) as packed:
                checksums[name] = _copied(source, packed)
        archive.writestr(
            _MANIFEST, manifest.model_copy(update={"sha256": checksums}).model_dump_json(indent=1)
        )


def manifest_of(snapshot: Snapshot) -> Manifest:
    with _opened(snapshot) as archive:
        if archive.getinfo(_MANIFEST).file_size > _LARGEST_MANIFEST:
            raise zipfile.BadZipFile
        return Manifest.model_validate_json(archive.read(_MANIFEST))


def unpack(snapshot: Snapshot, folder: Path, destination: Path) -> Manifest:
    """Into `folder`. Messages name the `destination` that the files are bound for."""
    manifest = manifest_of(snapshot)
    if manifest.format > FORMAT:
        raise PfetlError(
            f"{snapshot.path} was made by a newer pfetl ({manifest.pfetl_version}). Upgrade pfetl."
        )
    with _opened(snapshot) as archive:
        if set(archive.namelist()) != {_MANIFEST, *manifest.sha256}:
            raise zipfile.BadZipFile
        if sum(archive.getinfo(name).file_size for name in manifest.sha256) > shutil.disk_usage(folder).free:
            raise PfetlError(
                f"The disk of {destination} has too little space for {snapshot.path}. Nothing was changed. "
                "Free some space, and try again."
            )
        for name, checksum in manifest.sha256.items():
            path = folder / _checked(name)
            path.parent.mkdir(parents=True, exist_ok=True)
            with writing(destination / name), archive.open(name) as packed, path.open("wb") as target:
                if _copied(packed, target) != checksum:
                    raise zipfile.BadZipFile
            make_private(path)
    return manifest


def _checked(name: str) -> PurePosixPath:
    """A member may be only one of the home's own files, and never a path out of it."""
    path = PurePosixPath(name)
    if not path.parts or path.parts[0] not in CONTENTS or ".." in path.parts or {"\\", ":"} & set(name):
        raise zipfile.BadZipFile
    return path


@contextmanager
def _opened(snapshot: Snapshot) -> Iterator[zipfile.ZipFile]:
    source = snapshot.path if snapshot.decrypted is None else io.BytesIO(snapshot.decrypted)
    try:
        with zipfile.ZipFile(source) as archive:
            yield archive
    except (zipfile.BadZipFile, zlib.error, EOFError, KeyError, RuntimeError, ValueError, ValidationError):
        raise PfetlError(
            f"{snapshot.path} is cut, corrupt or not a snapshot. Nothing was changed. Use another."
        ) from None


def _copied(source: IO[bytes], target: IO[bytes]) -> str:
    digest = hashlib.sha256()
    while chunk := source.read(_CHUNK):
        digest.update(chunk)
        target.write(chunk)
    return digest.hexdigest()
