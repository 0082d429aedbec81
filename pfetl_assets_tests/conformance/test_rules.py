from datetime import UTC, date, datetime, timedelta
from decimal import Decimal

import polars as pl

from pfetl_assets_tests.conformance.gating import written

PATTERNS = {  # each with the texts that match it
    r"^\d+$": ["12"],
    r"^\w+$": ["12", "ab"],
    r"^a.b$": ["a b", "a\rb", "a\vb", "a&b"],
    r"a\sb": ["a b", "a\rb"],
    r"^[[:alpha:]]+$": ["ab"],
    r"a[x&&y]b": ["a&b"],
    r"(?i)^É": ["éa"],
    r"\ba$": ["éa"],
}
TEXTS = ["12", "12\n", "१२", "ab", "éa", "a b", "a\rb", "a\vb", "a&b"]


def test_a_reject_has_its_raw_values_and_every_reason(gate):
    result = gate(
        {"id": "int!", "age": "int", "mail": "string", "kind": "string", "paid": "money", "on": "date"},
        {
            "id": ["1", "2", None, "4", "5", "6"],
            "age": ["18", "17.6", "17", None, "120", "30"],
            "mail": ["a@b", "a@b", "ab", None, "a@b", "a@b"],
            "kind": ["x", "x", "it's", None, None, "y"],
            "paid": [Decimal("1.50"), Decimal(1), Decimal("-1.50"), None, Decimal(0), Decimal(200)],
            "on": ["2024-01-01", None, "2023-12-31", None, None, None],
        },
        rules=[
            {"not_null": "mail"},
            {"regex_match": {"field": "mail", "pattern": "@"}},
            {"range": {"field": "age", "min": 18, "max": 120}},
            {"range": {"field": "on", "min": date(2024, 1, 1)}},
            {"accepted_values": {"field": "kind", "values": ["x", "y"]}},
            {"references": {"field": "id", "table": "people", "column": "number"}},
            {"name": "paid", "sql": "PAID >= 0", "message": "{paid} is {no} payment."},
            {"name": "small", "sql": "paid < 100", "severity": "warn"},
        ],
        tables={"people": pl.DataFrame({"number": ["1", "01", "2", "5", "6", None]})},
    )
    assert (result.counts, result.good["id"]) == ((6, 3, 3, 0, 0), [1, 5, 6])
    assert result.warned == ["small fails for 1 row"]
    assert result.bad["age"] == ["17.6", "17", None]
    assert result.bad["_errors"] == [
        ['age "17.6" is not a whole number.'],
        [
            "id is empty.",
            'mail "ab" does not have the expected form.',
            'age "17" is not between 18 and 120.',
            'on "2023-12-31" is not at least 2024-01-01.',
            'kind "it\'s" is not one of x, y.',
            "-1.5 is {no} payment.",
        ],
        ["mail is empty.", 'id "4" is not in people.', "is {no} payment.", "small does not hold: paid < 100"],
    ]


def test_patterns_have_one_dialect(gate):
    rules = [
        {"name": f"p{n}", "regex_match": {"field": "text", "pattern": pattern}, "message": str(n)}
        for n, pattern in enumerate(PATTERNS)
    ]
    bad = gate({"text": "string"}, {"text": TEXTS}, rules=rules).bad
    rows = list(zip(bad["text"], bad["_errors"], strict=True))
    assert {
        p: [text for text, failed in rows if str(n) not in failed] for n, p in enumerate(PATTERNS)
    } == PATTERNS


def test_dataset_rules(gate):
    now = datetime.now(UTC).replace(tzinfo=None)
    rules = {
        "repeated": {"unique": "a"},
        "nulls_are_not_repeats": {"unique": ["a", "b"]},
        "rejects_count_as_rows": {"null_ratio": {"field": "b", "max": 0.5}},
        "too_empty": {"null_ratio": {"field": "b", "max": 0.4}},
        "enough": {"row_count": {"min": 3, "max": 3}},
        "too_few": {"row_count": {"min": 4}},
        "fresh": {"freshness": {"field": "at", "max_age": "3h"}},
        "stale": {"freshness": {"field": "at", "max_age": "1h"}},
        "adds_up": {"sql": "sum(a) = 4 AND avg(a) > 1.33333 AND count(DISTINCT a) = 2"},
        "unknown": {"sql": "max(b) FILTER (WHERE a = 1) > 0"},
    }
    result = gate(
        {"a": "int!", "b": "int", "at": "timestamp"},
        {"a": [1, 1, 2, None], "b": [None, None, 1, 1], "at": [now - timedelta(hours=2)] * 4},
        whole=[{"name": name, "severity": "warn", **rule} for name, rule in rules.items()],
    )
    assert result.warned == [
        "repeated fails for 2 rows",
        *(f"{name} fails" for name in ("too_empty", "too_few", "stale", "unknown")),
    ]


def test_a_run_that_fails_writes_its_rejects_and_nothing_else(gate):
    good, bad = gate.folder / "good.parquet", gate.folder / "bad.csv"
    result = gate(
        {"k": "int", "v": "string"},
        {"k": ["1", "1", "2", "2", "=x", "3"], "v": ["a", "b", "c", "c", "d", "stop"]},
        steps=[{"deduplicate": {"on": "k", "on_conflict": "fail"}}],
        rules=[{"name": "goes_on", "sql": "v <> 'stop'", "severity": "block"}],
        contract={"quarantine": {"max_ratio": 0.1}},
        good=good,
        bad=bad,
    )
    assert "no_conflicting_rows fails for 2 rows" in result.failure
    assert "goes_on fails for 1 row" in result.failure
    assert "2 rows rejected" in result.failure
    assert not good.exists()
    assert written(bad) == [("'=x", "d", 'k "=x" is not a whole number.')]
