from datetime import date
from decimal import Decimal

import pytest
import yaml

from pfetl_assets.sources import money_manager, money_manager_export
from pfetl_assets.sources.model import Rejected, Versioning
from pfetl_assets.sources.tables import SOURCES

from .files import (
    CLIENT,
    INVESTOR,
    ISIN,
    LEDGER,
    PAN,
    TRADES,
    archive,
    database,
    everything,
    only,
    read,
    workbook,
)

LOT = ["Stock name", "ISIN", "Quantity", "Buy date", "Buy price", "Buy value"]
DAY = date(2025, 3, 31)


def test_every_layout_has_its_contracts_columns(pytestconfig):
    paths = (pytestconfig.rootpath / "contracts/bronze").glob("*.yaml")
    contracts = [yaml.safe_load(path.read_text(encoding="utf-8")) for path in paths]
    fields = {
        c.get("extraction_attribute"): {field["name"] for field in c["model"]["fields"]} for c in contracts
    }
    from_name = {"sbi_rates_raw": {"currency"}}
    by_currency = {name for name in money_manager_export.ENTRIES.columns if len(name) == 3}
    from_name["ledger_export_raw"] = by_currency | {"main_amount", "main_currency"}
    for layout in (*money_manager.LAYOUTS, *(layout for source in SOURCES for layout in source.layouts)):
        # These are renamed or divided, and tested with their files.
        if layout.table not in ("nse_prices_raw", "index_prices_raw", "combined"):
            added = from_name.get(layout.table, {"ticker"}) | {"fetched_on", "heading"}
            assert set(layout.columns) - added == fields[layout.table] - added, layout.table


def stock_orders(order_id):
    header = "Stock name,ISIN,Type,Quantity,Value,Exchange Order Id,Execution date and time,Order status"
    order = ["ACME LTD", ISIN, "BUY", 2, 70.1, order_id, "01-02-2025 12:05 AM", "Executed"]
    title = ["Order history for stocks from 01-04-2024 to 31-03-2025"]
    return workbook(Sheet1=[*CLIENT, title, [], header.split(","), order, [], order])


def test_groww_stock_orders():
    reading = read(stock_orders("1734567890123456789"))
    assert (reading.account, reading.period, reading.latest) == ("9876500001", (date(2024, 4, 1), DAY), DAY)
    found = only(reading).select("exchange_order_id", "execution_date_and_time", "symbol").rows()
    assert found == [("1734567890123456789", "2025-02-01 00:05:00", None)] * 2
    assert not reading.warnings
    assert read(stock_orders("1"), account="joint").account == "joint"
    assert "lost digits" in read(stock_orders(1734567890123456789)).warnings[0]


def test_groww_stock_holdings_state_their_value_and_day():
    header = ["Stock Name", "ISIN", "Quantity", "Average buy price", "Closing price", "Closing value"]
    top = [*CLIENT, ["Holdings statement for stocks as on 31-03-2025"], ["Closing Value", 250]]
    reading = read(workbook(Sheet1=[*top, header, ["ACME LTD", ISIN, 2, 100, 125, 250]]))
    assert (reading.stated_value, reading.period, only(reading)["_date"][0]) == (250, (DAY, DAY), DAY)
    assert not reading.warnings


def pnl(title):
    lot = ["ACME LTD", ISIN, 1, "02-01-2025", 10, 10]
    sold = [[*LOT, "Sell date", "Sell price", "Sell value"], [], [*lot, "03-02-2025", 12, 12]]
    held = [[*LOT, "Closing date", "Closing price", "Closing value", "Unealised P&L"]]
    held += [[*lot, "31-03-2025", 15, 15, 5]] * 2
    rows = [*CLIENT, [title], ["Realised trades"], *sold, [], ["Unrealised trades"], *held]
    return workbook(Trades=[*rows, [], ["Disclaimer: "], ["Ask an adviser."]])


def test_groww_pnl_keeps_sold_and_open_lots_apart():
    reading = read(pnl("P&L Statement for stocks from 01-04-2024 TO 31-03-2025"))
    assert reading.tables["stock_realised_raw"].select("sell_date", "_date").rows() == [("2025-02-03", DAY)]
    assert reading.tables["stock_market_data_raw"]["unrealised_pnl"].to_list() == ["5", "5"]
    assert (reading.period, reading.warnings) == ((DAY, DAY), ())
    with pytest.raises(Rejected, match="capital gains"):
        read(pnl("Capital Gains Statement for stocks from 01-04-2024 TO 31-03-2025"))


@pytest.mark.parametrize(
    ("row", "found"),
    [
        (["Acme Fund", "PURCHASE", "10.125", "98.70", "1,099", "19 Jan 2025"], [("10.125", "1099")]),
        (["NO TRANSACTIONS FOUND"], []),
    ],
)
def test_groww_fund_orders(row, found):
    header = ["Scheme Name", "Transaction Type", "Units", "NAV", "Amount", "Date"]
    reading = read(
        workbook(Orders=[*INVESTOR, ["TRANSACTIONS FROM Apr 01 2024 TO Mar 31 2025"], header, [], row])
    )
    assert only(reading).select("units", "amount").rows() == found
    assert (reading.account, reading.latest, reading.warnings) == ("pan-234F", DAY, ())
    assert not any(secret in everything(reading) for secret in (PAN, "9876543210", "Meera"))


def test_groww_fund_holdings_need_their_date():
    summary = [["Total Investments", "Current Portfolio Value"], ["100", "120.50"]]
    table = [["Scheme Name", "Folio No.", "Units", "Invested Value", "Current Value"]]
    table += [["Acme Fund", "9100000001", 1.125, "100", "120.50"]]
    reading = read(workbook(Holdings=[*summary, ["HOLDINGS AS ON 2025-03-31"], *table]))
    assert (reading.account, reading.stated_value) == ("groww-funds", Decimal("120.5"))
    assert only(reading).select("folio_no", "_date").rows() == [("9100000001", DAY)]
    with pytest.raises(Rejected, match="date is missing"):
        read(workbook(Holdings=table))


