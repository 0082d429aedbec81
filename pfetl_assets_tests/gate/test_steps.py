import random
from decimal import Decimal

import pytest

from pfetl_assets.gate.verdict import Counts, Place
from pfetl_assets_tests.gate.tables import gated, reasons, said

FIELDS = {"id": "int", "price": "money", "note": "string"}
LATEST = {"deduplicate": {"on": "id", "sort_by": "price"}}
REPEATS = {"deduplicate": {"on": "id", "on_conflict": "fail", "compare": "price"}}


def after(step, *rows):
    return gated(FIELDS, [dict(zip(FIELDS, row, strict=True)) for row in rows], steps=[step])


@pytest.mark.parametrize(
    ("prices", "winner"),
    [(("10", "9"), "first"), (("9", "9"), "second"), (("1", None), "first")],
    ids=["sorted as numbers", "a tie goes to the later", "null sorts first"],
)
def test_the_last_duplicate_wins(prices, winner):
    result = after(LATEST, ("1", prices[0], "first"), ("01", prices[1], "second"))
    assert result.good["note"].to_list() == [winner]
    assert result.verdict.counts == Counts(source=2, good=1, superseded=1)


@pytest.mark.parametrize("step", [LATEST, REPEATS])
@pytest.mark.parametrize("ids", [("", ""), ("x", "y")], ids=["empty", "unreadable"])
def test_rows_without_a_key_are_not_duplicates(step, ids):
    result = after(step, (ids[0], "1", "a"), (ids[1], "2", "b"))
    assert result.verdict.counts.superseded == 0
    assert said(result, "block") == []


@pytest.mark.parametrize("step", [LATEST, REPEATS])
@pytest.mark.parametrize("other", ["5", None])
def test_an_unreadable_value_is_reported_once_and_not_superseded(step, other):
    result = after(step, ("1", "l0", "a"), ("1", "l0", "a"), ("1", other, "b"))
    assert reasons(result) == [['price "l0" is not a number, or is too large.']]
    assert result.good["note"].to_list() == ["b"]


def test_repeats_may_differ_in_spelling_and_in_what_is_not_compared():
    result = after(REPEATS, ("1", "5", "a"), ("1", "5.00", "b"))
    assert (result.good.rows(), result.verdict.findings) == ([(1, Decimal(5), "b")], ())


def test_every_field_is_compared_by_default():
    result = after({"deduplicate": {"on": "id", "on_conflict": "fail"}}, ("1", "5", "a"), ("1", "5", None))
    assert "note a against nothing" in said(result, "block")[0]


def test_repeats_that_disagree_block_and_point_at_both_rows():
    rows = {"id": [1, 1], "price": ["5", "6"], "_artifact_id": ["f", "g"], "_source_row": [2, 7]}
    (finding,) = gated(FIELDS, rows, steps=[REPEATS]).verdict.with_severity("block")
    (offence,) = finding.examples
    assert offence.message.startswith("The rows for id 1 disagree: price 5 against 6.")
    assert offence.places == (Place("f", 2), Place("g", 7))


def test_a_filtered_row_is_counted_and_not_judged():
    result = after({"filter": "note = 'wanted'"}, ("1", "5", "wanted"), ("x", "5", "other"), ("2", "5", None))
    assert result.verdict.counts == Counts(source=3, good=1, filtered=2)


def test_every_row_ends_in_exactly_one_place():
    pick = random.Random(1).choice
    rows = [
        {"id": pick(range(150)), "price": pick(["1", "x"]), "wanted": pick([True, False])} for _ in range(400)
    ]
    result = gated(FIELDS, rows, steps=[{"filter": "wanted"}, {"deduplicate": {"on": "id"}}])

    wanted = [row for row in rows if row["wanted"]]
    last = {row["id"]: row["price"] for row in wanted}
    good = {id_ for id_, price in last.items() if price == "1"}
    assert (set(result.good["id"]), set(result.bad["id"])) == (good, last.keys() - good)
    assert result.verdict.counts == Counts(
        400, len(good), len(last) - len(good), superseded=len(wanted) - len(last), filtered=400 - len(wanted)
    )


def test_a_large_table_is_deduplicated_as_a_small_one_is():
    ids = [*range(120_000), 7, 7, 119_999]
    result = gated({"id": "long"}, {"id": ids}, steps=[{"deduplicate": {"on": "id"}}], primary_key=["id"])
    assert result.verdict.counts == Counts(source=120_003, good=120_000, superseded=3)
    assert result.good["id"].tail(2).to_list() == [7, 119_999]
    assert not result.verdict.findings
