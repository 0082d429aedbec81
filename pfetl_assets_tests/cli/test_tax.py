"""`tax`, on a household small enough to work out by hand."""

import csv
import shutil

import openpyxl
import polars as pl
import pytest

from pfetl_assets.filing.form_112a import usual_header
from pfetl_assets.home import Home, folder_name
from pfetl_assets_tests.homes import make_home, pfetl, publish

SPOUSE = "../her"
FILES = {
    "instruments.csv": """isin,name,tax_type,currency,fmv_2018
INE009A01021,=Infosys(),listed_equity,INR,300
INE467B01029,TCS,listed_equity,INR,
US0378331005,=Apple(),foreign_equity,USD,
""",
    "trades.csv": """date,isin,side,quantity,price,account,fx_rate,foreign_tax
2017-01-02,INE009A01021,buy,1010,100,mine,,
2023-05-02,INE009A01021,sell,10,350,mine,,
2024-09-02,INE009A01021,sell,1000,1500,mine,,
2023-06-01,INE467B01029,buy,10,3000,mine,,
2023-08-01,INE467B01029,sell,10,1950,mine,,
2024-10-01,INE467B01029,buy,10,3000,mine,,
2024-10-01,INE467B01029,sell,10,3100,mine,,
2024-02-01,US0378331005,buy,10,100,mine,75,
2024-08-16,US0378331005,dividend,10,1,mine,84,2.5
2024-08-20,US0378331005,sell,10,200,mine,84,
2024-11-04,INE467B01029,sell,3,4000,hers,,
""",
    "SBI_REFERENCE_RATES_USD.csv": "DATE,TT BUY\n2024-02-01 09:00,82\n2024-07-31 09:00,83\n",
}


@pytest.fixture(scope="module")
def first(tmp_path_factory):
    home = make_home(tmp_path_factory.mktemp("tax"), FILES)
    home.settings_file.write_text(f'[people]\n"{SPOUSE}" = ["hers"]\n')
    assert not publish(home).failures
    return home


@pytest.fixture
def home(first, tmp_path):
    return Home(shutil.copytree(first.path, tmp_path / "home"))


def lines(home, *arguments):
    return [" ".join(line.split()) for line in pfetl(home, "tax", *arguments).stdout.splitlines()]


def rows(home, name, fy="2024-25"):
    with (home.reports / "tax" / fy / "self" / name).open(encoding="utf-8-sig", newline="") as file:
        return list(csv.reader(file))


def test_the_year_is_printed_in_lakhs(home):
    printed = lines(home, "2024-25", "--person", "self")
    for line in (
        "short slab 30% ₹91,000.00 ₹10,000.00 ₹0.00 ₹81,000.00",
        "long 112A 12.5% ₹12,00,000.00 ₹0.00 ₹1,25,000.00 ₹10,75,000.00",
        "Total income ₹12,82,830.00 ₹12,82,830.00",
        "Basic exemption used by those ₹2,17,170.00 ₹1,67,170.00",  # 3 and 2.5 lakh, less 82,830
        "Tax at special rates ₹1,07,228.75 ₹1,13,478.75",
        "Tax ₹1,11,517.90 ₹1,18,017.90",
        "The new regime is cheaper by ₹6,500. The form is ITR-3.",
        "convert_each_leg ₹91,000.00 ₹83,000.00",
        "The year has not ended in the published data.",
    ):
        assert line in printed
    assert "is an estimate" in " ".join(printed)


def cells(path):
    return {str(cell.value) for sheet in openpyxl.load_workbook(path) for row in sheet for cell in row}


def test_a_pack_has_the_computation_and_nothing_of_anyone_else(home):
    lines(home, "2024-25")
    own = cells(home.reports / "tax/2024-25/self/tax-pack.xlsx")
    assert {"Total income", "1282830", "INE009A01021"} <= own
    assert [cell for cell in own if "hers" in cell.split() or SPOUSE in cell] == []


def test_an_export_can_be_of_one_person_and_year(home):
    pfetl(home, "export", "--format", "parquet", "--person", "self", "--fy", "2023-24")
    (events,) = home.exports.rglob("f_Tax_Events.parquet")
    assert pl.read_parquet(events).select("person", "fy").unique().rows() == [("self", "2023-24")]
    tables = [pl.read_parquet(path) for path in events.parent.glob("*.parquet")]
    assert not any(
        "hers" in map(str, row) or SPOUSE in map(str, row) for table in tables for row in table.rows()
    )


