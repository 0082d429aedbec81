"""Erases a file from the control plane: its bytes, and whatever quotes it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from pfetl_assets.control.database import now
from pfetl_assets.control.model import DISPLACED, Event, File
from pfetl_assets.control.plane import ControlPlane


@dataclass(frozen=True)
class Forgotten:
    paths: list[str]  # the file and its copies
    ids: set[str]
    since: str  # when the first of its versions was captured
    spared: list[str]  # other files that now hold one of its earlier versions


def forget_file(control: ControlPlane, file: File) -> Forgotten:
    """Every version of it and of its copies, but for those that another file now holds."""
    files = control.artifacts.files()
    gone = [each for each in files if each.current == file.current]
    versions = {version for each in gone for version in each.versions}
    spared = [each for each in files if each not in gone and each.current in versions]
    forgotten = forget(control, versions - {each.current for each in spared}, gone)
    return replace(forgotten, spared=[each.path for each in spared])


def forget(control: ControlPlane, ids: set[str], gone: Sequence[File] = ()) -> Forgotten:
    """These contents, wherever they are. A file's other versions stay, unless it is among those `gone`."""
    files, marks, database = control.artifacts.files(), ", ".join("?" * len(ids)), control.database
    holders = list(gone) or [file for file in files if not ids.isdisjoint(file.versions)]
    sql = f"SELECT min(at), json_group_array(path) FROM artifact_events WHERE artifact_id IN ({marks})"
    ((since, names),) = database.rows(sql, *ids)
    with control.transaction():
        for table in ("contents", "derived", "events", "artifacts", "quarantine"):
            database.write(f"DELETE FROM {table} WHERE artifact_id IN ({marks})", *ids)
        for id_ in ids:
            database.write("INSERT OR REPLACE INTO forgotten (artifact_id, at) VALUES (?, ?)", id_, now())
        left = (
            File(
                file.path,
                tuple(id_ for id_ in file.versions if id_ not in ids),
                file.present and file.current not in ids,
            )
            for file in files
            if file not in gone
        )
        control.artifacts.replace_files(file for file in left if file.versions)
        _erase_quotations(control, since or "", names)
        events = (
            Event("forgotten", file.path, id_) for file in holders for id_ in file.versions if id_ in ids
        )
        control.artifacts.record(None, events)
    return Forgotten([file.path for file in holders], ids, since or "", [])


def remember(control: ControlPlane, id_: str) -> bool:
    """Lets that content be captured again. False if it was not forgotten."""
    was_forgotten = id_ in control.artifacts.forgotten()
    control.database.write("DELETE FROM forgotten WHERE artifact_id = ?", id_)
    return was_forgotten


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
    write("UPDATE artifact_events SET detail = NULL WHERE event = ? AND at >= ?", DISPLACED, since)
    write("UPDATE artifacts SET ruling = json_remove(ruling, '$.warning', '$.lost')")
