"""Which of the user's contracts claim a file of the inbox. A claim wins over recognition by content."""

import re
from collections.abc import Iterable
from functools import cache

from pfetl_assets.control.model import REPLIES
from pfetl_assets.control.plane import ControlPlane
from pfetl_assets.datasets.reader import own_table
from pfetl_assets.registry.contract import Contract
from pfetl_assets.settings import Settings
from pfetl_assets.shipped import code_fingerprint, fingerprint
from pfetl_assets.sources.model import Reading, Versioning
from pfetl_assets.warehouse.artifact_reader import ArtifactReader

_WILDCARDS = {"**/": "(?:.*/)?", "**": ".*", "*": "[^/]*", "?": "[^/]"}


def claiming(contracts: Iterable[Contract], path: str) -> list[Contract]:
    claims = [c for c in contracts if c.source and _pattern(c.source.path).fullmatch(path)]
    return [] if path.startswith(REPLIES) else claims


@cache
def _pattern(glob: str) -> re.Pattern[str]:
    """In any letter case. A folder's name stands for all that is in it."""
    parts = re.split(r"(\*\*/|\*\*|\*|\?)", glob.removeprefix("./").rstrip("/"))
    within = "" if len(parts) > 1 else "(?:/.*)?"
    return re.compile(
        "".join(_WILDCARDS.get(part) or re.escape(part) for part in parts) + within, re.IGNORECASE
    )


class ClaimingReader(ArtifactReader):
    def __init__(self, control: ControlPlane, settings: Settings, contracts: Iterable[Contract]) -> None:
        super().__init__(control, settings)
        self._sources = [contract for contract in contracts if contract.source]

    def is_compared(self, path: str) -> bool:
        """The user's contracts say for themselves what a new version means."""
        return super().is_compared(path) and not claiming(self._sources, path)

    def signature(self, path: str) -> str:
        claims = [(c.table, c.source, c.materialization) for c in claiming(self._sources, path)]
        return (
            fingerprint(super().signature(path), code_fingerprint("datasets"), *claims)
            if claims
            else super().signature(path)
        )

    def release(self) -> None:
        """Claimed files are kept, since their tables are built later."""
        self._outcomes = {
            key: found for key, found in self._outcomes.items() if claiming(self._sources, key[1])
        }

    def _parse(self, content: bytes, path: str) -> Reading:
        if not (claims := claiming(self._sources, path)):
            return super()._parse(content, path)
        tables = {c.table: own_table(content, path, c.source.sheet) for c in claims if c.source}
        is_replaced = all(contract.materialization.strategy == "overwrite" for contract in claims)
        return Reading(claims[0].table, Versioning.HAND_KEPT if is_replaced else Versioning.EXPORT, tables)
