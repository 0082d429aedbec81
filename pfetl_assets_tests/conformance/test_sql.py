from datetime import date, datetime
from decimal import Decimal

import polars as pl
import pytest

from pfetl_assets.errors import PfetlError, UsageError

ROW = {"i": 7, "zero": 0, "d": Decimal("1.25"), "f": 2.5, "s": "né\\😀", "n": "18", "day": date(2024, 1, 31)}
FIELDS = {"i": "int", "zero": "int", "d": "money", "f": "double", "s": "string", "n": "string", "day": "date"}
ANSWERS = {
    "i / 2": 3.5,
    "-i // 2": -3,
    "-i % 2": -1,
    "i / zero > 1e300 AND d / zero > 1e300": True,
    "d / 3": 1.25 / 3,
    "d * d * 0.1": Decimal("0.15625"),
    "CAST(d AS DECIMAL(24,9)) * CAST(0.00000001 AS DECIMAL(20,8)) * 0.001": Decimal("1.25e-11"),
    "round(d, 1)": Decimal("1.3"),
    "round(f) + round(1.005::DOUBLE, 2) + floor(-f)": 1.0,
    "[f::INT, (d * 2)::INT, '17.6'::INT, TRY_CAST(s AS INT)]": [2, 3, 18, None],
    "f * 1e7 || '/' || d || '/' || day": "25000000.0/1.25/2024-01-31",
    "concat(n, NULL, i) || upper(left(s, 2)) || substring(n, 2) || trim(' a ')": "187NÉ8a",
    "length(s)": 4,
    "s LIKE 'n_\\_' AND s NOT LIKE 'N%' AND s ILIKE 'NÉ%'": True,
    "regexp_extract(n, '(\\d)$', 1) || regexp_replace(n, '(\\d)', '$\\1', 'g')": "8$1$8",
    "i IN (1, NULL)": None,
    "greatest(i, NULL, 3)": 7,
    "day - DATE '2023-12-31' + date_diff('day', day, DATE '2024-02-01')": 32,
    "day + 30": date(2024, 3, 1),
    "day + INTERVAL 1 MONTH": datetime(2024, 2, 29),
    "date_trunc('month', day)": datetime(2024, 1, 1),
    "year(day) * 100 + extract(month FROM day)": 202401,
    "strftime(day, '%d/%m/%Y')": "31/01/2024",
    "day < now() AND day < current_date AND day < current_timestamp": True,
    "strftime(day + INTERVAL 39 DAY + INTERVAL 2 HOUR, '%m-%d %H')": "03-10 02",  # no such hour in New York
    "date_trunc('hour', TIMESTAMP '2024-03-10 02:30:00')": datetime(2024, 3, 10, 2),
    "round(f - 0.85, 1) + round(0.125::DOUBLE, 2)": 1.6 + 0.13,
    "CASE WHEN i BETWEEN 1 AND 7.5 THEN d ELSE 0 END": Decimal("1.25"),
    "coalesce(d, 0.125)": Decimal("1.25"),
    "split_part('a.b', '.', 2) || replace(n, '1', '') || strpos(n, '8')": "b82",
    "regexp_full_match(n, '1|18') AND contains(s, 'é') AND starts_with(s, 'n')": True,
    "day = '2024-01-31' AND n = 18": True,
}
REFUSED = {
    "n > 18": "cannot run `n > 18`",
    "day > 5": "cannot run `day > 5`",
    "coalesce(n, 1) = '1'": "cannot run",
    "i > avg(i)": "cannot run",
    "nowhere > 1": "nowhere",
    "no_such_function(i)": "no_such_function",
    "regexp_matches(s, 'a(?=b)')": "cannot run",
    "i IN (SELECT 1 FROM read_csv('other.csv'))": "only its own row",
}


def test_sql_means_what_it_means_in_duckdb(gate):
    steps = [{"derive": {"field": f"x{n}", "sql": sql}} for n, sql in enumerate(ANSWERS)]
    good = gate(FIELDS, {name: [value] for name, value in ROW.items()}, steps=steps).good
    assert {sql: good[f"x{n}"][0] for n, sql in enumerate(ANSWERS)} == ANSWERS


def test_sql_that_cannot_run_is_refused_even_if_no_row_would_meet_it(gate):
    empty = pl.DataFrame(schema=dict.fromkeys(FIELDS, pl.String))
    for sql, said in REFUSED.items():
        with pytest.raises(UsageError, match=said) as refusal:
            gate(FIELDS, empty, rules=[{"name": "wrong", "sql": sql}])
        assert "\n" not in str(refusal.value)


def test_overflow_stops_the_run_and_never_wraps_round(gate):
    with pytest.raises(PfetlError, match=r"(?i)overflow") as failure:
        gate({"i": "int"}, {"i": [2**31 - 1]}, rules=[{"name": "grows", "sql": "i + i < 0"}])
    assert "\n" not in str(failure.value)
