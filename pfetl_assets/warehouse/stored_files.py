"""The stored versions of files: finding one by its name or id, and writing them out again."""

import os
import re
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path, PurePosixPath

from pfetl_assets.control.artifacts import artifact_id
from pfetl_assets.control.erasure import Forgotten, forget, forget_file
from pfetl_assets.control.evidence import Evidence, Standing
from pfetl_assets.control.model import REPLIES, File
from pfetl_assets.control.plane import ControlPlane, open_control
from pfetl_assets.errors import UsageError, writing
from pfetl_assets.home import Home, make_private
from pfetl_assets.warehouse.inbox import template_ids
from pfetl_assets.wording import counted, suggestion

_LARGEST_TEMPLATE = 1024  # bytes


def find(evidence: Evidence, name: str) -> File | str:
    """The file at that path or of that name, or else the artifact whose id begins so."""
    files = [file for file in evidence.files if file.path == name]
    files = files or [file for file in evidence.files if PurePosixPath(file.path).name == name]
    if len(paths := sorted({file.path for file in files})) > 1:
        raise UsageError(f"{name} could be {' or '.join(paths)}. Give its path in the inbox.")
    if len(files) > 1:
        raise UsageError(
            f"Several files have been called {name}. Give the version:\n{listing(evidence, *files)}"
        )
    if files:
        return files[0]
    ids = {id_ for file in evidence.files for id_ in file.versions if id_.startswith(name)}
    if len(ids) == 1 and re.fullmatch("[0-9a-f]{6,}", name):
        return ids.pop()
    nearest = suggestion(name, (file.path for file in evidence.files))
    raise UsageError(f"No captured file or version is called {name}.{nearest} See `pfetl files`.")


def listing(evidence: Evidence, *files: File) -> str:
    """Their versions, the oldest first."""
    places = {(file.path, id_) for file in files for id_ in file.versions}
    return "\n".join(
        f"  {each.artifact.id[:8]}  {_described(each)}"
        for each in evidence.standings
        if (each.path, each.artifact.id) in places
    )


def _described(standing: Standing) -> str:
    summary = standing.summary
    days = " to ".join(map(str, summary.span or summary.period or ()))
    rows = None if summary.refusal else counted(sum(summary.rows.values()), "row")
    return ", ".join(filter(None, (summary.kind, standing.account, days, rows, standing.state.lower())))


def forget_named(control: ControlPlane, name: str, *, is_whole: bool = False) -> Forgotten:
    evidence = control.evidence()
    found = find(evidence, name)
    if isinstance(found, str):
        return forget(control, {found})
    if not (is_whole or _is_one_document(control, found)):
        raise UsageError(
            f"{found.path} has held files of different accounts or periods. Nothing was erased.\n"
            f"{listing(evidence, found)}\nForget one with `pfetl forget VERSION`, or all with --all."
        )
    return forget_file(control, found)


def _is_one_document(control: ControlPlane, file: File) -> bool:
    """Whether each earlier version is only a draft of the last, and not another account's or period's file."""
    from pfetl_assets.overlaps.rulings import rows_in_common  # it imports Polars, which is slow
    from pfetl_assets.overlaps.versions import versions_of

    evidence, artifacts = control.evidence(), control.artifacts
    elsewhere = {other.current for other in evidence.files if other.current != file.current}
    if any(id_ in evidence.in_force and id_ not in elsewhere for id_ in file.versions[:-1]):
        return False
    drafts = versions_of([file], evidence.artifacts, artifacts.stored_events, artifacts.content)
    return all(
        rows_in_common(old, new)
        for new, old in pairwise(drafts)
        if old.is_hand_kept and old.tables and new.tables
    )


def extract(home: Home, name: str, place: Path) -> Path:
    """Writes a version, or a file's last, to that new file or into that folder."""
    with open_control(home) as control:
        evidence = control.evidence()
        found = find(evidence, name)
        id_ = found if isinstance(found, str) else found.current
        if id_ not in control.artifacts.stored():
            raise UsageError(f"{name} was not stored. {evidence.artifacts[id_].summary.reason}")
        target = (
            place.resolve() / PurePosixPath(evidence.paths[id_]).name if place.is_dir() else place.resolve()
        )
        if target.is_relative_to(home.inbox):
            raise UsageError("In the inbox it could displace a later version. Write it elsewhere with --to.")
        try:
            write_out(control, id_, target)
        except FileExistsError:
            raise UsageError(f"{target} exists already. Give another name with --to.") from None
    return target


def write_out(control: ControlPlane, id_: str, target: Path) -> None:
    """As it came, with its time of modification. Raises `FileExistsError` rather than replace anything."""
    content, saved_at = control.artifacts.content(id_), control.artifacts.all()[id_].saved_at
    target.parent.mkdir(parents=True, exist_ok=True)
    with writing(target), target.open("xb") as file:
        try:
            file.write(content)
            file.flush()
        except OSError:  # half a file would be taken for a new version
            target.unlink()
            raise
    make_private(target)
    if saved_at:
        os.utime(target, ns=(saved_at, saved_at))


def put_back(home: Home, control: ControlPlane) -> Iterator[str]:
    """Writes each file that counts into the inbox, unless it is there or its place is taken. Gives their paths."""
    evidence, stored = control.evidence(), control.artifacts.stored()
    inbox = home.inbox.resolve()
    for file in sorted(evidence.files, key=lambda file: not file.present):
        target = (inbox / file.path).resolve()
        counts = file.present or (
            file.current in evidence.in_force and evidence.in_force[file.current].path == file.path
        )
        if (
            counts
            and file.current in stored
            and not file.path.startswith(REPLIES)
            and target.is_relative_to(inbox)
        ):
            if _is_template(target):
                target.unlink()
            if not target.exists():
                write_out(control, file.current, target)
                yield file.path


def _is_template(path: Path) -> bool:
    is_small = path.is_file() and path.stat().st_size < _LARGEST_TEMPLATE
    return is_small and artifact_id(path.read_bytes()) in template_ids()
