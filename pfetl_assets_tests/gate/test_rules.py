from datetime import date
from decimal import Decimal

import polars as pl
import pytest

from pfetl_assets.gate.verdict import EXAMPLES, Counts, Place
from pfetl_assets_tests.gate.tables import gated, reasons, said

PARENTS = {"silver.d_Fund": pl.DataFrame({"x": ["A"], "code": ["B"]})}
POSITIVE = {"name": "positive", "sql": "x > 0", "message": "{x} is too small."}


@pytest.mark.parametrize(
    ("kind", "rule", "detail", "passing", "failing", "fault"),
    [
        (
            "string",
            "regex_match",
            {"pattern": "^[A-Z]{3}$"},
            "INR",
            "INRS",
            "does not have the expected form",
        ),
        ("money", "range", {"min": 0.1, "max": 0.3}, "0.30", "0.31", "is not between 0.1 and 0.3"),
        ("money", "range", {"min": 0}, "0", "-0.01", "is not at least 0"),
        (
            "date",
            "range",
            {"max": date(2024, 3, 31)},
            "2024-03-31",
            "2024-04-01",
            "is not at most 2024-03-31",
        ),
        ("string", "accepted_values", {"values": ["buy", "it's"]}, "it's", "BUY", "is not one of buy, it's"),
        ("string", "references", {"table": "silver.d_Fund"}, "A", "B", "is not in silver.d_Fund"),
        (
            "string",
            "references",
            {"table": "silver.d_Fund", "column": "code"},
            "B",
            "A",
            "is not in silver.d_Fund",
        ),
    ],
)
def test_a_built_in_rule_rejects_a_wrong_value_and_lets_an_empty_one_pass(
    kind, rule, detail, passing, failing, fault
):
    result = gated(
        {"x": kind}, {"x": [passing, failing, ""]}, PARENTS, rules=[{rule: {"field": "x", **detail}}]
    )
    assert result.good.height == 2
    assert reasons(result) == [[f'x "{failing}" {fault}.']]


def test_nothing_is_in_an_empty_parent_table():
    rule = {"references": {"field": "x", "table": "silver.d_Fund"}}
    parents = {"silver.d_Fund": PARENTS["silver.d_Fund"].clear()}
    assert gated({"x": "string"}, {"x": ["A"]}, parents, rules=[rule]).good.is_empty()


def test_sql_that_gives_null_fails_the_row():
    result = gated({"x": "int"}, {"x": [1, None]}, rules=[{"name": "positive", "sql": "x > 0"}])
    assert reasons(result) == [["positive does not hold: x > 0"]]


def test_a_rejected_row_keeps_every_reason_and_its_raw_values():
    row = {"day": ["31/02/24"], "name": [" "], "x": ["-1.500"]}
    result = gated({"day": "date", "name": "string!", "x": "money"}, row, rules=[POSITIVE])
    assert result.bad.rows() == [
        (
            "31/02/24",
            None,
            "-1.500",
            ['day "31/02/24" is not a date.', "name is empty.", "-1.500 is too small."],
        )
    ]


def test_an_unreadable_value_is_not_also_called_empty_or_too_small():
    result = gated({"x": "int!"}, {"x": ["ten"]}, rules=[POSITIVE, {"not_null": "x"}])
    assert reasons(result) == [['x "ten" is not a whole number.']]


@pytest.mark.parametrize(
    ("severity", "good", "acceptable"), [("quarantine", [1], [-1]), ("block", [1], []), ("warn", [1, -1], [])]
)
def test_severity_decides_where_a_failing_row_goes(severity, good, acceptable):
    result = gated({"x": "int"}, {"x": [1, -1]}, rules=[POSITIVE | {"severity": severity}])
    assert (result.good["x"].to_list(), result.bad["x"].to_list()) == (good, acceptable)
    assert said(result, severity) == ["-1 is too small."]


def test_a_rejected_row_has_its_warnings_among_its_reasons_so_that_accepting_it_ends_them():
    result = gated({"x": "int", "y": "int!"}, {"x": [-1]}, rules=[POSITIVE | {"severity": "warn"}])
    assert (reasons(result), said(result, "warn")) == ([["y is empty.", "-1 is too small."]], [])


