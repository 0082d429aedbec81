"""The report, used as a person would use it."""

import csv
import shutil
from decimal import Decimal

import pytest
from playwright.sync_api import expect

from pfetl_assets.home import Home
from pfetl_assets.wording import money
from pfetl_assets_tests import homes
from pfetl_assets_tests.books.cases import bank, other_bank
from pfetl_assets_tests.outputs import hostile

pytestmark = pytest.mark.browser
SETTINGS = '[people]\nmeera = []\n[accounts."HDFC 1234".owners]\nself = 0.3333\nmeera = 0.6667\n'
FILES = {
    "joint.csv": bank(
        ("01/01", "NEFT CR-SALARY", 90_000.55),
        ("10/01", "UPI-SWIGGY", -700.01),
        ("05/02", "ACH D- ACME FINANCE EMI", -12_000),
        ("10/02", "UPI-SWIGGY", -500.05),
        ("10/02", "UPI-SWIGGY", -500.05),
        ("12/02", "UPI-BIGBASKET", -9000),
        ("04/03", "IMPS-412345678901-NILA VARMA-XXXXXXXX5678", -7000),
        ("15/03", "UPI-KIRAN SPECIMEN", -45_000),
        ("16/03", "UPI-BIGBASKET-REFUND", 100.03),
    ),
    "own.csv": other_bank(
        ("03/02", "NEFT CR-SALARY", 5000),
        ("04/03", "UPI-UBER", -333.33),
        ("04/03", "IMPS-412345678901-NILA VARMA-XXXXXXXX1234", 7000),
    ),
    "corrections.csv": "date,amount,category,note\n2025-02-12,9000,Gifts,For Amma\n",
}


def published(home):
    assert not homes.publish(home).failures
    homes.pfetl(home, "report")
    return home


@pytest.fixture(scope="module")
def couple(tmp_path_factory):
    home = homes.make_home(tmp_path_factory.mktemp("couple"), FILES)
    home.settings_file.write_text(SETTINGS)
    return published(home)


@pytest.fixture
def visit(page):
    """Opens a view offline. The test fails on any error, and on any request for something else."""
    faults = []
    page.set_default_timeout(10_000)
    page.on("console", lambda message: message.type == "error" and faults.append(message.text))
    page.on("pageerror", lambda error: faults.append(str(error)))
    page.on(
        "request", lambda sent: sent.url.startswith(("file:", "data:", "blob:")) or faults.append(sent.url)
    )
    page.context.set_offline(True)

    def opened(home, view=""):
        page.goto("about:blank")
        page.goto(f"{(home.reports / 'report.html').as_uri()}#{view}")
        page.locator("section:visible").first.wait_for()

    yield opened
    assert faults == []


def tile(page, name):
    return page.locator(f"section:visible .tiles > div:has(dt:text-is('{name}')) .big")


def rows(page, title):
    found = page.locator(f".card:visible:has(> h3:text-is('{title}')) tbody tr")
    return [row.split("\t") for row in found.all_inner_texts()]


def exact(amount):
    return money(amount, places=2)


def saved(page, button, folder):
    with page.expect_download() as download:
        page.get_by_role("button", name=button).click()
    download.value.save_as(path := folder / download.value.suggested_filename)
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def test_a_category_opens_to_its_entries_and_an_entry_to_its_row(page, visit, couple):
    visit(couple, "cash-flow")
    page.get_by_label("Period").select_option("2025-02")
    page.get_by_label("Person").select_option("meera")
    heading = page.locator("h2:visible").first
    expect(heading).to_have_text("Cash flow · meera · February 2025")
    page.locator(".card:has(h3:text-is('Spending by category'))").get_by_role("link", name="Gifts").press(
        "Enter"
    )
    expect(tile(page, "Spending")).to_have_text("₹6,000.30")
    page.locator("section:visible tbody a").press("Enter")
    for words in (
        "Expense: Gifts",
        "Row 2 of corrections.csv says so.",
        "joint.csv, row 10",
        "UPI-BIGBASKET",
        "9000.00",
    ):
        expect(page.get_by_role("dialog")).to_contain_text(words)
    page.reload()
    expect(page.get_by_role("dialog")).to_contain_text("For Amma")
    page.go_back()
    page.go_back()
    expect(heading).to_have_text("Cash flow · meera · February 2025")
    expect(page.get_by_label("Person")).to_have_value("meera")

    page.locator(".chart:visible .bars").nth(1).locator(".point").nth(2).hover(force=True)
    page.locator(".hovertext").wait_for()
    page.mouse.down()
    page.mouse.up()
    expect(heading).to_have_text("Entries · meera · March 2025")
    page.emulate_media(media="print")
    expect(page.get_by_text("Only side: expense")).to_be_visible()


