"""The demo as `pfetl demo` publishes it."""

from pfetl_assets.demo.partner import BANK, CARD, LOAN, PARTNER, write_partner
from pfetl_assets.wording import money
from pfetl_assets_tests.homes import file_states, pfetl, query
from pfetl_assets_tests.outputs.audit import bean_check, exported


def test_the_partners_balances_are_those_that_her_generator_worked_out(demo, tmp_path):
    home, result = demo
    ((until,),) = query(home, "SELECT as_of FROM meta.m_Publication")
    truth = write_partner(tmp_path, until=until)
    true = {BANK: truth.bank, CARD: truth.card, LOAN: truth.loan, "Fixed deposit 2222": truth.deposit}
    hers = f"WHERE closing_date = '{until}' AND person = '{PARTNER}'"
    for table in ("Wealth_Asset_Breakdown", "Wealth_By_Person"):
        sql = f"SELECT account, closing_balance FROM gold.{table} {hers} AND closing_balance != 0"
        assert dict(query(home, sql)) == true
    assert query(home, f"SELECT net_worth_market FROM gold.Core_By_Person {hers}") == [(sum(true.values()),)]
    assert f"{PARTNER}: {money(sum(true.values()))}" in result.stdout


def test_every_file_counts_and_the_one_unexplained_credit_is_the_whole_queue(demo):
    home, _ = demo
    assert set(file_states(home).values()) == {"SYNCED"}
    corrected = "SELECT amount, category FROM silver.f_Journal WHERE rule = 'correction' AND amount > 0"
    assert query(home, corrected) == [(18_500, "Housing / Repairs")]
    assert query(home, "SELECT question, amount FROM gold.Review_Queue") == [("unexplained", 45_000)]


def test_the_books_pass_beancounts_audit(demo):
    path = exported(demo[0])
    assert bean_check(path) == (0, "")
    days = query(demo[0], "SELECT DISTINCT account, date FROM silver.w_Bank_Rows")
    assert path.read_text("utf-8").count(" ~ ") == len(days)


def test_a_second_demo_changes_nothing(demo):
    assert "Nothing has changed" in pfetl(demo[0], "demo").stdout
