import io
import json
import random
from decimal import Decimal

import polars as pl
import pytest
import xlsxwriter

from pfetl_assets import api
from pfetl_assets.datasets.reader import ROW, own_cells, own_table
from pfetl_assets.datasets.standalone.files import read_frame
from pfetl_assets.datasets.standalone.quick_csv import quick_csv
from pfetl_assets.errors import PfetlError
from pfetl_assets.sources.model import Rejected, Unrecognised
from pfetl_assets_tests.standalone.loans import LOANS, contract, pfetl, put

TABLE = [line.split(",") for line in LOANS.splitlines()]
RECORDS = [dict(zip(TABLE[0], row, strict=True)) for row in TABLE[1:]]
GOOD = [(1, "Bank", Decimal("100.50")), (2, "Society", 200)]


def parquet():
    pl.DataFrame(RECORDS).write_parquet(content := io.BytesIO())
    return content.getvalue()


def workbook(**sheets):
    with xlsxwriter.Workbook(content := io.BytesIO(), {"in_memory": True}) as book:
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            for number, row in enumerate(rows):
                sheet.write_row(number, 0, row)
    return content.getvalue()


FILES = {
    "bom.csv": LOANS.encode("utf-8-sig"),
    "crlf.csv": LOANS.replace("\n", "\r\n").encode(),
    "cr.csv": LOANS.replace("\n", "\r").encode(),
    "semicolons.csv": LOANS.replace(",", ";").encode(),
    "wide.txt": LOANS.replace(",", "\t").encode("utf-16"),
    "blank lines.csv": ("\n" + LOANS.replace("\n", "\n\n")).encode(),
    "list.json": json.dumps(RECORDS).encode(),
    "lines.jsonl": "\n".join(map(json.dumps, RECORDS)).encode(),
    "loans [1].parquet": parquet(),
    "titled.xlsx": workbook(Loans=[["My loans"], [], *TABLE]),
}


@pytest.mark.parametrize("name", FILES)
def test_every_form_gives_the_same_rows(name):
    assert api.gate(contract(), put(name, FILES[name])).good.rows() == GOOD


def test_duckdb_takes_a_name_with_brackets_for_a_name():
    name = put("loans [1].parquet", parquet())
    assert api.gate(contract(), name, "duckdb").good.fetchall() == GOOD


def test_the_contract_chooses_the_sheet():
    file = put("book.xlsx", workbook(Notes=[["nothing"]], Loans=TABLE))
    assert api.gate(contract(source={"path": "*.xlsx", "sheet": "Loans"}), file).good.rows() == GOOD


@pytest.mark.parametrize(("path", "ids"), [("in", [1, 2, 7]), ("in/*.csv", [1, 2]), ("in/*/*.json", [7])])
def test_a_folder_or_glob_is_one_input(path, ids):
    put("in/a.csv", LOANS), put("in/b/c.json", '{"amount": 7, "id": 7, "lender": "Bank"}')
    put("in/_SUCCESS", ""), put("in/_temporary/part.csv", LOANS), put("in/.hidden.csv", LOANS)
    assert api.gate(contract(), path).good["id"].to_list() == ids


@pytest.mark.parametrize("engine", ["polars", "duckdb"])
@pytest.mark.parametrize("content", ["id,lender,amount\n", "id,lender,amount", "[]"])
def test_an_input_may_have_no_rows(content, engine):
    file = contract(quality={"row_rules": [{"name": "positive", "sql": "amount > 0"}]})
    assert api.gate(file, put("none.txt", content), engine, good="good.parquet").counts["source"] == 0
    assert pl.read_parquet("good.parquet").columns == TABLE[0]


@pytest.mark.parametrize(
    ("content", "said"),
    [
        ("", "The file is empty"),
        ('id,lender\n1,"Bank\n2,x\n', "Row 2 cannot be split"),
        ('id,lender\n1,"Bank"s\n', "Row 2 cannot be split"),
        ("id,lender\n1,B\0\n", "The file holds bytes"),
        pytest.param("id,lender\n1," + "x" * 200_000, "Row 2 has a cell of over", id="long"),
        ("id,ID\n1,2\n", "Two columns"),
        ('{"id": 1, "id": 2}', "A JSON object has the key"),
        ('{"id": 1}\n{"id"', "Line 2 is not valid JSON"),
        ('{"id": 1e99999999999999999999}', "Line 1 is not valid JSON"),
    ],
)
def test_a_file_that_cannot_be_read_is_named(content, said):
    assert f"odd.csv: {said}" in pfetl("gate", contract(), put("odd.csv", content), status=1).stderr


