"""Small inboxes for the tests of instruments, trades and prices."""

from datetime import date, datetime

from pfetl_assets.demo.layouts import groww, indmoney, yahoo

SHARE, FUND, US_SHARE = "INEZ00101010", "INFZ00001011", "USZZ00001008"
SCHEME = "Nilgiri Crest Flexi Cap Fund Direct Growth"
DAY = date(2025, 6, 2)
NAMED_FUND = {"instruments.csv": f"isin,name\n{FUND},{SCHEME}\n"}
DOLLARS = {"USDINR=X.csv": yahoo.prices({DAY: "85.5"})}


def at(hour, minute=0, day=DAY):
    return datetime(day.year, day.month, day.day, hour, minute)


def trades(*lines, more=""):
    return "\n".join([f"date,isin,side,quantity,price{more}", *lines, ""])


def sip(day=DAY, scheme=SCHEME, units="10.61", nav="94.21"):
    return groww.FundOrder(day, "PURCHASE", units, nav, "999", scheme)


def us_orders(symbol="HLCYQ", day=DAY):
    return indmoney.orders([indmoney.UsOrder(at(21, day=day), "BUY", 2, "10.25", symbol, brokerage="0.05")])


def extended_us_order(reference, isin=US_SHARE):
    """INDmoney's report with the columns that users add."""
    return (
        "Stock Name,Stock Symbol,Order Placed Time,Order Execution Time,Broker Reference Id,Transaction Type,"
        "Order Type,Quantity,Price ($),Order Amount ($),Brokerage ($),ISIN,Exch Rate,Order Amount (INR)\n"
        f'Halcyon,HLCYQ,,"02 Jun 2025, 09:00 PM",{reference},BUY,Market,2,10.25,20.5,0.05,{isin},86,1763.01\n'
    )
