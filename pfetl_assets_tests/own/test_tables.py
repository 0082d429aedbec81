import io
import json
from datetime import date
from decimal import Decimal

import polars as pl
import pytest

from pfetl_assets.exporting import export
from pfetl_assets_tests import homes, tiny
from pfetl_assets_tests.own.shop import fields

LOANS = "id,grams,rate\n1,10.5,9\n2,20,9\n3,heavy,9\n"


@pytest.fixture
def loans(shop):
    shop.declare("bronze.r_loans", source={"path": "loans/*"})
    shop.declare(
        "silver.loans",
        inputs=["bronze.r_loans"],
        primary_key=["id"],
        model=fields(id="int", grams="decimal(6,1)"),
        quarantine={"max_ratio": 0.5},
    )
    return shop


def test_a_fixed_row_leaves_quarantine_and_its_history_says_so(loans):
    loans.run({"loans/a.csv": LOANS})
    (row,) = homes.pfetl_json(loans.home, "quarantine")
    assert (row["table"], row["file"], row["row"]) == ("silver.loans", "loans/a.csv", 4)
    assert loans.counts("silver.loans") == (3, 2, 1, 0, 0)

    loans.run({"loans/a.csv": LOANS.replace("heavy", "30")})
    assert loans.rows("silver.loans") == [(1, Decimal("10.5")), (2, 20), (3, 30)]
    assert homes.pfetl_json(loans.home, "quarantine") == []
    (past,) = homes.pfetl_json(loans.home, "quarantine", "--history")
    assert (past["state"], past["fixed_run"]) == ("fixed", loans.rows("meta.m_Publication", "run_id")[0][0])
    assert "fixed in run" in homes.pfetl(loans.home, "quarantine", "--history").stdout


def test_a_failing_table_of_the_users_holds_back_pfetls_too(loans):
    loans.run({"loans/a.csv": LOANS} | tiny.trades_file(10))
    failure = loans.attempt({"loans/b.csv": "id,grams\n1,11\n"} | tiny.trades_file(99))
    assert 'loans/b.csv row 2: id "1" occurs more than once' in failure
    assert loans.rows("gold.Units", "quantity") == [(10,)]


def test_a_ragged_row_is_quarantined_in_bronze(shop):
    shop.declare("bronze.r_loans", source={"path": "loans.csv"}, quarantine={"max_ratio": 0.5})
    shop.run({"loans.csv": "id,who\n1,A\n\n2,B, C\n"})
    (row,) = homes.pfetl_json(shop.home, "quarantine")
    assert (row["row"], row["errors"]) == (4, ["The row has more or fewer cells than the header."])
    assert shop.rows("bronze.r_loans") == [("1", "A")]


def test_json_parquet_and_workbooks_fill_one_table(loans):
    parquet, book = io.BytesIO(), io.BytesIO()
    pl.DataFrame({"id": [1], "grams": [1.5]}).write_parquet(parquet)
    pl.DataFrame({"id": [2], "grams": [2.5]}).write_excel(book)
    files = {"a": parquet.getvalue(), "b.xlsx": book.getvalue(), "c.json": '[{"id": 3, "grams": 3.5}]'}
    loans.run({f"loans/{name}": content for name, content in files.items()})
    assert loans.rows("silver.loans") == [(number, number + Decimal("0.5")) for number in (1, 2, 3)]


def test_a_source_wins_over_recognition_until_its_contract_goes(shop):
    shop.declare("bronze.r_mine", source={"path": "**/TRADES.csv"})
    shop.run(tiny.trades_file(10))
    assert (len(shop.rows("bronze.r_mine")), shop.rows("gold.Units")) == (1, [])
    (shop.home.contracts / "bronze/r_mine.yaml").unlink()
    shop.run()
    assert shop.rows("gold.Units", "quantity") == [(10,)]
    assert "bronze.r_mine" not in homes.contents(shop.home)


def test_sql_reads_pfetls_tables_and_the_users_in_any_order_of_declaration(loans):
    sql = "SELECT sum(grams) * (SELECT sum(quantity) FROM gold.Units) AS n FROM silver.loans"
    loans.declare("gold.a_last", inputs=["gold.loans"])
    loans.declare("gold.loans", inputs=["silver.loans", "gold.Units"], transformations=[{"sql": sql}])
    loans.run({"loans/a.csv": LOANS} | tiny.trades_file(2))
    assert loans.rows("gold.a_last") == [(61,)]


