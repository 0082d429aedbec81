"""What was parsed or decrypted from a protected file, so that reading it again needs no password."""

from pfetl_assets.control.artifacts import artifact_id
from pfetl_assets.control.database import Database


class Derived:
    def __init__(self, database: Database) -> None:
        self._db = database

    def content(self, id_: str) -> bytes | None:
        """A damaged copy is as good as none: the original is opened again."""
        found = self._db.rows("SELECT CAST(bytes AS BLOB), digest FROM derived WHERE artifact_id = ?", id_)
        return next((bytes(content) for content, digest in found if artifact_id(content) == digest), None)

    def store(self, id_: str, content: bytes) -> None:
        sql = "INSERT OR REPLACE INTO derived (artifact_id, digest, bytes) VALUES (?, ?, ?)"
        self._db.write(sql, id_, artifact_id(content), content)
