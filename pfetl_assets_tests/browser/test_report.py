import pytest

from pfetl_assets.home import Home
from pfetl_assets.wording import money
from pfetl_assets_tests import homes
from pfetl_assets_tests.outputs import hostile

pytestmark = pytest.mark.browser


def opened(page, home):
    """Gives what went wrong: errors, and requests for anything but the page."""
    faults, address = [], (home.reports / "report.html").as_uri()
    page.on("console", lambda message: message.type == "error" and faults.append(message.text))
    page.on("pageerror", lambda error: faults.append(str(error)))
    page.on("request", lambda request: request.url != address and faults.append(request.url))
    page.context.set_offline(True)
    page.goto(address)
    return faults


def column(page, title, place):
    return page.locator(
        f".card:visible:has(h3:text-is('{title}')) tbody td:nth-child({place})"
    ).all_inner_texts()


def test_the_demos_report_works_offline_and_shows_the_warehouses_figures(page, tmp_path):
    home = Home(tmp_path / "demo")
    homes.pfetl(home, "demo")
    faults = opened(page, home)

    worths = [
        worth
        for (worth,) in homes.query(
            home, "SELECT net_worth_market FROM gold.Core_Monthly_Fact ORDER BY month"
        )
    ]
    assert money(worths[-1]) in page.locator("#overview").inner_text()
    drawn = page.evaluate("document.querySelector('#net-worth .chart').data[0].y")
    assert drawn == pytest.approx([float(worth) / 1e7 for worth in worths])
    assert page.evaluate("document.querySelector('#net-worth .chart').data.at(-1).name") == "Adjustments"
    assert "KIRAN SPECIMEN" in page.locator("#overview .notices", has_text="To review").inner_text()
    assert column(page, "Loans", 1) == ["Education Loan", "Personal loan 4321"]
    assert page.locator(".chart:visible .main-svg").count() >= page.locator(".chart:visible").count() == 4

    held = homes.query(
        home,
        "SELECT market_value, xirr FROM gold.Investment_By_ISIN WHERE quantity > 0"
        " QUALIFY closing_date = max(closing_date) OVER () ORDER BY market_value DESC",
    )
    assert column(page, "Each holding", 2) == [money(value) for value, _ in held]
    page.locator("#holdings").get_by_role("button", name="XIRR").click()
    assert column(page, "Each holding", 4) == [
        f"{rate:.1%}" for rate in sorted((rate for _, rate in held), reverse=True)
    ]
    taxes = homes.query(
        home, "SELECT capital_gains_tax FROM gold.Tax_Year_Summary WHERE person = 'self' ORDER BY fy DESC"
    )
    assert column(page, "Year by year", 4) == [money(tax) for (tax,) in taxes]

    light = page.evaluate("getComputedStyle(document.body).backgroundColor")
    page.get_by_role("button", name="Light or dark").click()
    assert page.evaluate("getComputedStyle(document.body).backgroundColor") != light
    page.set_viewport_size({"width": 375, "height": 700})
    page.wait_for_function("document.documentElement.scrollWidth <= 375")
    assert page.pdf(path=tmp_path / "report.pdf").startswith(b"%PDF")
    assert faults == []


def test_names_stay_text_and_a_person_can_be_chosen(page, tmp_path):
    home = hostile.make(tmp_path / "home")
    homes.pfetl(home, "report")
    faults = opened(page, home)
    assert (column(page, "Each holding", 1), column(page, "Each holding", 2)) == (
        [hostile.MARKUP],
        ["₹1,02,050"],
    )
    page.get_by_label("Whose holdings and tax").select_option("<b>spouse")
    assert column(page, "Each holding", 2) == ["₹4,550"]
    assert "for self" not in page.locator("#tax").inner_text()
    assert (page.locator("img").count(), faults) == (0, [])
