"""An item of the queue, and the lines that a user can paste to settle one."""

import csv
import datetime
import io
import json
from decimal import Decimal
from typing import NamedTuple


class Item(NamedTuple):
    question: str
    amount: Decimal | None  # what is at stake
    what: str
    why: str
    remedy: str
    lines: str | None = None
    account: str | None = None
    date: datetime.date | None = None  # of the largest entry
    entries: int = 0
    entry: str | None = None
    artifact_id: str | None = None
    source_row: int | None = None


def csv_lines(*rows: dict[str, object]) -> str:
    """With a header, which leaves out the columns that no row fills."""
    names = list(dict.fromkeys(name for row in rows for name, cell in row.items() if cell is not None))
    text = io.StringIO()
    writer = csv.DictWriter(text, names, extrasaction="ignore", lineterminator="\n")
    writer.writeheader()
    writer.writerows(rows)
    return text.getvalue().rstrip("\n")


def quoted(text: str) -> str:
    """As a TOML string."""
    return json.dumps(text, ensure_ascii=False)


def rule_lines(payee: str, **meaning: str) -> str:
    keys = {"payee": payee, **meaning}
    return "\n".join(["[[banks.rules]]", *(f"{key} = {quoted(value)}" for key, value in keys.items())])
