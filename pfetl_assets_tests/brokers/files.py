"""Invented files in the layouts of Zerodha, Groww's capital gains reports and Vested."""

from pfetl_assets_tests.sources.files import CLIENT, INVESTOR, PAN, workbook

ACME, BOLT, FUND = "INEZ00101010", "INEZ00201018", "INFZ00001011"
TRADEBOOK = "tradebook-AB1234-EQ.csv"
_FILL = (
    "symbol,isin,trade_date,exchange,segment,series,trade_type,auction,quantity,price,trade_id,order_id,"
    "order_execution_time"
)
_EXIT = (
    "Symbol,ISIN,Entry Date,Exit Date,Quantity,Buy Value,Sell Value,Profit,Period of Holding,"
    "Fair Market Value,Taxable Profit,Turnover,Brokerage,STT"
)
_LOT = "Stock name,ISIN,Quantity,Buy date,Buy price,Buy value,Sell date,Sell price,Sell value,Realised P&L,Remark"
_REDEMPTION = (
    "Scheme Name,Scheme Code,Category,Folio Number,Purchase Transaction Id,Purchase Date,Matched Quantity,"
    "Purchase Price,Redeem Transaction Id,Redeem Date,Grandfathered Nav,Redeem Price,Short Term-Capital Gain,"
    "Long Term-Capital Gain"
)


def fill(number, day="2024-06-03", side="buy", quantity="10.000000", price="100.000000", **changes):
    values = [
        "ACME",
        ACME,
        day,
        "NSE",
        "EQ",
        "EQ",
        side,
        "false",
        quantity,
        price,
        number,
        1,
        f"{day}T10:00:00",
    ]
    return [str(value) for value in (dict(zip(_FILL.split(","), values, strict=True)) | changes).values()]


def tradebook(*fills):
    return "\n".join([_FILL, *map(",".join, fills), ""])


def console(title, *rows):
    """Zerodha leaves column A and the first rows empty."""
    return [
        [None, *row] for row in [*[[]] * 6, ["Client ID", "AB1234"], ["PAN", PAN], [], [title], [], *rows]
    ]


def tradebook_workbook(*fills):
    header = _FILL.replace("_", " ").title().split(",")
    rows = ([*row[:7], False, float(row[8]), float(row[9]), *row[10:]] for row in fills)
    return workbook(Equity=console("Tradebook for Equity from 2024-04-01 to 2025-03-31", header, *rows))


def exit_row(isin=ACME, quantity=10, profit=500, taxable=None, bought="2024-06-03", sold="2024-09-02"):
    taxable = profit if taxable is None else taxable
    return ["ACME", isin, bought, sold, quantity, 1000, 1500, profit, 91, 0, taxable, 1500, -0.0001, 1.5]


def tax_pnl(short=(), long=(), intraday=(), until="2025-03-31"):
    header = _EXIT.split(",")
    future = ["NIFTY24JUNFUT", "2024-06-03", "2024-06-04", 25, 100, 900, 800]
    sections = [
        *(["Equity - Intraday"], [], header, *intraday, []),
        *(["Equity - Short Term"], [], header, *short, []),
        *(["F&O"], [], [header[0], *header[2:8]], future, []),
        *(["Equity - Long Term"], [], header, *long, []),
        *(["Currency"], [], header, [future[0], None, *future[1:]]),
    ]
    return workbook(
        **{
            "Tradewise Exits from 2024-04-01": console(
                f"Tradewise Exits from 2024-04-01 to {until}", *sections
            ),
            "Dividends & Interest": console("Dividends", ["Date", "ISIN", "Price"], ["2024-07-01", ACME, 5]),
        }
    )


def groww_stock_gains(
    short=(), long=(), title="Capital Gains Statement for stocks from 01-04-2024 To 31-03-2025", stated=None
):
    blocks = {"Intraday": (), "Short Term": short, "Long Term": long, "Buyback": ()}
    rows = [row for term, lots in blocks.items() for row in ([f"{term} trades"], _LOT.split(","), *lots, [])]
    gain = sum(lot[9] for lot in short) if stated is None else stated
    summary = [["Charges"], ["STT", 3], ["Total", 3], [], ["Short Term P&L", gain], []]
    return workbook(Sheet1=[*CLIENT, [title], [], *summary, *rows, ["Disclaimer:"], ["Check the figures."]])


def groww_fund_gains(equity=(), debt=()):
    header = _REDEMPTION.split(",")
    return workbook(
        Sheet1=[
            *INVESTOR,
            ["Capital gains from 01 Apr 2024 to 31 Mar 2025"],
            *(["Equity Category"], header, *equity, []),
            *(["Debt (Specified - Other than Equity) Category"], header, *debt, []),
            *(["Debt (Unspecified - Other than Equity) Category"], header),
        ]
    )


def vested(trades=(), income=()):
    when = ["Date", "Time (in UTC)"]
    dollars = [f"{name} (in USD)" for name in ("Price Per Share", "Cash Amount", "Commission Charges")]
    header = [*when, "Name", "Ticker", "Activity", "Order Type", "Quantity", *dollars]
    return workbook(
        **{"All Transactions": [[*header, "Account Balance (in USD)"], *([*row, 5] for row in trades)]},
        Trades=[header, *trades],
        Transfers=[[*when, "Activity", dollars[1]], ["2025-04-01", "01:00:00 PM", "Deposit", 500]],
        Income=[[*when, "Activity", "Ticker", "Gross Cash Amount (in USD)"], *income],
    )
