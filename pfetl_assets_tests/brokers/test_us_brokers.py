"""Vested's workbook, and INDmoney's report in the old binary format."""

import io
from datetime import date
from decimal import Decimal

import xlwt

from pfetl_assets_tests.brokers.files import vested
from pfetl_assets_tests.pipeline import Pipeline

BUY = ["2025-04-03", "04:53:52 PM", "Halcyon", "HLCYQ", "Buy", "Market", 0.123456789, 200, 24.75, 0.06]


def income(activity, amount, day="2025-05-15", ticker="HLCYQ"):
    return [day, "01:00:00 PM", activity, ticker, amount]


def test_equal_vested_trades_are_two_in_however_many_downloads():
    sale = ["2025-04-04", "02:00:00 PM", *BUY[2:4], "Sell", *BUY[5:]]
    built = Pipeline({"a.xlsx": vested([BUY, BUY]), "b.xlsx": vested([sale, BUY, BUY])})
    figures = (Decimal("0.123456789"), Decimal("0.06"))
    assert built.rows("w_Orders", "side", "time", "quantity", "charges") == [
        *[("buy", "16:53:52", *figures)] * 2,
        ("sell", "14:00:00", *figures),
    ]


def test_withholding_less_its_refund_goes_with_the_dividend_once():
    rows = [income("Dividend", 10), income("Tax", -3), income("Tax", 0.5), income("Interest", 1, ticker=None)]
    built = Pipeline({"a.xlsx": vested(income=rows), "b.xlsx": vested([BUY], rows)})
    assert built.rows("w_Orders", "price", "foreign_tax", side="dividend") == [(10, Decimal("2.5"))]
    assert not built.messages("w_Orders")


def test_tax_with_no_dividend_on_its_day_is_reported():
    built = Pipeline({"a.xlsx": vested(income=[income("Dividend", 10), income("Tax", -2.5, "2025-05-20")])})
    assert built.rows("w_Orders", "side") == [("dividend",)]
    assert '"tax"' in built.messages("w_Orders")[0]


def test_indmoneys_true_xls():
    header = (
        "Stock Name,Stock Symbol,Order Placed Time,Order Execution Time,Broker Reference Id,Transaction Type,"
        "Order Type,Quantity,Price ($),Order Amount ($),Brokerage ($)"
    )
    placed = ["Halcyon", "HLCYQ", "14 Apr 2025, 10:00 AM"]
    rows = [
        *(["Broker Account", "DEMO01"], ["Period From", "2025-04-01"], ["Period To", "2025-10-31"], []),
        header.split(","),
        [*placed, "15 Apr 2025, 09:23 PM", "R1", "BUY", "Market", 1.123456789, 100, 112.35, 0.28],
        [*placed, "14 Oct 2025, 11:58", "R2", "SELL", "Limit", 0.000012345, 120.5, 0.01, 0],
        *([], ["Disclaimer:"], ["For information only."]),
    ]
    book = xlwt.Workbook()
    sheet = book.add_sheet("ORDER_BOOK")
    for number, row in enumerate(rows):
        for column, value in enumerate(row):
            sheet.write(number, column, value)
    book.save(content := io.BytesIO())
    built = Pipeline({"IND-ORDER_REPORT.xls": content.getvalue()})
    assert built.rows("w_Orders", "account", "date", "time", "quantity") == [
        ("DEMO01", date(2025, 4, 15), "21:23:00", Decimal("1.123456789")),
        ("DEMO01", date(2025, 10, 14), "11:58:00", Decimal("0.000012345")),
    ]
