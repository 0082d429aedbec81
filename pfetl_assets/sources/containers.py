"""Tells what holds a file's data from its first bytes, and opens archives."""

import io
import zipfile
from enum import Enum, auto
from pathlib import PurePosixPath
from typing import cast

from pfetl_assets import limits
from pfetl_assets.sources.model import Rejected, Unrecognised

_SQLITE, ZIP, OLE = b"SQLite format 3\0", b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_WORKBOOK_PARTS = {"xl/workbook.xml", "xl/workbook.bin"}
_OTHER_OLE_STREAMS = ("WordDocument", "PowerPoint Document", "__substg1.0_", "Catalog")
_DAMAGED = "The workbook or archive is cut or corrupt. Download it again."


class Container(Enum):
    SQLITE = auto()
    WORKBOOK = auto()
    TEXT = auto()


def opened(content: bytes, name: str, *, packed: bool = False) -> tuple[Container, bytes, str]:
    """The container, bytes and name of the file, or of the one file in it if it is an archive."""
    if content.startswith(_SQLITE):
        return Container.SQLITE, content, name
    if content.startswith(OLE):
        has_other_stream = any(stream.encode("utf-16-le") in content for stream in _OTHER_OLE_STREAMS)
        if has_other_stream and "Workbook".encode("utf-16-le") not in content:
            raise Unrecognised("It is a document, not a workbook.")
        return Container.WORKBOOK, content, name
    if not content.startswith(ZIP):
        return Container.TEXT, content, name
    members = members_of(content)
    if _WORKBOOK_PARTS & members.keys() or b"opendocument.spreadsheet" in members.get("mimetype", b""):
        return Container.WORKBOOK, content, name
    if any(member.startswith("xl/") for member in members):
        raise Rejected("The workbook is corrupt: its list of sheets is missing. Download it again.")
    wanted = [member for member, data in members.items() if data.startswith(_SQLITE)] or list(members)
    if packed or len(wanted) != 1:
        raise Unrecognised(
            "It is not a workbook, nor an archive of one file. If it holds exports, unpack it."
        )
    return opened(members[wanted[0]], PurePosixPath(wanted[0]).name, packed=True)


def members_of(content: bytes, password: bytes | None = None) -> dict[str, bytes]:
    """Unpacks every member, since only that tests their checksums."""
    files = _entries(content)
    try:
        with _archive(content, password) as archive:
            return {entry.filename: archive.read(entry.filename, password) for entry in files}
    except Exception:  # noqa: BLE001 - each decompressor and cipher lets its own error through
        raise Rejected(_DAMAGED) from None


def _archive(content: bytes, password: bytes | None) -> zipfile.ZipFile:
    if password is None:
        return zipfile.ZipFile(io.BytesIO(content))
    import pyzipper  # zipfile has no AES

    return cast(zipfile.ZipFile, pyzipper.AESZipFile(io.BytesIO(content)))


def is_locked_archive(content: bytes) -> bool:
    return any(entry.flag_bits & 1 for entry in _entries(content))


def sole_member(content: bytes) -> bytes | None:
    return next(iter(members_of(content).values())) if len(_entries(content)) == 1 else None


def _entries(content: bytes) -> list[zipfile.ZipInfo]:
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            files = [entry for entry in archive.infolist() if not _is_clutter(entry.filename)]
    except (zipfile.BadZipFile, OSError, OverflowError, RuntimeError, ValueError):
        raise Rejected(_DAMAGED) from None
    if sum(entry.file_size for entry in files) > limits.UNPACKED_BYTES:
        raise Rejected("It unpacks to more than 1 GB. Export a shorter period.")
    return files


def _is_clutter(member: str) -> bool:
    return member.endswith(("/", ".DS_Store")) or member.startswith("__MACOSX/")
