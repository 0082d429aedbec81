"""Takes and restores snapshots. Callers hold the home's lock."""

from collections.abc import Collection, Iterator
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from pfetl_assets import __version__, swap
from pfetl_assets.control.database import now
from pfetl_assets.control.migrations import NewerFormat
from pfetl_assets.control.plane import ControlPlane, open_control
from pfetl_assets.errors import PfetlError
from pfetl_assets.home import CONTENTS, Home, make_private, unused_name
from pfetl_assets.snapshots import archive
from pfetl_assets.warehouse import recovery
from pfetl_assets.warehouse.connection import wait_until_free
from pfetl_assets.warehouse.stored_files import put_back
from pfetl_assets.warehouse.verification import control_faults


def take(home: Home, folder: Path) -> Path:
    """A damaged control plane is refused, lest its snapshot take the place of a good one."""
    if not home.control.exists() and not home.warehouse.exists():
        raise PfetlError("Nothing is captured yet. Run `pfetl run` first.")
    with open_control(home) as control:
        if faults := list(control_faults(control)):
            raise PfetlError("\n".join(["No snapshot was taken.", *faults]))
        recovery.close_unfinished_runs(control, recovery.run_in_warehouse(home))
        manifest = archive.Manifest(
            format=archive.FORMAT,
            pfetl_version=__version__,
            created_at=datetime.fromisoformat(now()),
            artifacts=sorted(control.artifacts.stored()),
        )
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        partial, target = folder / ".pfetl-snapshot.partial", unused_name(folder, "pfetl", ".zip")
        try:
            archive.write(partial, dict(_members(home)), manifest)
            swap.flush(partial)
            partial.rename(target)
        finally:
            partial.unlink(missing_ok=True)
        control.runs.record_snapshot(str(target))
    return target


def _members(home: Home) -> Iterator[tuple[str, Path]]:
    for name in CONTENTS:
        for path in (home.path / name, *sorted((home.path / name).rglob("*"))):
            if path.is_file():
                yield path.relative_to(home.path).as_posix(), path


def restore(home: Home, snapshot: Path) -> tuple[archive.Manifest, Path | None]:
    """Gives the folder that keeps what was replaced, if anything was."""
    taken = _snapshots_on_record(home)
    try:
        staged = Home(swap.stage(home.path))
        manifest = archive.unpack(snapshot, staged.path)
        _check(staged, snapshot)
        _keep_on_record(staged, [(manifest.created_at.isoformat(), str(snapshot.resolve())), *taken])
        wait_until_free(home)
        replaced = [home.path / name for name in CONTENTS if (home.path / name).exists()]
        kept = home.aside("replaced") if replaced else None
        if kept:
            recovery.copy_stores(kept, *replaced)
        swap.commit(home.path, CONTENTS)
    finally:
        swap.abandon(home.path)
    make_private(home.path)
    with open_control(home) as control:
        list(put_back(home, control))
    return manifest, kept


def _snapshots_on_record(home: Home) -> list[tuple[str, str]]:
    """A newer home is refused. Any other fault of its control plane is what a restore is for."""
    try:
        with open_control(home) as control:
            return control.runs.snapshots()
    except NewerFormat:
        raise
    except PfetlError:
        return []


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


def holding(home: Home, control: ControlPlane, ids: Collection[str]) -> Iterator[Path]:
    """The snapshots that hold any of these files, and those on record that cannot be reached."""
    recorded = (Path(path) for _, path in control.runs.snapshots())
    for path in sorted({*home.snapshots.glob("*.zip"), *recorded}):
        if not path.parent.exists():
            yield path
        with suppress(PfetlError, OSError):
            if not set(archive.manifest_of(path).artifacts).isdisjoint(ids):
                yield path