def test_tables_wait_for_their_first_file(loans):
    loans.declare(
        "gold.total", inputs=["bronze.r_loans"], transformations=[{"sql": "SELECT max(id) FROM r_loans"}]
    )
    loans.run()
    assert loans.rows("silver.loans") == []
    assert "no readable file in the inbox matches loans/*" in loans.warnings()


def test_derived_and_fetched_fields_and_lineage(loans):
    loans.declare("bronze.r_names", source={"path": "names.csv"})
    steps = [
        {"rename": {"grams": "weight"}},
        {"cast": {"id": "int"}},
        {"filter": "id < 3"},
        {"derive": {"field": "worth", "sql": "weight * 2"}},
        {"lookup": {"field": "who", "table": "bronze.r_names", "on": "id"}},
    ]
    model = fields(id="int", weight="money", worth="money")
    loans.declare("silver.worth", inputs=["bronze.r_loans"], model=model, transformations=steps, lineage=True)
    loans.run({"loans/a.csv": LOANS, "names.csv": "id,who\n1,A\n"})
    assert loans.rows("silver.worth", "id, worth, who, _source") == [
        (1, 21, "A", "loans/a.csv"),
        (2, 40, None, "loans/a.csv"),
    ]
    assert "more than one who" in loans.attempt({"names.csv": "id,who\n1,A\n1,B\n"})


def test_freshness_is_judged_on_the_as_of_date(shop):
    rules = {"dataset_rules": [{"freshness": {"field": "day", "max_age": "7d"}}]}
    shop.declare("bronze.r_days", source={"path": "days.csv"}, model=fields(day="date"), quality=rules)
    shop.run({"days.csv": "day\n2025-01-01\n"}, as_of=date(2025, 1, 8))
    assert "The latest day is 2025-01-01" in shop.attempt(as_of=date(2025, 1, 9))


def test_a_function_makes_the_rows_and_its_failure_names_its_line(loans):
    code = "def heavy(rows, least):\n    print('noise')\n    return rows.filter(rows['grams'] >= least).to_pandas()\n"
    loans.write("gold/logic.py", code)
    logic = {"path": "logic.py", "entrypoint": "heavy", "args": {"least": 15}}
    loans.declare("gold.heavy", inputs=["silver.loans"], external_logic=logic, model=fields(id="int"))
    loans.run({"loans/a.csv": LOANS})
    assert loans.rows("gold.heavy") == [(2,)]
    loans.write("gold/logic.py", code.replace("'grams'", "'kilos'"))
    assert "gold.heavy: logic.py:heavy failed at line 3: ColumnNotFoundError" in loans.attempt()


@pytest.mark.parametrize(
    ("result", "words"),
    [
        ("rows.lazy().select('kilos')", "logic.py:f failed: ColumnNotFoundError"),
        ("pl.DataFrame({'a': [1], 'A': [2]})", "the columns `a` and `A` differ only in letter case"),
        ("pl.DataFrame({'a': [object()]})", "the column `a` is of type Object"),
    ],
)
def test_what_a_function_returns_is_refused_in_its_own_name(shop, result, words):
    shop.write("gold/logic.py", f"import polars as pl\ndef f(rows):\n    return {result}\n")
    shop.declare("gold.mine", inputs=["gold.Units"], external_logic={"path": "logic.py", "entrypoint": "f"})
    assert shop.attempt().startswith(f"gold.mine: {words}")


def test_a_function_that_edits_its_input_spoils_no_other_table(shop):
    shop.write("silver/logic.py", "def f(rows):\n    rows[0, 'quantity'] = 0\n    return rows\n")
    logic = {"path": "logic.py", "entrypoint": "f"}
    shop.declare("silver.mine", inputs=["silver.f_Trades"], external_logic=logic)
    shop.run(tiny.trades_file(10))
    assert (shop.rows("silver.mine", "quantity"), shop.rows("gold.Units", "quantity")) == ([(0,)], [(10,)])