@pytest.mark.parametrize(
    ("content", "rows"),
    [
        ('a,b\n"x\r\ny",5" nail\n\n1,""\n', [("x\r\ny", '5" nail', 2), ("1", None, 5)]),
        ('"a,b,c";d\n1;2\n', [("1", "2", 2)]),
        ("[id],b\n1,e\u0301\u00a0\n", [("1", "e\u0301\u00a0", 2)]),
        ('{"a": 0.00000010, "\\ud800": [true]}', [("0.00000010", "[true]", 1)]),
    ],
)
def test_cells_are_as_written_with_their_row_numbers(content, rows):
    assert own_table(content.encode(), "file").rows() == rows


def random_csv(chance):
    separator, end = chance.choice(",;\t|"), chance.choice(["\n", "\n", "\r\n"])
    cells = ["", "", "1", "a b", " ", "\u00a0e\u0301", "#"]
    cells += chance.choice([[], ['""', '"x"', f'"a{separator}b"', '"a\nb"', '"\r\n"', '"a""b"', '""""']])
    width = chance.randint(1, 4)
    header = [chance.choice(["c{}", "c{}", '"c{}"', "c {} "]).format(n) for n in range(width)]
    rows = [header, *(chance.choices(cells, k=width) for _ in range(chance.randint(0, 4)))]
    text = chance.choice(["", "\ufeff"]) + end.join(map(separator.join, rows)) + chance.choice([end, ""])
    content = bytearray(text.encode())
    for _ in range(chance.choice([0, 1, 1, 2])):
        place = chance.choice([len(content), *[chance.randint(0, len(content))] * 3])
        stray = chance.choice([b"", b'"', b"\n", b"\r", b"\0", b"\xe9", b"{", separator.encode()])
        content[place : place + chance.randint(0, 1)] = stray
    return bytes(content)


def outcome(read, *arguments, **options):
    try:
        frame = read(*arguments, **options)
    except (Rejected, Unrecognised):
        return "refused"
    frame = getattr(frame, "cells", frame)
    return None if frame is None else (frame.columns, frame.rows())


def test_the_quick_reader_agrees_with_the_careful_one(folder):
    chance, file, taken = random.Random(9), folder / "random.csv", 0
    for content in (b'"c,"\n\n1', b"a,b\n1\n2,3,", *(random_csv(chance) for _ in range(400))):
        file.write_bytes(content)
        quick, careful = outcome(quick_csv, file), outcome(own_cells, content, file.name)
        assert quick in (None, careful), content
        if careful != "refused" and (outline := outcome(quick_csv, file, is_outline=True)):
            assert outline[0] == [name for name in careful[0] if not name.startswith("__")], content
        taken += quick is not None
    assert 80 < taken < 320


@pytest.mark.parametrize("name", ["bom.csv", "wide.txt", "list.json", "loans [1].parquet", "titled.xlsx"])
def test_a_damaged_file_gives_rows_or_a_refusal(name):
    chance, refusals = random.Random(name), 0
    for _ in range(100):
        content = bytearray(FILES[name])
        place = chance.randrange(len(content))
        content[place : place + chance.choice([1, 1, 8, 10_000])] = chance.randbytes(chance.randint(0, 1))
        found = outcome(own_table, bytes(content), name)
        assert found == "refused" or ROW in found[0]
        refusals += found == "refused"
    assert refusals or name == "bom.csv"  # any bytes are text, and the gate judges the cells


def test_a_damaged_parquet_file_is_refused_without_rusts_panic(capfd):
    file, sound, refusals = contract(), parquet(), []
    for place in range(4, 80):  # the first column's pages
        put("bad.parquet", sound[:place] + b"\0" + sound[place + 1 :])
        try:
            read_frame("bad.parquet")
        except PfetlError:
            refusals.append(pfetl("gate", file, "bad.parquet", status=1).stderr)
    assert refusals
    assert all("bad.parquet: It cannot be read as Parquet" in refusal for refusal in refusals)
    assert not any("panic" in refusal.lower() for refusal in refusals)
    assert capfd.readouterr().err == ""
