"""What the sensor looks at. The caller holds the home's lock."""

from pathlib import Path

from pfetl_assets.control.plane import open_control
from pfetl_assets.home import Home
from pfetl_assets.shipped import fingerprint
from pfetl_assets.warehouse.freshness import current_run, inputs_fingerprint, is_captured
from pfetl_assets.warehouse.inbox import entries, look, placements

UP_TO_DATE = "The warehouse is up to date."
NO_EVIDENCE = "The inbox has no statement yet. Templates count once you have filled them in."


def home_state(home: Home) -> str:
    """Changes with anything that a run reads, and with nothing that it writes. No file is opened."""
    paths = (*entries(home.inbox), home.settings_file, *sorted(home.contracts.rglob("*")))
    with open_control(home) as control:
        records = (
            control.market.stamp(),
            sorted(control.quarantine.accepted_ids()),
            sorted(control.artifacts.forgotten()),
        )
    return fingerprint(*map(_size_and_time, paths), records)


def _size_and_time(path: Path) -> tuple[object, ...]:
    try:
        return str(path), path.stat().st_size, path.stat().st_mtime_ns
    except OSError:
        return (str(path),)


def waiting_files(home: Home) -> list[str]:
    """The paths whose present content the warehouse has yet to take in."""
    ids = {each.path: each.identify() for each in look(home.inbox) if not each.is_foreign}
    with open_control(home) as control:
        evidence = control.evidence()
        placed = placements(ids, evidence.files, control.artifacts.forgotten())
    unseen = {path for path, id_ in placed.items() if id_ not in evidence.artifacts}
    return sorted(unseen | {each.path for each in evidence.standings if each.state == "PENDING"})


def has_nothing_yet(home: Home) -> bool:
    """Whether the home has never run, and has no file but the untouched templates."""
    with open_control(home) as control:
        if control.runs.recent(1):
            return False
    return not waiting_files(home)


def reason_not_to_run(home: Home) -> str | None:
    settings = home.settings()
    if has_nothing_yet(home):
        return NO_EVIDENCE
    with open_control(home) as control:
        last = next(iter(control.runs.recent(1)), None)
        if last is None:
            return None
        if current_run(home, control, settings, last.as_of if last.is_dated else None):
            return UP_TO_DATE
        is_datas_fault = {failure.domain for failure in control.runs.failures(last.run_id)} == {"data"}
        if (
            is_datas_fault
            and last.inputs == inputs_fingerprint(home, settings, control)
            and is_captured(home, control)
        ):
            return "The last run failed on these very files. See its checks, or `pfetl status`."
    return None