@pytest.mark.parametrize(
    ("preamble", "account"), [([], "indmoney"), ([["Broker Account", "US01"], []], "US01")]
)
def test_indmoney_orders(preamble, account):
    header = ["Stock Symbol", "Order Execution Time", "Broker Reference Id", "Transaction Type", "Quantity"]
    rows = [[*header, "Price ($)", "Order Amount ($)"]]
    rows += [["ACME", f"14 Oct 2025, {at}", "r", "BUY", 0.000000125, 8, 1] for at in ("09:23 PM", "11:58")]
    reading = read(workbook(ORDER_BOOK=[*preamble, *rows, ["Disclaimer:-"], ["1. Not advice."]]))
    assert (reading.account, reading.warnings) == (account, ())
    assert only(reading).select("order_execution_time", "quantity", "price_usd", "isin").rows() == [
        ("2025-10-14 21:23:00", "0.000000125", "8", None),
        ("2025-10-14 11:58:00", "0.000000125", "8", None),
    ]


@pytest.mark.parametrize(
    ("path", "settings", "ticker", "table"),
    [
        ("market/%5ENSEI (1).csv", {}, "^NSEI", "benchmark_history_raw"),
        ("USDINR=X.csv", {}, "USDINR=X", "currency_fx_raw"),
        ("brk.b.csv", {}, "BRK.B", "us_stock_market_data_raw"),
        ("my prices.csv", {"ticker": "INFY.NS"}, "INFY.NS", "us_stock_market_data_raw"),
    ],
)
def test_price_files(path, settings, ticker, table):
    text = "Date,Open,High,Low,Close\n2025-03-28,1,1,1,1.50\n2025-03-31,null,null,null,null\n"
    reading = read(text, path, **settings)
    assert reading.tables[table].select("ticker", "close").rows() == [(ticker, "1.5"), (ticker, None)]


@pytest.mark.parametrize(
    ("text", "table", "row"),
    [
        ("INSTRUMENT_NAME,ISIN\nAcme Fund,X", "stg_mf_isin_mapping", {"instrument_name": "Acme Fund"}),
        ("ISIN,Sector,Benchmark_ID\nX,Food,N50", "stg_benchmark_mapping", {"benchmark_id": "N50"}),
        ("ID,Benchmark_Name,yF_Ticker\nN50,Nifty,^NSEI", "raw_benchmark_master", {"yf_ticker": "^NSEI"}),
        ("Currency_Code,Target_Currency_Code,yF_Ticker\nUSD,INR,X", "currency_mapping_raw", {"uid": None}),
        ("FY,Inflation_Rate\n2024-25,5.4%", "raw_macro_parameters", {"inflation_rate": "0.054"}),
        ("ZASSETUID,ZTXDATESTR,ZAMOUNT\na,2025-01-01,-5.00", "raw_opening_balances", {"zamount": "-5"}),
        ("TABLE_NAME,OLD_COLUMN,NEW_COLUMN\nCURRENCY,NAME,TITLE", "column_master", {"old_column": "NAME"}),
    ],
)
def test_reference_files(text, table, row):
    reading = read(text)
    assert reading.tables[table].select(list(row)).to_dicts() == [row]
    assert (reading.versioning, reading.latest) == (Versioning.HAND_KEPT, None)


def test_one_workbook_holds_several_hand_kept_sheets():
    prices = [["date", "isin", "price"], [DAY, ISIN, 5]]
    reading = read(workbook(Trades=[TRADES.split(",")], Prices=prices, Names=[["isin", "nmae", "ticker"]]))
    assert {name: frame.height for name, frame in reading.tables.items()} == {
        "manual_trades_raw": 0,
        "manual_prices_raw": 1,
    }
    assert (reading.account, reading.latest) == (None, DAY)
    assert '"Names" is not read' in reading.warnings[0]
    with pytest.raises(Rejected, match="one sheet"):
        read(workbook(Old=prices, New=prices))


@pytest.mark.parametrize(
    "content",
    [database(), archive({"money.db": database()}), database()[:18] + b"\2\2" + database()[20:]],
    ids=["plain", "zipped", "write-ahead log"],
)
def test_backup(content):
    reading = read(content)
    assert reading.tables["inoutcome"].select("_source_row", "wdate", "zmoney", "amount_account").rows() == [
        (3, "2025-01-05", "12500000", "0.3"),
        (7, "2025-03-01", "12.345", "12.345"),
    ]
    assert reading.tables["inoutcome"]["newer_uid"][0].endswith("9876543210ab")
    assert (reading.latest, reading.lineage.entries) == (date(2025, 1, 5), {"e1", "e2"})
    assert reading.tables["currency"].is_empty()
    assert not any(secret in everything(reading) for secret in ("passcode", "secret", "12.97", "Pay 98765"))


@pytest.mark.parametrize(
    "change",
    [
        "UPDATE INOUTCOME SET UTIME = 3000 WHERE uid = 'e1'; DELETE FROM INOUTCOME WHERE uid = 'e2'",
        "INSERT INTO INOUTCOME (uid, ZCONTENT) VALUES ('e3', CAST(x'eda0bd' AS TEXT))",
        "UPDATE INOUTCOME SET IS_DEL = 1",
    ],
)
def test_a_changed_backup_is_newer(change):
    assert read(database(LEDGER + change)).lineage.age > read(database()).lineage.age
