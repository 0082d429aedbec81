"""Files as banks really hand them out, and as spreadsheets and editors save them again."""

import json
from datetime import date

import pytest

from pfetl_assets.settings.loading import load_settings
from pfetl_assets.sources.model import Rejected, Unrecognised

from .files import ISIN, STATEMENT, TRADES, only, page, read, workbook, xml_workbook

MOVES = [("2025-01-02", "Tea & buns", "1200.5", None), ("2025-01-03", "Pay", None, "200")]
AMFI = "Scheme Code;ISIN Div Payout/ISIN Growth;ISIN Div Reinvestment;Scheme Name;Net Asset Value;Date"


def moves(content):
    return only(read(content, "statement.xls")).select("date", "narration", "debit", "credit").rows()


@pytest.mark.parametrize(
    "content",
    [
        pytest.param(page(STATEMENT), id="page"),
        pytest.param(page(STATEMENT).encode("utf-16"), id="utf-16"),
        pytest.param(page(STATEMENT).replace("</td>", "").replace("</tr>", ""), id="no end tags"),
        pytest.param(f"<table><tr><td>{page(STATEMENT)}</td></tr></table>", id="nested"),
        pytest.param(page(STATEMENT).replace("<td></td>", "<td>&nbsp;</td>"), id="no-break blanks"),
        pytest.param(
            page(STATEMENT).replace("Pay</td><td>", "Pay").replace("<td>Pay", "<td colspan=2>Pay"), id="span"
        ),
        pytest.param(xml_workbook(STATEMENT), id="xml"),
        pytest.param(
            xml_workbook(STATEMENT)
            .replace('<Cell><Data ss:Type="String"></Data></Cell><Cell>', '<Cell ss:Index="4">')
            .replace('"4"><Data ss:Type="String">8,', '"5"><Data ss:Type="String">8,'),
            id="xml with gaps",
        ),
    ],
)
def test_an_xls_that_is_markup(content):
    assert moves(content) == MOVES


def test_a_page_names_its_account_outside_the_table():
    assert read(page(STATEMENT)).account == "HDFC 1234"


def test_a_cell_that_spans_rows_shifts_nothing():
    rows = [
        ["note", *TRADES.split(",")],
        ["x", "2025-01-06", ISIN, "buy", 1, 2],
        ["2025-01-07", ISIN, "buy", 3, 4],
    ]
    frame = only(read(page(rows).replace("<td>x", '<td rowspan="2">x')))
    assert frame.select("quantity", "price").rows() == [("1", "2"), ("3", "4")]


def test_a_number_cell_in_xml_follows_no_convention():
    rows = [TRADES.split(","), ["2025-01-06", ISIN, "buy", 1.234, "10,5"]]
    assert only(read(xml_workbook(rows), decimal_mark=",")).select("quantity", "price").row(0) == (
        "1.234",
        "10.5",
    )


@pytest.mark.parametrize("text", [page(STATEMENT), xml_workbook(STATEMENT)], ids=["page", "xml"])
def test_cut_markup_is_rejected(text):
    with pytest.raises(Rejected, match="cut"):
        read(text[: text.index("999.50")])


def test_a_garbled_entry_is_not_taken_for_a_footer():
    assert only(read(page([*STATEMENT, ["45/01/2025", "Rent", "1,00.00", "", "88,99.5"]]))).height == 3


def test_another_page_is_unrecognised():
    with pytest.raises(Unrecognised):
        read("<html><body>Your session has expired.</body></html>")


def test_serial_dates_are_read_only_as_a_whole_column():
    def dates(*days):
        return only(read("date,isin,price\n" + "".join(f"{day},{ISIN},5\n" for day in days)))[
            "date"
        ].to_list()

    assert dates(45296, 45335.5) == ["2024-01-05", "2024-02-13"]
    assert dates(45296, "2024-02-13") == ["45296", "2024-02-13"]


@pytest.mark.parametrize(
    "text",
    [
        "TradDt,TckrSymb,SctySrs,HghPric,ClsPric\n11/12/2025,NIL,EQ,2,1\n",
        "Index Name,Date,Close\nNIFTY 50,4/1/2025,5\n",
    ],
)
def test_a_spreadsheets_dates_do_not_follow_the_sources_habit(text):
    with pytest.raises(Rejected, match="date_order"):
        read(text)


def test_names_that_look_alike_are_equal():
    name = "Cafe\u0301\u00a0Fund"
    for content in (f"isin,name\n{ISIN},{name}", workbook(One=[["isin", "name"], [ISIN, name]])):
        assert only(read(content))["name"].to_list() == ["Caf\u00e9 Fund"]


def test_a_note_beside_the_title_hides_no_date():
    header = "Scheme Name,Folio No.,Units,Invested Value,Current Value"
    assert read(f"HOLDINGS AS ON 31 Mar 2025,checked\n{header}\nAcme,1,1,1,1\n").latest == date(2025, 3, 31)


def test_the_account_of_amounts_is_not_taken_for_the_account():
    text = (
        "Account,INR,Income/Expense,Subcategory,Category,Account,Date\n50,50,Expense,,Food,Cash,2025-01-06\n"
    )
    assert only(read(text))["account"].to_list() == ["Cash"]


@pytest.mark.parametrize(
    ("nav", "found"), [("1,234.5", "1234.5"), ("12,5", "12,5"), ("1e999999", "1e999999")]
)
def test_a_nav_is_never_made_into_another_number(nav, found):
    assert only(read(f"{AMFI}\r1;{ISIN};-;Acme;{nav};13-Jan-2025\r"))["nav"].to_list() == [found]


def test_json_as_other_programs_write_it():
    meta = {"scheme_code": 100001.0, "scheme_name": " Acme \ud83d"}
    frame = only(read(json.dumps({"meta": meta, "data": [{"date": "13-01-2025", "nav": "5"}]})))
    assert frame.select("amfi_code", "name").row(0) == ("100001", "Acme ?")


def test_settings_copied_from_a_web_page(tmp_path):
    (copied := tmp_path / "a.toml").write_bytes('[files.a]\r\u00a0account\u00a0=\u00a0"joint"\r'.encode())
    (typed := tmp_path / "b.toml").write_bytes(b'[files.a]\naccount = "joint"\n')
    assert load_settings(copied) == load_settings(typed)
