"""Tells what holds a file's data from its first bytes, and opens archives."""

import io
import lzma
import zipfile
import zlib
from enum import Enum, auto
from pathlib import PurePosixPath

from pfetl_assets import limits
from pfetl_assets.sources.model import Rejected, Unrecognised

_SQLITE, _ZIP, _OLE = b"SQLite format 3\0", b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_WORKBOOK_PARTS = {"xl/workbook.xml", "xl/workbook.bin"}
_OTHER_OLE_STREAMS = ("WordDocument", "PowerPoint Document", "__substg1.0_", "Catalog")
# zipfile lets each decompressor's own error through.
_ZIP_FAULTS = (
    zipfile.BadZipFile,
    zlib.error,
    lzma.LZMAError,
    EOFError,
    OSError,
    OverflowError,
    RuntimeError,
    ValueError,
)


class Container(Enum):
    SQLITE = auto()
    WORKBOOK = auto()
    TEXT = auto()


def opened(content: bytes, name: str, *, packed: bool = False) -> tuple[Container, bytes, str]:
    """The container, bytes and name of the file, or of the one file in it if it is an archive."""
    if content.startswith(_SQLITE):
        return Container.SQLITE, content, name
    if content.startswith(b"%PDF"):
        raise Unrecognised("It is an archive of a PDF. If that is a CAS, unpack it into the inbox.")
    if content.startswith(_OLE):
        has_other_stream = any(stream.encode("utf-16-le") in content for stream in _OTHER_OLE_STREAMS)
        if has_other_stream and "Workbook".encode("utf-16-le") not in content:
            raise Unrecognised("It is a document, not a workbook.")
        return Container.WORKBOOK, content, name
    if not content.startswith(_ZIP):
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


def members_of(content: bytes) -> dict[str, bytes]:
    """Unpacks every member, since only that tests their checksums."""
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            files = [entry for entry in archive.infolist() if not _is_clutter(entry.filename)]
            if any(entry.flag_bits & 1 for entry in files):
                raise Rejected("The archive is protected by a password. Unpack it into the inbox.")
            if sum(entry.file_size for entry in files) > limits.UNPACKED_BYTES:
                raise Rejected("It unpacks to more than 1 GB. Export a shorter period.")
            return {entry.filename: archive.read(entry) for entry in files}
    except _ZIP_FAULTS:
        raise Rejected("The workbook or archive is cut or corrupt. Download it again.") from None


def _is_clutter(member: str) -> bool:
    return member.endswith(("/", ".DS_Store")) or member.startswith("__MACOSX/")
