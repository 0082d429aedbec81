"""Kuvera, Value Research, Dhan, Upstox and Angel One, in invented files."""

import pytest

from pfetl_assets.sources.model import Rejected
from pfetl_assets_tests.cas import statements
from pfetl_assets_tests.investments.portfolios import figures, sales
from pfetl_assets_tests.pipeline import Pipeline
from pfetl_assets_tests.sources.files import read, workbook

INFOSYS, FLEXI_CAP = "INE009A01021", "INF879O01027"
KUVERA = """Date, Folio Number, Name of the Fund, Order, Units, NAV, Current Nav, Amount (INR)
2024-03-04, 111, Parag Parikh Flexi Cap Growth Direct Plan, sell, 40, 75, 80, 3000
2023-02-01, 111, Parag Parikh Flexi Cap Growth Direct Plan, buy, 100, 50, 80, 5000
"""
_TRACKED = (
    "Transaction Date,Scheme Name,Folio Number,Transaction Type,Price,Units(Credits/Debits),Balance Units,"
    "Amount(Credits/Debits),Market Value"
)
VALUE_RESEARCH = workbook(
    Worksheet=[
        ["Value Research"],
        ["Mutual Funds Investments"],
        _TRACKED.split(","),
        ["01-Jun-2023", "Parag Parikh Flexi Cap Dir-G", "--", "SIP Investment", 60, 10, "--", 600, "--"],
        [
            "01-Feb-2023",
            "Parag Parikh Flexi Cap Dir-G",
            "--",
            "Investment in fund",
            50,
            100,
            "--",
            5000,
            "--",
        ],
    ]
)
DHAN = """Global transction report,From 01-07-2025 to 29-07-2025
UCC,DH001

Date,Scrip Name,Exchange,Bill No.,Buy Qty.,Buy Value,Sell Qty.,Sell Value,Brokerage,GST,STT,SEBI Fees,Stamp Duty,\
Txn. Charges,Oth. Charges,Gross Amount
01 Jul 2025 00:00:00,Infosys,NSE,1,10,14000,0,0,0,1,14,0,2,1,0,-14018
21 Jul 2025 00:00:00,Infosys,NSE,2,0,0,10,15000,0,1,15,0,0,1,0,14983
22 Jul 2025 00:00:00,OPT NIFTY 31 Jul 2025 24000 CE,NSE,3,75,7500,75,6000,40,7,6,0,0,3,0,-1556

Net P&L,-591,Brokerage,40,Gross P&L,-500,Total Charges,91
"""
_FILL = (
    "Date,Company,Amount,Exchange,Segment,Scrip Code,Instrument Type,Strike Price,Expiry,Trade Num,Trade Time,"
    "Side,Quantity,Price"
)


def upstox(amount=15000):
    rows = [
        [
            "14-04-2025",
            "INFOSYS LIMITED",
            14000,
            "NSE",
            "EQ",
            "500209",
            "Equity",
            0,
            None,
            "1",
            "10:00:00",
            "Buy",
            10,
            1400,
        ],
        [
            "15-07-2025",
            "INFOSYS LIMITED",
            amount,
            "NSE",
            "EQ",
            "500209",
            "Equity",
            0,
            None,
            "2",
            "10:00:00",
            "Sell",
            10,
            1500,
        ],
    ]
    return workbook(
        TRADE=[["UPSTOX SECURITIES PRIVATE LIMITED"], ["UCC", "UP001"], [], _FILL.split(","), *rows]
    )


def angel_one(sold=15000):
    delivery = "ISIN,Scrip Name,Qty,Buy Date,Sell Date,Buy Value,Sell Value,Charges and Statutory Levies,STT"
    dividends = "ISIN,Scrip Name,Dividend Date,Qty,Dividend Rate,Dividend Amount"
    period = [["Financial Year", "2025-2026"], ["From Date", "01/04/2025"], ["To Date", "31/03/2026"]]
    return workbook(
        Summary=[["Angel One Limited"], ["Client Id", "AO001"], *period, ["Total Dividend Earned", 220]],
        Equity=[
            ["Delivery P&L"],
            delivery.split(","),
            [INFOSYS, "INFY", 10, "14/04/2023", "15/07/2025", 14000, sold, 30, 15],
            ["Sub total", None, None, None, None, 14000, 15000, 30, 15],
        ],
        Charges=[
            ["Charge", "Posting Date", "Debit Amount", "Credit Amount"],
            ["DP Charges", "16/07/2025", 23.6, 0],
        ],
        Dividends=[dividends.split(","), [INFOSYS, "INFY", "30/05/2025", 10, 22, 220]],
    )


def spent(book):
    return dict(figures(book.rows("f_Expense_Transactions", "date", "amount")))


def test_kuvera():
    assert sales(Pipeline({"k.csv": KUVERA}), "isin", "term", "gain") == [(FLEXI_CAP, "long", 1000)]


def test_a_fund_that_is_also_in_a_cas_counts_once():
    rows = (
        statements.row("2023-02-01", "PURCHASE", 100, 5000),
        statements.row("2024-03-04", "REDEMPTION", -40, -3000),
    )
    book = Pipeline({"k.csv": KUVERA, "cas": statements.cas(statements.folio(*rows, isin=FLEXI_CAP))})
    assert (sales(book, "gain"), book["w_Lot_Movements"]["quantity"].sum()) == ([(1000,)], 60)


def test_a_trackers_orders_count_once_beside_the_platforms():
    assert Pipeline({"vr.xlsx": VALUE_RESEARCH})["w_Lot_Movements"]["quantity"].sum() == 110
    both = Pipeline({"vr.xlsx": VALUE_RESEARCH, "k.csv": KUVERA})
    assert figures(both.rows("w_Trades", "account", "quantity")) == [
        ("kuvera", 100),
        ("kuvera", 10),
        ("kuvera", 40),
    ]


def test_dhan_gives_gains_after_charges_with_stt_and_options_apart():
    book = Pipeline({"dhan.csv": DHAN})
    assert sales(book, "account", "isin", "gain") == [("DH001", INFOSYS, 994)]
    assert spent(book) == {"2025-07-01": 14, "2025-07-21": 15}
    assert figures(book.rows("Tax_Trading", "kind", "profit", "charges", "turnover")) == [
        ("options", -1556, 56, 1500)
    ]


def test_upstox():
    assert sales(Pipeline({"u.xlsx": upstox()}), "account", "isin", "gain") == [("UP001", INFOSYS, 1000)]


def test_angel_one_gives_lots_dividends_and_charges():
    book = Pipeline({"a.xlsx": angel_one()})
    assert sales(book, "account", "term", "gain") == [("AO001", "long", 970)]
    assert book.rows("f_Investment_Dividends", "amount") == [(220,)]
    assert spent(book) == {"2025-07-15": 15, "2025-07-16": 23.6}


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        (DHAN.replace("14983", "14083"), "row 6 miss its Gross Amount"),
        ("\n".join(line for line in DHAN.split("\n") if not line.startswith("21 Jul")), "Total Charges"),
        (upstox(amount=1500), "does not come to 1500"),
        (angel_one(sold=1500), "sell value"),
    ],
    ids=["a changed amount", "a lost row", "Upstox", "Angel One"],
)
def test_a_file_that_does_not_add_up_is_rejected(content, reason):
    with pytest.raises(Rejected, match=reason):
        read(content)
