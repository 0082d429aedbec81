"""`run` and `ui`, and the way from a blocked run to a published one."""

import socket
import subprocess
import sys
from contextlib import contextmanager
from datetime import date

import pytest

from pfetl_assets import api
from pfetl_assets_tests.homes import contents, pfetl, pfetl_json, put, query, run_states, tamper
from pfetl_assets_tests.tiny import prices_file, trades_file

UNITS = "SELECT quantity FROM gold.Units"


def test_a_run_ends_with_a_summary_and_what_needs_attention(first_run):
    _, result = first_run
    for part in ("Published as of 30 Jun 2025", "Net worth", "Portfolio", "XIRR"):
        assert part in result.stdout
    assert "notes.txt: Unrecognised" in result.stderr
    assert "Unrecognised" not in result.stdout


def test_a_second_run_changes_nothing(published):
    ((run_id,),) = query(published, "SELECT run_id FROM meta.m_Publication")
    assert pfetl_json(published, "run") == {"run_id": run_id, "state": "UNCHANGED", "as_of": "2025-06-30"}
    assert run_states(published) == ["FULLY_COMMITTED"]


@pytest.mark.parametrize(
    ("change", "options"),
    [
        pytest.param(lambda home: put(home, prices_file(120)), [], id="an edited file"),
        pytest.param(lambda home: home.settings_file.write_text('base_currency = "USD"'), [], id="settings"),
        pytest.param(
            lambda home: tamper(home, "UPDATE gold.Units SET quantity = 1"), [], id="an edited table"
        ),
        pytest.param(lambda home: home.warehouse.unlink(), [], id="no warehouse"),
        pytest.param(lambda home: None, ["--as-of", "2025-07-01"], id="another date"),
        pytest.param(lambda home: None, ["--rebuild"], id="rebuild"),
    ],
)
def test_any_change_publishes_again(tiny_home, change, options):
    assert api.run(tiny_home.path).state == "UNCHANGED"
    change(tiny_home)
    assert pfetl_json(tiny_home, "run", *options)["state"] == "FULLY_COMMITTED"
    assert query(tiny_home, UNITS) == [(10,)]


def test_select_takes_in_only_the_files_of_that_table(tiny_home):
    put(tiny_home, trades_file(15) | prices_file(120))
    figures = "SELECT quantity, price FROM gold.Units, gold.Last_Price"
    partial = pfetl(tiny_home, "run", "--json", "--select", "bronze/r_manual_trades")
    assert "leave out 1 new or changed file" in partial.stderr
    assert query(tiny_home, figures) == [(15, 100)]
    assert "leave out" not in pfetl(tiny_home, "run", "--json").stderr
    assert query(tiny_home, figures) == [(15, 120)]


def test_a_bad_row_blocks_the_run_until_it_is_accepted(tiny_home):
    before = contents(tiny_home)
    put(tiny_home, trades_file(12, "five"))
    blocked = pfetl(tiny_home, "run", "--json", status=1)
    assert '"state": "ROLLED_BACK"' in blocked.stdout
    assert "trades.csv row 3" in blocked.stderr
    assert "Traceback" not in blocked.stderr
    assert contents(tiny_home) == before
    assert "1 row in quarantine" in pfetl(tiny_home, "status").stdout

    listing = pfetl(tiny_home, "quarantine").stdout
    row_id = listing.split()[0]
    assert "quantity=five" in listing
    assert row_id in blocked.stderr
    pfetl(tiny_home, "accept", row_id, status=2)
    pfetl(tiny_home, "accept", row_id, "--reason", " ", status=2)
    pfetl(tiny_home, "accept", "no-such-row", "--reason", "Never placed", status=2)
    assert len(pfetl_json(tiny_home, "quarantine")) == 1
    pfetl(tiny_home, "accept", row_id, "--reason", "Never placed")

    result = api.run(tiny_home.path)
    assert (result.state, result.as_of) == ("FULLY_COMMITTED", date(2025, 6, 2))
    assert query(tiny_home, UNITS) == [(12,)]
    (notice,) = pfetl_json(tiny_home, "status")["problems"]
    assert "changes 1 row, from 1,000.00 to 1,200.00" in notice


@pytest.mark.parametrize(
    ("settings", "options", "named"),
    [
        ("", ["--select", "gold.Unit"], "gold.Units"),
        ("", ["--as-of", "02/06/2025"], "--as-of"),
        ("lock_timeout = 1", [], "lock_timeout"),
        ("not toml", [], "pfetl.toml"),
    ],
)
def test_wrong_usage_starts_no_run(tiny_home, settings, options, named):
    tiny_home.settings_file.write_text(settings)
    assert named in pfetl(tiny_home, "run", *options, status=2).stderr
    assert run_states(tiny_home) == ["FULLY_COMMITTED"]


@contextmanager
def another_process(statement, path):
    script = f"import sys; path = sys.argv[1]; {statement}; print(flush=True); sys.stdin.read()"
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", script, path], **pipes) as process:
        assert process.stdout.readline()
        yield


@pytest.mark.parametrize(
    ("statement", "name"),
    [
        ("import filelock; held = filelock.FileLock(path); held.acquire()", ".lock"),
        ("import duckdb; held = duckdb.connect(path, read_only=True)", "warehouse.duckdb"),
    ],
)
def test_a_home_in_use_can_be_inspected_and_not_run(tiny_home, statement, name):
    tiny_home.settings_file.write_text("lock_timeout_seconds = 0")
    put(tiny_home, trades_file(15))
    with another_process(statement, tiny_home.path / name):
        assert "Another" in pfetl(tiny_home, "run", status=3).stderr
        assert run_states(tiny_home) == ["FULLY_COMMITTED"]


def test_the_ui_names_a_port_that_is_taken(tiny_home):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = str(taken.getsockname()[1])
        assert f"Port {port}" in pfetl(tiny_home, "ui", "--port", port, status=3).stderr


@pytest.mark.slow
def test_a_real_process_keeps_dagsters_log_off_the_terminal(tmp_path):
    (tmp_path / "inbox").mkdir()
    script = "from pfetl_assets.cli.main import main; main()"
    done = subprocess.run(
        [sys.executable, "-c", script, "--home", tmp_path, "run"], capture_output=True, text=True
    )
    assert done.returncode == 0
    assert "Building Gold" in done.stderr
    assert "dagster - " not in done.stderr
