"""What the sensor looks at. The caller holds the home's lock."""

from pathlib import Path

from pfetl_assets.control.plane import open_control
from pfetl_assets.home import Home
from pfetl_assets.shipped import fingerprint
from pfetl_assets.warehouse.freshness import current_run, inputs_fingerprint, is_captured
from pfetl_assets.warehouse.inbox import entries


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


def reason_not_to_run(home: Home) -> str | None:
    settings = home.settings()
    with open_control(home) as control:
        last = next(iter(control.runs.recent(1)), None)
        if last is None:
            return None if any(entries(home.inbox)) else "The inbox is empty."
        if current_run(home, control, settings, last.as_of if last.is_dated else None):
            return "The warehouse is up to date."
        is_datas_fault = {failure.domain for failure in control.runs.failures(last.run_id)} == {"data"}
        if (
            is_datas_fault
            and last.inputs == inputs_fingerprint(home, settings, control)
            and is_captured(home, control)
        ):
            return "The last run failed on these very files. See its checks, or `pfetl status`."
    return None
