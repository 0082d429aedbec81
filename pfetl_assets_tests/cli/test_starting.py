"""`demo` and `init`."""

import os
import re
import stat
from datetime import date

import pytest

from pfetl_assets.demo.household import write_household
from pfetl_assets.home import Home
from pfetl_assets.registry.loading import shipped_registry
from pfetl_assets.wording import money
from pfetl_assets_tests.homes import contents, file_states, make_home, pfetl, query
from pfetl_assets_tests.tiny import trades_file


def test_the_demos_ledger_and_brokers_publish_the_figures_that_their_generator_worked_out(tmp_path):
    home, until = Home(tmp_path / "demo"), date(2026, 9, 30)
    home.create()
    truth = write_household(home.inbox, until=until, months=36)
    result = pfetl(home, "run")
    summary = result.stdout
    last = f"WHERE closing_date = '{until}'"

    assert query(home, "SELECT sum(income), sum(expense) FROM gold.Core_Monthly_Fact") == [
        (truth.income, truth.expense)
    ]
    assert query(home, f"SELECT net_worth_book, net_worth_market FROM gold.Core_Monthly_Fact {last}") == [
        (truth.book_net_worth, truth.market_net_worth)
    ]
    balances = (
        f"SELECT account, closing_balance FROM gold.Wealth_Asset_Breakdown {last} AND source = 'ledger'"
    )
    assert dict(query(home, balances)) == truth.balances
    holdings = query(home, f"SELECT isin, quantity, cost, market_value FROM gold.Investment_By_ISIN {last}")
    assert {row[0]: row[1:] for row in holdings} == {
        isin: (held.quantity, held.cost, held.market_value) for isin, held in truth.holdings.items()
    }
    assert query(home, "SELECT sum(gain) FROM silver.f_Investment_Realized_Events") == [
        (truth.realized_gain,)
    ]
    assert f"{money(truth.market_net_worth, 'INR')} at market value" in summary
    assert re.search(r"XIRR +-?\d+\.\d+%", summary)
    assert set(file_states(home).values()) == {"SYNCED"}
    assert "has no price" not in result.output
    assert query(home, "SELECT DISTINCT state FROM meta.m_Market_Coverage") == [("complete",)]
    compared = """SELECT DISTINCT isin FROM silver.d_Investment_Master
        JOIN silver.f_Investment_Benchmark_Data USING (benchmark)"""
    assert {isin for (isin,) in query(home, compared)} == truth.holdings.keys()


def test_the_demo_keeps_out_of_a_home_with_files(tmp_path):
    home = make_home(tmp_path, trades_file(1))
    assert "your own files" in pfetl(home, "demo", status=2).stderr
    assert [path.name for path in home.inbox.iterdir()] == ["trades.csv"]


@pytest.mark.slow
def test_an_empty_inbox_publishes_every_table(tmp_path):
    home = make_home(tmp_path)
    assert "no entries or trades yet" in pfetl(home, "run").stdout
    assert contents(home).keys() == {contract.table for contract in shipped_registry()}


def test_init_adds_templates_that_are_no_evidence_and_overwrites_nothing(tiny_home):
    (tiny_home.inbox / "prices.csv").unlink()
    assert re.search(r"Kept .*trades\.csv", pfetl(tiny_home, "init").stdout)
    pfetl(tiny_home, "run", "--json")
    kinds = ("balances", "corporate_actions", "corrections", "income", "instruments", "prices", "trades")
    templates = [f"{kind}.csv" for kind in kinds]
    assert sorted(path.name for path in tiny_home.inbox.iterdir()) == templates
    assert file_states(tiny_home) == {"trades.csv": "SYNCED"}
    assert query(tiny_home, "SELECT quantity FROM gold.Units") == [(10,)]


def test_init_makes_a_private_home_whose_example_settings_are_valid(tmp_path):
    home = Home(tmp_path / "new" / "home")
    pfetl(home, "init")
    assert os.name == "nt" or stat.S_IMODE(home.path.stat().st_mode) == 0o700
    defaults = home.settings()
    home.settings_file.write_text(re.sub(r"(?m)^# (?=\[|\w+ = )", "", home.settings_file.read_text()))
    assert home.settings() != defaults


@pytest.mark.parametrize(
    "command", ["run", "review", "ui", "status", "files", "quarantine", "accept 1 --reason x", "sql x"]
)
def test_no_other_command_makes_a_home(tmp_path, command):
    home = Home(tmp_path / "mistyped")
    assert "pfetl init" in pfetl(home, *command.split(), status=2).stderr
    assert not home.path.exists()
