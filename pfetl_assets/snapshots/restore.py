"""Restores a snapshot, and works out what that drops. Callers hold the home's lock."""

import shutil
from dataclasses import dataclass, field
from pathlib import Path

from pfetl_assets import swap
from pfetl_assets.control.evidence import Standing
from pfetl_assets.control.migrations import NewerFormat
from pfetl_assets.control.plane import open_control
from pfetl_assets.errors import PfetlError, writing
from pfetl_assets.home import CONTENTS, Home, make_private
from pfetl_assets.snapshots import archive
from pfetl_assets.snapshots.outputs import exported_formats, set_aside_outputs
from pfetl_assets.warehouse import recovery
from pfetl_assets.warehouse.connection import wait_until_free
from pfetl_assets.warehouse.inbox import look
from pfetl_assets.warehouse.verification import control_faults


@dataclass(frozen=True)
class Restored:
    manifest: archive.Manifest
    kept: Path | None  # a home of what was replaced, if anything was
    waiting: list[Standing]  # the files that counted, are not in the snapshot, and are still in the inbox
    dropped: list[Standing]  # those that are now only in `kept`
    unforgotten: list[str]  # the paths of files that were forgotten since, and are stored again
    formats: list[str]  # of the exports that were set aside


@dataclass(frozen=True)
class _Record:
    """What the replaced control plane knew."""

    snapshots: list[tuple[str, str]] = field(default_factory=list)
    in_force: dict[str, Standing] = field(default_factory=dict)
    forgotten: set[str] = field(default_factory=set)


def restore(home: Home, snapshot: archive.Snapshot) -> Restored:
    before, formats = _read_record(home), exported_formats(home)
    try:
        staged = Home(swap.stage(home.path))
        manifest = archive.unpack(snapshot, staged.path, home.path)
        _check(staged, snapshot.path)
        itself = (manifest.created_at.isoformat(), str(snapshot.path.resolve()))
        _keep_on_record(staged, [itself, *before.snapshots])
        wait_until_free(home)
        kept = _set_aside(home)
        swap.commit(home.path, CONTENTS)
    finally:
        swap.abandon(home.path)
    make_private(home.path)
    with open_control(home) as control:
        stored, paths = control.artifacts.stored(), control.evidence().paths
    lacking = [standing for id_, standing in before.in_force.items() if id_ not in stored]
    in_inbox = {sighting.identify() for sighting in look(home.inbox)} if lacking else set()
    return Restored(
        manifest,
        kept,
        waiting=[standing for standing in lacking if standing.artifact.id in in_inbox],
        dropped=[standing for standing in lacking if standing.artifact.id not in in_inbox],
        unforgotten=sorted({paths.get(id_, id_) for id_ in before.forgotten & stored}),
        formats=formats,
    )


def _read_record(home: Home) -> _Record:
    """A newer home is refused. Any other fault of its control plane is what a restore is for."""
    try:
        with open_control(home) as control:
            return _Record(
                control.runs.snapshots(), control.evidence().in_force, control.artifacts.forgotten()
            )
    except NewerFormat:
        raise
    except (PfetlError, ValueError, KeyError):  # the last two from rows that no longer parse, or match
        return _Record()


def _set_aside(home: Home) -> Path | None:
    """The folder has an empty inbox, so that `files` and `extract` work on it."""
    replaced = [home.path / name for name in CONTENTS if (home.path / name).exists()]
    if not (replaced or home.reports.exists() or home.exports.exists()):
        return None
    kept = Home(home.aside("replaced"))
    try:
        with writing(kept.path):
            recovery.copy_stores(kept.path, *replaced)
            kept.create()
    except (PfetlError, OSError):  # half a store would pass for a copy
        shutil.rmtree(kept.path)
        raise
    set_aside_outputs(home, kept.path)
    return kept.path


def _keep_on_record(staged: Home, taken: list[tuple[str, str]]) -> None:
    """A snapshot knows neither itself nor later ones, and `status` and `forget` must."""
    with open_control(staged) as control, control.transaction():
        times = {path: at for at, path in (*taken, *control.runs.snapshots())}
        control.database.write("DELETE FROM snapshots")
        for path, at in sorted(times.items(), key=lambda item: (item[1], item[0])):
            control.database.write("INSERT INTO snapshots (at, path) VALUES (?, ?)", at, path)


def _check(staged: Home, snapshot: Path) -> None:
    if not staged.control.exists():
        raise PfetlError(f"{snapshot} holds no control plane. Nothing was changed.")
    with open_control(staged) as control:
        if faults := list(control_faults(control)):
            raise PfetlError(f"{snapshot} is damaged. Nothing was changed. {faults[0]}")
    recovery.run_in_warehouse(staged, read_only=False)  # folds its log into it
