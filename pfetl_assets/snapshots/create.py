"""Takes snapshots, and finds those that hold a file. Callers hold the home's lock."""

from collections.abc import Collection, Iterator
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from pfetl_assets import __version__, swap
from pfetl_assets.control.database import now
from pfetl_assets.control.plane import ControlPlane, open_control
from pfetl_assets.errors import PfetlError, writing
from pfetl_assets.home import CONTENTS, Home, unused_name
from pfetl_assets.snapshots import archive, encryption
from pfetl_assets.warehouse import recovery
from pfetl_assets.warehouse.verification import control_faults, warehouse_damage

_WITHOUT_WAREHOUSE = "If no run can publish now, move {} out of the home: a snapshot does not need it."


def take(home: Home, folder: Path, passphrase: str | None = None) -> Path:
    """With a passphrase, only encrypted bytes reach the folder."""
    if not home.control.exists() and not home.warehouse.exists():
        raise PfetlError("Nothing is captured yet. Run `pfetl run` first.")
    with open_control(home) as control:
        _refuse_if_damaged(home, control)
        recovery.close_unfinished_runs(control, recovery.run_in_warehouse(home))
        manifest = archive.Manifest(
            format=archive.FORMAT,
            pfetl_version=__version__,
            created_at=datetime.fromisoformat(now()),
            artifacts=sorted(control.artifacts.stored()),
        )
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        suffix = ".zip" if passphrase is None else f".zip{encryption.SUFFIX}"
        partial, target = folder / ".pfetl-snapshot.partial", unused_name(folder, "pfetl", suffix)
        try:
            with writing(target):
                archive.write(partial, dict(_members(home)), manifest, passphrase)
                swap.flush(partial)
            partial.rename(target)
        finally:
            partial.unlink(missing_ok=True)
        try:
            control.runs.record_snapshot(str(target))
        except Exception:  # `forget` could not name a snapshot that is not on record
            target.unlink()
            raise
    return target


def _refuse_if_damaged(home: Home, control: ControlPlane) -> None:
    """Lest the snapshot take the place of a good one."""
    faults = list(control_faults(control))
    if not faults and (damage := list(warehouse_damage(home, control))):
        faults = [*damage, _WITHOUT_WAREHOUSE.format(home.warehouse.name)]
    if faults:
        raise PfetlError("\n".join(["No snapshot was taken.", *faults]))


def _members(home: Home) -> Iterator[tuple[str, Path]]:
    for name in CONTENTS:
        for path in (home.path / name, *sorted((home.path / name).rglob("*"))):
            if path.is_file():
                yield path.relative_to(home.path).as_posix(), path


def holding(home: Home, control: ControlPlane, ids: Collection[str]) -> Iterator[Path]:
    """The snapshots that hold any of these files, and those that may: encrypted, or on record and out of reach."""
    recorded = (Path(path) for _, path in control.runs.snapshots())
    found = (*home.snapshots.glob("*.zip"), *home.snapshots.glob(f"*{encryption.SUFFIX}"))
    for path in sorted({*found, *recorded}):
        with suppress(PfetlError, OSError):
            if (
                not path.parent.exists()
                or encryption.is_encrypted(path)
                or not set(archive.manifest_of(archive.Snapshot(path)).artifacts).isdisjoint(ids)
            ):
                yield path
