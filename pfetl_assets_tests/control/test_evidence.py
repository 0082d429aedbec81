from datetime import date

import pytest

from pfetl_assets.control.evidence import Evidence
from pfetl_assets.control.model import Artifact, File, Ruling, Summary


def months(first, last):
    return date(2024, first, 1), date(2024, last, 28)


def export(first, last, account="A"):
    period = months(first, last)
    keys = {"kind": "orders", "account": account, "period": period, "latest": period[1]}
    return Summary(signature="s", versioning="export", rows={"orders": 1}, **keys)


def hand_kept(table):
    return Summary(signature="s", versioning="hand_kept", rows={table: 1})


SUMMARIES = {
    "q1": export(1, 3),
    "q2": export(4, 6),
    "half": export(1, 6),
    "trades": hand_kept("trades"),
    "mended": hand_kept("trades"),
    "cut": Summary(signature="s", refusal="REJECTED", reason="It is cut short."),
    "photo": Summary(signature="s", refusal="UNRECOGNISED", reason="No reader knows it."),
}


def evidence(*histories, present=True, synced=None, **rulings):
    """Each history is one file's versions, oldest first."""
    files = [File(f"file{n}", tuple(history.split()), present) for n, history in enumerate(histories)]
    ids = {id_ for file in files for id_ in file.versions}
    synced = synced or {}
    return Evidence(
        files, {id_: Artifact(id_, SUMMARIES[id_], synced.get(id_), rulings.get(id_)) for id_ in ids}
    )


def published(found):
    return {id_: standing.wanted for id_, standing in found.in_force.items()}


@pytest.mark.parametrize(
    ("histories", "states"),
    [
        pytest.param(["q1", "half"], "PENDING PENDING", id="overlapping files both count"),
        pytest.param(["q1", "q1"], "PENDING DUPLICATE", id="a copy counts once"),
        pytest.param(["photo"], "UNRECOGNISED", id="an unknown file is skipped"),
        pytest.param(["trades cut"], "PENDING REJECTED", id="a cut version leaves the last in force"),
        pytest.param(["trades photo"], "PENDING REJECTED", id="so does an unrecognisable one"),
        pytest.param(["cut mended"], "SUPERSEDED PENDING", id="a mended version ends that"),
    ],
)
def test_which_versions_count(histories, states):
    assert [standing.state for standing in evidence(*histories).standings] == states.split()


def test_what_is_published_is_no_longer_pending():
    assert evidence("q1").pending == {"q1": {"orders"}}
    after = evidence("q1", synced=published(evidence("q1")))
    assert (after.pending, after.standings[0].state) == ({}, "SYNCED")


@pytest.mark.parametrize(
    "ruling",
    [
        Ruling(account="A", superseded="Replaced."),
        Ruling(account="A", out={"orders": (2,)}),
        Ruling(account="B"),
    ],
)
def test_a_published_file_is_pending_again_when_another_changes_what_it_means(ruling):
    assert evidence("q1", synced=published(evidence("q1")), q1=ruling).pending.keys() == {"q1"}


def test_removed_files_still_count_and_only_a_hand_kept_one_is_warned_of():
    found = evidence("q1", "trades", "photo", present=False)
    assert found.in_force.keys() == {"q1", "trades"}
    ((standing, warning),) = found.warnings()
    assert standing.artifact.id == "trades"
    assert "its rows still count" in warning


def test_a_rejected_version_warns_that_the_previous_one_stands():
    assert [warning for _, warning in evidence("trades cut").warnings()] == [
        "Rejected and skipped. It is cut short. Its previous version stays in force."
    ]


@pytest.mark.parametrize(
    ("histories", "today", "as_of"),
    [
        (["q2", "q1"], date(2025, 1, 1), date(2024, 6, 28)),
        (["q2"], date(2024, 5, 1), date(2024, 5, 1)),
        ([], date(2025, 1, 1), date(2025, 1, 1)),
    ],
    ids=["latest evidence", "capped at today", "no evidence"],
)
def test_the_as_of_date(histories, today, as_of):
    assert evidence(*histories).as_of(today) == as_of