def test_a_notebook_makes_the_rows(loans):
    cells = [
        {"cell_type": "markdown", "source": "Not code."},
        {"cell_type": "code", "source": ["least = 0"], "metadata": {"tags": ["parameters"]}},
        {
            "cell_type": "code",
            "source": ["import polars as pl\n", "result = loans.filter(pl.col('grams') >= least)"],
        },
    ]
    loans.write("gold/heavy.ipynb", json.dumps({"cells": cells}))
    logic = {"type": "notebook", "path": "heavy.ipynb", "args": {"least": 15}}
    loans.declare("gold.heavy", inputs=["silver.loans"], external_logic=logic, model=fields(id="int"))
    loans.run({"loans/a.csv": LOANS})
    assert loans.rows("gold.heavy") == [(2,)]


@pytest.mark.parametrize("changed", [fields(id="int"), fields(id="int", grams="double")])
def test_removing_or_retyping_a_column_needs_a_new_major_version(loans, changed):
    loans.run({"loans/a.csv": LOANS.replace("heavy", "1")})
    loans.declare("silver.loans", inputs=["bronze.r_loans"], model=changed, version="1.1.0")
    assert "contracts/silver/loans.yaml: the published column `grams`" in loans.refusal()
    loans.declare("silver.loans", inputs=["bronze.r_loans"], model=changed, version="2.0.0")
    loans.run()
    assert len(loans.rows("silver.loans")[0]) == len(changed["fields"])


def sql(text):
    return {"inputs": ["silver.loans"], "transformations": [{"sql": text}]}


def rule(text):
    return {"inputs": ["silver.loans"], "quality": {"row_rules": [{"name": "mine", "sql": text}]}}


FAULTS = {
    "another table": (sql("FROM gold.Units"), "reads gold.units, which is not among"),
    "a file": (sql("FROM 'other.csv'"), "reads other.csv"),
    "a file by function": (sql("SELECT (FROM read_text('other.csv'))"), "reads read_text(...)"),
    "two statements": (sql("FROM loans; FROM loans"), "single SELECT"),
    "a write": (sql("COPY loans TO 'out.csv'"), "single SELECT"),
    "bad syntax": (sql("SELEC 1 FRM"), "not valid SQL"),
    "a rule that reads": (rule("id IN (FROM 'other.csv')"), "only its own row"),
    "an unknown function": (rule("frobnicate(id)"), "calls frobnicate, which is no function"),
    "no producer": ({}, "nothing makes its rows"),
    "a circle": ({"inputs": ["gold.mine"]}, "circle"),
    "code outside": ({"external_logic": {"path": "../../x.py", "entrypoint": "f"}}, "inside contracts/"),
    "missing code": ({"external_logic": {"path": "x.py", "entrypoint": "f"}}, "does not import"),
    "merge without a key": (sql("FROM loans") | {"materialization": {"strategy": "merge"}}, "primary_key"),
    "a bad environment": (sql("FROM loans") | {"environments": {"prod": {"sever": 1}}}, "environments.prod"),
}


@pytest.mark.parametrize(("keys", "words"), FAULTS.values(), ids=FAULTS)
def test_a_fault_is_refused_before_any_run(loans, keys, words):
    loans.declare("gold.mine", **keys)
    assert loans.refusal().startswith("contracts/gold/mine.yaml: ")
    assert words in loans.refusal()


def test_a_query_that_slips_past_the_parser_still_reaches_no_file(loans, tmp_path):
    (tmp_path / "other.csv").write_text("id\n7\n")
    name = f'"{tmp_path}/other.csv"'
    loans.declare("gold.mine", **sql(f"WITH {name} AS (FROM {name}) FROM {name}"))
    assert "gold.mine: the sql step" in loans.attempt({"loans/a.csv": LOANS})


def test_one_of_pfetls_names_is_refused(shop):
    shop.declare("gold.units", inputs=["silver.f_Trades"])
    assert "already declared in pfetl's gold.Units" in shop.refusal()


def test_a_pandas_index_and_periods_survive_and_lists_export(loans):
    code = """import pandas as pd
def monthly():
    months = pd.period_range("2024-01", periods=1, freq="M", name="month")
    return pd.DataFrame({"tags": [["a", "b"]]}, index=months)
"""
    loans.write("gold/logic.py", code)
    logic = {"path": "logic.py", "entrypoint": "monthly"}
    loans.declare(
        "gold.monthly", external_logic=logic, model=fields(month="date") | {"unknown_fields": "keep"}
    )
    loans.run()
    assert loans.rows("gold.monthly") == [(date(2024, 1, 1), ["a", "b"])]
    assert pl.read_excel(export(loans.home, "xlsx"), sheet_name="monthly")["tags"][0] == "['a', 'b']"
