"""The review queue as a user acts on it, with each line to paste in the column order of their own file.

The queue's lines have a header of just the columns that they fill. Pasted without it into a file that has
other columns, a category would fall under `contains`.
"""

import csv
import io
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from duckdb import DuckDBPyConnection

from pfetl_assets.explain.evidence import Row
from pfetl_assets.home import Home
from pfetl_assets.warehouse.connection import base_currency_of, reading, records

TABLE = "gold.Review_Queue"
_ITEMS = f"""
    SELECT item.* EXCLUDE (_artifact_id, _source_row), _source_row AS "row",
        (SELECT arg_max(path, in_inbox) FROM meta.m_File_Registry WHERE artifact_id = _artifact_id) AS file
    FROM {TABLE} item ORDER BY rank"""
_HAND_KEPT = """FROM meta.m_File_Registry WHERE in_inbox AND state = 'SYNCED' AND path ILIKE '%.csv'
    AND kind IN ('hand_kept_corrections', 'hand_kept_balances') ORDER BY length(path), path"""


class Queue(NamedTuple):
    items: list[dict[str, Any]]
    currency: str  # of their amounts


def read_queue(home: Home) -> Queue:
    with reading(home) as warehouse:
        return Queue(items(warehouse, home.inbox), base_currency_of(warehouse))


def items(warehouse: DuckDBPyConnection, inbox: Path) -> list[dict[str, Any]]:
    """Largest first. `add_to` is the file in the inbox that `lines` fit as they are, if there is one."""
    headers = {row["path"]: _header(inbox / row["path"]) for row in records(warehouse, _HAND_KEPT)}
    return [item | next(_fitted(item, headers), {"add_to": None}) for item in records(warehouse, _ITEMS)]


def is_new_file(item: Row) -> bool:
    """Whether its lines are rows that need their header, since no file in the inbox has those columns."""
    return _has_rows_to_add(item) and item["add_to"] is None


def repeats(message: str, item: Row) -> bool:
    """Whether a check's warning is about this item."""
    return item["why"] in message and (item["what"] in message or item["question"] == "old_value")


def _has_rows_to_add(item: Row) -> bool:
    """The lines about a correction that fits several entries are choices, and are not to be added."""
    return (item["lines"] or "").startswith("date,") and item["question"] != "correction"


def _header(path: Path) -> list[str]:
    try:
        with path.open(encoding="utf-8-sig", newline="") as file:
            return [name.strip().lower() for name in next(csv.reader(file), [])]
    except (OSError, UnicodeDecodeError, csv.Error):
        return []


def _fitted(item: Row, headers: dict[str, list[str]]) -> Iterator[dict[str, str]]:
    if not _has_rows_to_add(item):
        return
    rows = csv.DictReader(io.StringIO(item["lines"]))
    for path, header in headers.items():
        if set(rows.fieldnames or ()) <= set(header):
            text = io.StringIO()
            csv.DictWriter(text, header, lineterminator="\n").writerows(rows)
            yield {"add_to": path, "lines": text.getvalue().rstrip("\n")}
            return
