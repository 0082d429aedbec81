from datetime import UTC, date, datetime, timedelta
from decimal import Decimal

import polars as pl
import pytest

from pfetl_assets_tests.conformance.gating import written


def test_deduplication_compares_declared_types_and_settles_ties_by_arrival(gate):
    rows = [
        *[("1", "10", "ten beats nine"), ("01", "9", "")],
        *[("2", "5", "a value beats null"), ("2", None, "")],
        *[("3", "5", ""), ("3", "5", "the later of a tie")],
        *[("4", None, ""), ("4", None, "the later null")],
        *[(None, "1", "no key"), (None, "1", "no key either")],
        *[("5", "soon", "unreadable"), ("5", "1", "its rival")],
    ]
    result = gate(
        {"k": "int", "version": "int", "note": "string"},
        pl.DataFrame(rows, ["k", "version", "note"], orient="row"),
        steps=[{"deduplicate": {"on": "k", "sort_by": "version"}}],
    )
    assert result.good["note"] == [note for _, _, note in rows if note not in ("", "unreadable")]
    assert (result.counts, result.bad["version"]) == ((12, 7, 1, 4, 0), ["soon"])


def test_each_transformation_with_odd_names_and_lineage(gate):
    odd = 'a "b" `c`.d {e}'
    result = gate(
        {"Full Name": "string", odd: "int", "select": "string", "twice": "long", "city": "string"},
        {
            "WHO": ["\u00a0ÉVA ", "Bo", "Cy", "Di", "Ed"],
            odd: ["1", "-1", None, "x", "2"],
            "SELECT": list("pqrst"),
        },
        steps=[
            {"rename": {"who": "Full Name"}},
            {"trim": "Full Name"},
            {"lower": "Full Name"},
            {"cast": {odd: "int"}},
            {"filter": '"a ""b"" `c`.d {e}" > 0 -- a comment'},
            {"derive": {"field": "twice", "sql": '"a ""b"" `c`.d {e}" * 2'}},
            {"lookup": {"field": "city", "table": "places", "on": "select", "key": "code"}},
        ],
        tables={"places": pl.DataFrame({"code": ["p", "p", None], "city": ["Pune", "Pune", "Agra"]})},
        contract={"lineage": True},
    )
    runs, moments = result.good.pop("_run_id"), result.good.pop("_processed_at")
    assert result.good == {
        "Full Name": ["éva", "ed"],
        odd: [1, 2],
        "select": ["p", "t"],
        "twice": [2, 4],
        "city": ["Pune", None],
        "_source": ["a frame", "a frame"],
    }
    assert (result.counts, result.bad[odd]) == ((5, 2, 1, 0, 2), ["x"])
    assert len({*runs, *result.bad["_run_id"]}) == 1
    assert abs(datetime.now(UTC).replace(tzinfo=None) - moments[0]) < timedelta(hours=1)


def test_a_sql_step_reads_its_inputs(gate):
    sql = """
        WITH paid AS (SELECT shop, sum(amount) AS total, count(*) AS n FROM bronze.sales GROUP BY shop)
        SELECT shops.name, total, round(total / n, 1) AS mean FROM paid LEFT JOIN shops ON paid.shop = shops.id
        QUALIFY row_number() OVER (ORDER BY total DESC) <= 2 ORDER BY name
    """
    result = gate(
        {"name": "string", "total": "money", "mean": "double"},
        {"shop": [1, 1, 2, 3], "amount": [Decimal("1.10"), Decimal("2.20"), Decimal(9), None]},
        steps=[{"sql": sql}],
        contract={"inputs": ["bronze.sales", "silver.shops"]},
        tables={"silver.shops": pl.DataFrame({"id": [1], "name": ["tea"]})},
    )
    assert result.good == {"name": ["tea", None], "total": [Decimal("3.3"), Decimal(9)], "mean": [1.6, 9.0]}


JAN, FEB, MAR = (date(2024, month, 1) for month in (1, 2, 3))
FIRST = [(1, "a", JAN), (2, "b", JAN)]
SECOND = [(1, "c", FEB), (2, "b", MAR), (3, None, FEB), (3, None, FEB)]
SCD2 = {"strategy": "scd2", "scd2": {"timestamp_field": "at"}}


@pytest.mark.parametrize(
    ("contract", "name", "second", "expected"),
    [
        pytest.param(
            {"materialization": {"strategy": "append"}}, "t.parquet", SECOND, FIRST + SECOND, id="append"
        ),
        pytest.param(
            {"materialization": {"strategy": "merge"}, "primary_key": "k"},
            "t.csv",
            [(1, ' "c",\nd', FEB), (3, None, FEB)],
            [("2", "b", "2024-01-01"), ("1", ' "c",\nd', "2024-02-01"), ("3", None, "2024-02-01")],
            id="merge",
        ),
        pytest.param(
            {"materialization": SCD2, "primary_key": "k"},
            "t.parquet",
            SECOND,
            [(*FIRST[0], JAN, FEB), (*FIRST[1], JAN, None), (*SECOND[0], FEB, None), (*SECOND[2], FEB, None)],
            id="scd2",
        ),
    ],
)
def test_a_strategy_is_safe_to_repeat(gate, contract, name, second, expected):
    fields, tables = {"k": "int", "v": "string", "at": "date"}, []
    for rows in (FIRST, second, second):
        gate(
            fields, pl.DataFrame(rows, list(fields), orient="row"), contract=contract, good=gate.folder / name
        )
        tables.append(written(gate.folder / name))
    assert tables[1:] == [expected, expected]
    assert {path.name for path in gate.folder.iterdir()} == {"contract.yaml", name}
