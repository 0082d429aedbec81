"""Looks at the inbox, and never changes it. A file that is plainly no statement is told by its first bytes."""

import codecs
import mimetypes
import os
import zipfile
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from pfetl_assets import limits
from pfetl_assets.control.artifacts import artifact_id
from pfetl_assets.control.model import File
from pfetl_assets.shipped import TEMPLATES, fingerprint
from pfetl_assets.wording import printable

_LITTER_NAMES = ("thumbs.db", "desktop.ini", "__macosx")
_LITTER_PREFIXES = (".", "~$")  # hidden files, and Office's lock files
_LITTER_SUFFIXES = (".crdownload", ".part", ".download")  # downloads in progress
_GLANCE = 4096  # bytes
_CONTAINERS = (b"SQLite format 3\0", b"\xd0\xcf\x11\xe0", b"PAR1")
_TEXTS = (codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE, codecs.BOM_UTF32_BE)
_CONTROLS = bytes({*range(1, 32)} - {*b"\t\n\r\f\x1a\x1b"})
_MEDIA = ("image/", "video/", "audio/")
_OTHER_PROGRAMS = ("word/", "ppt/", "AndroidManifest.xml", "META-INF/MANIFEST.MF")
_OWN = "It is a snapshot that pfetl wrote. `pfetl restore` brings it back."


class InboxFile(NamedTuple):
    path: str  # relative to the inbox, with forward slashes
    content: bytes | None = None
    refusal: str | None = None  # why it was not read; with no content either, it is still being written
    is_foreign: bool = False  # whether that is since it is plainly no statement
    saved_at: int = 0

    def identify(self) -> str | None:
        """A file that was not read has no hash, and goes by its path and the reason."""
        if self.content is not None:
            return artifact_id(self.content)
        return self.refusal and fingerprint(self.path, self.refusal)


def placements(ids: Mapping[str, str | None], known: Sequence[File], forgotten: set[str]) -> dict[str, str]:
    """The artifact at each path. A file that is still being written is taken to be as it was."""
    before = {file.path: file.current for file in known if file.present}
    now = {path: id_ or before.get(path) for path, id_ in ids.items()}
    return {
        path: id_ for path, id_ in now.items() if id_ and id_ not in forgotten and id_ not in template_ids()
    }


@cache
def template_ids() -> frozenset[str]:
    """A file that is still as `pfetl init` wrote it is no evidence, and must not pass for a new version."""
    return frozenset(artifact_id(path.read_bytes()) for path in TEMPLATES.glob("*.csv"))


def without_templates(files: Sequence[File]) -> list[File]:
    """Homes of format 1 have templates among their files' versions."""
    kept = (
        File(path, tuple(id_ for id_ in ids if id_ not in template_ids()), present)
        for path, ids, present in files
    )
    return [file for file in kept if file.versions]


def look(inbox: Path) -> Iterator[InboxFile]:
    """One file at a time, so that a large inbox is never all in memory."""
    for path in entries(inbox):
        name = printable(path.relative_to(inbox).as_posix())
        try:
            yield _sighting(path, name, inbox.resolve())
        except FileNotFoundError:
            continue
        except OSError as error:
            yield InboxFile(
                name, refusal=f"It could not be read: {error.strerror}. Close it, or check its permissions."
            )


def entries(inbox: Path) -> Iterator[Path]:
    """Files, and the folders that cannot be entered: links and those without permission."""
    closed: list[OSError] = []
    for parent, folders, files in os.walk(inbox, onerror=closed.append):
        folders[:] = sorted(name for name in folders if not _is_litter(name))
        links = [name for name in folders if Path(parent, name).is_symlink()]
        yield from (Path(parent, name) for name in sorted(files + links) if not _is_litter(name))
    yield from (Path(error.filename) for error in closed)


def _is_litter(name: str) -> bool:
    lower = name.lower()
    return lower in _LITTER_NAMES or lower.startswith(_LITTER_PREFIXES) or lower.endswith(_LITTER_SUFFIXES)


def _sighting(path: Path, name: str, inbox: Path) -> InboxFile:
    if path.is_symlink() and not Path(os.path.realpath(path)).is_relative_to(inbox):
        return InboxFile(name, refusal="It is a link that leads out of the inbox. Copy the file in instead.")
    before = path.stat()
    if not path.is_file():
        return InboxFile(name, refusal="It is neither an ordinary file nor a folder that can be entered.")
    if reason := why_foreign(path):
        return InboxFile(name, refusal=f"{reason} It is not stored.", is_foreign=True)
    if before.st_size > limits.FILE_BYTES:
        return InboxFile(
            name, refusal=f"It is larger than {limits.FILE_BYTES >> 20} MB. Split it into smaller files."
        )
    content, after = path.read_bytes(), path.stat()
    is_settled = (len(content), before.st_size, before.st_mtime_ns) == (
        after.st_size,
        after.st_size,
        after.st_mtime_ns,
    )
    return InboxFile(name, content if is_settled else None, saved_at=after.st_mtime_ns)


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
