"""One sitting at `pfetl ui`. The steps share a server, which is slow to start."""

import re
from datetime import date

import pytest

from pfetl_assets.demo.layouts import yahoo
from pfetl_assets.home import Home
from pfetl_assets.market.model import ASSETS
from pfetl_assets.orchestration.stale_outputs import is_report_of
from pfetl_assets.reference.trading_days import business_days
from pfetl_assets_tests.browser.dagster_ui import eventually, serving
from pfetl_assets_tests.browser.mfapi import CODE, FUND, nav, standing_in
from pfetl_assets_tests.homes import pfetl, put, query

pytestmark = pytest.mark.browser

HEADER = "date,isin,side,quantity,price,name\n"
BOUGHT, QUARTER_END = date(2025, 1, 1), date(2025, 3, 31)


def test_the_warehouse_keeps_itself_current_and_shows_what_is_wrong(page, tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    home, terminal = Home(tmp_path / "my%20home [1]"), tmp_path / "terminal.txt"
    pfetl(home, "init")
    steps = (drop_a_file, backfill_three_months, terminate_too_late, materialize_one_table)
    with standing_in() as (url, asked), terminal.open("w") as output:
        home.settings_file.write_text(f'[market]\nproviders = ["mfapi"]\nurls.mfapi = "{url}"\n')
        with serving(home.path, output) as ui:
            for step in (*steps, break_an_isin, backfill_a_bad_day):
                step(page, ui, home)
                page.screenshot(path=tmp_path / f"{step.__name__}.png")
    assert asked[0] == (f"/mf/{CODE}", BOUGHT, QUARTER_END)
    assert all(first > QUARTER_END for _, first, _ in asked[1:])
    assert "DEBUG" not in terminal.read_text()


def drop_a_file(page, ui, home):
    ui.sensor_says("no statement yet")
    assert ui.runs() == []
    index = yahoo.prices(dict.fromkeys(business_days(BOUGHT, QUARTER_END), 23_000))
    put(home, {"trades.csv": f"{HEADER}{BOUGHT},{FUND},buy,100,{nav(BOUGHT)},\n", "^NSEI.csv": index})
    assert outcome(ui.finished_run(1)) == ("publish", "inbox", "SUCCESS")
    assert holding(home) == (QUARTER_END, 100 * nav(BOUGHT))
    assert ("meta/m_market_coverage", "history_has_no_gaps") in ui.failed_checks()
    page.goto(f"{ui.url}/assets/gold/investment_by_isin")
    page.get_by_text("market_value", exact=True).wait_for()
    page.get_by_text(str(QUARTER_END), exact=True).wait_for()


def backfill(page, ui, last_month, count):
    materialize_all(page, ui, "market_backfill").click()
    dialog = page.get_by_role("dialog")
    dialog.get_by_text("Show all partitions").click()
    months = dialog.get_by_role("textbox").first
    months.fill(f"[2025-01-01...{last_month}]")
    months.blur()
    dialog.get_by_text(f"{count} partitions").first.wait_for()
    launch(page, dialog.get_by_role("button", name=re.compile("^Launch")))


def backfill_three_months(page, ui, home):
    backfill(page, ui, "2025-03-01", 3)
    assert outcome(ui.finished_run(2))[1:] == (None, "SUCCESS")
    for name in ASSETS:
        assert ui.partitions("MATERIALIZED", "market", name) == [("2025-01-01", "2025-03-01")]
    assert outcome(ui.finished_run(3)) == ("publish", "inbox", "SUCCESS")
    assert holding(home) == (QUARTER_END, 100 * nav(QUARTER_END))
    page.goto(f"{ui.url}/assets/market/navs?view=partitions")
    page.get_by_text("Materialized (3)").wait_for()


def terminate_too_late(page, ui, home):
    """Dagster asks "Are you sure?" only until the first backfill."""
    launch(page, materialize_all(page, ui, "publish"))
    run_id = ui.runs()[3]["runId"]
    eventually(lambda: ui.has_materialized(run_id), "the first table", pause=0.2)
    ui.terminate(run_id)
    eventually(lambda: ui.runs()[3]["status"] == "SUCCESS", "the record to catch up")
    assert ui.has_materialized(run_id) >= ui.has_materialized(ui.runs()[2]["runId"])
    assert is_report_of(home, run_id)
    assert (ui.failed_checks(), ui.unsynced()) == (set(), set())
    page.goto(f"{ui.url}/runs/{run_id}")
    page.get_by_text("Success", exact=True).first.wait_for()


def materialize_one_table(page, ui, home):
    page.goto(f"{ui.url}/assets/gold/wealth_asset_breakdown")
    launch(page, page.get_by_role("button", name=re.compile("Materialize")).first)
    run = ui.finished_run(5)
    assert run["status"] == "SUCCESS"
    assert ui.unsynced() <= {"outputs/report"}
    eventually(lambda: is_report_of(home, run["runId"]) and not ui.unsynced(), "the report to follow")


def backfill_a_bad_day(page, ui, home):
    """The index ends in March, and no allowed provider has more of it."""
    backfill(page, ui, "2025-05-01", 5)
    assert ui.finished_run(7)["status"] == "FAILURE"
    assert ui.partitions("FAILED", "market", "navs") == [("2025-04-01", "2025-04-01")]
    assert ui.partitions("MATERIALIZED", "market", "benchmarks") == [("2025-01-01", "2025-03-01")]
    page.goto(f"{ui.url}/runs/{ui.runs()[6]['runId']}?logs=type%3ASTEP_FAILURE")
    page.get_by_text(re.compile(f"2025-04-16, .*{FUND}")).first.wait_for()


def break_an_isin(page, ui, home):
    put(home, {"more.csv": f"{HEADER}2025-02-03,,buy,3,100,Mystery Mills\n"})
    assert outcome(ui.finished_run(6)) == ("publish", "inbox", "FAILURE")
    assert ui.failed_checks() == {("silver/d_investment_master", "isin_not_null")}
    assert holding(home) == (QUARTER_END, 100 * nav(QUARTER_END))
    page.goto(f"{ui.url}/assets/silver/d_investment_master?view=checks&checkDetail=isin_not_null")
    page.get_by_text("more.csv row 2").first.wait_for()
    page.get_by_text("[Show Markdown]").click()
    page.locator("pre", has_text=re.compile(r"^isin,name,tax_type\n.ISIN.,Mystery Mills,")).wait_for()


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