@pytest.mark.parametrize("person", ["", "self", "meera"])
def test_totals_are_the_warehouses_to_the_paisa(page, visit, couple, person):
    whose = f"person = '{person}'" if person else "true"
    sql = (
        f"SELECT sum(income), sum(expense), sum(net_worth_market) FROM gold.Core_By_Person WHERE {whose} AND "
    )
    ((income, expense, worth),) = homes.query(couple, f"{sql} month = '2025-02-01'")
    visit(couple, f"all?period=2025-02&person={person}")
    assert rows(page, "Spending by category")[-1][:2] == ["Total", exact(expense)]
    assert rows(page, "Income by category")[-1][:2] == ["Total", exact(income)]
    assert rows(page, "Accounts")[-1][-1] == rows(page, "From start to end")[-1][-1] == exact(worth)
    visit(couple, f"entries?period=2025&person={person}")
    expect(tile(page, "Spending")).to_have_text(exact(homes.query(couple, f"{sql} true")[0][1]))


def test_a_search_has_totals_survives_a_reload_and_is_saved(page, visit, couple, tmp_path):
    visit(couple, "entries")
    page.get_by_label("Search").fill("swiggy")
    expect(tile(page, "Spending")).to_have_text("₹1,700.11")
    page.get_by_label("At most").fill("600")
    page.reload()
    expect(tile(page, "Spending")).to_have_text("₹1,000.10")
    assert [(row["date"], row["amount"]) for row in saved(page, "Save as CSV", tmp_path)] == [
        ("2025-02-10", "-500.05")
    ] * 2


def mend(page, *parts):
    """Each part is a kind, a target and, but for the last, an amount."""
    dialog = page.get_by_role("dialog")
    for kind, target, *amount in parts:
        dialog.get_by_label("It is").last.select_option(kind)
        dialog.get_by_label("Category or account").last.fill(target)
        if amount:
            dialog.get_by_role("button", name="Split").click()
            dialog.locator("[name=amount]:visible").last.fill(*amount)
    dialog.get_by_role("button", name="Keep the change").click()
    expect(dialog).to_be_hidden()


def test_corrections_go_through_a_run_and_come_back(page, visit, couple, tmp_path):
    home = Home(shutil.copytree(couple.path, tmp_path / "home"))
    visit(home, "review")
    page.get_by_role("link", name="KIRAN SPECIMEN").click()
    mend(page, ("transfer_to", "Loan to Kiran"))
    page.get_by_label("Balance").fill("1,00,000")
    page.get_by_label("Rate").fill("12")
    page.get_by_role("button", name="Keep the answer").click()
    visit(home, "entries?period=2025-02")
    page.locator("section:visible tbody tr", has_text="For Amma").get_by_role("link").click()
    mend(page, ("category", hostile.FORMULA, "2500.50"), ("category", hostile.MARKUP.replace("/", "")))
    page.locator("section:visible tbody tr", has_text="SWIGGY").first.get_by_role("link").click()
    mend(page, ("category", "Pets"))
    page.reload()
    expect(page.locator("#drafts summary")).to_have_text("4 unsaved changes")

    assert f"'{hostile.FORMULA}" in [
        line["category"] for line in saved(page, "Save the corrections", home.inbox)
    ]
    saved(page, "Save the balances", home.inbox)
    expect(page.locator("#drafts summary")).to_have_text("Saved, and waiting for a run")
    visit(published(home), "cash-flow?period=2025")
    spent = {name: amount for name, amount, *_ in rows(page, "Spending by category")}
    wanted = {
        hostile.FORMULA: "2500.5",
        hostile.MARKUP.replace("/", ""): "6499.5",
        "Pets": "500.05",
        "Food / Eating out": "1200.06",
    }
    assert {name: spent.get(name) for name in wanted} == {
        name: exact(Decimal(amount)) for name, amount in wanted.items()
    }
    assert {"Gifts", "Uncategorised", "Loans / EMI"} & spent.keys() == set()
    expect(page.locator("#drafts")).to_be_empty()
    assert homes.query(home, "FROM gold.Review_Queue WHERE question = 'correction'") == []


