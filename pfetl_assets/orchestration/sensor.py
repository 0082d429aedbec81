"""The `inbox` sensor: publishes each settled change, tries again if a run is cut short, and says what waits."""

import time

import dagster as dg
from pydantic import BaseModel

from pfetl_assets.control.plane import open_control
from pfetl_assets.control.runs import State
from pfetl_assets.errors import InUse, PfetlError
from pfetl_assets.home import Home
from pfetl_assets.orchestration.catch_up import catch_up
from pfetl_assets.orchestration.instance import LIVE, fail_dead_runs
from pfetl_assets.privacy import masked
from pfetl_assets.registry.catalog import Registry
from pfetl_assets.warehouse.connection import wait_until_free
from pfetl_assets.warehouse.inbox_changes import (
    NO_EVIDENCE,
    UP_TO_DATE,
    home_state,
    reason_not_to_run,
    waiting_files,
)

SETTLE_SECONDS = 5
RETRY_SECONDS = (15, 120, 600)  # from one launch to the next, for the same change
_NAMED = 5  # waiting files
_MAYBE_SPLIT = (State.COMMITTING, State.DUCKDB_COMMITTED, State.RECOVERY_REQUIRED)


class _Cursor(BaseModel):
    """What the sensor knows of the home's present state, so that a quiet tick opens no file."""

    state: str = ""
    since: float = 0
    launches: list[float] = []
    judged: str | None = None  # the last run, as `waiting` and `reason` found it
    waiting: str = ""
    reason: str | None = None  # not to run; empty if there is none, and None if not yet known
    caught_up: str | None = None  # the publication that Dagster and the report were brought level with


def inbox_sensor(home: Home, registry: Registry, publish: str) -> dg.SensorDefinition:
    @dg.sensor(
        name="inbox",
        job_name=publish,
        minimum_interval_seconds=10,
        default_status=dg.DefaultSensorStatus.RUNNING,
        description="Publishes each settled change to the inbox, the settings or the market history.",
    )
    def inbox(context: dg.SensorEvaluationContext) -> dg.RunRequest | dg.SkipReason:
        cursor = _Cursor.model_validate_json(context.cursor or "{}")
        try:
            fail_dead_runs(context.instance, home.existing())
            if context.instance.get_runs(
                dg.RunsFilter(statuses=[dg.DagsterRunStatus.QUEUED, *LIVE]), limit=1
            ):
                return dg.SkipReason("A run is queued or in progress.")
            with home.lock(0):
                _catch_up_once(cursor, context.instance, home, registry)
                reason = _reason_to_wait(cursor, home)
        except InUse:
            reason = f"Another program is using the home or the warehouse. {cursor.waiting}"
        except PfetlError as error:
            reason = str(error)
        if not reason:
            cursor.launches.append(time.time())
        context.update_cursor(cursor.model_dump_json())
        if reason:
            return dg.SkipReason(masked(reason.strip()))
        return dg.RunRequest(run_key=f"{cursor.state} {cursor.launches[-1]}")

    return inbox


def _catch_up_once(cursor: _Cursor, instance: dg.DagsterInstance, home: Home, registry: Registry) -> None:
    with open_control(home) as control:
        published = control.runs.last_committed()
    if published and published.run_id != cursor.caught_up:
        catch_up(instance, home, registry)
        cursor.caught_up = published.run_id


def _reason_to_wait(cursor: _Cursor, home: Home) -> str | None:
    """A warehouse that is open elsewhere raises `InUse`, and costs no attempt."""
    if (state := home_state(home)) != cursor.state:
        cursor.state, cursor.since, cursor.launches = state, time.time(), []
        cursor.judged, cursor.waiting, cursor.reason = None, "", None
    if time.time() - cursor.since < SETTLE_SECONDS:
        return "Something changed. Waiting for it to settle."
    _judge(cursor, home)
    if reason := cursor.reason or _pause(cursor.launches):
        return f"{reason} {cursor.waiting}"
    wait_until_free(home, 0)
    return None


def _judge(cursor: _Cursor, home: Home) -> None:
    """Once all is published, a run that the user starts and stops is left stopped, unless it split the stores."""
    with open_control(home) as control:
        last = next(iter(control.runs.recent(1)), None)
    is_split = last is not None and last.state in _MAYBE_SPLIT
    if cursor.judged != (seen := last.run_id if last else "") and (cursor.reason != UP_TO_DATE or is_split):
        cursor.judged, cursor.waiting, cursor.reason = seen, _what_waits(home), None
    if cursor.reason is None:
        wait_until_free(home, 0)
        cursor.reason = reason_not_to_run(home) or ""
        if cursor.reason in (UP_TO_DATE, NO_EVIDENCE):
            cursor.waiting, cursor.launches = "", []


def _what_waits(home: Home) -> str:
    paths = waiting_files(home)
    more = f" and {len(paths) - _NAMED} more" if len(paths) > _NAMED else ""
    return f"Waiting: {', '.join(paths[:_NAMED])}{more}." if paths else "No new file is waiting."


def _pause(launches: list[float]) -> str | None:
    if len(launches) > len(RETRY_SECONDS):
        return f"Gave up after {len(launches)} runs that did not publish. See why, then launch `publish`."
    if launches and time.time() - launches[-1] < RETRY_SECONDS[len(launches) - 1]:
        return (
            f"The last run did not publish. Attempt {len(launches) + 1} of {len(RETRY_SECONDS) + 1} follows."
        )
    return None
