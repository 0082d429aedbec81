import contextlib
import io

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pfetl_assets.sources.model import ROW_PROVENANCE, Rejected, Unrecognised

from .files import ISIN, PAN, TRADES, archive, database, everything, only, read, workbook

BUY = f"2025-01-06,{ISIN},buy,10,100"
BOOK = workbook(Trades=[TRADES.split(","), BUY.split(",")])


@pytest.mark.parametrize(
    ("encoding", "separator", "end"),
    [
        ("utf-8", ",", "\n"),
        ("utf-8-sig", ";", "\r\n"),
        ("utf-16", "\t", "\r\n"),
        ("utf-16-be", "|", "\n"),
        ("cp1252", ",", "\r"),
    ],
)
def test_text_as_people_save_it(encoding, separator, end):
    lines = [
        "My trades, all; really",
        "",
        " Price ~ISIN~DATE~Side~Quantity~Name",
        "",
        f"5~{ISIN}~2025-01-06~buy~2~Café",
    ]
    frame = only(read(end.join(lines).replace("~", separator).encode(encoding)))
    assert frame.select("price", "quantity", "name", "_source_row").rows() == [("5", "2", "Café", 5)]
    assert frame.select(ROW_PROVENANCE.names()).schema == ROW_PROVENANCE


def test_rows_are_numbered_as_an_editor_shows_them():
    assert only(read(f'{TRADES},name\n{BUY},"two\nlines"\n{BUY},x'))["_source_row"].to_list() == [2, 4]
    book = workbook(Mine=[[], [], [None, *TRADES.split(",")], [], [None, *BUY.split(",")]])
    assert only(read(book)).select("_sheet", "_source_row").rows() == [("Mine", 5)]


def test_totals_repeated_headers_and_footers_are_not_rows():
    reading = read("\n".join([TRADES, BUY, TRADES, BUY, "Total,,,20,", "", "Checked last spring"]))
    assert only(reading)["_source_row"].to_list() == [2, 4]
    assert "row 7" in reading.warnings[0]


@pytest.mark.parametrize(
    "line", ["2025-01-07", "2025-13-45", f",{ISIN},,,", BUY.replace(",", ";"), "Total,x,buy,1,2"]
)
def test_an_unfinished_row_is_kept_for_the_gate(line):
    assert only(read(f"{TRADES}\n{BUY}\n{line}"))["_source_row"].to_list() == [2, 3]


@pytest.mark.parametrize(
    "text",
    [
        pytest.param(f"{TRADES}\n{BUY}\n2025-01-06,{ISIN},buy,10,1,234.50", id="unquoted comma"),
        pytest.param(f"{TRADES},charges\n{BUY},\n2025-01-06,{ISIN},buy,10,1,234.50,", id="shift into a gap"),
        pytest.param(f'{TRADES},name\n{BUY},x\n{BUY},"open\n{BUY},y', id="open quotation"),
        pytest.param(
            "Date,Open,High,Low,Close,Volume\n2025-01-06,1,1,1,1,5\n2025-01-07,1,1,1,1", id="cut export"
        ),
    ],
)
def test_a_ragged_row_is_refused_by_number(text):
    with pytest.raises(Rejected, match=r"(?i)row 3"):
        read(text)


def test_a_comment_hides_no_row():
    assert only(read("isin,name\n# foreign\nUS:ACME,Acme\nUS:BETA"))["_source_row"].to_list() == [3, 4]


def test_harmless_raggedness_is_read():
    assert only(read(f"{TRADES}\n{BUY},,\n{BUY}")).height == 2
    assert "fewer cells in row 2" in read(f"{TRADES},charges\n{BUY}").warnings[0]


def test_extra_columns_get_safe_names():
    reading = read(f"{TRADES},_file,My Note,my note,2024,नोट,chrages\n{BUY},a,b,c,d,e,f")
    extras = ["file", "my_note", "my_note_2", "column_2024", "column_10", "chrages"]
    assert only(reading).select(extras).row(0) == tuple("abcdef")
    assert 'may be meant as "charges"' in reading.warnings[0]


def test_private_details_stay_out():
    reading = read(
        f"{TRADES},account,to_account,name,note,Mobile No,Holder Name\n"
        f"2025-01-06,{ISIN},gift,9876500001,{PAN},{PAN},9876500001,For {PAN},+91 98765 43210,"
        "98765 43210,Meera"
    )
    row = only(reading).row(0, named=True)
    assert (row["account"], row["to_account"], row["quantity"]) == ("pan-234F", "9876500001", "9876500001")
    assert not any(secret in everything(reading) for secret in (PAN, "43210", "Meera"))
    with pytest.raises(Rejected) as refusal:
        read(f"{TRADES}\n{BUY},{PAN}")
    assert PAN not in str(refusal.value)


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        (b"", "empty"),
        (b'ring the "bank, today', "no header"),
        (bytes(range(256)), "no header"),
        (workbook(Blank=[]), "empty"),
        (archive({"a.csv": TRADES, "b.csv": TRADES}), "unpack"),
        (database("CREATE TABLE notes (text)"), "not a Money Manager backup"),
        ("date,isin,quantity,price,name\n2025-01-02,INEZ00101010,1,2,Zed", "Add a column headed side"),
        ("SYMBOL,NAME,SERIES,ISIN,FACE VALUE", "series"),
        ("Symbol,Date,Open,High,Low,Close", "Symbol"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_other_files_are_unrecognised(content, reason):
    with pytest.raises(Unrecognised, match=reason):
        read(content)


@pytest.mark.parametrize(
    "content",
    [
        BOOK[:-40],
        database()[:-100],
        database()[:-4096],
        b"\xd0\xcf\x11\xe0" + bytes(600),
        f"{TRADES}\n{BUY}\0\0",
    ],
    ids=["workbook", "database within a page", "database at a page", "xls", "text"],
)
def test_cut_files_are_rejected(content):
    with pytest.raises(Rejected, match="cut"):
        read(content)


def test_a_stray_cell_in_the_far_corner_does_not_exhaust_memory():
    book = openpyxl.load_workbook(io.BytesIO(BOOK))
    book.active["XFD1048576"] = "x"
    book.save(content := io.BytesIO())
    with pytest.raises(Rejected, match="stray cell"):
        read(content.getvalue())


@settings(derandomize=True, max_examples=150, deadline=None, database=None)
@given(
    st.sampled_from([BOOK, database(), f"{TRADES}\n{BUY}\n".encode()]), st.floats(0, 1), st.binary(max_size=6)
)
def test_damage_gives_a_reading_or_a_reason(content, where, noise):
    start = int(where * len(content))
    with contextlib.suppress(Rejected, Unrecognised):
        assert read(content[:start] + noise + content[start + len(noise) :]).tables
