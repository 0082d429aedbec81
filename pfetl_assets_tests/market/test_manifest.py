"""Which provider is asked for which days, and what becomes of each day."""

from datetime import date

import pytest

from pfetl_assets_tests.market.fetching import CLOSES, FIRST, LAST, NAVS, fund, june


@pytest.mark.parametrize("order", ["mfapi amfi", "amfi mfapi"])
def test_the_next_provider_is_asked_only_when_the_first_fails(fetch, server, order):
    preferred, fallback = order.split()
    server.serve(fund())
    fetch(order, NAVS, last=june(6))
    server.troubles[preferred] = ["page"]
    assert fetch(order, NAVS).fetched == [NAVS.series]
    assert [name for name, *_ in server.asked] == [preferred, preferred, fallback]
    assert list(fetch.days(NAVS)) == ["complete"]


def test_prices_that_stop_early_are_finished_by_the_next_provider(fetch, server):
    server.funds = {"mfapi": [fund(last=june(9))], "amfi": [fund()]}
    fetch("mfapi amfi", NAVS)
    assert server.asked[1:] == [("amfi", june(10), LAST)]
    assert list(fetch.days(NAVS)) == ["complete"]


def test_days_that_a_stalled_provider_lacks_are_not_settled_while_the_next_is_down(fetch, server):
    server.funds = {"mfapi": [fund(last=june(9))], "amfi": [fund()]}
    server.troubles["amfi"] = ["page"]
    assert "web page" in fetch("mfapi amfi", NAVS).failed[NAVS.series]
    assert fetch.days(NAVS)["failed"] == [10, 11, 12, 13]


@pytest.mark.parametrize(
    ("last_price", "left"), [(9, {"failed": [10, 11, 12, 13]}), (12, {"nothing published": [13]})]
)
def test_a_stalled_providers_days_are_asked_for_again(fetch, server, last_price, left):
    server.serve(fund(last=june(last_price)))
    fetch("mfapi amfi", NAVS)
    assert {state: days for state, days in fetch.days(NAVS).items() if state != "complete"} == left
    server.serve(fund())
    assert not fetch("mfapi amfi", NAVS).failed
    assert list(fetch.days(NAVS)) == ["complete"]


def test_a_day_on_which_it_was_held_is_not_before_listing(fetch, server):
    server.funds = {"mfapi": [], "amfi": [fund()]}
    fetch("mfapi amfi", NAVS, priced={NAVS.series: {june(30)}})
    assert list(fetch.days(NAVS)) == ["complete"]


def test_one_failing_series_stops_no_other_and_an_unserved_one_is_skipped(fetch, server):
    other = NAVS._replace(series="other", isin="INFZ00001029", amfi_code="900002")
    server.serve(fund(), fund(series=other))
    server.troubles[NAVS.amfi_code] = ["error"]
    tally = fetch("mfapi", NAVS, CLOSES, other)
    assert (list(tally.failed), tally.fetched, tally.skipped) == ([NAVS.series], ["other"], [CLOSES.series])
    assert not fetch.days(CLOSES)


def test_only_missing_and_failed_days_are_asked_for(fetch, server):
    server.serve(fund())
    server.troubles["mfapi"] = ["error"]
    fetch("mfapi", NAVS, last=june(3))
    fetch("mfapi", NAVS, first=june(4), last=june(9))
    server.asked.clear()
    by_hand = {NAVS.series: {june(12), LAST}}
    fetch("mfapi", NAVS, priced=by_hand)
    assert fetch("mfapi", NAVS, priced=by_hand).skipped == [NAVS.series]
    assert server.asked == [("mfapi", FIRST, june(3)), ("mfapi", june(10), june(11))]


def test_the_last_days_stay_open(fetch, server):
    server.serve(fund(last=june(12)))
    assert not fetch("mfapi", NAVS, today=LAST).failed
    assert list(fetch.days(NAVS)) == ["complete"]
    fetch("mfapi", NAVS, today=LAST)
    assert server.asked[1:] == [("mfapi", june(10), LAST)]


def test_a_skipped_day_has_its_reason_and_is_not_asked_for_again(fetch, server):
    def august(day):
        return date(2025, 8, day)

    series, listed = NAVS._replace(needed_from=august(13)), fund(august(13), august(20))
    del listed.navs[august(15)], listed.navs[august(19)]
    server.serve(listed)
    for _ in range(2):
        fetch("mfapi amfi", series, first=august(7), last=august(20))
    assert fetch.days(series) == {
        "before listing": [7, 8, 11, 12],
        "complete": [13, 14, 18, 20],
        "holiday": [15],
        "nothing published": [19],
    }
    assert len(server.asked) == 1
