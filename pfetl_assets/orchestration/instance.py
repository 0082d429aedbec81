"""The Dagster instance inside a home, which the command line and the UI share."""

import dagster as dg
import yaml

from pfetl_assets import shipped
from pfetl_assets.home import Home
from pfetl_assets.orchestration.event_log import PooledEventLog

# Marks a run whose process holds the home's lock from start to end.
LOCK_HOLDER = {"pfetl/launcher": "command"}


def prepare_instance(home: Home) -> None:
    """Writes `dagster.yaml`. It names an absolute path, so it is written anew in case the home has moved."""
    config = yaml.safe_load(shipped.DAGSTER_YAML.read_bytes())
    config["event_log_storage"] = {
        "module": PooledEventLog.__module__,
        "class": PooledEventLog.__name__,
        "config": {"base_dir": str(home.dagster / "history" / "runs")},
    }
    text = "# Written by pfetl before each run. Edits do not last.\n" + yaml.safe_dump(config)
    path = home.dagster / "dagster.yaml"
    if not path.exists() or path.read_text("utf-8") != text:
        home.dagster.mkdir(exist_ok=True)
        path.write_text(text, "utf-8")


def open_instance(home: Home) -> dg.DagsterInstance:
    prepare_instance(home)
    return dg.DagsterInstance.from_config(str(home.dagster))


def fail_dead_runs(instance: dg.DagsterInstance) -> None:
    """A killed run would stay STARTED and block the queue. The caller holds the lock, so these are dead."""
    live = [dg.DagsterRunStatus.NOT_STARTED, dg.DagsterRunStatus.STARTED, dg.DagsterRunStatus.CANCELING]
    for run in instance.get_runs(dg.RunsFilter(statuses=live, tags=LOCK_HOLDER)):
        instance.report_run_failed(run, "Its process ended without finishing it.")
