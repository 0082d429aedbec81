import csv
import shutil
from decimal import Decimal

import openpyxl
import polars as pl
import pytest

from pfetl_assets.home import Home
from pfetl_assets.report.render import write_report
from pfetl_assets_tests import homes, tiny
from pfetl_assets_tests.books.cases import hdfc
from pfetl_assets_tests.brokers import files as zerodha
from pfetl_assets_tests.cas.statements import FUND, cas, folio, row
from pfetl_assets_tests.homes import pfetl
from pfetl_assets_tests.investments.portfolios import ABROAD
from pfetl_assets_tests.outputs import hostile
from pfetl_assets_tests.outputs.hostile import ARRAY, FORMULA, MARKUP, SHARE, SHEET_XML
from pfetl_assets_tests.tax.test_gains import SBI


def report_of(home):
    pfetl(home, "report")
    return (home.reports / "report.html").read_text("utf-8")


def test_the_report_keeps_names_as_text_and_says_what_would_fill_an_empty_section(home):
    page = report_of(home)
    assert (MARKUP in page, "<b>spouse" in page) == (False, False)
    assert "&lt;/script&gt;&lt;img" in page
    assert "needs three complete months" in page


def test_the_report_tells_which_past_months_the_last_run_changed(home, tmp_path):
    copy = Home(shutil.copytree(home.path, tmp_path / "copy"))
    (copy.inbox / "a.mmbak").unlink()
    homes.put(copy, {"trades.csv": hostile.TRADES.replace("sell,50", "sell,60")})
    homes.publish(copy)
    changes = homes.query(copy, "SELECT was, is_now FROM meta.m_Changes WHERE period = '2024-06'")
    assert changes == [(150 * 700, 140 * 700)]
    assert "2025-02: net worth was" in report_of(copy)


def test_a_bank_statement_alone_is_traced_falls_due_and_claims_no_gains(tmp_path):
    home = homes.make_home(tmp_path, {"bank.csv": hdfc(("01/01", "NEFT CR SALARY", 900))})
    homes.publish(home)
    page = report_of(home)
    assert "Bank statement for HDFC 1234: the last ends on 1 Jan 2025." in page
    assert ("Both regimes, 2024-25" in page, "Tax on gains" in page) == (True, False)
    assert "narration: NEFT CR SALARY" in pfetl(home, "explain", "Core_Monthly_Fact").stdout


def test_a_cas_and_a_tradebook_show_charges_intraday_gains_and_an_incomplete_year(tmp_path):
    bought = row("2023-02-01", "PURCHASE", 100, 1000), row("2023-02-01", "STAMP_DUTY_TAX", amount=2)
    sold = row("2024-05-02", "REDEMPTION", -50, -1000)
    files = {
        "cas.pdf": cas(folio(*bought, sold), folio(sold, number="2", opening=50)),
        zerodha.TRADEBOOK: zerodha.tradebook(zerodha.fill(1), zerodha.fill(2, side="sell", price="105")),
    }
    home = homes.make_home(tmp_path, files)
    homes.publish(home)
    trail = pfetl(home, "explain", "Tax_Year_Summary", "fy=2024-25").stdout
    wanted = ("with charges of ₹2.00", f"folio: 111 | isin: {FUND}", "not in the total", "EQ.csv, row 3")
    assert [words for words in wanted if words not in trail] == []
    page = report_of(home)
    assert "2024-25 (incomplete)" in page
    assert 'data-label="Intraday" data-order="50.0"' in page


def test_a_foreign_sale_shows_the_purchases_rate_if_its_tax_uses_it(tmp_path):
    files = {
        "instruments.csv": f"isin,name,tax_type\n{ABROAD},Abroad,foreign_equity\n",
        "SBI_REFERENCE_RATES_USD.csv": SBI + "2022-01-03 09:00,,74,75,74,75,73,76,73,76\n",
        "trades.csv": "date,isin,side,quantity,price,fx_rate\n"
        f"2022-01-03,{ABROAD},buy,10,100,\n2022-06-01,{ABROAD},buy,10,100,77\n2024-09-16,{ABROAD},sell,20,200,84\n",
    }
    home = homes.make_home(tmp_path, files)

    def trail(method):
        home.settings_file.write_text(f'[tax]\nforeign_method = "{method}"\n')
        homes.publish(home)
        return " ".join(pfetl(home, "explain", "f_Tax_Events").stdout.split())

    each_leg = trail("convert_each_leg")
    wanted = (
        "TT buying rate 83 of 2024-08-30",
        "purchase's rate, 74 for one USD on 2022-01-03",
        "from the source sbi",
        "USD.csv, row 5",
        "purchase's rate, 77 for one USD on 2022-06-01",
    )
    assert [words for words in wanted if words not in each_leg] == []
    assert "purchase's rate" not in trail("convert_gain")


def test_a_run_writes_the_report(first_run):
    assert "Household report" in (first_run[0].reports / "report.html").read_text("utf-8")


def test_a_stopped_run_is_named_above_the_last_good_figures(home, tmp_path):
    copy = Home(shutil.copytree(home.path, tmp_path / "copy"))
    homes.put(copy, {"trades.csv": hostile.TRADES.replace("sell,50", "sell,fifty")})
    pfetl(copy, "run", status=1)
    for page in ((copy.reports / "report.html").read_text("utf-8"), report_of(copy)):
        banner, figures = page.split('<div id="drafts"')
        assert [
            words for words in ("trades.csv row 3", "Correct each row", "Written on") if words not in banner
        ] == []
        assert ("Net worth" in figures, "Nothing needs attention" in figures) == (True, False)


