"""`status --run`."""

from pfetl_assets_tests.homes import pfetl, pfetl_json, publish, put
from pfetl_assets_tests.tiny import TINY, prices_file, trades_file


def history(home, run_id):
    return pfetl_json(home, "status", "--run", run_id[:8])


def test_a_run_shows_what_it_captured_and_synced_and_the_settings_it_had(tiny_home):
    tiny_home.settings_file.write_text("lock_timeout_seconds = 7")
    put(tiny_home, trades_file(11))
    (tiny_home.inbox / "prices.csv").rename(tiny_home.inbox / "quotes.csv")
    run_id = publish(tiny_home, TINY).run_id
    tiny_home.settings_file.unlink()
    publish(tiny_home, TINY)

    run = history(tiny_home, run_id)
    assert sorted((event["path"], event["event"]) for event in run["events"]) == [
        ("quotes.csv", "renamed"),
        ("quotes.csv", "synced"),
        ("trades.csv", "changed"),
        ("trades.csv", "displaced"),
        ("trades.csv", "synced"),
        ("trades.csv", "withdrawn"),
    ]
    assert run["settings"]["lock_timeout_seconds"] == 7
    assert "was prices.csv" in pfetl(tiny_home, "status", "--run", run_id).stdout
    assert "0 runs" in pfetl(tiny_home, "status", "--run", "none", status=2).stderr


def test_a_failure_has_its_domain_stage_and_traceback(tiny_home, monkeypatch):
    put(tiny_home, prices_file(101))
    monkeypatch.setattr("pfetl_assets_tests.tiny.last_price", lambda f_prices: 1 / 0)
    said = pfetl(tiny_home, "status", "--run", publish(tiny_home, TINY).run_id).stdout
    for part in ("ROLLED_BACK", "(code)", "Failed at gold.", "Traceback", "ZeroDivisionError"):
        assert part in said


def test_a_run_keeps_the_rules_it_applied(first_run):
    home = first_run[0]
    rules = history(home, pfetl_json(home, "status")["runs"][0]["run_id"])["rules"]
    assert all(rules[table] for table in ("meta.m_Financial_Rules", "silver.d_Tax_Rules"))
