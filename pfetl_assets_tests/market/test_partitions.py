"""A month is green only if its days were fetched, or have a stated reason."""

from datetime import date

import dagster as dg
import pytest
from dagster._core.storage.partition_status_cache import get_and_update_asset_status_cache_value

from pfetl_assets.orchestration.location import BACKFILL, QUIET, build_definitions
from pfetl_assets.orchestration.market_assets import MONTHS, month_range
from pfetl_assets.orchestration.specs import market_key
from pfetl_assets_tests.homes import make_home
from pfetl_assets_tests.market.fetching import NAVS, fund
from pfetl_assets_tests.tiny import TINY

FIRST, LAST, KEY = date(2025, 1, 1), date(2025, 4, 30), market_key("navs")
HELD = NAVS._replace(needed_from=FIRST, name="Flexi Cap Fund")


class Backfills:
    """Of January to April, as the UI launches them."""

    def __init__(self, home, server, instance):
        self.home, self.server, self.instance, self.series = home, server, instance, [HELD]
        self.job = build_definitions(home, TINY).resolve_job_def(BACKFILL).get_subset(asset_selection={KEY})

    def __call__(self, provider="mfapi", **config):
        """Gives the numbers of the green months and of the red ones, and the run's warnings and errors."""
        url = self.server.urls["mfapi"]
        self.home.settings_file.write_text(f'[market]\nproviders = ["{provider}"]\nurls.mfapi = "{url}"\n')
        result = self.job.execute_in_process(
            QUIET | {"ops": {"market__navs": {"config": config}}},
            self.instance,
            tags=month_range(FIRST, LAST),
            raise_on_error=False,
        )
        status = get_and_update_asset_status_cache_value(self.instance, KEY, MONTHS)
        red = set(status.deserialize_failed_partition_subsets(MONTHS).get_partition_keys())
        green = self.instance.get_materialized_partitions(KEY) - red
        said = [entry.user_message for entry in self.instance.all_logs(result.run_id) if entry.level == 30]
        said += [event.step_failure_data.error.message for event in result.get_step_failure_events()]
        return *(sorted(int(key[5:7]) for key in keys) for keys in (green, red)), "\n".join(said)


@pytest.fixture
def backfill(tiny_home, server, monkeypatch):
    server.serve(fund(FIRST, LAST))
    with dg.DagsterInstance.ephemeral() as instance:
        backfills = Backfills(tiny_home, server, instance)
        monkeypatch.setattr(
            "pfetl_assets.market.needed_series.published_series", lambda *_: (backfills.series, {})
        )
        yield backfills


def test_one_bad_day_reddens_only_its_month_until_it_is_fetched(backfill, server):
    server.funds["mfapi"][0].navs[date(2025, 2, 12)] = "1O.5"
    green, red, said = backfill()
    assert (green, red) == ([1, 3, 4], [2])
    assert (
        f"2025-02-12, Flexi Cap Fund, {HELD.isin}: mfapi: The reply has a price that cannot be read." in said
    )
    server.serve(fund(FIRST, LAST))
    assert backfill() == ([1, 2, 3, 4], [], "")
    assert server.asked[-1] == ("mfapi", date(2025, 2, 12), date(2025, 2, 12))


def test_months_that_no_allowed_provider_serves_are_not_green(backfill, server):
    green, red, said = backfill("sbi")
    assert (green, red, server.asked) == ([], [], [])
    assert f"Flexi Cap Fund, {HELD.isin}: No allowed provider serves it. Add mfapi or amfi" in said


def test_a_green_month_turns_red_for_a_new_holding_that_cannot_be_fetched(backfill):
    backfill()
    backfill.series.append(HELD._replace(series="new", amfi_code=None, needed_from=date(2025, 4, 7)))
    green, red, said = backfill()
    assert (green, red) == ([1, 2, 3], [4])
    assert "2025-04-07 to 2025-04-30, Flexi Cap Fund, new: No allowed provider" in said


def test_a_month_that_was_only_partly_asked_for_is_not_green(backfill):
    assert backfill(first="2025-01-15")[:2] == ([2, 3, 4], [])


def test_no_month_is_green_before_anything_is_published(backfill, tmp_path):
    new = Backfills(make_home(tmp_path / "new"), backfill.server, backfill.instance)
    backfill.series.clear()
    green, red, said = new()
    assert (green, red) == ([], [])
    assert "Nothing is published yet" in said
