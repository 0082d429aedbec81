from datetime import date

import pytest

from pfetl_assets.demo.household import write_household
from pfetl_assets_tests.browser.dagster_ui import serving

pytestmark = pytest.mark.browser


def materialize_all(page, ui):
    page.goto(f"{ui.url}/locations/pfetl/jobs/publish")
    page.get_by_role("button", name="Materialize all").click()


def test_a_run_from_the_ui_publishes_and_a_missing_isin_fails_one_check(page, tmp_path):
    inbox = tmp_path / "home" / "inbox"
    write_household(inbox, until=date(2026, 3, 31), months=4)
    with serving(inbox.parent) as ui:
        materialize_all(page, ui)
        assert ui.finished_run(1)["status"] == "SUCCESS"
        assert ui.failed_checks() == set()
        page.screenshot(path=tmp_path / "graph.png")

        page.goto(f"{ui.url}/assets/gold/investment_by_isin")
        page.get_by_text("market_value", exact=True).wait_for()
        page.screenshot(path=tmp_path / "columns.png")

        (inbox / "trades.csv").write_text(
            "date,isin,side,quantity,price,name\n2026-01-05,,buy,3,100,Mystery Mills\n"
        )
        materialize_all(page, ui)
        assert ui.finished_run(2)["status"] == "FAILURE"
        assert ui.failed_checks() == {("silver/d_investment_master", "isin_not_null")}

        page.goto(f"{ui.url}/assets/silver/d_investment_master?view=checks&checkDetail=isin_not_null")
        page.get_by_text("trades.csv row 2").first.wait_for()
