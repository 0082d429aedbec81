"""The shipped tables, from few sources, damaged sources and sources that hold private details."""

import sqlite3
from contextlib import closing
from datetime import date, datetime

import pytest

from pfetl_assets.demo.household import MOBILE, PAN
from pfetl_assets.demo.layouts import groww
from pfetl_assets.demo.layouts.money_manager import Entry, backup
from pfetl_assets.orchestration.instance import open_instance
from pfetl_assets.registry.loading import shipped_registry
from pfetl_assets_tests.homes import contents, file_states, make_home, pfetl, publish, put, query
from pfetl_assets_tests.publication.runs import DagsterRun
from pfetl_assets_tests.tiny import SHARE

PHONE = "9000000001"  # unlike the demo's, it has the shape of a real number
SALARY = Entry(date(2025, 6, 1), "income", 1_234_567, category="Salary")


def everything_in(home):
    """DuckDB compresses text, so a search of the file's bytes would prove nothing."""
    return str(query(home, " UNION ALL ".join(f"SELECT t::VARCHAR FROM {name} t" for name in contents(home))))


def test_a_ledger_alone_gives_net_worth(tmp_path):
    home = make_home(tmp_path, {"money.mmbak": backup([SALARY, Entry(date(2025, 6, 2), "expense", 67)])})
    assert not publish(home).failures
    assert query(home, "SELECT income, expense, net_worth_market FROM gold.Core_Monthly_Fact") == [
        (1_234_567, 67, 1_234_500)
    ]
    summary = pfetl(home, "run").stdout
    assert "12,34,500" in summary
    assert "Portfolio" not in summary


def test_one_order_file_alone_gives_holdings(tmp_path):
    orders = [
        groww.StockOrder(datetime(2025, 5, 2, 10), "BUY", 10, 1000),
        groww.StockOrder(datetime(2025, 6, 2, 10), "SELL", 4, 480),
    ]
    home = make_home(tmp_path, {"orders.xlsx": groww.stock_orders(orders)})
    assert not publish(home).failures
    held = "SELECT isin, quantity, cost, market_value, realized_gain FROM gold.Investment_By_ISIN"
    assert query(home, f"{held} WHERE closing_date = '2025-06-02'") == [(SHARE, 6, 600, 720, 80)]
    worth = "SELECT income, net_worth_market FROM gold.Core_Monthly_Fact WHERE month = '2025-06-01'"
    assert query(home, worth) == [(None, 720)]
    assert "XIRR" in pfetl(home, "run").stdout


def test_the_demos_hand_kept_accounts_are_valued_and_only_the_pension_could_fund_retirement(published):
    stated = (
        "SELECT DISTINCT account, is_investable FROM gold.Wealth_Asset_Breakdown WHERE source = 'balances'"
    )
    assert dict(query(published, stated)) == {"NPS": True, "Flat": False}


@pytest.mark.slow
def test_the_control_plane_records_each_simulations_seed_and_fingerprints(published):
    columns = "seed, input_fingerprint, model_fingerprint, result_fingerprint"
    for seed in (7, 8):
        stated = f"[fire]\nseed = {seed}\npaths = 100\nmonthly_spending = 50000\nmonthly_savings = 20000\n"
        (published.path / "pfetl.toml").write_text(stated, encoding="utf-8")
        pfetl(published, "run")
    with closing(sqlite3.connect(published.control)) as control:
        first, second = control.execute(f"SELECT {columns} FROM simulations WHERE seed > 1 ORDER BY seed")
    assert query(published, f"SELECT {columns} FROM meta.m_Latest_Simulation") == [second]
    assert (first[0], second[0]) == (7, 8)
    assert first[1:3] == second[1:3]
    assert first[3] != second[3]


def test_cut_files_are_rejected_by_name_and_their_previous_versions_stay_in_force(published):
    before = contents(published, "bronze", "silver", "gold")
    cut = {
        path.relative_to(published.inbox).as_posix(): path.read_bytes()[: path.stat().st_size // 2]
        for pattern in ("*.mmbak", "Stocks_Order*")
        for path in published.inbox.rglob(pattern)
    }
    assert len(cut) == 2
    put(published, cut)
    assert not publish(published).failures

    assert contents(published, "bronze", "silver", "gold") == before
    assert {path for path, state in file_states(published).items() if state == "REJECTED"} == cut.keys()
    warnings = pfetl(published, "run").stderr.splitlines()
    for path in cut:
        assert any(f"{path}: Rejected" in line and "previous version stays" in line for line in warnings)


def test_the_brokers_pan_and_phone_reach_neither_duckdb_nor_a_log(first_run, published):
    with open_instance(published) as instance:
        (run,) = instance.get_runs()
        events = str(instance.all_logs(run.run_id))
    stored = everything_in(published)
    assert groww.CLIENT in stored
    assert "core_monthly_fact" in events
    for secret in (PAN, MOBILE):
        assert [secret in text for text in (stored, events, first_run[1].output)] == [False] * 3


@pytest.mark.slow
def test_private_details_in_names_notes_and_bad_rows_are_masked(tmp_path, capfd):
    private = f"{PAN} {PHONE}"
    with closing(sqlite3.connect(":memory:")) as ledger:
        ledger.deserialize(backup([Entry(SALARY.day, "income", 5, account=f"UPI {private}", note=private)]))
        ledger.executescript("UPDATE INOUTCOME SET SMS_ORIGIN = 'Your OTP is', lat = '12.971599'")
        files = {f"{private}.mmbak": ledger.serialize(), f"{private}.txt": "A letter"}
    files[f"{private}.csv"] = (
        f"date,isin,side,quantity,price,name\n2025-06-02,{SHARE},buy,{PAN},1,Call {PHONE}\n"
    )
    home = make_home(tmp_path, files)
    run = DagsterRun(home, shipped_registry())
    assert "9999Z" not in run.failure
    assert "row 2" in run.failure
    logged = str(capfd.readouterr()) + run.failure + str(run.checks)

    row_id = pfetl(home, "quarantine").stdout.split()[0]
    pfetl(home, "accept", row_id, "--reason", f"Asked {private}")
    assert not publish(home).failures
    stored = everything_in(home)
    assert "Asked ******" in stored
    for secret in (PAN, PHONE, "Your OTP is", "12.971599"):
        assert [secret in text for text in (stored, logged)] == [False] * 2, secret
