"""Which of the user's contracts claim a file of the inbox. A claim wins over recognition by content."""

import re
from collections.abc import Iterable, Sequence
from functools import cache

from pfetl_assets.control.model import REPLIES
from pfetl_assets.registry.contract import Contract
from pfetl_assets.sources.model import Reading, Versioning
from pfetl_assets.sources.own import own_table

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


def own_reading(content: bytes, path: str, claims: Sequence[Contract]) -> Reading:
    tables = {c.table: own_table(content, path, c.source.sheet) for c in claims if c.source}
    is_replaced = all(contract.materialization.strategy == "overwrite" for contract in claims)
    return Reading(claims[0].table, Versioning.HAND_KEPT if is_replaced else Versioning.EXPORT, tables)