@pytest.mark.parametrize(
    ("name", "text", "words"),
    [
        ("inbox/trades.csv", "date,isin,side,quantity,price\n2025-01-01,X,buy,ten,5\n", "row 2"),
        ("pfetl.toml", "budgit = 1", "budgit"),
    ],
)
def test_a_first_run_that_stops_writes_a_report_that_says_why(tiny_home, name, text, words):
    shutil.rmtree(tiny_home.reports, ignore_errors=True)
    (tiny_home.path / name).write_text(text)
    pfetl(tiny_home, "run", status=1 if name.endswith("csv") else 2)
    page = (tiny_home.reports / "report.html").read_text("utf-8")
    assert ("The last run stopped" in page, words in page) == (True, True)


def test_a_failed_report_leaves_the_publication_and_the_exports(tiny_home, monkeypatch):
    """The real report fails on the tiny registry, which has none of its tables."""
    monkeypatch.setattr("pfetl_assets.report.render.write_report", write_report)
    tiny_home.settings_file.write_text('[export]\nformats = ["parquet"]\n')
    homes.put(tiny_home, tiny.trades_file(25))
    result = pfetl(tiny_home, "run", "--json")
    assert "FULLY_COMMITTED" in result.stdout
    assert "the report could not be written" in result.stderr
    assert pl.read_parquet(tiny_home.exports / "parquet" / "Units.parquet")["quantity"].to_list() == [25]


def test_a_gain_is_traced_to_both_rows_as_typed_the_split_and_the_rule(home):
    trail = pfetl(home, "explain", "f_investment_realized_events", f"isin={SHARE}", "fy=2024-25").stdout
    wanted = (
        "gain ₹9,987.50",
        "trades.csv, row 3",
        "trades.csv, row 2",
        "price: 1,000.50",
        "date: 10/01/2023",
    )
    for words in (*wanted, "Split on 2024-03-01", "actions.csv, row 2", "Rule equity_april_2024"):
        assert words in trail


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (
            ["Investment_By_ISIN", f"isin={SHARE}"],
            ["157 of", "Price ₹650.0000 of 2025-01-13", "trades.csv, row 4"],
        ),
        (["Investment_By_Person", "person=<b>spouse"], ["7 of", "trades.csv, row 4"]),
        (
            ["Tax_Year_Summary", "person=self", "fy=2024-25"],
            ["Long-term, section 112A", "exemption ₹9,987.50", "row 3"],
        ),
        (
            ["Core_Monthly_Fact", "month=2025-01"],
            ["Income ₹9,000.00", "a.mmbak, sheet INOUTCOME, row 2", "\\x1b[2J"],
        ),
        (["d_Asset_Subcategory", f"account={FORMULA}"], ["sheet ASSETS"]),
    ],
)
def test_other_figures_are_traced_too(home, arguments, words):
    trail = pfetl(home, "explain", *arguments).stdout
    assert [each for each in words if each not in trail] == []


@pytest.mark.parametrize(
    ("arguments", "status", "words"),
    [
        (["Core_Montly_Fact"], 2, 'Did you mean "gold.Core_Monthly_Fact"'),
        (["Core_Monthly_Fact", "mnth=2025-01"], 2, 'Did you mean "month"'),
        (["Core_Monthly_Fact", "month=soon"], 2, "does not suit"),
        (["Core_Monthly_Fact", "2025-01"], 2, "COLUMN=VALUE"),
        (["Core_Monthly_Fact", "expenses"], 2, 'Did you mean "expense"'),
        (["Tax_Year_Summary", "fy=' OR true --"], 1, "has no row"),
    ],
)
def test_explain_says_what_is_wrong_with_a_question(home, arguments, status, words):
    assert words in pfetl(home, "explain", *arguments, status=status).stderr


def test_each_export_keeps_amounts_and_never_makes_a_formula(home):
    for form in ("parquet", "csv", "xlsx"):
        pfetl(home, "export", "--format", form)
    income = pl.read_parquet(home.exports / "parquet" / "f_Income_Transactions.parquet")
    assert income.select("category", "amount").rows() == [(FORMULA, Decimal(9000))]
    with (home.exports / "csv" / "f_Income_Transactions.csv").open(encoding="utf-8") as file:
        assert [(row["category"], row["amount"]) for row in csv.DictReader(file)] == [
            (f"'{FORMULA}", "9000.00")
        ]
    sheet = openpyxl.load_workbook(home.exports / "pfetl.xlsx", read_only=True)["d_Asset_Subcategory"]
    kinds = {row[0].value: row[0].data_type for row in sheet.iter_rows(min_row=2)}
    assert [kinds.get(name) for name in (FORMULA, ARRAY, SHEET_XML)] == ["s"] * 3


def test_a_failed_export_leaves_the_last_one_whole(home, monkeypatch):
    pfetl(home, "export", "--format", "csv")
    before = sorted(home.exports.rglob("*"))
    monkeypatch.setattr("pfetl_assets.exporting.tables._escaped_text", lambda *_: "SELECT error('disk full')")
    pfetl(home, "export", "--format", "csv", status=1)
    assert sorted(home.exports.rglob("*")) == before


def test_tables_and_columns_carry_their_descriptions(home):
    undescribed = "SELECT table_name FROM duckdb_{}() WHERE schema_name = 'gold' AND comment IS NULL"
    assert (
        homes.query(home, undescribed.format("tables"))
        == homes.query(home, undescribed.format("columns"))
        == []
    )
