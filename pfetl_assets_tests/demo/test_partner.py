import tomllib
from datetime import date
from decimal import Decimal
from itertools import pairwise

import polars as pl
import pytest

from pfetl_assets.demo.partner import BANK, CARD, SETTINGS, write_partner
from pfetl_assets.privacy import name_keys
from pfetl_assets.settings import Settings
from pfetl_assets.sources.read import read_file
from pfetl_assets_tests.sources.files import only

UNTIL = date(2026, 9, 30)


@pytest.fixture(scope="module")
def partner(tmp_path_factory):
    inbox, settings = tmp_path_factory.mktemp("inbox"), Settings.model_validate(tomllib.loads(SETTINGS))
    truth = write_partner(inbox, until=UNTIL)
    paths = sorted(inbox.rglob("*.csv"))
    return truth, [read_file(path.read_bytes(), path.name, settings.for_file(path.name)) for path in paths]


def rows(readings, account):
    return pl.concat(only(reading) for reading in readings if reading.account == account)


def test_each_statement_opens_where_the_last_closed(partner):
    truth, readings = partner
    assert [reading.warnings for reading in readings if reading.warnings] == []
    for account, count, last in ((BANK, 5, truth.bank), (CARD, 48, truth.card)):
        found = [reading for reading in readings if reading.account == account]
        assert (len(found), found[-1].closing_balance) == (count, last)
        assert all(one.closing_balance == other.opening_balance for one, other in pairwise(found))
        assert {reading.holders for reading in found} == {name_keys("Tara Sample")}


def test_the_bank_pays_each_bill_and_is_never_overdrawn(partner):
    bank, card = (rows(partner[1], account) for account in (BANK, CARD))
    bills = bank.filter(pl.col("narration").str.contains("AUTOPAY")).select("date", "debit").rows()
    assert bills == card.filter(direction="CR").select("date", "amount").rows()
    assert bills[0] == ("2022-10-16", "8240.5")
    assert bank["balance"].cast(pl.Float64).min() > 0


def test_the_hand_kept_lines_speak_of_rows_that_the_bank_shows(partner):
    truth, readings = partner
    kept = {reading.kind: only(reading) for reading in readings}
    shown = rows(readings, BANK).select("date", "debit", "credit").rows()
    assert kept["hand_kept_balances"].select("date", "balance", "rate").rows() == [
        ("2025-07-05", "300000", "0.12")
    ]
    assert kept["hand_kept_corrections"].select("date", "amount").rows() == [("2026-07-18", "-18500")]
    assert {("2025-07-05", None, "300000"), ("2026-07-18", "18500", None)} <= set(shown)
    growth = Decimal("1.01") ** 14
    assert round(truth.loan) == -round(300_000 * growth - 9_964 * (growth - 1) * 100)


def test_the_same_arguments_give_the_same_bytes(tmp_path):
    def written(name):
        write_partner(tmp_path / name, until=UNTIL, months=24)
        return {path.name: path.read_bytes() for path in (tmp_path / name).rglob("*.csv")}

    assert written("one") == written("other")
