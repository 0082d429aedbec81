"""`pfetl backfill`, and what a publication makes of its replies."""

import pytest

from pfetl_assets_tests.homes import contents, make_home, pfetl, pfetl_json, publish, query
from pfetl_assets_tests.instruments.files import FUND, SCHEME, US_SHARE, trades
from pfetl_assets_tests.market.fetching import FIRST, LAST, fund, june
from pfetl_assets_tests.market.stand_ins import daily

GAPS = "SELECT series, state, first_day, last_day FROM meta.m_Market_Coverage WHERE state != 'complete'"


def home_of(path, server):
    home = make_home(
        path,
        {
            "trades.csv": trades(f"{FIRST},{US_SHARE},buy,2,40", f"{FIRST},{FUND},buy,10,10"),
            "instruments.csv": f"isin,name,ticker\n{US_SHARE},Halcyon,HLCYQ\n{FUND},{SCHEME},\n",
        },
    )
    urls = "".join(f'{name} = "{url}"\n' for name, url in server.urls.items())
    home.settings_file.write_text(f'[market]\nproviders = ["amfi", "yahoo", "sbi"]\n[market.urls]\n{urls}')
    return home


@pytest.fixture
def outcomes(monkeypatch):
    """Of the command's publications. They go without Dagster, which would triple the cost; its fetching does not."""
    found = []
    monkeypatch.setattr("pfetl_assets.api.run", lambda *_, **__: None)
    monkeypatch.setattr("pfetl_assets.cli.run.publish", lambda home, **_: found.append(publish(home)))
    return found


def test_a_failed_series_is_counted(tmp_path, server, outcomes):
    home = home_of(tmp_path, server)
    publish(home)
    assert pfetl_json(home, "backfill", status=1) == {"fetched": 0, "failed": 1, "skipped": 0}


@pytest.mark.slow
def test_a_backfill_unblocks_a_run_shows_its_gaps_and_fills_them(tmp_path, server, yahoo, outcomes):
    home = home_of(tmp_path, server)
    outcomes.append(publish(home))
    assert "No rate from USD" in outcomes[0].failures[0].message
    period = ("backfill", "--from", "2025-05-26", "--to", str(LAST))
    closes = {"USDINR=X": 85, "HLCYQ": 44, "^GSPC": 6000, "^NSEI": 24000}
    yahoo.closes = {ticker: daily(june(1).replace(month=5), LAST, close) for ticker, close in closes.items()}
    server.rates = yahoo.closes["USDINR=X"]
    server.serve(fund())

    assert pfetl_json(home, *period) == {"fetched": 1, "failed": 0, "skipped": 0}
    assert not outcomes[-1].failures
    assert (FUND, "missing", FIRST, june(9)) in query(home, GAPS)

    server.troubles["amfi"] = ["page"] * 3
    assert f"{FUND}: amfi: The reply is a web page" in pfetl(home, *period, status=1).stderr
    assert query(home, GAPS) == [(FUND, "failed", FIRST, LAST)]
    (gap,) = outcomes[-1].verdicts["meta.m_Market_Coverage"].findings
    assert gap.rule == "history_has_no_gaps"
    assert "web page" in gap.examples[0].message

    assert "1 series fetched, 0 series failed, 5 series skipped" in pfetl(home, *period).stdout
    assert not query(home, GAPS)
    prices = f"SELECT price FROM silver.f_Investment_Market_Data WHERE date = '{LAST}' ORDER BY isin"
    assert query(home, prices) == [(10.5,), (44,)]

    before, yahoo.closes = contents(home, "silver", "gold"), {}
    server.asked.clear()
    home.warehouse.unlink()
    assert not publish(home, rebuild=True).failures
    assert contents(home, "silver", "gold") == before
    assert not server.asked


def test_a_period_that_ends_before_it_begins_is_refused(tmp_path, server):
    result = pfetl(
        home_of(tmp_path, server), "backfill", "--from", "2025-06-02", "--to", "2025-06-01", status=2
    )
    assert "--from is after --to" in result.output
