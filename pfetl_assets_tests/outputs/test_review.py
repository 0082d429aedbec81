"""The review queue at the end of a run, in `review` and in the report; and the report's other household figures."""

import html
import json
import re
import shutil
import subprocess
import zlib
from base64 import b64decode

import pytest

from pfetl_assets.home import Home
from pfetl_assets.wording import money
from pfetl_assets_tests import homes
from pfetl_assets_tests.homes import pfetl, pfetl_json, query


@pytest.fixture
def copy(books, tmp_path):
    return Home(shutil.copytree(books.path, tmp_path / "copy"))


@pytest.fixture(scope="module")
def page(books):
    pfetl(books, "report")
    return (books.reports / "report.html").read_text("utf-8")


def test_review_lists_every_doubt_largest_first_with_its_place(books):
    items = pfetl_json(books, "review")
    assert [(item["question"], item["amount"], item["file"], item["row"]) for item in items] == [
        ("correction", "80000.00", "corrections.csv", 3),
        ("unexplained", "45000.00", "joint.csv", 9),
        ("unexplained", "9000.00", "joint.csv", 10),
        ("uncategorised", "6000.00", "asha.csv", 4),
        ("rule", None, None, None),
    ]
    listing = pfetl(books, "review").stdout
    assert re.findall(r"(?m)^(\d)\. ", listing) == list("12345")
    assert [item["why"] for item in items if item["why"] not in listing] == []
    assert "\x1b" not in listing


@pytest.mark.parametrize("has_the_columns", [True, False])
def test_a_printed_line_settles_its_doubt_when_pasted(copy, has_the_columns):
    corrections = copy.inbox / "corrections.csv"
    if not has_the_columns:
        corrections.write_text("date,amount,person\n2025-02-10,500,asha\n")
    lines = pfetl(copy, "review").stdout.replace("CATEGORY", "Tuition given").splitlines()
    (place,) = (number for number, line in enumerate(lines) if line.startswith("2025-03-10,"))
    if has_the_columns:
        assert "corrections.csv" in lines[place - 1]
        corrections.write_text(corrections.read_text() + lines[place] + "\n")
    else:
        assert "new CSV file" in lines[place - 2]
        homes.put(copy, {"more.csv": "\n".join(lines[place - 1 : place + 1])})
    assert not homes.publish(copy).failures
    assert query(copy, "SELECT category FROM silver.f_Income_Transactions WHERE amount = 45000") == [
        ("Tuition given",)
    ]
    assert "KIRAN" not in pfetl(copy, "review").stdout


def test_a_run_ends_with_the_three_largest_and_tells_each_doubt_once(copy):
    result = pfetl(copy, "run")
    assert re.findall(r"(?m)^(\d)\. ", result.stderr) == list("123")
    assert result.stderr.endswith("review` lists these and 2 more.\n")
    assert result.output.count("It finds no entry") == 1
    assert result.output.count('The rule for "no such shop"') == 1
    assert "asha: ₹1,07,700" in result.stdout
    assert "self: ₹50,51,340" in result.stdout


def test_a_home_with_no_doubts_says_so(tmp_path):
    home = homes.make_home(tmp_path)
    homes.publish(home)
    assert (pfetl(home, "review").stdout, pfetl_json(home, "review")) == ("Nothing needs review.\n", [])


def test_a_warehouse_with_no_journal_asks_for_a_run(copy):
    homes.tamper(copy, "DROP TABLE gold.Review_Queue")
    assert "`pfetl run` brings it up to date" in pfetl(copy, "review", status=1).stderr


def cells(page, title):
    """Of the table with that title, row by row."""
    body = page.partition(f"<h3>{html.escape(title).replace('&#x27;', '&#39;')}</h3>")[2].partition(
        "</table>"
    )[0]
    return [re.findall(r"<td[^>]*>(?:<a [^>]*>)?([^<]*)", row) for row in body.split("<tr>")[2:]]


def test_the_report_shows_each_loan(books, page):
    ((interest,),) = query(books, "SELECT sum(interest) FROM gold.Loan_Schedule WHERE is_projected")
    assert cells(page, "What is owed")[0] == [
        "Personal loan 4321",
        "₹81,910",
        "12.00%",
        money(interest),
        "5 Dec 2025",
    ]


def test_the_pages_script_is_given_each_persons_worth_and_a_first_value_as_an_adjustment(page):
    books = json.loads(zlib.decompress(b64decode(re.search(r'id="books">(.*?)<', page)[1])))
    months = books["tables"]["months"]
    assert sorted(filter(None, months["adjustments"])) == [-9_000_000, 500_500_000]
    assert {505_134_000, 10_770_000} <= set(months["net_worth_market"])


def test_the_report_opens_with_the_queue_and_tells_each_doubt_once(page):
    overview = page.partition('<section data-name="overview"')[2].partition("</section>")[0]
    assert "Money from KIRAN SPECIMEN: ₹45,000" in overview
    assert overview.count("It finds no entry") == 1


def test_the_reports_hint_runs_as_typed_in_any_folder(page):
    hint = html.unescape(re.search(r"<footer>.*<code>(.*?)</code>", page, re.S)[1])
    printed = subprocess.check_output(hint, shell=True, env={}, cwd="/", encoding="utf-8")
    assert printed.startswith("net_worth_market of March 2025: ₹51,59,040.00")
