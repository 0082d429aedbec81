"""Erases a file from the control plane: its bytes, and whatever quotes it."""

from dataclasses import dataclass
from pathlib import PurePosixPath

from pfetl_assets.control.database import now
from pfetl_assets.control.model import Event, File
from pfetl_assets.control.plane import ControlPlane
from pfetl_assets.errors import UsageError
from pfetl_assets.wording import suggestion


@dataclass(frozen=True)
class Forgotten:
    paths: list[str]  # the file and its copies
    ids: set[str]
    since: str  # when the first of its versions was captured
    spared: list[str]  # other files that now hold one of its earlier versions


def forget(control: ControlPlane, name: str) -> Forgotten:
    files = control.artifacts.files()
    named = _named(files, name)
    gone = [file for file in files if file.current in {each.current for each in named}]
    others = [file for file in files if file not in gone]
    versions = {version for file in gone for version in file.versions}
    ids = versions - {file.current for file in others}
    marks, database = ", ".join("?" * len(ids)), control.database
    sql = f"SELECT min(at), json_group_array(path) FROM artifact_events WHERE artifact_id IN ({marks})"
    ((since, names),) = database.rows(sql, *ids)
    with control.transaction():
        for table in ("contents", "derived", "artifacts", "quarantine"):
            database.write(f"DELETE FROM {table} WHERE artifact_id IN ({marks})", *ids)
        for id_ in ids:
            database.write("INSERT OR REPLACE INTO forgotten (artifact_id, at) VALUES (?, ?)", id_, now())
        control.artifacts.replace_files(
            file._replace(versions=tuple(version for version in file.versions if version not in ids))
            for file in others
        )
        _erase_quotations(control, since or "", names)
        control.artifacts.record(None, (Event("forgotten", file.path, file.current) for file in gone))
    spared = [file.path for file in others if file.current in versions]
    return Forgotten([file.path for file in gone], ids, since or "", spared)


def remember(control: ControlPlane, id_: str) -> bool:
    """Lets that content be captured again. False if it was not forgotten."""
    was_forgotten = id_ in control.artifacts.forgotten()
    control.database.write("DELETE FROM forgotten WHERE artifact_id = ?", id_)
    return was_forgotten


def _named(files: list[File], name: str) -> list[File]:
    found = [file for file in files if file.path == name]
    found = found or [file for file in files if PurePosixPath(file.path).name == name]
    if not found:
        nearest = suggestion(name, (file.path for file in files))
        raise UsageError(f"No captured file is called {name}.{nearest} See `pfetl files`.")
    if len(paths := sorted({file.path for file in found})) > 1:
        raise UsageError(f"{name} could be {' or '.join(paths)}. Give its path in the inbox.")
    return found


def _erase_quotations(control: ControlPlane, since: str, names: str) -> None:
    """Messages quote rows, and inferred rules name accounts. Receipts come back with the next publication."""
    write = control.database.write
    later_runs = "SELECT run_id FROM runs WHERE coalesce(finished_at, started_at) >= ?"
    write(
        f"""UPDATE failures SET message = 'Erased: it may have quoted a forgotten file.', traceback = NULL
        WHERE domain IN ('data', 'warehouse', 'code') AND run_id IN ({later_runs})
        OR EXISTS (SELECT 1 FROM json_each(?) WHERE instr(message, value))""",
        since,
        names,
    )
    write(
        f"DELETE FROM run_rules WHERE table_name = 'meta.m_Financial_Rules' AND run_id IN ({later_runs})",
        since,
    )
    write("DELETE FROM rules WHERE fingerprint NOT IN (SELECT fingerprint FROM run_rules)")
    write("DELETE FROM quarantine WHERE artifact_id IS NULL AND accepted_at IS NULL")
    write("DELETE FROM receipts")
