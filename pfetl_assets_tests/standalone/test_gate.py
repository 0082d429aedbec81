import csv
import json
import os
import subprocess
import sys
from decimal import Decimal
from pathlib import Path

import duckdb
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest

import pfetl_assets
from pfetl_assets import api
from pfetl_assets_tests.standalone.loans import LOANS, contract, pfetl, put

COUNTS = {"source": 3, "good": 2, "quarantined": 1, "superseded": 0, "filtered": 0}
ROWS = {"id": ["1", "2", "3"], "lender": ["Bank", "Society", "Bank"], "amount": ["100.50", "200", "abc"]}
ENGINES = ["polars", "duckdb"]


@pytest.mark.parametrize(
    ("make", "native"),
    [
        (pl.DataFrame, pl.DataFrame),
        (pl.LazyFrame, pl.DataFrame),
        (pd.DataFrame, pd.DataFrame),
        (lambda rows: duckdb.connect().from_arrow(pa.table(rows)), duckdb.DuckDBPyRelation),
        pytest.param(lambda rows: pa.table(rows).to_reader(), pl.DataFrame, id="a stream, readable once"),
    ],
)
def test_a_frame_chooses_its_engine_and_comes_back_in_kind(make, native):
    result = api.gate(contract(), make(ROWS))
    assert result.counts == COUNTS
    assert isinstance(result.good, native)
    assert isinstance(result.bad, native)


def test_the_option_beats_the_variable_which_beats_the_frame(monkeypatch):
    monkeypatch.setenv("PFETL_ENGINE", "pandas")
    assert list(api.gate(contract(), pl.DataFrame(ROWS)).good["amount"]) == [Decimal("100.50"), 200]
    assert isinstance(api.gate(contract(), pl.DataFrame(ROWS)).good, pd.DataFrame)
    assert isinstance(api.gate(contract(), pl.DataFrame(ROWS), "duckdb").good, duckdb.DuckDBPyRelation)


def test_it_needs_no_dagster_and_makes_no_home(folder):
    script = (
        "import sys; from pfetl_assets.cli.main import main; main(standalone_mode=False); "
        "assert not {'dagster', 'deltalake', 'pyiceberg'} & set(sys.modules)"
    )
    command = [sys.executable, "-c", script, "gate", contract(), "loans.csv", "--json"]
    root = str(Path(pfetl_assets.__file__).parents[1])
    done = subprocess.run(command, capture_output=True, env=os.environ | {"PYTHONPATH": root}, check=True)
    assert json.loads(done.stdout) == COUNTS
    assert done.stderr.decode().strip() == "1 row rejected. By rule: amount_type 1."
    assert sorted(file.name for file in folder.iterdir()) == ["loans.csv", "loans.yaml"]


def test_a_failure_gives_counts_and_rejects_and_leaves_the_good_rows_alone():
    strict, outputs = contract(quarantine={"max_ratio": 0}), ("--good", "good.csv", "--bad", "bad.parquet")
    put("good.csv", "as it was")
    result = pfetl("gate", strict, "loans.csv", *outputs, "--json", status=1)
    assert json.loads(result.stdout) == COUNTS
    assert 'amount "abc" is not a number' in result.stderr
    assert Path("good.csv").read_text() == "as it was"
    assert pl.read_parquet("bad.parquet")["amount"].to_list() == ["abc"]
    with pytest.raises(api.GateFailed) as failure:
        api.gate(strict, "loans.csv")
    assert failure.value.result.counts == COUNTS


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        ("absent.csv", "no file at absent.csv"),
        ("loans.csv --engine polar", 'Did you mean "polars"'),
        ("loans.csv --env prod", "no environment `prod`"),
        ("loans.csv --table x", "NAME=PATH"),
        ("loans.csv --table x=loans.csv", "names no table x"),
        ("loans.csv --good loans.csv", "a place of their own"),
        ("loans.csv --good good.xlsx", "names no format"),
        ("loans.csv --good in", "is a folder"),
        ("in --good in/good.csv", "next run would read"),
        ("*.csv --good good.csv", "next run would read"),
    ],
)
def test_wrong_usage_exits_2_and_writes_nothing(arguments, said):
    put("in/a.csv", LOANS)
    assert said in pfetl("gate", contract(), *arguments.split(), "--bad", "bad.parquet", status=2).stderr
    assert not Path("bad.parquet").exists()


