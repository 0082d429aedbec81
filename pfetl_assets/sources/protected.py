"""Opens PDFs, and protected workbooks and archives, into bytes that can be read again with no password."""

import io
import re
import zipfile
from collections.abc import Callable
from contextlib import closing, suppress

from pfetl_assets.sources.cas.pdf import is_outdated, parsed
from pfetl_assets.sources.containers import OLE, ZIP, is_locked_archive, members_of, sole_member
from pfetl_assets.sources.model import Rejected, Unrecognised
from pfetl_assets.sources.passwords import VARIABLE, passwords
from pfetl_assets.sources.pdf import words
from pfetl_assets.sources.tax_documents import ais

_OF_A_CAS = re.compile(r"(?i)consolidated\s+account\s+(statement|summary)|camscas|kfincas|\b(nsdl|cdsl)\b")


class Locked(Rejected):
    """No password in the environment opens the file."""


def unlocked(content: bytes, *, is_packed: bool = False) -> bytes | None:
    """None if the file can be read as it is. PDFium allows one thread at a time."""
    if b"%PDF-" in content[:1024] and not content.startswith((ZIP, words.MARK)):
        return _by_any_password(_pdf, content)
    if content.startswith(OLE) and _is_encrypted(content):
        return _by_any_password(_workbook, content)
    if ais.is_encrypted(content):
        return _by_any_password(ais.decrypted, content)
    if is_packed or not content.startswith(ZIP):
        return None
    plain = _by_any_password(_archive, content) if is_locked_archive(content) else None
    member = sole_member(plain or content)
    return (member and unlocked(member, is_packed=True)) or plain


def _by_any_password(attempt: Callable[[bytes, str], bytes | None], content: bytes) -> bytes:
    """An attempt gives None if the password is wrong."""
    for password in ("", *passwords()):
        if (opened := attempt(content, password)) is not None:
            return opened
    fault = ", and none of those that are set opens it" if passwords() else ""
    raise Locked(
        f"It is protected by a password{fault}. Put its password in the environment variable {VARIABLE}, "
        f"or in any {VARIABLE}_NAME, and run again."
    )


def renewed(kept: bytes, content: bytes) -> bytes | None:
    """What the original holds, if an earlier version kept too little of it and it can be opened now."""
    with suppress(Rejected, Unrecognised):
        return unlocked(content) if is_outdated(kept) else None
    return None


def _pdf(content: bytes, password: str) -> bytes | None:
    if (document := words.opened(content, password)) is None:
        return None
    with closing(document):
        if not (text := words.first_page(document)) or _OF_A_CAS.search(text):
            with suppress(Unrecognised):  # some banks call theirs a consolidated account statement too
                return parsed(content, password)
        return words.packed_words(document)


def _is_encrypted(content: bytes) -> bool:
    import msoffcrypto

    try:
        return bool(msoffcrypto.OfficeFile(io.BytesIO(content)).is_encrypted())
    except Exception:  # noqa: BLE001 - damage surfaces as any error, and is the workbook's reader's to report
        return False


def _workbook(content: bytes, password: str) -> bytes | None:
    import msoffcrypto
    from msoffcrypto.exceptions import InvalidKeyError

    plain = io.BytesIO()
    try:
        workbook = msoffcrypto.OfficeFile(io.BytesIO(content))
        checked = {"verify_password": True} if workbook.format == "ooxml" else {}
        # Excel encrypts a workbook that is only read-only with this password.
        workbook.load_key(password=password or "VelvetSweatshop", **checked)
        workbook.decrypt(plain)
    except InvalidKeyError:
        return None
    except Exception:  # noqa: BLE001 - damage surfaces as any error, whose text might quote a secret
        raise Rejected("The protected workbook is cut or corrupt. Download it again.") from None
    return plain.getvalue()


def _archive(content: bytes, password: str) -> bytes | None:
    """A wrong password may pass an old archive's check, and then looks like damage."""
    try:
        members = members_of(content, password.encode())
    except Rejected:
        return None
    plain = io.BytesIO()
    with zipfile.ZipFile(plain, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, member in members.items():
            archive.writestr(zipfile.ZipInfo(name), member, zipfile.ZIP_DEFLATED)
    return plain.getvalue()
