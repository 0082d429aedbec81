"""What the control plane knows about files.

An *artifact* is one content, named by its hash. A *file* is a place in the inbox, followed through renames,
with the artifacts that have been saved there.
"""

from datetime import date
from decimal import Decimal
from typing import Literal, NamedTuple

from pydantic import BaseModel, ConfigDict

Period = tuple[date, date]
REPLIES = "provider:"  # begins the path of a provider's reply, which is in no inbox
DISPLACED = "displaced"  # the event of rows going out of force, whose detail quotes them


class Record(BaseModel):
    """Stored as JSON. A field added later needs a default, so that older records still load."""

    model_config = ConfigDict(frozen=True, defer_build=True)


class Summary(Record):
    """What reading an artifact found."""

    signature: str  # of the reader's code, the file's path and its settings; another means reading again
    refusal: Literal["UNRECOGNISED", "REJECTED"] | None = None
    reason: str | None = None
    is_locked: bool = False  # rejected or outdated for want of a password, so worth another try
    kind: str | None = None
    versioning: str | None = None
    account: str | None = None
    basis: str = "stated"  # of the account
    period: Period | None = None
    span: Period | None = None  # from its first row to its last
    latest: date | None = None
    rows: dict[str, int] = {}  # by extraction attribute
    warnings: tuple[str, ...] = ()
    age: tuple[int, ...] = ()  # of a backup; greater is newer
    relatives: tuple[str, ...] = ()  # the backups that share entries with this one
    proof: str | None = None
    balances: tuple[Decimal, Decimal] | None = None  # that it says it opens and closes with
    is_partial: bool = False
    has_balances: bool = False
    # To find a copy that was cut short.
    size: int = 0
    start: str | None = None  # a hash of its first line, if it is text
    ends_in_a_line: bool = False


class Ruling(Record):
    """What the other files mean for an artifact."""

    account: str | None = None
    out: dict[str, tuple[int, ...]] = {}  # the rows that do not count, by extraction attribute
    superseded: str | None = None  # why none of it counts
    warning: str | None = None  # which stands while it does
    lost: str | None = None  # told by the run that takes the rows out


class Synced(Record):
    signature: str
    attributes: tuple[str, ...]


class Artifact(NamedTuple):
    id: str
    summary: Summary
    synced: Synced | None = None
    ruling: Ruling | None = None  # None if it is unreadable, or a provider's reply
    saved_at: int | None = None


class File(NamedTuple):
    path: str
    versions: tuple[str, ...]  # artifact ids, oldest first
    present: bool = True

    @property
    def current(self) -> str:
        return self.versions[-1]


class Event(NamedTuple):
    event: str
    path: str
    artifact_id: str | None = None
    detail: str | None = None
