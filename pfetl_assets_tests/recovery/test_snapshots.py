"""`snapshot`, `restore`, and what `status` says of them."""

import json
import os
import shlex
import zipfile

import pytest

from pfetl_assets.control.plane import open_control
from pfetl_assets.home import Home
from pfetl_assets_tests.homes import contents, make_home, pfetl, pfetl_json, publish, put, query, tamper
from pfetl_assets_tests.tiny import SHARE, TINY, trades_file

UNITS = "SELECT quantity FROM gold.Units"
SETTINGS = "lock_timeout_seconds = 7\n"


def take(home, folder):
    before = set(folder.glob("*"))
    pfetl(home, "snapshot", "--to", str(folder))
    (snapshot,) = set(folder.glob("*")) - before
    return snapshot


@pytest.fixture
def snapshot(tiny_home, tmp_path):
    tiny_home.settings_file.write_text(SETTINGS)
    (tiny_home.path / "contracts/gold").mkdir(parents=True)
    (tiny_home.path / "contracts/gold/notes.txt").write_text("mine")
    return take(tiny_home, tmp_path / "other disk")


def stores(home):
    return [path.read_bytes() for path in (home.control, home.warehouse, home.settings_file)]


def test_a_snapshot_makes_a_new_home_that_needs_no_inbox(tiny_home, snapshot, tmp_path):
    new = Home(tmp_path / "new/home")
    pfetl(new, "restore", str(snapshot))
    assert contents(new) == contents(tiny_home)
    assert new.settings_file.read_text() == SETTINGS
    assert (new.path / "contracts/gold/notes.txt").read_text() == "mine"
    assert pfetl_json(new, "status")["snapshot"]["path"] == str(snapshot)
    pfetl(new, "verify")

    assert not publish(new, TINY, rebuild=True).failures
    assert query(new, UNITS) == [(10,)]


def test_status_shows_the_age_of_the_last_snapshot(tiny_home, tmp_path):
    assert "There is no snapshot" in pfetl(tiny_home, "status").stdout
    first = take(tiny_home, tmp_path / "disk")
    with open_control(tiny_home) as control:
        control.database.write("UPDATE snapshots SET at = datetime(at, '-40 days') || '+00:00'")
    assert f"40 days old: {first}" in pfetl(tiny_home, "status").stdout
    second = take(tiny_home, tmp_path / "disk")
    assert f"0 days old: {second}" in pfetl(tiny_home, "status").stdout


def test_a_restore_keeps_what_it_replaces_and_the_next_run_catches_up(tiny_home, snapshot):
    put(tiny_home, trades_file(10, 5))
    publish(tiny_home, TINY)
    tiny_home.settings_file.write_text("")
    replaced = stores(tiny_home)
    said = pfetl(tiny_home, "restore", str(snapshot)).stdout

    (kept,) = tiny_home.path.glob("set-aside/*")
    assert str(kept) in said
    assert stores(Home(kept)) == replaced
    assert query(tiny_home, UNITS) == [(10,)]
    publish(tiny_home, TINY)
    assert query(tiny_home, UNITS) == [(15,)]


def test_a_restore_names_the_files_that_it_drops_and_its_command_gets_one_back(tiny_home, snapshot):
    header = "date,isin,side,quantity,price\n"
    files = {
        "gone.csv": f"{header}2025-05-01,{SHARE},buy,1,7\n",
        "here.csv": f"{header}2025-04-01,{SHARE},buy,2,8\n",
    }
    put(tiny_home, files)
    publish(tiny_home, TINY)
    for name in ("gone.csv", "prices.csv"):
        (tiny_home.inbox / name).unlink()
    said = pfetl(tiny_home, "restore", str(snapshot)).stdout

    assert "takes them in again:\n  here.csv\n" in said
    assert "Put back in the inbox:\n  prices.csv\n" in said
    (command,) = (line.partition("gone.csv: ")[2] for line in said.splitlines() if "gone.csv" in line)
    _, _, kept, *arguments = shlex.split(command, posix=os.name != "nt")
    pfetl(Home.at(kept), *arguments, "--to", str(tiny_home.inbox))
    publish(tiny_home, TINY)
    assert query(tiny_home, UNITS) == [(13,)]


def test_a_restore_names_a_forgotten_file_that_it_brings_back(tiny_home, snapshot):
    pfetl(tiny_home, "forget", "prices.csv")
    assert "deletes them:\n  prices.csv\n" in pfetl(tiny_home, "restore", str(snapshot)).stdout


def test_after_a_restore_the_report_and_exports_are_of_the_restored_warehouse(published, tmp_path):
    older, report = take(published, tmp_path / "disk"), published.reports / "report.html"
    then = report.read_text("utf-8")
    tamper(published, "UPDATE meta.m_Publication SET run_id = 'newer'")
    pfetl(published, "export", "--format", "csv")
    schedule, mine = published.reports / "tax/2025-26/self/a.csv", published.exports / "mine.txt"
    schedule.parent.mkdir(parents=True)
    for path in (report, schedule, mine):
        path.write_text("newer")
    pfetl(published, "restore", str(older))

    ((run_id,),) = query(published, "SELECT run_id FROM meta.m_Publication")
    assert run_id in (published.exports / "csv/m_Publication.csv").read_text()
    assert run_id[:8] in then
    assert run_id[:8] in report.read_text("utf-8")
    assert (schedule.exists(), mine.exists()) == (False, True)
    (kept,) = published.path.glob("set-aside/*")
    assert (kept / schedule.relative_to(published.path)).read_text() == "newer"


