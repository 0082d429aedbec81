from datetime import date

import pytest

from pfetl_assets.control.artifacts import artifact_id
from pfetl_assets.control.model import Artifact, Event, File, Summary, Synced
from pfetl_assets.control.plane import open_control
from pfetl_assets.control.runs import Failure, State
from pfetl_assets.errors import PfetlError


def start(control, **states):
    for run_id, state in states.items():
        control.runs.start(run_id, inputs="i", registry="r", settings="{}")
        control.runs.mark(run_id, state)


@pytest.mark.parametrize("content", [b"", bytes(range(256)) * 50], ids=["empty", "binary"])
def test_original_bytes_are_kept_once_and_exactly(home, control, content):
    control.artifacts.store(content)
    control.artifacts.store(content)
    with open_control(home) as reopened:
        assert reopened.artifacts.stored() == {artifact_id(content)}
        assert reopened.artifacts.content(artifact_id(content)) == content


@pytest.mark.parametrize("damage", ["UPDATE contents SET bytes = x'00'", "DELETE FROM contents"])
def test_damaged_bytes_are_never_served(control, damage):
    control.artifacts.store(b"evidence")
    control.database.write(damage)
    with pytest.raises(PfetlError, match="is damaged"):
        control.artifacts.content(artifact_id(b"evidence"))


def test_reading_an_artifact_again_keeps_what_bronze_has_of_it(control):
    synced = Synced(signature="old", attributes=("orders",))
    summary = Summary(signature="new", period=(date(2024, 4, 1), date(2025, 3, 31)), rows={"orders": 3})
    control.artifacts.describe("a", Summary(signature="old"))
    control.artifacts.mark_synced("a", synced)
    control.artifacts.describe("a", summary)
    assert control.artifacts.all() == {"a": Artifact("a", summary, synced)}


def test_backups_that_share_an_entry_are_relatives(control):
    def relatives(content, entries):
        control.artifacts.store(content)
        return control.artifacts.relate(artifact_id(content), frozenset(entries))

    assert relatives(b"march", {"1", "2"}) == ()
    assert relatives(b"spouse", {"8", "9"}) == ()
    assert relatives(b"april", {"2", "3"}) == (artifact_id(b"march"),)


def test_files_and_events_come_back_in_order(control):
    files = [File("z.csv", ("a", "b")), File("it's.csv", ("c",), present=False)]
    events = [Event("changed", "z.csv", "b", "was a"), Event("gone", "it's.csv", "c")]
    control.artifacts.replace_files([File("earlier.csv", ("x",))])
    control.artifacts.replace_files(files)
    control.artifacts.record("one", [Event("new", "earlier.csv", "x")])
    control.artifacts.record("two", events)
    assert (control.artifacts.files(), control.artifacts.events("two")) == (files, events)


@pytest.mark.parametrize("state", State)
def test_a_run_is_unfinished_until_it_commits_or_fails(control, state):
    start(control, one=state)
    is_open = state in ("STARTED", "COMMITTING", "DUCKDB_COMMITTED")
    assert bool(control.runs.unfinished()) is is_open
    assert (control.runs.get("one").finished_at is None) is is_open


def test_runs_are_listed_newest_first_and_a_failure_is_not_the_last_commit(control):
    start(control, b=State.FULLY_COMMITTED, c=State.FULLY_COMMITTED, a=State.ROLLED_BACK)
    control.runs.set_as_of("c", date(2025, 3, 31))
    assert [run.run_id for run in control.runs.recent(2)] == ["a", "c"]
    last = control.runs.last_committed()
    assert (last.run_id, last.as_of) == ("c", date(2025, 3, 31))


def test_only_runs_that_needed_recovery_converge(control):
    start(control, failed=State.ROLLED_BACK, split=State.RECOVERY_REQUIRED)
    control.runs.converge(by="repair")
    found = [(run.state, run.converged_by) for run in control.runs.recent()]
    assert found == [(State.CONVERGED, "repair"), (State.ROLLED_BACK, None)]


def test_a_run_keeps_each_of_its_failures(control):
    start(control, one=State.ROLLED_BACK, two=State.ROLLED_BACK)
    failures = [
        Failure("data", "silver.w_Trades", "A bad row."),
        Failure("code", "commit", "A bug.", 2, "trace"),
    ]
    for failure in failures:
        control.runs.record_failure("one", failure)
    assert (control.runs.failures("one"), control.runs.failures("two")) == (failures, [])


def test_a_receipt_lasts_until_its_table_is_replaced_or_dropped(control):
    start(control, one=State.FULLY_COMMITTED, two=State.FULLY_COMMITTED)
    control.runs.keep_receipts("one", {"kept": "1", "replaced": "1", "dropped": "1"}, set())
    control.runs.keep_receipts("two", {"replaced": "2"}, {"dropped"})
    assert control.runs.receipts() == {"kept": "1", "replaced": "2"}
