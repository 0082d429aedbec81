"""The Dagster instance inside a home, which the command line and the UI share."""

import time
from contextlib import suppress
from pathlib import Path

import dagster as dg
import yaml

from pfetl_assets import shipped
from pfetl_assets.control.plane import open_control
from pfetl_assets.control.runs import UNFINISHED
from pfetl_assets.errors import InUse
from pfetl_assets.home import Home, write_whole
from pfetl_assets.orchestration.event_log import PooledEventLog
from pfetl_assets.warehouse.path_alias import plain_home

# Marks a run whose process holds the home's lock from start to end.
LOCK_HOLDER = {"pfetl/launcher": "command"}
LIVE = [dg.DagsterRunStatus[name] for name in ("NOT_STARTED", "STARTING", "STARTED", "CANCELING")]
_STARTING_SECONDS = 120


def prepare_instance(home: Home) -> Path:
    """Writes `dagster.yaml`, anew in case the home has moved, and gives the folder as Dagster must be told it."""
    folder = plain_home(home).dagster
    config = yaml.safe_load(shipped.DAGSTER_YAML.read_bytes())
    config["event_log_storage"] = {
        "module": PooledEventLog.__module__,
        "class": PooledEventLog.__name__,
        "config": {"base_dir": str(folder / "history" / "runs")},
    }
    text = "# Written by pfetl before each run. Edits do not last.\n" + yaml.safe_dump(config)
    path = home.dagster / "dagster.yaml"
    if not path.exists() or path.read_text("utf-8") != text:
        home.dagster.mkdir(exist_ok=True)
        write_whole(path, text.encode())
    return folder


def open_instance(home: Home) -> dg.DagsterInstance:
    return dg.DagsterInstance.from_config(str(prepare_instance(home)))


def fail_dead_runs(instance: dg.DagsterInstance, home: Home) -> None:
    """A killed run would stay STARTED and block the queue.

    With the lock in our hands, a live run can only be starting, waiting for the lock or reporting. So one is
    dead if it is a command's, if it left the control plane unfinished, or if it has long been silent.
    """
    with suppress(InUse), home.lock(0), open_control(home) as control:
        silent_since = time.time() - home.wait_seconds() - _STARTING_SECONDS
        for stored in instance.get_run_records(dg.RunsFilter(statuses=LIVE)):
            run = stored.dagster_run
            record, failures = control.runs.get(run.run_id), control.runs.failures(run.run_id)
            was_killed = (record and record.state in UNFINISHED) or any(
                f.domain == "process" for f in failures
            )
            events = instance.get_records_for_run(run.run_id, limit=1, ascending=False).records
            last_heard = events[0].timestamp if events else stored.create_timestamp.timestamp()
            is_silent = last_heard < silent_since
            if LOCK_HOLDER.items() <= run.tags.items() or was_killed or is_silent:
                instance.report_run_failed(run, "Its process ended without finishing it.")
