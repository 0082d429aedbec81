"""Damage to either store: `verify` names it, and the next run mends it or refuses with the remedy."""

import shutil
import sqlite3
from contextlib import closing

import pytest

from pfetl_assets.warehouse import artifact_reader
from pfetl_assets_tests.homes import contents, pfetl, pfetl_json, publish, put, query, tamper
from pfetl_assets_tests.tiny import TINY, prices_file, trades_file

UNITS = "SELECT quantity FROM gold.Units"
BLOCK, HEADERS = 256 * 1024, 3 * 4096  # DuckDB's file layout


def figures(home):
    return contents(home, "bronze", "silver", "gold", "meta.m_File_Registry")


def overwrite(path, offset):
    with path.open("rb+") as file:
        file.seek(offset)
        file.write(bytes(range(100, 164)))  # repeated words would cancel out in DuckDB's checksum


def change_control(home, sql):
    with closing(sqlite3.connect(home.control, isolation_level=None)) as connection:
        connection.execute(sql)


def healed(home):
    events = pfetl_json(home, "status", "--run", pfetl_json(home, "status")["runs"][0]["run_id"])["events"]
    return [event["path"] for event in events if event["event"] == "healed"]


def spoil_stored_rows(home):
    """The catalogue stays sound, so the file opens and fails only when the table is read."""
    sql = "SELECT max(block_id) FROM pragma_storage_info('bronze.r_Manual_Trades')"
    ((block,),) = query(home, sql)
    assert block >= 0
    overwrite(home.warehouse, HEADERS + block * BLOCK + BLOCK // 2)


@pytest.mark.parametrize(
    ("damage", "named", "is_set_aside"),
    [
        pytest.param("DELETE FROM bronze.r_Manual_Trades", "r_Manual_Trades", False, id="lost rows"),
        pytest.param("DROP TABLE bronze.r_Manual_Prices", "r_Manual_Prices", False, id="lost table"),
        pytest.param(
            "INSERT INTO meta.m_File_Registry SELECT * REPLACE ('x' AS path, 'y' || path AS artifact_id) "
            "FROM meta.m_File_Registry",
            "m_File_Registry",
            False,
            id="dangling Meta",
        ),
        pytest.param(lambda home: home.warehouse.unlink(), "missing", False, id="deleted"),
        pytest.param(lambda home: overwrite(home.warehouse, 0), "corrupt", True, id="header"),
        pytest.param(spoil_stored_rows, "corrupt", True, id="data block"),
    ],
)
def test_a_damaged_warehouse_is_rebuilt_by_the_next_run(tiny_home, damage, named, is_set_aside):
    before = figures(tiny_home)
    damage(tiny_home) if callable(damage) else tamper(tiny_home, damage)
    assert named in pfetl(tiny_home, "verify", status=1).stderr

    assert pfetl_json(tiny_home, "run")["state"] == "FULLY_COMMITTED"
    assert figures(tiny_home) == before
    assert bool(list(tiny_home.path.glob("set-aside/*/warehouse.duckdb"))) == is_set_aside
    assert healed(tiny_home) or named == "m_File_Registry"  # every run writes Meta afresh
    pfetl(tiny_home, "verify")


@pytest.mark.parametrize(("is_lost", "units"), [(False, 15), (True, 10)])
def test_an_older_control_plane_is_the_authority_and_loses_nothing_silently(
    tiny_home, tmp_path, is_lost, units
):
    older = shutil.copy(tiny_home.control, tmp_path)
    put(tiny_home, {"more.csv": trades_file(5)["trades.csv"]})
    publish(tiny_home, TINY)
    shutil.copy(older, tiny_home.control)
    if is_lost:
        (tiny_home.inbox / "more.csv").unlink()
    assert "the last on record" in pfetl(tiny_home, "verify", status=1).stderr

    assert ("more.csv. Put them back" in pfetl(tiny_home, "run", "--json").stderr) == is_lost
    assert query(tiny_home, UNITS) == [(units,)]
    assert bool(list(tiny_home.path.glob("set-aside/ahead-*/warehouse.duckdb"))) == is_lost
    pfetl(tiny_home, "verify")


@pytest.mark.parametrize(
    "damage",
    [
        pytest.param(lambda path: path.unlink(), id="deleted"),
        pytest.param(lambda path: path.write_bytes(b""), id="emptied"),
        pytest.param(lambda path: path.write_bytes(path.read_bytes()[:9000]), id="cut"),
        pytest.param(lambda path: overwrite(path, 4096), id="the page of stored files"),
    ],
)
def test_a_lost_control_plane_is_refused_with_the_remedy(tiny_home, damage):
    before = tiny_home.warehouse.read_bytes()
    damage(tiny_home.control)
    put(tiny_home, trades_file(3))
    for command in (["run"], ["verify"], ["snapshot"], ["forget", "prices.csv"]):
        assert "pfetl restore" in pfetl(tiny_home, *command, status=1).stderr
    assert tiny_home.warehouse.read_bytes() == before


@pytest.mark.parametrize("is_warehouse_lost", [False, True])
def test_damaged_stored_bytes_are_renewed_from_the_inbox(tiny_home, is_warehouse_lost):
    change_control(tiny_home, "UPDATE contents SET bytes = x'00' WHERE instr(bytes, 'quantity')")
    for command in ("verify", "snapshot"):
        assert "trades.csv is damaged" in pfetl(tiny_home, command, status=1).stderr
    if is_warehouse_lost:
        tiny_home.warehouse.unlink()
    assert not publish(tiny_home, TINY, rebuild=not is_warehouse_lost).failures
    assert query(tiny_home, UNITS) == [(10,)]
    pfetl(tiny_home, "verify")


def test_damaged_bytes_that_are_nowhere_else_are_never_published_and_can_be_forgotten(tiny_home):
    put(tiny_home, prices_file(101))
    publish(tiny_home, TINY)
    change_control(tiny_home, "UPDATE contents SET bytes = x'00' WHERE instr(bytes, '0,100')")
    assert "damaged" in publish(tiny_home, TINY, rebuild=True).failures[0].message
    assert "pfetl forget" in pfetl(tiny_home, "verify", status=1).stderr

    pfetl(tiny_home, "forget", "prices.csv")
    pfetl(tiny_home, "verify")


def test_a_new_reader_version_reads_the_stored_bytes_again(tiny_home, monkeypatch):
    read_file = artifact_reader.read_file
    monkeypatch.setattr(
        artifact_reader,
        "read_file",
        lambda content, *rest: read_file(content.replace(b",10,", b",11,"), *rest),
    )
    (tiny_home.inbox / "trades.csv").unlink()
    publish(tiny_home, TINY)
    assert query(tiny_home, UNITS) == [(10,)]

    monkeypatch.setattr(artifact_reader, "code_fingerprint", lambda _: "the next version")
    publish(tiny_home, TINY)
    assert query(tiny_home, UNITS) == [(11,)]


def test_every_command_leaves_a_newer_home_untouched(tiny_home):
    pfetl(tiny_home, "snapshot")
    (snapshot,) = tiny_home.snapshots.iterdir()
    change_control(tiny_home, "PRAGMA user_version = 999")

    def everything():
        return {path: path.read_bytes() for path in tiny_home.path.rglob("*") if path.is_file()}

    before = everything()
    for command in (
        *(["run"], ["run", "--rebuild"], ["status"], ["files"], ["quarantine"], ["verify"], ["snapshot"]),
        *(["forget", "trades.csv"], ["accept", "x", "--reason", "y"], ["restore", str(snapshot)]),
    ):
        assert "Upgrade pfetl" in pfetl(tiny_home, *command, status=1).stderr
    assert everything() == before
