"""Homes on disk, and ways to publish them and look inside."""

import json
from contextlib import closing
from datetime import date
from uuid import uuid4

from click.testing import CliRunner

from pfetl_assets.cli.main import main
from pfetl_assets.home import Home
from pfetl_assets.orchestration.io_manager import warehouse_of
from pfetl_assets.registry.loading import shipped_registry
from pfetl_assets.warehouse.connection import connect
from pfetl_assets.warehouse.outcome import Request
from pfetl_assets.warehouse.receipts import measure, tables_in

UNTIL = date(2025, 6, 30)  # the last day of the published household


def make_home(path, files=None):
    home = Home(path)
    home.create()
    put(home, files or {})
    return home


def put(home, files):
    """Writes text or bytes into the inbox."""
    for name, content in files.items():
        path = home.inbox / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)


def publish(home, registry=None, *, select=(), **request):
    """What Dagster's op does to the stores, without the cost of a Dagster run. Gives its outcome."""
    return warehouse_of(home).publish(
        registry or shipped_registry(), str(uuid4()), Request(frozenset(select), **request)
    )


def query(home, sql):
    with closing(connect(home, read_only=True)) as connection:
        return connection.execute(sql).fetchall()


def tamper(home, sql):
    with closing(connect(home, read_only=False)) as connection:
        connection.execute(sql)


def contents(home, *layers):
    """The row count and fingerprint of every table, or of those in some layers."""
    with closing(connect(home, read_only=True)) as connection:
        tables = [table for table in tables_in(connection) if table.startswith(layers or "")]
        return {table: measure(connection, table) for table in tables}


def pfetl(home, *arguments, status=0):
    """Runs a command in this process, and checks its exit status."""
    result = CliRunner().invoke(main, ["--home", str(home.path), *arguments], catch_exceptions=False)
    assert result.exit_code == status, result.output
    return result


def pfetl_json(home, *arguments, status=0):
    return json.loads(pfetl(home, *arguments, "--json", status=status).stdout)


def file_states(home):
    """The state of each file now in the inbox."""
    return {row["path"]: row["state"] for row in pfetl_json(home, "files") if row["in_inbox"]}


def run_states(home):
    """Oldest first."""
    return [run["state"] for run in reversed(pfetl_json(home, "status")["runs"])]
