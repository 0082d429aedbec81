"""Opens PDFs and protected workbooks, into bytes that can be read again with no password."""

import io
from contextlib import suppress

from pfetl_assets.sources.cas.pdf import is_outdated, parsed
from pfetl_assets.sources.model import Rejected, Unrecognised
from pfetl_assets.sources.passwords import VARIABLE, passwords

_OLE, _ENCRYPTED = b"\xd0\xcf\x11\xe0", "EncryptedPackage".encode("utf-16-le")


class Locked(Rejected):
    """No password in the environment opens the file."""


def unlocked(content: bytes) -> bytes | None:
    """None if the file can be read as it is. PDFium allows one thread at a time."""
    if content.startswith(b"%PDF"):
        attempt = parsed
    elif content.startswith(_OLE) and _ENCRYPTED in content:
        attempt = _decrypted
    else:
        return None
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


def _decrypted(content: bytes, password: str) -> bytes | None:
    """None if the password is wrong."""
    from msoffcrypto.exceptions import InvalidKeyError
    from msoffcrypto.format.ooxml import OOXMLFile

    if not password:
        return None
    plain = io.BytesIO()
    try:
        workbook = OOXMLFile(io.BytesIO(content))
        workbook.load_key(password=password, verify_password=True)
        workbook.decrypt(plain)
    except InvalidKeyError:
        return None
    except Exception:  # noqa: BLE001 - damage surfaces as any error, whose text might quote a secret
        raise Rejected("The protected workbook is cut or corrupt. Download it again.") from None
    return plain.getvalue()
