"""Listing, writing out and forgetting one version; and files that are never stored."""

import io
import shutil
import zipfile
from random import Random

import pytest

from pfetl_assets.control.plane import open_control
from pfetl_assets.home import Home
from pfetl_assets_tests.homes import file_states, pfetl, pfetl_json, publish, put, query
from pfetl_assets_tests.overlaps.inbox import Inbox, statement, trades
from pfetl_assets_tests.tiny import TINY, trades_file

UNITS = "SELECT quantity FROM gold.Units"
OWN, STRANGERS = statement((2, "DAIRY", 100)), statement((3, "CAFE", 7), number="91801005559999")


def versions(home, path):
    return [row["artifact_id"][:8] for row in pfetl_json(home, "files") if row["path"] == path]


@pytest.mark.parametrize(
    ("own", "over"), [(OWN, STRANGERS), (OWN, "a note"), (trades((3, 1, 5)), trades((20, 77, 9)))]
)
def test_a_file_saved_over_another_is_forgotten_alone(tiny_home, own, over):
    for content in (own, over):
        put(tiny_home, {"Acct.csv": content})
        publish(tiny_home, TINY)
    first, second = versions(tiny_home, "Acct.csv")

    refusal = pfetl(tiny_home, "forget", "Acct.csv", status=2).stderr
    assert all(part in refusal for part in (first, second, "Nothing was erased"))
    pfetl(tiny_home, "forget", second)
    assert [
        (row["artifact_id"][:8], row["state"])
        for row in pfetl_json(tiny_home, "files")
        if row["path"] == "Acct.csv"
    ] == [(first, "SYNCED")]


def test_all_versions_go_when_that_is_asked_for(tiny_home):
    for content in (OWN, STRANGERS):
        put(tiny_home, {"Acct.csv": content})
        publish(tiny_home, TINY)
    assert "2 versions" in pfetl(tiny_home, "forget", "Acct.csv", "--all").stdout
    assert versions(tiny_home, "Acct.csv") == []


def test_a_run_says_which_rows_it_took_out_and_that_version_can_be_written_out(tiny_home, tmp_path):
    original = (tiny_home.inbox / "trades.csv").read_bytes()
    put(tiny_home, trades_file(12))
    said = pfetl(tiny_home, "run", "--json").stderr
    old, _ = versions(tiny_home, "trades.csv")
    assert "from 1,000.00 to 1,200.00" in said
    assert f"pfetl extract {old}" in said

    pfetl(tiny_home, "extract", old, "--to", str(tmp_path))
    assert (tmp_path / "trades.csv").read_bytes() == original
    assert (
        "exists already" in pfetl(tiny_home, "extract", "trades.csv", "--to", str(tmp_path), status=2).stderr
    )
    assert (
        "displace"
        in pfetl(tiny_home, "extract", old, "--to", str(tiny_home.inbox / "x.csv"), status=2).stderr
    )

    put(tiny_home, {"notes.txt": "hello"})
    assert "1,200.00" not in pfetl(tiny_home, "run", "--json").stderr


def test_init_then_restore_on_a_new_machine_displaces_nothing(tiny_home, tmp_path):
    pfetl(tiny_home, "snapshot", "--to", str(tmp_path / "disk"))
    new = Home(tmp_path / "new")
    pfetl(new, "init")
    pfetl(new, "restore", str(next((tmp_path / "disk").iterdir())))
    pfetl_json(new, "run")
    assert query(new, UNITS) == [(10,)]
    assert (new.inbox / "trades.csv").read_bytes() == (tiny_home.inbox / "trades.csv").read_bytes()


def test_init_fills_a_deleted_inbox_from_the_stored_files(tiny_home):
    shutil.rmtree(tiny_home.inbox)
    assert "Put 2 stored files back" in pfetl(tiny_home, "init").stdout
    pfetl_json(tiny_home, "run")
    assert query(tiny_home, UNITS) == [(10,)]
    assert file_states(tiny_home) == {"trades.csv": "SYNCED", "prices.csv": "SYNCED"}


def archive(*names):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as members:
        for name in names:
            members.writestr(name, "x")
    return packed.getvalue()


FOREIGN = {
    "video": b"\0\0\0\x18ftypmp42" + bytes(9000),
    "photo": b"\xff\xd8\xff\xe0" + Random(1).randbytes(9000),
    "letter": archive("[Content_Types].xml", "word/document.xml"),
    "album": archive("a.jpg", "b.mp4"),
    "snapshot": archive("control.sqlite", "manifest.json"),
}


@pytest.mark.parametrize("content", FOREIGN.values(), ids=FOREIGN)
def test_what_is_plainly_no_statement_is_listed_and_not_stored(tmp_path, content):
    inbox = Inbox(tmp_path, {"trades.csv": trades((2, 1, 5))}, {"statement.csv": content})
    assert "Unrecognised and skipped" in inbox.told
    with open_control(inbox.home) as control:
        assert len(control.artifacts.stored()) == 1


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-le", "utf-8-sig", "cp1252"])
def test_text_in_any_encoding_is_not_taken_for_a_video(tmp_path, encoding):
    assert Inbox(tmp_path, {"trades.csv": trades((2, 1, 5)).encode(encoding)}).rows("price") == ["5"]