def test_a_blocked_row_is_told_with_every_rule_that_it_fails():
    even = {"name": "even", "sql": "x % 2 = 0", "message": "{x} is odd."}
    near = {"name": "near", "sql": "x > -5", "message": "{x} is far.", "severity": "warn"}
    rules = [POSITIVE | {"severity": "block"}, even, near]
    result = gated({"x": "int", "day": "date"}, {"x": [-7, 3, 2], "day": ["soon", None, None]}, rules=rules)
    assert said(result, "block") == ['day "soon" is not a date.', "-7 is too small.", "-7 is odd."]
    assert (said(result, "warn"), reasons(result)) == (["-7 is far."], [["3 is odd."]])
    assert result.verdict.counts == Counts(source=3, good=1, quarantined=2)


def test_rules_and_messages_may_use_undeclared_columns():
    rule = {"name": "known", "sql": "is_known", "message": "{hint} for {x}, in {braces}"}
    rows = {"x": [Decimal("100.50")], "is_known": [False], "hint": ["Add {x}"]}
    assert reasons(gated({"x": "money"}, rows, rules=[rule])) == [["Add {x} for 100.5, in {braces}"]]


def test_a_finding_counts_every_row_and_places_the_first_ones():
    lines = list(range(2, EXAMPLES + 52))
    rows = {"x": [0] * len(lines), "_artifact_id": ["f"] * len(lines), "_source_row": lines}
    (finding,) = gated({"x": "int"}, rows, rules=[POSITIVE]).verdict.findings
    assert (finding.rule, finding.rows) == ("positive", len(lines))
    assert [offence.places for offence in finding.examples] == [(Place("f", n),) for n in lines[:EXAMPLES]]


def test_a_key_is_required_and_a_repeated_one_blocks():
    rows = {"a": ["1", "1.0", "1", None], "b": ["x", "x", "y", "x"]}
    result = gated({"a": "int", "b": "string"}, rows, primary_key=["a", "b"])
    assert reasons(result) == [["a is empty."]]
    assert said(result, "block") == ['a "1", b "x" occurs more than once. Keep one such row.']


@pytest.mark.parametrize(
    ("rule", "values", "fault"),
    [
        ({"unique": "x"}, [1, None, None], None),
        ({"unique": "x"}, [-1, -1], None),
        ({"unique": "x"}, [1, 1], 'x "1" occurs more than once. Keep one such row.'),
        ({"null_ratio": {"field": "x", "max": 0.5}}, [-1, None], None),
        (
            {"null_ratio": {"field": "x", "max": 0.4}},
            [1, None],
            "x is empty in 50.0% of the rows; the limit is 40.0%.",
        ),
        ({"row_count": {"min": 2, "max": 2}}, [1, 2], None),
        ({"row_count": {"min": 3}}, [1, 2, -3], "There are 2 rows, not at least 3."),
        ({"row_count": {"max": 0}}, [1, 2], "There are 2 rows, not at most 0."),
        ({"name": "whole", "sql": "sum(x) = 100"}, [40, 60, -1], None),
        ({"name": "whole", "sql": "sum(x) = 100"}, [40, 59], "whole does not hold: sum(x) = 100"),
    ],
)
def test_dataset_rules_judge_the_table(rule, values, fault):
    not_negative = {"range": {"field": "x", "min": 0}}
    result = gated({"x": "int"}, {"x": values}, rules=[not_negative], dataset_rules=[rule])
    assert said(result, "block") == ([fault] if fault else [])


def test_a_dataset_rule_can_merely_warn():
    result = gated({"x": "int"}, {"x": [1, 1]}, dataset_rules=[{"unique": "x", "severity": "warn"}])
    assert [(found.rule, found.severity) for found in result.verdict.findings] == [("x_unique", "warn")]


def test_counts_that_do_not_add_up_are_an_error():
    with pytest.raises(AssertionError, match="lost or invented rows"):
        Counts(source=3, good=1, quarantined=1)