def test_an_environment_overrides_the_server(monkeypatch):
    places = {"dev": {"path": "dev.csv", "format": "csv"}, "prod": {"server": {"path": "prod/loans"}}}
    file = contract(server={"path": "out/loans", "format": "parquet"}, environments=places, lineage=True)
    pfetl("gate", file, "loans.csv")
    assert pl.read_parquet("out/loans")["_source"].to_list() == ["loans.csv"] * 2
    monkeypatch.setenv("PFETL_ENV", "dev")
    pfetl("gate", file, "loans.csv", "--env", "prod")
    assert (pl.read_parquet("prod/loans").height, Path("dev.csv").exists()) == (2, False)
    pfetl("gate", file, "loans.csv")
    assert pl.read_csv("dev.csv").height == 2


@pytest.mark.parametrize("engine", ENGINES)
def test_references_and_lookups_read_the_tables_given(engine):
    link = {"field": "lender", "table": "silver.lenders"}
    file = contract(
        quality={"row_rules": [{"references": link}]},
        transformations=[{"lookup": {"field": "city", "table": "silver.lenders", "on": "lender"}}],
        quarantine={"max_ratio": 1},
    )
    command = ("gate", file, "loans.csv", "--engine", engine, "--good", "good.parquet")
    assert "--table silver.lenders=PATH" in pfetl(*command, status=2).stderr
    pfetl(*command, "--table", "silver.lenders=" + put("lenders.csv", "lender,city\nBank,Pune\n"))
    assert pl.read_parquet("good.parquet").select("id", "city").rows() == [(1, "Pune")]


@pytest.mark.parametrize("engine", ENGINES)
def test_a_sql_step_reads_its_input(engine):
    file = contract(transformations=[{"sql": "SELECT * FROM source WHERE lender = 'Society'"}])
    assert api.gate(file, "loans.csv", engine).counts["good"] == 1


@pytest.mark.parametrize("other", ["lenders", "'loans.csv'", "read_csv('loans.csv')"])
def test_a_sql_step_reads_nothing_else(other):
    file = contract(transformations=[{"sql": f"SELECT * FROM {other}"}])
    assert "not among the contract's inputs" in pfetl("gate", file, "loans.csv", status=2).stderr


@pytest.mark.parametrize("engine", ENGINES)
def test_sql_that_cannot_run_is_refused_before_the_rows_are_read(engine):
    file = contract(quality={"row_rules": [{"name": "odd", "sql": "no_such_function(amount)"}]})
    unreadable = put("cut.csv", LOANS + '4,"Bank')
    assert "the rule `odd`" in pfetl("gate", file, unreadable, "--engine", engine, status=2).stderr
    assert "cut.csv: Row 5" in pfetl("gate", contract(), unreadable, "--engine", engine, status=1).stderr


def test_a_function_makes_the_rows_and_its_printing_spares_the_json():
    put("make.py", "def first(rows, count):\n    print('working')\n    return rows.head(count)\n")
    file = contract(external_logic={"path": "make.py", "entrypoint": "first", "args": {"count": 1}})
    assert json.loads(pfetl("gate", file, "loans.csv", "--json").stdout)["source"] == 1
    put("make.py", "def first(rows, count):\n    return 1 / 0\n")
    assert "line 2: ZeroDivisionError" in pfetl("gate", file, "loans.csv", status=1).stderr


def test_a_notebook_makes_the_rows():
    put("make.ipynb", json.dumps({"cells": [{"cell_type": "code", "source": ["result = source.head(2)"]}]}))
    file = contract(external_logic={"type": "notebook", "path": "make.ipynb"})
    assert api.gate(file, "loans.csv").good["id"].to_list() == [1, 2]


@pytest.mark.parametrize("engine", ENGINES)
def test_csv_rejects_hold_no_formula_and_good_rows_are_verbatim(engine):
    rows = pl.DataFrame(
        {
            "id": ["1", "=1+1", "x"],
            "lender": ["=A1", "\t@A1", "-A1"],
            "amount": ["1", "-5", "+A1"],
            "=B1": "a",
        },
        schema_overrides={"lender": pl.Categorical},
    )
    api.gate(contract(quarantine={"max_ratio": 1}), rows, engine, good="good.csv", bad="bad.csv")
    cells = [cell for row in csv.reader(Path("bad.csv").read_text().splitlines()) for cell in row]
    assert [cell for cell in cells if cell.strip().startswith(tuple("=+-@"))] == ["-5"]
    assert {"'=1+1", "'=B1", "'-A1"} <= set(cells)
    assert pl.read_csv("good.csv")["lender"].to_list() == ["=A1"]


def test_append_says_how_many_rows_were_already_there():
    file = contract(materialization={"strategy": "append"}, server={"path": "all.parquet"})
    assert "already" not in pfetl("gate", file, "loans.csv").stderr
    said = pfetl("gate", file, put("more.csv", LOANS + "4,Bank,4\n")).stderr
    assert "Of 3 good rows, the output already had 2. It now has 3 rows." in said
