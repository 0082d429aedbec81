"""One sitting at `pfetl ui`. The steps share a server, which is slow to start."""

import re
from datetime import date

import pytest

from pfetl_assets.demo.layouts import yahoo
from pfetl_assets.market.model import ASSETS
from pfetl_assets.reference.trading_days import business_days
from pfetl_assets_tests.browser.dagster_ui import serving
from pfetl_assets_tests.browser.mfapi import CODE, FUND, nav, standing_in
from pfetl_assets_tests.homes import make_home, put, query

pytestmark = pytest.mark.browser

HEADER = "date,isin,side,quantity,price,name\n"
BOUGHT, QUARTER_END = date(2025, 1, 1), date(2025, 3, 31)


def test_the_warehouse_keeps_itself_current_and_shows_what_is_wrong(page, tmp_path):
    home = make_home(tmp_path / "home")
    with standing_in() as (url, asked):
        home.settings_file.write_text(f'[market]\nproviders = ["mfapi"]\nurls.mfapi = "{url}"\n')
        with serving(home.path) as ui:
            for step in (drop_a_file, backfill_three_months, publish_by_hand, break_an_isin):
                step(page, ui, home)
                page.screenshot(path=tmp_path / f"{step.__name__}.png")
            assert len(ui.runs()) == 5
    assert asked == [(f"/mf/{CODE}", BOUGHT, QUARTER_END)]


def drop_a_file(page, ui, home):
    index = yahoo.prices(dict.fromkeys(business_days(BOUGHT, QUARTER_END), 23_000))
    put(home, {"trades.csv": f"{HEADER}{BOUGHT},{FUND},buy,100,{nav(BOUGHT)},\n", "^NSEI.csv": index})
    assert outcome(ui.finished_run(1)) == ("publish", "inbox", "SUCCESS")
    assert holding(home) == (QUARTER_END, 100 * nav(BOUGHT))
    assert ("meta/m_market_coverage", "history_has_no_gaps") in ui.failed_checks()
    page.goto(f"{ui.url}/assets/gold/investment_by_isin")
    page.get_by_text("market_value", exact=True).wait_for()


def backfill_three_months(page, ui, home):
    materialize_all(page, ui, "market_backfill").click()
    dialog = page.get_by_role("dialog")
    dialog.get_by_text("Show all partitions").click()
    months = dialog.get_by_role("textbox").first
    months.fill("[2025-01-01...2025-03-01]")
    months.blur()
    dialog.get_by_text("3 partitions").first.wait_for()
    page.screenshot(path=home.path.parent / "months.png")
    launch(page, dialog.get_by_role("button", name=re.compile("^Launch")))

    assert outcome(ui.finished_run(2))[1:] == (None, "SUCCESS")
    for name in ASSETS:
        assert ui.filled_partitions("market", name) == [("2025-01-01", "2025-03-01")]
    assert outcome(ui.finished_run(3)) == ("publish", "inbox", "SUCCESS")
    assert holding(home) == (QUARTER_END, 100 * nav(QUARTER_END))
    page.goto(f"{ui.url}/assets/market/navs?view=partitions")
    page.get_by_text("Materialized (3)").wait_for()


def publish_by_hand(page, ui, home):
    """Dagster asks "Are you sure?" only until the first backfill."""
    launch(page, materialize_all(page, ui, "publish"))
    assert outcome(ui.finished_run(4)) == ("publish", None, "SUCCESS")
    assert ui.failed_checks() == set()
    page.goto(f"{ui.url}/runs")
    page.get_by_text("Success", exact=True).first.wait_for()


def break_an_isin(page, ui, home):
    put(home, {"more.csv": f"{HEADER}2025-02-03,,buy,3,100,Mystery Mills\n"})
    assert outcome(ui.finished_run(5)) == ("publish", "inbox", "FAILURE")
    assert ui.failed_checks() == {("silver/d_investment_master", "isin_not_null")}
    assert holding(home) == (QUARTER_END, 100 * nav(QUARTER_END))
    page.goto(f"{ui.url}/assets/silver/d_investment_master?view=checks&checkDetail=isin_not_null")
    page.get_by_text("more.csv row 2").first.wait_for()


def materialize_all(page, ui, job):
    page.goto(f"{ui.url}/locations/pfetl/jobs/{job}")
    return page.get_by_role("button", name="Materialize all")


def launch(page, button):
    """Waits in the browser for the answer, since Playwright handles no events while Python sleeps."""
    with page.expect_response(lambda response: "mutation Launch" in (response.request.post_data or "")):
        button.click()
    page.goto("about:blank")  # an open asset graph polls the server, and slows the run


def outcome(run):
    tags = {tag["key"]: tag["value"] for tag in run["tags"]}
    return run["jobName"], tags.get("dagster/sensor_name"), run["status"]


def holding(home):
    sql = "SELECT closing_date, market_value FROM gold.Investment_By_ISIN ORDER BY 1 DESC LIMIT 1"
    return query(home, sql)[0]
