"""Files that are too large, still being written, outside the inbox, or oddly named."""

import io
import os
import zipfile
from datetime import date
from pathlib import Path

import pytest
import xlsxwriter

from pfetl_assets import limits
from pfetl_assets.demo.layouts.files import csv_file, workbook
from pfetl_assets.demo.layouts.money_manager import Entry, backup
from pfetl_assets.errors import UsageError
from pfetl_assets.registry.loading import read_yaml
from pfetl_assets.settings.files import FileSettings
from pfetl_assets.sources.model import Rejected
from pfetl_assets.sources.read import read_file
from pfetl_assets_tests.homes import file_states, pfetl, pfetl_json, publish, put, query
from pfetl_assets_tests.tiny import SHARE, TINY, trades_file

UNITS = "SELECT quantity FROM gold.Units"
HEADER, TRADE = ["date", "isin", "side", "quantity", "price"], ["2025-06-02", SHARE, "buy", "1", "100"]
WIDE = [[*HEADER, *(f"note {n}" for n in range(limits.COLUMNS))], TRADE]
posix_only = pytest.mark.skipif(os.name == "nt", reason="Windows has no such names or links")


def zipped(content):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("trades.csv", content)
    return buffer.getvalue()


def with_a_stray_cell():
    buffer = io.BytesIO()
    with xlsxwriter.Workbook(buffer, {"in_memory": True}) as book:
        sheet = book.add_worksheet()
        sheet.write_row("A1", HEADER)
        sheet.write("XFD1048576", "stray")
    return buffer.getvalue()


def reasons(home):
    return {row["path"]: row["reason"] for row in pfetl_json(home, "files") if row["state"] == "REJECTED"}


@pytest.mark.parametrize(
    ("make", "lowered", "said"),
    [
        (lambda: b"a\n" * (limits.ROWS + 1), {}, "5,000,000 rows"),
        (lambda: csv_file(WIDE), {}, "500 cells"),
        (lambda: workbook({"Sheet1": WIDE}), {}, "500 columns"),
        (with_a_stray_cell, {}, "stray cell"),
        (lambda: zipped(b"a" * 1001), {"UNPACKED_BYTES": 1000}, "unpacks to more"),
        (lambda: workbook({"Sheet1": [HEADER, TRADE]}), {"UNPACKED_BYTES": 1000}, "unpacks to more"),
        (lambda: backup([Entry(date(2025, 6, d), "income", 1) for d in range(1, 7)]), {"ROWS": 5}, "5 rows"),
    ],
)
def test_a_file_beyond_a_limit_is_rejected(monkeypatch, make, lowered, said):
    for name, value in lowered.items():
        monkeypatch.setattr(limits, name, value)
    with pytest.raises(Rejected, match=said):
        read_file(make(), "large", FileSettings())


@pytest.mark.parametrize(
    ("text", "said"),
    [
        pytest.param("#" * (limits.CONFIG_BYTES + 1), "larger than 1 MB", id="size"),
        pytest.param("a: &a [1]\nb: [" + "*a, " * 21 + "]", "20 aliases", id="aliases"),
        pytest.param("[" * 31 + "]" * 31, "30 deep", id="depth"),
    ],
)
def test_a_contract_beyond_a_limit_is_refused(tmp_path, text, said):
    (tmp_path / "large.yaml").write_text(text)
    with pytest.raises(UsageError, match=said):
        read_yaml(tmp_path / "large.yaml")


def test_vast_settings_are_refused(tiny_home):
    tiny_home.settings_file.write_text("#" * (limits.CONFIG_BYTES + 1))
    assert "pfetl.toml is larger than 1 MB" in pfetl(tiny_home, "run", status=2).stderr


def test_a_vast_file_is_named_and_not_stored(tiny_home):
    with (tiny_home.inbox / "vast.csv").open("wb") as file:
        file.write(b"date,narration,amount\n" * 1000)
        file.truncate(limits.FILE_BYTES + 1)
    assert not publish(tiny_home, TINY).failures
    assert "512 MB" in reasons(tiny_home)["vast.csv"]
    assert "2 stored files" in pfetl(tiny_home, "verify").stdout


@posix_only
def test_links_out_of_the_inbox_and_pipes_are_not_read(tiny_home, tmp_path):
    (tmp_path / "outside").mkdir()
    (tmp_path / "outside/more.csv").write_bytes(csv_file([HEADER, TRADE]))
    links = {"file": tmp_path / "outside/more.csv", "folder": tmp_path / "outside", "hop": "file"}
    for name, target in (links | {"loop": "loop", "here": ".", "inside": "trades.csv"}).items():
        (tiny_home.inbox / name).symlink_to(target)
    os.mkfifo(tiny_home.inbox / "pipe")
    assert not publish(tiny_home, TINY).failures

    assert query(tiny_home, UNITS) == [(10,)]
    refused = reasons(tiny_home)
    assert refused.keys() == {*links, "loop", "here", "pipe"}
    assert all("leads out of the inbox" in refused[name] for name in links)


def test_a_file_that_changes_while_it_is_read_waits_for_the_next_run(tiny_home, monkeypatch, caplog):
    read_bytes = Path.read_bytes

    def read_while_saving(path):
        content = read_bytes(path)
        if path.name in ("trades.csv", "new.csv"):
            path.write_bytes(content + csv_file([TRADE]))
        return content

    put(tiny_home, trades_file(20) | {"new.csv": csv_file([HEADER])})
    with monkeypatch.context() as patch:
        patch.setattr(Path, "read_bytes", read_while_saving)
        assert not publish(tiny_home, TINY).failures
    assert "new.csv is still being written" in caplog.text
    assert file_states(tiny_home) == {"trades.csv": "SYNCED", "prices.csv": "SYNCED"}
    assert query(tiny_home, UNITS) == [(10,)]

    assert pfetl_json(tiny_home, "run")["state"] == "FULLY_COMMITTED"
    assert query(tiny_home, UNITS) == [(22,)]


@posix_only
def test_file_sheet_and_column_names_stay_text(tiny_home):
    sql = "x'\"); DROP TABLE gold.Units; --"
    columns = [
        sql,
        "_file",
        "_artifact_id",
        "_source_row",
        "_date",
        "Note",
        "NOTE",
        "rowid",
        "^.*$",
        "*",
        "?",
    ]
    rows = [[*HEADER, *columns], [*TRADE, *["kept"] * len(columns)]]
    put(tiny_home, {f"{sql}.xlsx": workbook({sql[:31]: rows})})
    assert not publish(tiny_home, TINY).failures

    assert query(tiny_home, UNITS) == [(11,)]
    (row,) = query(tiny_home, "SELECT _file, * FROM bronze.r_Manual_Trades WHERE quantity = '1'")
    assert (row[0], row.count("kept")) == (f"{sql}.xlsx", len(columns))
    pfetl(tiny_home, "forget", f"{sql}.xlsx")
    assert query(tiny_home, UNITS) == [(10,)]


@posix_only
def test_names_that_differ_only_in_unprintable_characters_are_different_files(tiny_home):
    names = ("a\x1b.csv", "a\x07.csv", "a\n.csv")
    put(tiny_home, {name: trades_file(2**n)["trades.csv"] for n, name in enumerate(names)})
    assert not publish(tiny_home, TINY).failures
    assert query(tiny_home, UNITS) == [(17,)]
    assert "\x1b" not in pfetl(tiny_home, "files").stdout
