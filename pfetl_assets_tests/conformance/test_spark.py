"""What holds of Spark alone."""

import json
import os
import subprocess
import sys
from datetime import datetime
from decimal import Decimal
from pathlib import Path

import pytest

from pfetl_assets import api
from pfetl_assets.errors import PfetlError, UsageError
from pfetl_assets_tests.conformance.gating import Gate, written

pytestmark = pytest.mark.spark
CONTRACT = """
dataset: sample
primary_key: k
model: {fields: [{name: k, type: int}, {name: at, type: timestamp}]}
transformations: [{deduplicate: {on: k}}]
materialization: {strategy: merge}
"""


@pytest.fixture
def gate(spark, tmp_path):
    return Gate("spark", tmp_path)


def test_only_counts_reach_the_driver_and_the_session_is_left_as_it_was(spark, gate, monkeypatch):
    frame = spark.range(100).selectExpr("IF(id = 7, 'x', string(id % 50)) AS k", "timestamp_seconds(0) AS at")
    frame.cache().createOrReplaceTempView("a")
    settings, fetched, collect = spark.conf.getAll, [], type(frame).collect
    with monkeypatch.context() as patch:
        patch.setattr(type(frame), "collect", lambda self: fetched.append(collect(self)) or fetched[-1])
        for way in ("toPandas", "toArrow", "toLocalIterator", "tail"):
            patch.setattr(type(frame), way, lambda *_: pytest.fail("rows were fetched"))
        result = api.gate(gate.file("c.yaml", CONTRACT), frame, good="kept")
    assert list(result.counts.values()) == [100, 50, 1, 49, 0]
    assert {len(rows) for rows in fetched} == {1}
    assert {type(value) for rows in fetched for value in rows[0]} == {int}
    assert (result.good.sparkSession, spark.conf.getAll) == (spark, settings)
    assert [table.name for table in spark.catalog.listTables() if table.isTemporary] == ["a"]
    assert spark.catalog.isCached("a")
    assert spark.sparkContext._jsc.sc().getExecutorMemoryStatus().size() == 3  # the driver and two executors

    spark.sql("SELECT 50 AS k").write.saveAsTable("more")
    api.gate(gate.folder / "c.yaml", "default.more", "spark", good="kept")
    assert tuple(spark.sql("SELECT count(*), max(at) FROM kept").first()) == (51, datetime(1970, 1, 1))


@pytest.mark.parametrize("sql", ["dayofweek(day) = 0", "date_diff('month', day, day) = 0", "[1][1] = 1"])
def test_sql_that_might_mean_something_else_is_refused_before_rows_are_read(spark, gate, sql):
    frame = spark.range(1).selectExpr("CAST(raise_error('read') AS DATE) AS day")
    with pytest.raises(UsageError, match="the spark engine cannot run"):
        gate({"day": "date"}, frame, rules=[{"name": "odd", "sql": sql}])


def test_a_write_that_fails_loses_nothing_and_says_why_in_one_line(spark, gate):
    target = gate.folder / "good.parquet"
    gate({"k": "int"}, {"k": [1]}, good=target)
    with pytest.raises(PfetlError, match=r"\A.*[Dd]ivision by zero.*\Z"):
        gate({"k": "int"}, {"k": [0]}, steps=[{"derive": {"field": "x", "sql": "1 // k"}}], good=target)
    assert written(target) == [(1,)]
    assert {path.name for path in gate.folder.iterdir()} == {"contract.yaml", "good.parquet"}


def test_json_is_written_and_read_back(gate):
    target, appending = gate.folder / "good.json", {"materialization": {"strategy": "append"}}
    gate({"k": "int", "v": "money"}, {"k": [1], "v": ["1.1"]}, contract=appending, good=target)
    result = gate({"k": "int", "v": "money"}, {"k": [2]}, contract=appending, good=target)
    assert result.good == {"k": [1, 2], "v": [Decimal("1.10"), None]}


def test_text_that_is_not_utf8_is_refused(gate):
    with pytest.raises(PfetlError, match=r"\A.*not in UTF-8.*\Z"):
        gate({"v": "string"}, gate.file("in.csv", "k,v\n1,café\n".encode("cp1252")))


def test_the_command_starts_a_quiet_session_of_its_own(tmp_path):
    (tmp_path / "c.yaml").write_text(CONTRACT)
    (tmp_path / "in.csv").write_text("k\n1\n1\n")
    command = [
        sys.executable,
        "-c",
        "from pfetl_assets.cli.main import main; main()",
        "gate",
        "c.yaml",
        "in.csv",
    ]
    done = subprocess.run(
        [*command, "--engine", "spark", "--good", "good", "--json"],
        cwd=tmp_path,
        env=os.environ | {"PYTHONPATH": str(Path(api.__file__).parents[1])},
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stderr
    assert list(json.loads(done.stdout).values()) == [2, 1, 0, 1, 0]
    assert " WARN " not in done.stderr
    assert {path.name for path in tmp_path.iterdir()} == {"c.yaml", "in.csv", "good"}
