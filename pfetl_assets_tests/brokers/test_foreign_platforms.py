"""E*TRADE's stock plans and Interactive Brokers' activity statement, in invented files."""

from pfetl_assets_tests.investments.portfolios import figures, lots, sales
from pfetl_assets_tests.pipeline import Pipeline
from pfetl_assets_tests.sources.files import workbook

APPLE = "US0378331005"
DOLLARS = {"USDINR=X.csv": "Date,Open,High,Low,Close\n2024-01-02,1,1,1,80\n2025-12-31,1,1,1,80\n"}
_SOLD = "Symbol,Quantity,Date Acquired,Vest Date FMV,Date Sold,Proceeds Per Share,Total Proceeds"
ETRADE = {
    "gains.xlsx": workbook(
        Gains=[
            _SOLD.split(","),
            ["Summary", 5],
            ["ZED", 3, "06/15/2025", "$50.00", "06/16/2025", "$51.00", "$153.00"],
            ["ZED", 2, "06/15/2025", "$50.00", "09/01/2025", "$60.00", "$120.00"],
        ]
    ),
    "holdings.xlsx": workbook(
        Sellable=[
            ["Symbol", "Sellable Qty.", "Release Date", "Purchase Date FMV"],
            ["ZED", 10, "15-MAR-2024", "$20.00"],
            ["ZED", 5, "15-JUN-2025", "$50.00"],
            ["ZED", 1, "15-SEP-2025", "$55.00"],
        ]
    ),
}
ACTIVITY = f"""Statement,Header,Field Name,Field Value
Statement,Data,BrokerName,Interactive Brokers
Statement,Data,Period,"January 1, 2025 - December 31, 2025"
Account Information,Header,Field Name,Field Value
Account Information,Data,Account,U1234567
Financial Instrument Information,Header,Asset Category,Symbol,Description,Security ID
Financial Instrument Information,Data,Stocks,AAPL,APPLE INC,{APPLE}
Trades,Header,DataDiscriminator,Asset Category,Currency,Symbol,Date/Time,Quantity,T. Price,Proceeds,Comm/Fee
Trades,Data,Order,Stocks,USD,AAPL,"2025-04-08, 10:05:12",10,100,-1000,-1
Trades,Data,Order,Stocks,USD,AAPL,"2025-10-03, 14:31:40",-5,120,600,-1
Trades,Data,ClosedLot,Stocks,USD,AAPL,2025-04-08,5,100,,
Dividends,Header,Currency,Date,Description,Amount
Dividends,Data,USD,2025-05-15,AAPL({APPLE}) Cash Dividend USD 0.40 per Share,4
Dividends,Data,Total,,,4
Interest,Header,Currency,Date,Description,Amount
Interest,Data,USD,2025-07-03,USD Credit Interest for Jun-2025,10
Withholding Tax,Header,Currency,Date,Description,Amount
Withholding Tax,Data,USD,2025-05-15,AAPL({APPLE}) Cash Dividend - US Tax,-1
Withholding Tax,Data,USD,2025-07-03,Withholding @ 15% on Credit Interest for Jun-2025,-1.5
Open Positions,Header,DataDiscriminator,Asset Category,Currency,Symbol,Quantity,Cost Basis,Close Price
Open Positions,Data,Summary,Stocks,USD,AAPL,5,500.5,130
Cash Report,Header,Currency Summary,Currency,Total
Cash Report,Data,Ending Cash,USD,609.5
"""


def test_a_stock_plan_sells_the_lots_that_it_names_and_not_the_oldest():
    book = Pipeline(ETRADE | DOLLARS)
    assert sales(book, "acquired_on", "quantity", "gain") == [("2025-06-15", 3, 240), ("2025-06-15", 2, 1600)]
    assert book["w_Positions"].filter(closing_date=book.as_of).select("quantity", "cost").rows() == [
        (16, 505 * 80)
    ]


def test_the_proceeds_of_shares_sold_to_cover_tax_are_not_the_households():
    book = Pipeline(ETRADE | DOLLARS)
    assert figures(book.rows("f_Broker_Cash", "date", "kind", "amount")) == [
        ("2025-06-16", "sold_to_cover", -153)
    ]


def test_an_activity_statement_gives_trades_holdings_and_foreign_tax():
    book = Pipeline({"activity.csv": ACTIVITY} | DOLLARS)
    assert sales(book, "isin", "gain") == [(APPLE, (599 - 500.5) * 80)]
    assert lots(book, "quantity", "market_value") == [(5, 52000)]
    assert book["f_Investment_Reconciliation_Events"].is_empty()
    paid = book.rows("Tax_Foreign_Dividends", "kind", "country", "amount", "foreign_tax")
    assert figures(paid) == [("dividend", "United States", 320, 80), ("interest", "United States", 800, 120)]


def test_table_a2_counts_the_cash_that_the_statement_gives():
    book = Pipeline({"activity.csv": ACTIVITY} | DOLLARS)
    assert figures(book.rows("Tax_Schedule_FA_Accounts", "closing_balance", "includes_cash")) == [
        (52000 + 609.5 * 80, True)
    ]
