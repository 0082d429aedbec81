"""`status`, `files` and `sql`."""

import json

import pytest

from pfetl_assets_tests.homes import contents, make_home, pfetl, pfetl_json, publish, put
from pfetl_assets_tests.tiny import SHARE, TINY


def sql_json(home, query):
    def refuse(constant):
        raise AssertionError(f"{constant} is not JSON")

    return json.loads(pfetl(home, "sql", query, "--format", "json").stdout, parse_constant=refuse)


def test_a_home_that_never_ran_says_what_to_do_and_gains_no_store(tmp_path):
    home = make_home(tmp_path)
    assert "pfetl run" in pfetl(home, "status").stdout
    assert "pfetl run" in pfetl(home, "files").stdout
    assert "No row" in pfetl(home, "quarantine").stdout
    assert "pfetl run" in pfetl(home, "sql", "SELECT 1", status=1).stderr
    assert pfetl_json(home, "status")["runs"] == pfetl_json(home, "files") == []
    assert list(home.path.iterdir()) == [home.inbox]


def test_status_shows_the_date_runs_sources_and_problems(published):
    report = pfetl_json(published, "status")
    assert report["as_of"] == max(source["latest"] for source in report["sources"]) == "2025-06-30"
    text = pfetl(published, "status").stdout
    for part in ("Published as of 2025-06-30", report["runs"][0]["run_id"], "notes.txt: Unrecognised"):
        assert part in text


def test_files_lists_the_whole_inbox(published):
    rows = {row["path"]: row for row in pfetl_json(published, "files")}
    inbox = published.inbox
    assert rows.keys() == {path.relative_to(inbox).as_posix() for path in inbox.rglob("*") if path.is_file()}
    unknown = rows.pop("notes.txt")
    assert (unknown["state"], unknown["kind"]) == ("UNRECOGNISED", None)
    assert all(row["state"] == "SYNCED" and row["kind"] for row in rows.values())
    text = pfetl(published, "files").stdout
    assert unknown["reason"] in text
    assert f"{len(rows)} synced" in text


def test_a_files_name_is_not_taken_for_markup(tiny_home):
    put(tiny_home, {"[red]किराया.txt": "Rent"})
    publish(tiny_home, TINY)
    assert "[red]किराया.txt" in pfetl(tiny_home, "files").stdout


def test_sql_finds_tables_without_their_layer_and_has_three_formats(tiny_home):
    assert pfetl(tiny_home, "sql", "FROM units").stdout.split() == ["isin", "quantity", SHARE, "10"]
    assert pfetl(tiny_home, "sql", "FROM units", "--format", "csv").stdout == f"isin,quantity\n{SHARE},10\n"
    assert sql_json(tiny_home, "FROM units") == [{"isin": SHARE, "quantity": 10}]


def test_sql_keeps_decimals_exact_and_text_inert(tiny_home):
    query = "SELECT 0::DECIMAL(18,9) AS units, -1.10 AS loss, '=1+1' AS note, NULL AS price"
    assert sql_json(tiny_home, query) == [
        {"units": "0.000000000", "loss": "-1.10", "note": "=1+1", "price": None}
    ]
    assert pfetl(tiny_home, "sql", query, "--format", "csv").stdout.endswith("\n0.000000000,-1.10,'=1+1,\n")
    assert "\x1b" not in pfetl(tiny_home, "sql", "SELECT chr(27) || ']0;title' AS note").stdout


def test_sql_gives_null_in_json_for_a_division_by_zero(tiny_home):
    query = "SELECT 'inf'::DOUBLE AS rate, ['nan'::DOUBLE, 0.5] AS rates"
    assert sql_json(tiny_home, query) == [{"rate": None, "rates": [None, 0.5]}]


def test_sql_refuses_json_that_would_lose_a_column(tiny_home):
    query = "SELECT now.quantity, 2 AS quantity FROM units now"
    assert "quantity" in pfetl(tiny_home, "sql", query, "--format", "json", status=2).stderr


@pytest.mark.parametrize(
    "query", ["", "SELEC 1", "FROM nowhere", "DELETE FROM units", "COPY units TO '{out}'"]
)
def test_sql_refuses_mistakes_and_writes(tiny_home, query):
    before, out = contents(tiny_home), tiny_home.path / "out.csv"
    assert "Traceback" not in pfetl(tiny_home, "sql", query.format(out=out), status=2).stderr
    assert contents(tiny_home) == before
    assert not out.exists()
