"""Tells a file that is plainly no statement, such as a video, without reading it all."""

import codecs
import mimetypes
import zipfile
from pathlib import Path

_GLANCE = 4096  # bytes
_CONTAINERS = (b"SQLite format 3\0", b"\xd0\xcf\x11\xe0", b"PAR1")
_TEXTS = (codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE, codecs.BOM_UTF32_BE)
_CONTROLS = bytes({*range(1, 32)} - {*b"\t\n\r\f\x1a\x1b"})
_MEDIA = ("image/", "video/", "audio/")
_OTHER_PROGRAMS = ("word/", "ppt/", "AndroidManifest.xml", "META-INF/MANIFEST.MF")
_OWN = "It is a snapshot that pfetl wrote. `pfetl restore` brings it back."


def why_foreign(path: Path) -> str | None:
    """None if it may be one. Whether it is, is for the readers to say."""
    with path.open("rb") as file:
        head = file.read(_GLANCE)
    if head.startswith(b"age-encryption.org/"):
        return _OWN
    if head.startswith(b"PK\x03\x04"):
        return _why_archive_is_foreign(path)
    if head.startswith((*_CONTAINERS, *_TEXTS)) or b"%PDF" in head[:1024]:
        return None
    # A tenth of the bytes of compressed data are control characters. Half of UTF-16's are zeros.
    controls = len(head) - len(head.translate(None, _CONTROLS))
    is_binary = controls * 50 > len(head) or head.count(0) * 10 > len(head) * 6
    return "It is not text, a workbook, a PDF or a database, so it is no statement." if is_binary else None


def _why_archive_is_foreign(path: Path) -> str | None:
    try:
        with zipfile.ZipFile(path) as archive:
            names = [name for name in archive.namelist() if not name.endswith("/")]
    except (zipfile.BadZipFile, ValueError, NotImplementedError):
        return None  # it may be a workbook that was cut, which its reader will say
    if {"manifest.json", "control.sqlite"} <= set(names):
        return _OWN
    if any(name.startswith(_OTHER_PROGRAMS) for name in names):
        return "It is a document or a program, so it is no statement."
    is_media = names and all((mimetypes.guess_type(name)[0] or "").startswith(_MEDIA) for name in names)
    return "It is an archive of pictures, sound or video, so it is no statement." if is_media else None