def test_a_line_of_the_computation_is_traced_to_its_row(home):
    trail = pfetl(
        home, "explain", "Tax_Computation", "person=self", "fy=2024-25", "regime=new", "other_sources"
    )
    assert ("₹830.00" in trail.stdout, "trades.csv, row 10" in trail.stdout) == (True, True)


def test_an_incomplete_year_says_what_to_add(home):
    text = " ".join(lines(home, "2024-25", "--person", SPOUSE))
    assert "Incomplete" in text
    assert "DATE,INE467B01029,buy,QUANTITY,PRICE,hers" in text


def test_the_schedules_are_written_and_hold_no_formula(home):
    lines(home, "2024-25")
    assert [",".join(row) for row in rows(home, "schedule-112a.csv")[1:]] == [
        "BE,AE,INE009A01021,Infosys,1000,1500,1500000,300000,100000,300000,300,300000,0,300000,1200000"
    ]
    assert [",".join(row) for row in rows(home, "advance-tax-periods.csv")[1:]] == [
        "short,slab,30%,0,81000,0,0,0",
        "long,112A,12.5%,0,1200000,0,0,0",
    ]
    asset = dict(zip(*rows(home, "schedule-fa-a3.csv"), strict=True))
    assert (asset["Name of entity"], asset["Initial value"], asset["Closing value"]) == (
        "'=Apple()",
        "82000",
        "",
    )
    assert "2024 has not ended" in asset["Notes"]
    dividend = dict(zip(*rows(home, "foreign-dividends.csv"), strict=True))
    assert (dividend["Dividend in rupees"], dividend["Tax withheld in rupees"]) == ("830", "207.5")


def test_an_earlier_year_has_no_column_1b(home):
    lines(home, "2023-24")
    header, row = rows(home, "schedule-112a.csv", "2023-24")
    assert (len(header), len(row), header[1], row[1]) == (14, 14, "ISIN Code(2)", "INE009A01021")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "cp1252"])
def test_a_templates_header_is_copied_to_the_byte(home, tmp_path, encoding):
    header = usual_header("2024-25").line.decode().replace(" ", "\xa0").encode(encoding)
    (template := tmp_path / "112A.csv").write_bytes(header + b"\r\nan,example\r\n")
    lines(home, "2024-25", "--template", str(template))
    written = (home.reports / "tax/2024-25/self/schedule-112a.csv").read_bytes()
    assert written.startswith(header + b"\r\nBE,AE,")


@pytest.mark.parametrize(
    ("content", "complaint"),
    [
        (b"", "row 1 is not"),
        (b"PK\x03\x04\x00\xff", "Download"),
        (usual_header("2023-24").line, "lacks column 1b"),
        (usual_header("2024-25").line.replace(b"(8)", b"(9)"), "Cost of acquisition(8)"),
    ],
)
def test_a_wrong_template_is_refused_before_anything_is_written(home, tmp_path, content, complaint):
    (template := tmp_path / "112A.csv").write_bytes(content)
    assert complaint in pfetl(home, "tax", "2024-25", "--template", str(template), status=2).stderr
    assert not home.reports.exists()


@pytest.mark.parametrize("year", ["2024", "2024-26", "2031-32", "../.."])
def test_a_wrong_year_lists_the_years(first, year):
    assert "2023-24, 2024-25." in pfetl(first, "tax", year, status=2).stderr


def test_a_wrong_person_lists_the_people(first):
    assert 'Did you mean "self"' in pfetl(first, "tax", "2024-25", "--person", "Self", status=2).stderr


def test_stale_schedules_go_and_other_files_stay(home):
    year = home.reports / "tax" / "2023-24"
    stale, former, own = (
        year / "self/foreign-dividends.csv",
        year / "old/schedule-112a.csv",
        year / "self/itr.pdf",
    )
    for path in (stale, former, own):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text("before")
    lines(home, "2023-24", "--person", "self")
    assert (stale.exists(), former.exists()) == (False, True)
    lines(home, "2023-24")
    assert (former.parent.exists(), own.exists()) == (False, True)


def test_every_name_gets_a_safe_folder_of_its_own():
    people = ["..", "", "a/b", "a\\b", "a_b", "Mum", "mum", "NUL", "x" * 300, "x" * 301, "माँ"]
    names = [folder_name(person, people) for person in people]
    assert len({name.casefold() for name in names}) == len(people)
    assert all(0 < len(name) < 60 and not set(name) & set("./\\") for name in names)
    assert set(names) & set(people) == {"a_b", "माँ"}