def test_no_newer_report_is_left_when_the_restored_warehouse_cannot_give_one(tiny_home, tmp_path):
    tiny_home.warehouse.unlink()
    without_warehouse = take(tiny_home, tmp_path / "disk")
    tiny_home.reports.mkdir()
    (tiny_home.reports / "report.html").write_text("newer")
    assert "`pfetl run`" in pfetl(tiny_home, "restore", str(without_warehouse)).stderr
    assert list(tiny_home.reports.iterdir()) == []


def rewritten(change):
    return lambda home: home.warehouse.write_bytes(change(home.warehouse.read_bytes()))


@pytest.mark.parametrize(
    "damage",
    [
        pytest.param(rewritten(lambda content: content[: len(content) // 2]), id="truncated"),
        pytest.param(rewritten(lambda content: b""), id="emptied"),
        pytest.param(rewritten(lambda content: content[:12288].ljust(len(content), b"x")), id="overwritten"),
        pytest.param(lambda home: tamper(home, "UPDATE gold.Units SET quantity = 11"), id="a row changed"),
    ],
)
def test_a_damaged_warehouse_is_refused_until_a_run_heals_it(tiny_home, damage):
    damage(tiny_home)
    assert "`pfetl run` mends" in pfetl(tiny_home, "snapshot", status=1).stderr
    assert not tiny_home.snapshots.exists()
    publish(tiny_home, TINY)
    pfetl(tiny_home, "snapshot")


def test_a_restore_does_not_lose_track_of_later_snapshots(tiny_home, snapshot):
    later = take(tiny_home, snapshot.parent)
    pfetl(tiny_home, "restore", str(snapshot))
    assert pfetl_json(tiny_home, "status")["snapshot"]["path"] == str(later)
    said = pfetl(tiny_home, "forget", "trades.csv").stdout
    assert str(snapshot) in said
    assert str(later) in said


@pytest.mark.parametrize("broken", ["pfetl.toml", "control.sqlite", "warehouse.duckdb"])
def test_a_broken_file_does_not_stand_in_the_way_of_a_restore(tiny_home, snapshot, broken):
    (tiny_home.path / broken).write_text("[broken" * 999)
    pfetl(tiny_home, "restore", str(snapshot))
    pfetl(tiny_home, "verify")
    (kept,) = tiny_home.path.glob(f"set-aside/*/{broken}")
    assert kept.read_text().startswith("[broken")


def repacked(change):
    """A sound zip file, whose members no longer match its manifest."""

    def damage(snapshot):
        with zipfile.ZipFile(snapshot) as archive:
            members = {name: archive.read(name) for name in archive.namelist()}
        manifest = json.loads(members.pop("manifest.json"))
        change(members, manifest)
        with zipfile.ZipFile(snapshot, "w") as archive:
            for name, content in (members | {"manifest.json": json.dumps(manifest)}).items():
                archive.writestr(name, content)

    return damage


def lead_out(members, manifest):
    for listing in (members, manifest["sha256"]):
        listing["contracts/../../../outside"] = listing["pfetl.toml"]


@pytest.mark.parametrize(
    ("damage", "said"),
    [
        pytest.param(lambda path: path.write_bytes(path.read_bytes()[:-900]), "cut", id="cut"),
        pytest.param(repacked(lambda files, _: files.update({"pfetl.toml": ""})), "corrupt", id="edited"),
        pytest.param(repacked(lambda files, _: files.pop("warehouse.duckdb")), "corrupt", id="member lost"),
        pytest.param(repacked(lambda _, m: m["sha256"].pop("pfetl.toml")), "corrupt", id="member unlisted"),
        pytest.param(repacked(lambda _, m: m.update(created_at="then")), "corrupt", id="no date"),
        pytest.param(repacked(lead_out), "corrupt", id="path out of the home"),
        pytest.param(repacked(lambda _, m: m.update(format=99)), "Upgrade pfetl", id="newer"),
    ],
)
def test_a_bad_snapshot_changes_nothing(tiny_home, snapshot, tmp_path, damage, said):
    damage(snapshot)
    before = stores(tiny_home), sorted(tmp_path.rglob("*"))
    assert said in pfetl(tiny_home, "restore", str(snapshot), status=1).stderr
    assert (stores(tiny_home), sorted(tmp_path.rglob("*"))) == before


def test_a_home_that_never_ran_has_nothing_to_snapshot(tmp_path):
    assert "pfetl run" in pfetl(make_home(tmp_path), "snapshot", status=1).stderr


@pytest.mark.skipif(os.name == "nt", reason="Windows has no such modes")
def test_only_the_owner_can_read_a_home_or_a_snapshot(tiny_home, snapshot, tmp_path):
    tiny_home.path.chmod(0o755)
    pfetl_json(tiny_home, "run")
    new = Home(tmp_path / "new")
    pfetl(new, "restore", str(snapshot))
    private = (
        tiny_home.path,
        tiny_home.control,
        snapshot,
        snapshot.parent,
        new.path,
        new.control,
        new.warehouse,
        tiny_home.warehouse,
    )
    assert [path for path in private if path.stat().st_mode & 0o077] == []
