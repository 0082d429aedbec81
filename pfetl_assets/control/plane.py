"""The control plane of one home."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager

from pfetl_assets.control.artifacts import Artifacts
from pfetl_assets.control.database import Database
from pfetl_assets.control.derived import Derived
from pfetl_assets.control.evidence import Evidence
from pfetl_assets.control.market import Market
from pfetl_assets.control.quarantine import Quarantine
from pfetl_assets.control.runs import Runs
from pfetl_assets.errors import PfetlError, no_space_message
from pfetl_assets.home import Home

_REMEDY = (
    "Put it back, or restore a snapshot with `pfetl restore`. "
    "To start again from the inbox alone, move control.sqlite and warehouse.duckdb out of the home."
)


class ControlPlane:
    def __init__(self, database: Database) -> None:
        self.database = database
        self.transaction = database.transaction
        self.artifacts = Artifacts(database)
        self.derived = Derived(database)
        self.market = Market(database, self.artifacts)
        self.runs = Runs(database)
        self.quarantine = Quarantine(database)

    def refuse_if_corrupt(self) -> None:
        if faults := self.database.faults():
            raise sqlite3.DatabaseError(" ".join(faults[0].split()))

    def evidence(self) -> Evidence:
        return Evidence(self.artifacts.files(), self.artifacts.all())


@contextmanager
def open_control(home: Home, *, create: bool = False) -> Iterator[ControlPlane]:
    # The control plane is always made first. A new one would publish an empty warehouse over the old.
    if home.warehouse.exists() and not (home.control.exists() and home.control.stat().st_size):
        raise PfetlError(f"{home.control} is missing, and holds the only copy of your files. {_REMEDY}")
    try:
        database = Database(home.control if create or home.control.exists() else None)
        with closing(database.connection):
            yield ControlPlane(database)
    except sqlite3.Error as error:
        raise PfetlError(explained(error, home)) from error


def explained(error: sqlite3.Error, home: Home) -> str:
    if message := no_space_message(error, home.control):
        return message
    is_damaged = type(error) is sqlite3.DatabaseError  # the other faults have subclasses of their own
    remedy = _REMEDY if is_damaged else "Check the disk's free space and permissions."
    return f"{home.control} could not be used: {error}. {remedy}"
