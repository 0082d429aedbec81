import shutil
import sys
from datetime import date, datetime
from decimal import Decimal
from pathlib import Path

import polars as pl
import pytest
from pyiceberg.catalog import load_catalog
from pyiceberg.table import Transaction
from pyiceberg.utils.config import Config

from pfetl_assets import api
from pfetl_assets.datasets.standalone import lakes
from pfetl_assets.datasets.standalone.files import read_frame
from pfetl_assets_tests.standalone.loans import contract, pfetl, put

MERGE = {"primary_key": ["id"], "materialization": {"strategy": "merge"}}
each_lake = pytest.mark.parametrize("form", lakes.LAKES)


@pytest.mark.parametrize(
    ("form", "engine"),
    [("parquet", "duckdb"), ("csv", "duckdb"), ("csv", "polars"), ("delta", "polars"), ("iceberg", "polars")],
)
def test_a_merge_is_safe_to_repeat(form, engine):
    file, good, bad = contract(**MERGE, lineage=True), f"my out/good.{form}", f"my out/bad.{form}"
    api.gate(file, "loans.csv", engine, good=good, bad=bad)
    assert read_frame(bad)["amount"].to_list() == ["abc"]
    for _ in range(2):
        api.gate(file, put("more.csv", "id,lender,amount\n2,Society,250\n4,,4\n"), engine, good=good, bad=bad)
    assert read_frame(bad).is_empty()
    assert api.gate(contract(), good).good.sort("id").rows() == [
        (1, "Bank", Decimal("100.50")),
        (2, "Society", 250),
        (4, None, 4),
    ]


@pytest.mark.parametrize("content", ["name\nA\nB\n", "id\n1,2,3\n"])
def test_a_merge_spares_a_file_that_it_cannot_continue(content):
    result = pfetl("gate", contract(**MERGE), "loans.csv", "--good", put("other.csv", content), status=1)
    assert "a new place" in result.stderr
    assert Path("other.csv").read_text() == content


@each_lake
def test_a_write_may_add_drop_retype_and_reorder_columns(form):
    for frame in (
        pl.DataFrame({"a": [1], "b": ["x"], "c": [Decimal("1.5")]}),
        pl.DataFrame({"on": [date(2026, 1, 1)], "c": [Decimal("2.25")], "a": ["one"], "Qty. (g)": [["x"]]}),
        pl.DataFrame({"Qty. (g)": [datetime(2026, 1, 1, 10)]}),
    ):
        lakes.write(frame, "table", form)
        assert (read_frame("table").schema, read_frame("table").rows()) == (frame.schema, frame.rows())


def test_an_iceberg_write_that_fails_changes_nothing(monkeypatch):
    def full(*_, **__):
        raise OSError("No space left on device")

    lakes.write(pl.DataFrame({"a": [1]}), "table", "iceberg")
    monkeypatch.setattr(Transaction, "append", full)
    with pytest.raises(api.PfetlError, match="table cannot be written: No space"):
        lakes.write(pl.DataFrame({"b": ["x"]}), "table", "iceberg")
    assert read_frame("table").to_dicts() == [{"a": 1}]


@each_lake
def test_a_folder_that_holds_something_else_is_spared(form, folder):
    put(f"out.{form}/notes.txt", "mine")
    assert "empty folder" in pfetl("gate", contract(), "loans.csv", "--good", f"out.{form}", status=2).stderr
    assert [file.name for file in (folder / f"out.{form}").iterdir()] == ["notes.txt"]


@each_lake
def test_a_table_is_never_read_as_loose_files_and_damage_is_named(form, folder):
    api.gate(contract(), "loans.csv", good=f"lake/t.{form}")
    assert "Name that table alone" in pfetl("gate", contract(), "lake", status=2).stderr
    next(folder.rglob("*.parquet")).write_bytes(b"cut")
    assert f"lake/t.{form} cannot be read" in pfetl("gate", contract(), f"lake/t.{form}", status=1).stderr


def test_a_copied_iceberg_folder_is_refused():
    api.gate(contract(), "loans.csv", good="a.iceberg")
    shutil.copytree("a.iceberg", "b.iceberg")
    assert "moved or copied" in pfetl("gate", contract(), "loans.csv", "--good", "b.iceberg", status=1).stderr


@pytest.mark.parametrize(("form", "library"), [("delta", "deltalake"), ("iceberg", "pyiceberg")])
def test_a_missing_extra_is_named(form, library, monkeypatch):
    monkeypatch.setitem(sys.modules, library, None)
    assert f"pfetl[{form}]" in pfetl("gate", contract(), "loans.csv", "--good", f"t.{form}", status=2).stderr


def test_a_dotted_name_goes_to_the_configured_catalog(folder, monkeypatch):
    file = contract(**MERGE, server={"path": "shelf.books.loans", "format": "iceberg"})
    assert "no catalog named shelf" in pfetl("gate", file, "loans.csv", status=2).stderr
    monkeypatch.setenv("PYICEBERG_CATALOG__SHELF__URI", f"sqlite:///{folder}/shelf.db")
    monkeypatch.setenv("PYICEBERG_CATALOG__SHELF__WAREHOUSE", str(folder / "shelf"))
    monkeypatch.setattr("pyiceberg.catalog._ENV_CONFIG", Config())  # it reads its variables on import
    for _ in range(2):
        pfetl("gate", file, "loans.csv", "--bad", "shelf.books.rejects")
    with load_catalog("shelf") as catalog:
        assert catalog.load_table("books.loans").scan().to_arrow()["id"].to_pylist() == [1, 2]
    assert read_frame("shelf.books.rejects")["id"].to_list() == ["3"]
