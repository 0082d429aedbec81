"""What the README and the docs say of Python's and DuckDB's versions."""

import os
import subprocess
import sys
import tomllib
from importlib.metadata import metadata

import pytest
from packaging.requirements import Requirement
from packaging.specifiers import SpecifierSet

from pfetl_assets_tests.homes import contents
from pfetl_assets_tests.install.test_wheel import CHECKOUT, pip

PROJECT = tomllib.loads((CHECKOUT / "pyproject.toml").read_text("utf-8"))["project"]
OLDEST_DUCKDB = "1.1.0"
_READ_ALL = """import duckdb, sys
warehouse = duckdb.connect(sys.argv[1], read_only=True)
tables = warehouse.execute("SELECT schema_name || '.' || table_name FROM duckdb_tables()").fetchall()
print(duckdb.__version__, sum(len(warehouse.execute(f"FROM {table}").fetchall()) for (table,) in tables))"""


def test_the_pythons_allowed_are_those_of_the_dependencies_and_the_readme():
    def allowed(*specifiers):
        return [
            f"3.{n}" for n in range(8, 30) if all(f"3.{n}.99" in SpecifierSet(s or "") for s in specifiers)
        ]

    theirs = (metadata(Requirement(line).name).get("Requires-Python") for line in PROJECT["dependencies"])
    ours = allowed(PROJECT["requires-python"])
    assert ours == allowed(*theirs)
    assert f"Python {ours[0]} to {ours[-1]}" in (CHECKOUT / "README.md").read_text("utf-8")


@pytest.mark.wheel
@pytest.mark.skipif(sys.version_info >= (3, 13), reason="That DuckDB was not built for later Pythons")
def test_the_oldest_duckdb_that_the_docs_name_reads_every_row(first_run, tmp_path):
    assert f"DuckDB {OLDEST_DUCKDB} and later" in (CHECKOUT / "docs/reference/outputs.md").read_text("utf-8")
    home, _ = first_run
    pip("install", "--no-deps", "--only-binary", ":all:", "--target", tmp_path, f"duckdb=={OLDEST_DUCKDB}")
    command = [sys.executable, "-c", _READ_ALL, home.warehouse]
    printed = subprocess.check_output(command, env=os.environ | {"PYTHONPATH": str(tmp_path)}, text=True)
    assert printed.split() == [OLDEST_DUCKDB, str(sum(rows for rows, _ in contents(home).values()))]
