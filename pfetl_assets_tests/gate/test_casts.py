from datetime import date, datetime
from decimal import Decimal

import polars as pl
import pytest

from pfetl_assets.gate.engines.polars_casts import schema_of
from pfetl_assets.gate.verdict import Counts
from pfetl_assets_tests.gate.tables import contract_of, gated, reasons, said


@pytest.mark.parametrize(
    ("kind", "given", "expected"),
    [
        ("int", " +17 ", 17),
        ("int", "17.0", 17),
        ("int", 17.0, 17),
        ("long", "9007199254740993", 9007199254740993),
        ("double", "1e-3", 0.001),
        ("money", "1.005", Decimal("1.01")),
        ("money", "-1.005", Decimal("-1.01")),
        ("money", Decimal("1.005"), Decimal("1.01")),
        ("money", 1.005, Decimal("1.01")),
        ("money", "9999999999999999.99", Decimal("9999999999999999.99")),
        ("money", "1.5e3", Decimal(1500)),
        ("quantity", ".123456789", Decimal("0.123456789")),
        ("boolean", "Yes", True),
        ("boolean", "0", False),
        ("date", "2024-02-29", date(2024, 2, 29)),
        ("date", "2024-02-29 23:59", date(2024, 2, 29)),
        ("timestamp", "2024-01-01", datetime(2024, 1, 1)),
        ("timestamp", "2024-01-01T10:00:00.5", datetime(2024, 1, 1, 10, 0, 0, 500000)),
        ("timestamp", "2024-01-01T10:00:00Z", datetime(2024, 1, 1, 10)),
        ("timestamp", "2024-01-01T10:00+05:30", datetime(2024, 1, 1, 4, 30)),
        ("string", 7, "7"),
    ],
)
def test_a_value_becomes_its_declared_type(kind, given, expected):
    assert gated({"x": kind}, {"x": [given]}).good.rows() == [(expected,)]


@pytest.mark.parametrize(
    ("kind", "given"),
    [
        ("int", "17.6"),
        ("int", 17.6),
        ("int", "2147483648"),
        ("int", 2**31),
        ("double", "NaN"),
        ("double", "1e999"),
        ("money", "1,000"),
        ("money", "₹5"),
        ("money", "9999999999999999.995"),
        ("money", 10**16),
        ("boolean", "maybe"),
        ("date", "2023-02-29"),
        ("date", "05/03/2024"),
        ("date", "0000-01-01"),
        ("timestamp", "05-03-24"),
        ("timestamp", "2024-01-01 25:00"),
    ],
)
def test_a_value_that_is_not_its_type_is_rejected_as_it_came(kind, given):
    result = gated({"x": kind}, {"x": [given]})
    assert result.good.is_empty()
    assert result.bad["x"].to_list() == [given]
    ((reason,),) = reasons(result)
    assert reason.startswith(f'x "{given}" is not ')


@pytest.mark.parametrize(
    ("kind", "nothing"),
    [("string", ""), ("string", " \t"), ("money", ""), ("date", " "), ("double", float("nan"))],
)
def test_a_blank_is_null_and_is_rejected_only_where_required(kind, nothing):
    assert gated({"x": kind}, {"x": [nothing]}).good.rows() == [(None,)]
    assert reasons(gated({"x": f"{kind}!"}, {"x": [nothing]})) == [["x is empty."]]


def test_a_missing_column_is_null_and_columns_take_the_contracts_order():
    good = gated({"a": "int", "b": "money", "c": "string"}, {"c": ["x"], "a": ["1"]}).good
    assert good.rows() == [(1, None, "x")]


def test_no_rows_give_a_typed_empty_table():
    fields = {"day": "date!", "amount": "money"}
    result = gated(
        fields, pl.DataFrame(), rules=[{"name": "x", "sql": "helper"}], steps=[{"filter": "wanted"}]
    )
    assert result.good.schema == schema_of(contract_of(fields))
    assert result.verdict.counts == Counts(source=0, good=0)


@pytest.mark.parametrize(
    ("unknown", "columns", "blocked"), [("drop", ["a"], 0), ("keep", ["a", "extra"], 0), ("error", ["a"], 1)]
)
def test_an_undeclared_column_is_treated_as_the_contract_says(unknown, columns, blocked):
    result = gated({"a": "int"}, {"extra": ["x"], "a": [1]}, unknown=unknown)
    assert result.good.columns == columns
    assert ["extra" in message for message in said(result, "block")] == [True] * blocked
