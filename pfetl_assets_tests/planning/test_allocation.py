import pytest
from pydantic import ValidationError

from pfetl_assets.settings import Settings
from pfetl_assets_tests.investments.portfolios import DEBT, FUND, GOLD, OTHER, SHARE, latest, portfolio

SUMMARY, CLASSES = "Investment_Portfolio_Summary", "Investment_Allocation"
TRADES = "2025-11-03,SHARE,buy,60,100 2025-12-01,FUND,buy,20,100 2025-12-01,DEBT,buy,20,100"


def book(trades=TRADES, prices="", **allocation):
    return portfolio(trades, prices=prices, as_of="2026-01-15", settings={"allocation": allocation})


def amounts(held):
    return dict(latest(held, SUMMARY, "isin", "rebalance_amount"))


def test_without_targets_there_are_only_weights():
    columns = ("weight", "target", "drift", "rebalance_amount")
    assert latest(book(), CLASSES, "asset_class", *columns) == [
        ("debt", 0.2, None, None, None),
        ("equity", 0.8, None, None, None),
    ]
    assert latest(book(), SUMMARY, *columns, isin=SHARE) == [(0.6, None, None, None)]


def test_a_class_that_is_not_held_is_money_to_put_in():
    held = book(classes={"equity": 0.6, "debt": 0.3, "gold": 0.1})
    assert latest(held, CLASSES, "asset_class", "target", "drift", "rebalance_amount") == [
        ("debt", 0.3, pytest.approx(-0.1), 1000),
        ("equity", 0.6, pytest.approx(0.2), -2000),
        ("gold", 0.1, pytest.approx(-0.1), 1000),
    ]
    assert amounts(held) == {DEBT: 1000, SHARE: -1500, FUND: -500, None: 1000}
    assert held.messages(SUMMARY) == held.messages(CLASSES) == []


def test_an_instruments_target_comes_out_of_its_class():
    held = book(classes={"equity": 0.7, "debt": 0.3}, instruments={FUND: 0.4, OTHER: 0.1})
    assert amounts(held) == {DEBT: 1000, SHARE: -4000, FUND: 2000, OTHER: 1000}


def test_targets_by_instrument_alone():
    held = book(instruments={SHARE: 0.5, GOLD: 0.5})
    assert amounts(held) == {DEBT: -2000, SHARE: -1000, FUND: -2000, GOLD: 5000}
    assert latest(held, CLASSES, "asset_class", "target") == [("debt", 0), ("equity", 0.5), ("gold", 0.5)]


def test_every_months_amounts_add_up_to_zero():
    trades = "2025-09-01,SHARE,buy,7,33.33 2025-10-01,OTHER,buy,3,71.17 2025-11-03,FUND,buy,1.237,19.1919"
    held = book(trades, classes={"equity": 0.333333, "debt": 0.333333, "gold": 0.333334})
    for table in (SUMMARY, CLASSES):
        months = held[table].partition_by("month")
        assert [month["rebalance_amount"].sum() for month in months] == [0] * 5
        assert all(month["rebalance_amount"].abs().min() > 0 for month in months)


def test_a_held_class_without_a_target_is_a_warning():
    [message] = book(classes={"equity": 1}).messages(CLASSES)
    assert '"debt" is held and has no target' in message


@pytest.mark.parametrize(
    ("allocation", "expected"),
    [
        ({"classes": {"equty": 1}}, '"equty" is not an asset class. Did you mean "equity"?'),
        ({"instruments": {SHARE[:-1] + "9": 1}}, f'Did you mean "{SHARE}"?'),
        ({"classes": {"equity": 0.5, "debt": 0.5}, "instruments": {FUND: 0.6}}, "0.1 more than its target"),
    ],
)
def test_bad_targets_are_refused(allocation, expected):
    [message] = book(**allocation).messages(SUMMARY, "targets_are_valid")
    assert expected in message


@pytest.mark.parametrize("key", ["classes", "instruments"])
def test_targets_must_add_up(key):
    with pytest.raises(ValidationError, match=r"add up to 0\.9\."):
        Settings.model_validate({"allocation": {key: {"a": 0.6, "b": 0.3}}})


def test_harvestable_amounts_follow_each_accounts_queue():
    trades = """
        2023-01-02,SHARE,buy,10,100,,A 2023-02-01,SHARE,buy,10,250,,A 2025-06-02,SHARE,buy,10,400,,A
        2025-07-01,SHARE,buy,10,10,,A 2023-01-02,SHARE,buy,10,230,,B 2023-02-01,SHARE,buy,10,150,,B
    """
    held = book(trades, "2026-01-15,SHARE,200")
    # A's gains run 1,000, 500, -1,500, 400, and B's -300, 200.
    assert latest(held, SUMMARY, "harvestable_gain", "harvestable_loss") == [(1200, 1800)]


def test_provident_funds_and_deposits_are_debt_and_the_home_is_left_alone():
    owned = "date,account,balance\n" + "".join(
        f"2025-12-01,{name},{value}\n"
        for name, value in {"EPF": 7000, "Fixed deposit": 3000, "Flat": 80_000}.items()
    )
    settings = {"allocation": {"classes": {"equity": 0.6, "debt": 0.3, "gold": 0.1}}}
    held = portfolio(TRADES, as_of="2026-01-15", settings=settings, files={"balances.csv": owned})
    assert latest(
        held, CLASSES, "asset_class", "market_value", "share_of_assets", "weight", "rebalance_amount"
    ) == [
        ("debt", 12_000, 0.12, 0.6, -6000),
        ("equity", 8000, 0.08, 0.4, 4000),
        ("gold", 0, 0, 0, 2000),
        ("real_estate", 80_000, 0.8, None, None),
    ]
    assert latest(held, SUMMARY, "isin", "rebalance_amount", asset_class="debt") == [
        (DEBT, -2000),
        (None, -4000),
    ]
