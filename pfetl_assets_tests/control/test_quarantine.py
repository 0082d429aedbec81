import pytest

from pfetl_assets.control.plane import open_control
from pfetl_assets.control.quarantine import QuarantinedRow
from pfetl_assets.errors import UsageError

ORDERS = "silver.w_Orders"
ROW = QuarantinedRow(
    "badprice", ORDERS, "file", 4, {"price": "दस", "side": ""}, ["Not a number.", "No side."]
)


@pytest.fixture
def quarantine(control):
    control.quarantine.replace("first", ORDERS, [ROW])
    return control.quarantine


def test_a_rejected_row_is_committed_at_once_with_its_values_and_reasons(home, quarantine):
    with open_control(home) as other:
        assert other.quarantine.open() == [ROW]


def test_a_mended_row_leaves_and_returns_if_it_breaks_again(quarantine):
    quarantine.replace("second", ORDERS, [])
    assert quarantine.unresolved() == []
    quarantine.replace("third", ORDERS, [ROW])
    assert quarantine.open() == [ROW]


def test_gating_another_table_resolves_nothing(quarantine):
    quarantine.replace("second", "silver.w_Quotes", [])
    assert quarantine.open() == [ROW]


def test_an_accepted_row_stays_on_record_and_follows_its_edited_file(quarantine):
    quarantine.accept(ROW.id, "Cancelled")
    moved = ROW._replace(artifact_id="edited", row=9)
    quarantine.replace("second", ORDERS, [moved])
    assert quarantine.open() == []
    assert quarantine.unresolved() == [moved._replace(accepted_reason="Cancelled")]
    assert quarantine.accepted_ids() == {ROW.id}


@pytest.mark.parametrize(
    ("id_", "reason", "words"),
    [("badprise", "Cancelled", 'Did you mean "badprice"'), (ROW.id, " ", "Give a reason")],
)
def test_accepting_needs_a_known_id_and_a_reason(quarantine, id_, reason, words):
    with pytest.raises(UsageError, match=words):
        quarantine.accept(id_, reason)
    assert quarantine.open() == [ROW]
