import sys
from pathlib import Path

import pytest

from pfetl_assets_tests.conformance.gating import Gate

# Unlike what the gate needs, so that any answer which depends on the session shows it.
_CONTRARY = {"spark.sql.session.timeZone": "America/New_York", "spark.sql.ansi.enabled": "false"}


@pytest.fixture(scope="session")
def spark(tmp_path_factory):
    """Two executors in processes of their own, on loopback."""
    import pyspark
    from pyspark.sql import SparkSession

    scratch = tmp_path_factory.mktemp("spark")
    environment = {
        "SPARK_HOME": str(Path(pyspark.__file__).parent),
        "SPARK_SCALA_VERSION": "2.13",
        "SPARK_LOCAL_IP": "127.0.0.1",
        "SPARK_LOCAL_HOSTNAME": "127.0.0.1",
        "PYSPARK_PYTHON": sys.executable,
    }
    settings = {
        "spark.driver.host": "127.0.0.1",
        "spark.ui.enabled": "false",
        "spark.ui.showConsoleProgress": "false",
        "spark.sql.warehouse.dir": str(scratch),
        "spark.sql.shuffle.partitions": "2",
        # Compiling costs more than it saves on so few rows.
        "spark.sql.codegen.wholeStage": "false",
        "spark.driver.extraJavaOptions": "-XX:TieredStopAtLevel=1",
        "spark.executor.extraJavaOptions": "-XX:TieredStopAtLevel=1",
    }
    with pytest.MonkeyPatch.context() as patch:
        for name, value in environment.items():
            patch.setenv(name, value)
        builder = SparkSession.builder.master("local-cluster[2,1,1024]")
        session = builder.config(map=settings | _CONTRARY).getOrCreate()
    yield session
    session.stop()


@pytest.fixture(params=["polars", "duckdb", "pandas", pytest.param("spark", marks=pytest.mark.spark)])
def gate(request, tmp_path):
    if request.param == "spark":
        request.getfixturevalue("spark")
    return Gate(request.param, tmp_path)
