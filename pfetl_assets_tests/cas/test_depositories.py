"""NSDL's and CDSL's statements, as casparser's own types give them."""

import pytest
from casparser.types import NSDLCASData

from pfetl_assets.sources.cas.depository import impersonal
from pfetl_assets.sources.model import Rejected
from pfetl_assets_tests.brokers.files import ACME, BOLT, TRADEBOOK, fill, tradebook
from pfetl_assets_tests.investments.portfolios import figures, latest
from pfetl_assets_tests.pipeline import Pipeline
from pfetl_assets_tests.sources.files import read


def demat(name, client, held, balance=None):
    shares = [
        {"isin": isin, "name": "A share", "num_shares": units, "price": 200, "value": units * 200}
        for isin, units in held.items()
    ]
    owners = [{"name": "Tara Menon", "PAN": "ABCDE1234F"}]
    named = {
        "name": name,
        "type": "CDSL Demat Account",
        "client_id": client,
        "folios": len(held),
        "owners": owners,
    }
    return named | {"balance": balance or 200 * sum(held.values()), "equities": shares, "mutual_funds": []}


def statement(*accounts):
    investor = dict.fromkeys(("name", "email", "address", "mobile"), "Tara Menon")
    period = {"from": "01-Dec-2024", "to": "31-Dec-2024"}
    return impersonal(
        NSDLCASData(accounts=accounts, statement_period=period, investor_info=investor, file_type="NSDL")
    )


def test_a_demat_account_is_reconciled_with_its_broker_and_another_counts_apart():
    cas = statement(
        demat("ZERODHA BROKING LIMITED", "00001234", {ACME: 13}),
        demat("ACME SECURITIES LTD", "00009876", {BOLT: 5}),
    )
    book = Pipeline({"cas": cas, TRADEBOOK: tradebook(fill(1))})
    assert latest(book, "w_Positions", "account", "quantity", "market_value") == [
        ("AB1234", 13, 2600),
        ("Acme Securities demat 9876", 5, 1000),
    ]
    assert figures(book.rows("f_Investment_Reconciliation_Events", "difference", account="AB1234")) == [(3,)]
    assert b"Menon" not in cas
    assert b"ABCDE" not in cas


def test_an_account_whose_rows_miss_its_total_is_rejected():
    with pytest.raises(Rejected, match="Part of it was not read"):
        read(statement(demat("ZERODHA BROKING LIMITED", "00001234", {ACME: 13}, balance=9000)))
