"""An encrypted snapshot is the zip file in the age format, which `age --decrypt` opens too.

pyrage takes a passphrase only with bytes, not with streams. The zip file is therefore held in memory, which also
keeps it off every disk.
"""

from pathlib import Path

from pyrage import DecryptError
from pyrage import passphrase as age

from pfetl_assets.errors import PfetlError

SUFFIX = ".age"
_HEADERS = (b"age-encryption.org/", b"-----BEGIN AGE ENCRYPTED FILE-----")


def is_encrypted(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(64).startswith(_HEADERS)


def encrypt(content: bytes, passphrase: str) -> bytes:
    return bytes(age.encrypt(content, passphrase))


def decrypt(path: Path, passphrase: str) -> bytes:
    try:
        return bytes(age.decrypt(path.read_bytes(), passphrase))
    except DecryptError as error:
        raise PfetlError(f"{_explain(path, str(error))} Nothing was changed.") from None


def _explain(path: Path, reason: str) -> str:
    """pyrage has one exception, so its words tell the causes apart."""
    if reason == "Decryption failed":  # of the key in the header. A damaged header seldom gets this far.
        return f"The passphrase is wrong for {path}."
    if reason.startswith("Excessive work"):
        return (
            f"{path} was encrypted on a much faster machine. Open it with `age --decrypt`, and restore that."
        )
    if reason.startswith("No matching keys"):
        return (
            f"{path} is encrypted to a key, not a passphrase. Open it with `age --decrypt`, and restore that."
        )
    return f"{path} is cut or corrupt. Copy it again, or use another."
