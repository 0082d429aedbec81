"""Each provider, sound and failing."""

import stat
import tempfile
from datetime import date, timedelta
from io import BytesIO
from pathlib import Path
from zipfile import ZipFile

import pytest

from pfetl_assets.market.model import Series
from pfetl_assets.reference.trading_days import NSE
from pfetl_assets_tests.market.fetching import CLOSES, FIRST, LAST, NAVS, RATES, fund, june
from pfetl_assets_tests.market.stand_ins import PAGE, daily
from pfetl_assets_tests.pipeline import Pipeline

SERIES = {"mfapi": NAVS, "amfi": NAVS, "sbi": RATES, "yahoo": CLOSES}
WEEKDAYS = [2, 3, 4, 5, 6, 9, 10, 11, 12, 13]
INDEX = Series("benchmark ^NSEI", "benchmarks", NSE, FIRST, ticker="^NSEI")


@pytest.fixture(autouse=True)
def _prices(server, yahoo):
    server.serve(fund())
    server.rates = daily(FIRST, LAST, "85.10")
    yahoo.closes = dict.fromkeys(("HLCYQ", "^NSEI"), daily(june(1), june(30), 40))


@pytest.mark.parametrize("provider", SERIES)
@pytest.mark.parametrize(
    ("trouble", "reason"),
    [
        ("silence", "timed out"),
        ("page", "web page"),
        ("cut", "is cut"),
        ("dropped", "is cut"),
        ("blank", "no body"),
        ("limit", "rate limit"),
        ("error", "status 503|Internal error"),
    ],
)
def test_a_failure_is_named_and_replaces_no_price(fetch, server, yahoo, provider, trouble, reason):
    series = SERIES[provider]
    assert fetch(provider, series, last=june(11), today=june(12)).fetched == [series.series]
    stored = fetch.replies()
    server.troubles[provider] = yahoo.troubles = [trouble] * 2
    tally = fetch(provider, series, today=june(14), timeout_seconds=0.1 if trouble == "silence" else 60)
    assert any(words in tally.failed[series.series] for words in reason.split("|"))
    assert fetch.days(series) == {"complete": WEEKDAYS[:-2], "failed": [12, 13]}
    assert len(stored) == 1
    assert fetch.replies() == stored


@pytest.mark.parametrize(("provider", "series"), [*SERIES.items(), ("yahoo", INDEX)])
def test_a_retry_asks_afresh(fetch, server, yahoo, provider, series):
    server.troubles[provider] = yahoo.troubles = ["page"]
    assert not fetch(provider, series, attempts=2).failed
    assert fetch.days(series) == {"complete": WEEKDAYS}


@pytest.mark.parametrize(
    ("trouble", "waited"),
    [("error", [0, 2, 4, 8]), ("limit", [0, 30, 30, 30]), pytest.param("absent", [0], id="404 is lasting")],
)
def test_retries_are_bounded_and_back_off(fetch, server, pauses, trouble, waited):
    server.troubles["mfapi"] = [trouble] * 9
    assert fetch("mfapi", NAVS, attempts=4, pause_seconds=1).failed
    assert pauses == waited
    assert len(server.asked) == len(waited)


def test_every_request_is_recorded_with_its_reply(fetch, server):
    server.troubles["mfapi"] = ["page"]
    fetch("mfapi", NAVS, attempts=2)
    asked = ("mfapi", "900001", "2025-06-02", "2025-06-13")
    assert fetch.requests("provider, subject, first_day, last_day, attempt, fault") == [
        (*asked, 1, "The reply is a web page, not data."),
        (*asked, 2, None),
    ]
    (bad,), (good,) = fetch.requests("artifact_id")
    assert list(fetch.replies()) == [good]
    assert ZipFile(BytesIO(fetch.control.artifacts.content(bad))).read("body") == PAGE


@pytest.mark.parametrize("layout", ["history", "old history"])
def test_amfi_is_asked_in_windows_of_ninety_days_for_all_funds_at_once(fetch, server, layout, pauses):
    first, other = date(2025, 1, 1), NAVS._replace(series="other", isin="INFZ00001029", amfi_code=None)
    unheld = fund(first)._replace(code="900003", isin="INFZ00001037")
    server.serve(fund(first), fund(first, nav="7")._replace(code="900002", isin=other.isin), unheld)
    server.layout = layout
    assert fetch("amfi", NAVS, other, first=first).fetched == [NAVS.series, "other"]
    assert server.asked == [("amfi", first, first + timedelta(89)), ("amfi", first + timedelta(90), LAST)]
    assert pauses == [0, 0.5]
    stored = Pipeline(fetch.replies()).rows("r_Fund_NAVs", "isin", "nav")
    assert {(isin, float(nav)) for isin, nav in stored} == {(NAVS.isin, 10.5), (other.isin, 7)}


@pytest.mark.parametrize("provider", ["mfapi", "amfi", "yahoo"])
def test_no_data_settles_a_day_but_not_a_fortnight(fetch, server, yahoo, provider):
    series = SERIES[provider]
    server.serve()
    yahoo.closes["HLCYQ"] = {}
    assert not fetch(provider, series, last=FIRST).failed
    assert fetch.days(series) == {"nothing published": [2]}
    assert "no price" in fetch(provider, series).failed[series.series]
    assert fetch.days(series) == {"failed": WEEKDAYS}
    assert not fetch.replies()


def test_sbi_zero_is_no_rate(fetch, server):
    server.rates[june(4)] = "0.00"
    fetch("sbi", RATES, last=june(5))
    assert server.asked == [("sbi", "SBI_REFERENCE_RATES_USD.csv")]
    assert fetch.days(RATES) == {"complete": [2, 3, 5], "nothing published": [4]}
    assert Pipeline(fetch.replies())["f_TT_Buying_Rates"]["date"].to_list() == [june(2), june(3), june(5)]


@pytest.mark.parametrize("series", [INDEX, CLOSES])
def test_yahoo_gives_the_last_day_and_none_after_it(fetch, series):
    fetch("yahoo", series, last=june(11))
    closes = Pipeline(fetch.replies()).rows("r_Yahoo_Closes", "_date", "close")
    assert [(day.day, float(close)) for day, close in closes] == [(day, 40) for day in WEEKDAYS[:-2]]


def test_an_unknown_ticker_fails_alone(fetch):
    tally = fetch("yahoo", INDEX._replace(ticker="^NONE"), CLOSES)
    assert "does not know ^NONE" in tally.failed[INDEX.series]
    assert tally.fetched == [CLOSES.series]


def test_the_tickers_that_yfinance_caches_are_in_a_private_temporary_folder(fetch):
    from yfinance import cache

    fetch("yahoo", CLOSES)
    folder = Path(cache.get_tz_cache().db.database).parent
    assert folder.parent == Path(tempfile.gettempdir())
    assert stat.S_IMODE(folder.stat().st_mode) == 0o700