def test_each_leg_of_a_transfer_is_mended_alone_and_mending_many_spares_a_split(
    page, visit, couple, tmp_path
):
    home = Home(shutil.copytree(couple.path, tmp_path / "home"))
    homes.put(home, {"split.csv": "date,amount,category,part\n2025-01-10,700.01,Gifts,200\n"})
    visit(published(home), "entries?text=7000&account=HDFC+5678")
    page.locator("section:visible tbody a").click()
    form = page.locator(".card:has(> h3:text-is('Mend ₹7,000.00 in HDFC 5678'))")
    form.get_by_label("Category or account").fill("Salary")
    form.get_by_role("button", name="Keep the change").click()
    visit(home, "entries?category=Expense:+Food+/+Eating+out")
    page.get_by_text("Mend all 2 entries").click()
    page.get_by_label("Category or account").fill("Pets")
    page.get_by_role("button", name="Keep the change").click()
    assert sorted(
        (line["amount"], line["nth"], line["category"])
        for line in saved(page, "Save the corrections", tmp_path)
    ) == [
        ("+7000.00", "", "Salary"),
        ("-500.05", "1", "Pets"),
        ("-500.05", "2", "Pets"),
    ]


def test_names_stay_text(page, visit, tmp_path):
    home = hostile.make(tmp_path / "home")
    homes.pfetl(home, "report")
    visit(home, "all")
    assert rows(page, "Each holding")[0][:2] == [hostile.MARKUP, "₹1,02,050"]
    assert hostile.MARKUP in [row[0] for row in rows(page, "Accounts")]
    assert f"'{hostile.FORMULA}" in [row["account"] for row in saved(page, "Save as CSV", tmp_path)]
    page.get_by_label("Person").select_option("<b>spouse")
    expect(page.locator("[data-name=holdings] h2")).to_have_text("Holdings · <b>spouse")
    assert rows(page, "Each holding")[0][1] == "₹4,550"
    assert (page.locator("img").count(), page.title()[:9]) == (0, "Household")


def test_the_demo_fits_a_small_phone_keeps_its_theme_and_prints(page, visit, tmp_path):
    home = Home(tmp_path / "demo")
    homes.pfetl(home, "demo")
    page.set_viewport_size({"width": 320, "height": 700})
    visit(home, "all")
    expect(page.locator(".chart:visible:has(.main-svg)")).to_have_count(5)
    worths = homes.query(home, "SELECT net_worth_market * 100 FROM gold.Core_Monthly_Fact ORDER BY month")
    assert page.evaluate("document.querySelector('.chart').data[0].y") == [int(worth) for (worth,) in worths]
    overflowing = (
        "[document.documentElement, ...document.querySelectorAll('.scroll')].filter(e => e.scrollWidth > "
        "e.clientWidth)"
    )
    assert page.evaluate(f"{overflowing}.map(e => e.innerText.slice(0, 80))") == []

    page.set_viewport_size({"width": 1200, "height": 700})
    page.get_by_role("columnheader", name="XIRR").press("Enter")
    rates = [float(row[3].rstrip("%")) for row in rows(page, "Each holding")[:-1]]
    assert rates == sorted(rates, reverse=True)
    page.get_by_role("button", name="Light or dark").click()
    page.reload()
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")
    assert page.pdf(path=tmp_path / "report.pdf").startswith(b"%PDF")
