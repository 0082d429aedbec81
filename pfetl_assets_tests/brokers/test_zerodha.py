"""Zerodha's tradebooks and holdings."""

from decimal import Decimal

import pytest

from pfetl_assets.sources.model import Unrecognised
from pfetl_assets_tests.brokers.files import (
    ACME,
    BOLT,
    FUND,
    TRADEBOOK,
    console,
    fill,
    tradebook,
    tradebook_workbook,
)
from pfetl_assets_tests.pipeline import Pipeline
from pfetl_assets_tests.sources.files import read, workbook

NO_IDS = {"trade_id": "", "order_id": "", "exchange": "", "segment": ""}
UNITS = ["Quantity Available", "Quantity Discrepant", "Quantity Pledged (Margin)", "Quantity Pledged (Loan)"]
FIGURES = [*UNITS, "Quantity Long Term", "Previous Closing Price"]


def orders(files, *columns):
    built = Pipeline(files)
    assert not built.messages("w_Orders")
    return built.rows("w_Orders", *columns)


def test_a_share_price_loses_its_float_noise_and_a_nav_is_exact():
    fund = fill(
        2, quantity="10.123", price="45.6789", symbol="CREST FUND", isin=FUND, segment="MF", series=""
    )
    found = orders({TRADEBOOK: tradebook(fill(1, price="700.599976"), fund)}, "isin", "quantity", "price")
    assert set(found) == {(ACME, 10, Decimal("700.60")), (FUND, Decimal("10.123"), Decimal("45.6789"))}


@pytest.mark.parametrize("ids", [{}, NO_IDS], ids=["with ids", "without"])
def test_equal_fills_are_two_and_overlapping_downloads_add_nothing(ids):
    both = [fill(1, **ids), fill(2, **ids)]
    files = {
        TRADEBOOK: tradebook(*both),
        "tradebook-AB1234-EQ (1).csv": tradebook(fill(1, "2024-07-01", **ids), *both),
    }
    assert orders(files, "account") == [("AB1234",)] * 3


def test_a_renamed_csv_and_a_workbook_of_the_same_trades_count_once():
    files = {
        "mine.csv": tradebook(fill("0071", price="700.599976")),
        "book.xlsx": tradebook_workbook(fill(71, price="700.6")),
    }
    assert orders(files, "account", "price") == [("AB1234", Decimal("700.6"))]


def test_two_clients_keep_their_own_trades():
    files = {TRADEBOOK: tradebook(fill(1)), "tradebook-CD5678-EQ.csv": tradebook(fill(2), fill(3))}
    assert sorted(orders(files, "account")) == [("AB1234",), ("CD5678",), ("CD5678",)]


def test_a_blank_isin_is_that_of_the_symbols_nearest_row():
    fills = [
        fill(1, "2024-12-02", isin=BOLT),
        fill(2, "2024-06-03"),
        fill(3, "2024-06-10", isin="", symbol="ACME-BE"),
        fill(4, "2024-11-25", isin=""),
    ]
    assert orders({TRADEBOOK: tradebook(*fills)}, "isin") == [(ACME,), (ACME,), (BOLT,), (BOLT,)]


@pytest.mark.parametrize(
    ("symbol", "instruments", "isin"),
    [
        ("INFY", "isin,name\n", "INE009A01021"),
        ("INFY", f"isin,name,ticker\n{ACME},Acme,INFY\n", ACME),
    ],
)
def test_a_symbol_that_never_has_an_isin_is_looked_up_the_users_file_first(symbol, instruments, isin):
    files = {TRADEBOOK: tradebook(fill(1, symbol=symbol, isin="", **NO_IDS)), "instruments.csv": instruments}
    assert Pipeline(files).rows("w_Trades", "isin") == [(isin,)]


def test_the_line_offered_for_an_unknown_symbol_works():
    files = {TRADEBOOK: tradebook(fill(1, symbol="CRESTETF-E", isin="", **NO_IDS))}
    (message,) = Pipeline(files).messages("d_Investment_Master")
    offered = message.partition("\n")[2].replace("<ISIN>", FUND).replace("<tax_type>", "equity_fund")
    assert Pipeline(files | {"instruments.csv": offered}).rows("w_Trades", "isin") == [(FUND,)]


def test_shares_bought_on_one_exchange_are_sold_on_the_other():
    sale = fill(1, "2024-09-02", "sell", price="150", exchange="BSE", series="A")
    built = Pipeline({TRADEBOOK: tradebook(sale, fill(1))})
    assert built.rows("f_Investment_Realized_Events", "gain") == [(500,)]


def test_an_older_csv_has_no_auction_column():
    older = tradebook(fill(1)).replace("auction,", "").replace("false,", "")
    assert orders({TRADEBOOK: older}, "quantity", "price") == [(10, 100)]


def test_the_plain_pnl_is_named_and_not_read():
    header = ["Symbol", "ISIN", "Quantity", "Buy Value", "Sell Value", "Realized P&L", "Realized P&L Pct."]
    rows = [[*header, "Previous Closing Price", "Open Quantity"], ["ACME", ACME, 1, 2, 3, 1, 50, 3, 0]]
    with pytest.raises(Unrecognised, match="Zerodha's P&L"):
        read(workbook(Equity=console("P&L Statement", *rows)))


@pytest.mark.parametrize("kept", [("Equity", "Mutual Funds", "Combined"), ("Combined",)])
def test_pledged_units_are_held_and_the_combined_sheet_adds_nothing(kept):
    share, fund = [0, 1, 20, 300, 15, 100], [10.5, 0, 0, 0, 0, 45.6789]
    sheets = {
        "Equity": [["Symbol", "ISIN", "Sector", *FIGURES], ["ACME", ACME, "IT", *share]],
        "Mutual Funds": [
            ["Symbol", "ISIN", "Instrument Type", *FIGURES],
            ["CREST FUND", FUND, "Equity", *fund],
        ],
        "Combined": [
            ["Symbol", "ISIN", "Sector", "Instrument Type", *FIGURES],
            ["ACME", ACME, "IT", "-", *share],
            ["CREST FUND", FUND, "-", "Equity", *fund],
        ],
    }
    book = workbook(**{name: console("Holdings Statement as on 2024-12-31", *sheets[name]) for name in kept})
    found = Pipeline({"holdings.xlsx": book}).rows("w_Holdings", "account", "isin", "quantity")
    assert sorted(found) == [("AB1234", ACME, 321), ("AB1234", FUND, Decimal("10.5"))]
