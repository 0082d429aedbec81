"""A file that misses its own totals is refused, or counts as partial."""

import io
from datetime import date, datetime

import openpyxl
import pytest

from pfetl_assets.demo.layouts import groww, indmoney
from pfetl_assets.sources.model import Rejected
from pfetl_assets_tests import homes, tiny
from pfetl_assets_tests.brokers import files as brokers
from pfetl_assets_tests.brokers.files import ACME, BOLT, FUND, TRADEBOOK, console, fill, tradebook
from pfetl_assets_tests.pipeline import Pipeline
from pfetl_assets_tests.sources.files import CLIENT, INVESTOR, read, workbook

DAY = date(2024, 12, 31)
LOT = ["ACME", ACME, 10, "03-06-2024", 100, 1000, "02-09-2024", 150, 1500, 500]
UNITS = ["Quantity Available", "Quantity Discrepant", "Quantity Pledged (Margin)", "Quantity Pledged (Loan)"]


def without(content, cell, sheet=0):
    """The workbook, less the rows of one sheet that have the cell."""
    book = openpyxl.load_workbook(io.BytesIO(content))
    page = book.worksheets[sheet]
    for number, row in reversed(list(enumerate(page.values, start=1))):
        if cell in row:
            page.delete_rows(number)
    book.save(saved := io.BytesIO())
    return saved.getvalue()


def stock_holdings(*rows, invested, value):
    header = [
        "Stock Name",
        "ISIN",
        "Quantity",
        "Average buy price",
        "Buy value",
        "Closing price",
        "Closing value",
    ]
    summary = [["Invested Value", invested], ["Closing Value", value]]
    return workbook(
        Sheet1=[*CLIENT, ["Holdings statement for stocks as on 31-12-2024"], *summary, header, *rows]
    )


def fund_holdings():
    summary = [
        ["Total Investments", "Current Portfolio Value"],
        ["300", "370.50"],
        ["HOLDINGS AS ON 2024-12-31"],
    ]
    header = ["Scheme Name", "Folio No.", "Units", "Invested Value", "Current Value"]
    rows = [["Acme Fund", "1", 1, "100", "120.50"], ["Bolt Fund", "2", 2, "200", "250"]]
    return workbook(Holdings=[*INVESTOR, *summary, header, *rows])


def pnl():
    """The second lot gains nothing, so only the second sheet shows its loss."""
    header = ["Stock name", "ISIN", "Quantity", "Buy date", "Buy price", "Buy value"]
    header += ["Sell date", "Sell price", "Sell value", "Realised P&L"]
    even = ["BOLT", BOLT, 1, "03-06-2024", 70, 70, "02-09-2024", 70, 70, 0]
    top = [*CLIENT, ["P&L Statement for stocks from 01-04-2024 TO 31-12-2024"], ["Realised P&L", 500]]
    scrips = [["Stock name", "ISIN", "Buy value", "Sell value"], ["Total", None, 1070, 1570]]
    return workbook(**{"Trade Level": [*top, header, LOT, even], "Scrip Level": scrips})


def exits():
    total = ["Total", None, None, None, None, 2000, 3000, 1000]
    return brokers.tax_pnl(short=[brokers.exit_row(), brokers.exit_row(BOLT), total])


def us_orders():
    at = datetime(2024, 6, 3, 20)
    return indmoney.orders([indmoney.UsOrder(at, "BUY", 1, 10, symbol=name) for name in ("ACME", "BOLT")])


def vested():
    trade = ["2025-04-03", "04:53:52 PM", "Acme", "ACME", "Buy", "Market", 1, 10, 10, 0]
    return brokers.vested([trade, [*trade[:3], "BOLT", *trade[4:]]])


HELD = ["ACME", ACME, 2, 100, 200, 125, 250]


@pytest.mark.parametrize(
    ("whole", "cell", "sheet", "figures"),
    [
        pytest.param(
            stock_holdings(HELD, ["BOLT", BOLT, 1, 50, 50, 60, 60], invested=250, value=310),
            *(BOLT, 0, "closing value comes to 250.00.* says 310.00"),
            id="stock holdings",
        ),
        pytest.param(
            stock_holdings(HELD, ["BOLT", BOLT, 1, 50, 50, 0, 0], invested=250, value=250),
            *(BOLT, 0, "buy value comes to 200.00.* says 250.00"),
            id="a worthless share",
        ),
        pytest.param(fund_holdings(), "Bolt Fund", 0, "120.50.* says 370.50", id="fund holdings"),
        pytest.param(pnl(), ACME, 0, "P&L comes to 0.00.* says 500.00", id="P&L"),
        pytest.param(pnl(), BOLT, 0, "1,000.00.*Scrip Level.* says 1,070.00", id="P&L by scrip"),
        pytest.param(
            brokers.groww_stock_gains([LOT]), ACME, 0, "Term P&L comes to 0.00.* 500.00", id="gains"
        ),
        pytest.param(exits(), BOLT, 0, "1,000.00, but the total in row .* 2,000.00", id="a total row"),
        pytest.param(us_orders(), "BOLT", 0, "orders number 1.* says 2", id="INDmoney"),
        pytest.param(vested(), "BOLT", 1, "trades number 1.* says 2", id="Vested"),
    ],
)
def test_a_file_that_has_lost_a_row_is_refused_with_both_figures(whole, cell, sheet, figures):
    assert not read(whole).warnings
    with pytest.raises(Rejected, match=f"{figures}.*download it again"):
        read(without(whole, cell, sheet))


def test_a_pnl_cut_above_its_open_lots_is_refused():
    whole = groww.stock_pnl([], period=(DAY, DAY))
    book = openpyxl.load_workbook(io.BytesIO(without(whole, "Closing date")))
    next(row for row in book.active.rows if row[0].value == "Unrealised P&L")[1].value = 900
    book.save(cut := io.BytesIO())
    with pytest.raises(Rejected, match=r"0\.00.* says 900\.00"):
        read(cut.getvalue())


def test_a_rounded_average_price_is_no_fault():
    row = ["ACME", ACME, 30_000, 3.33, 99_900, 4, 120_000]
    assert read(stock_holdings(row, invested=100_000, value=120_000)).stated_value == 120_000


def test_an_unreadable_cell_is_left_to_the_gate():
    built = Pipeline({"h.xlsx": stock_holdings([*HELD[:6], "25O"], invested=200, value=250)})
    assert len(built.rejects("w_Holdings")) == 1


def test_subtotals_and_a_grand_total_are_each_of_their_own_rows():
    def total(label, profit):
        return [label, *[None] * 6, profit]

    row = brokers.exit_row()
    short = [row, total("Sub total", 500), row, total("Sub total", 500), total("Total", 1000)]
    reading = read(brokers.tax_pnl(short=short, long=[row, total("Grand Total", 1500)]))
    assert reading.tables["zerodha_exits_raw"].height == 3


def zerodha_sheet(kinds, value, *rows, day=DAY):
    header = ["Symbol", "ISIN", *kinds, *UNITS, "Previous Closing Price"]
    lines = [[isin[-5:], isin, *["IT"] * len(kinds), units, 0, 0, 0, 100] for isin, units in rows]
    return console(f"Holdings Statement as on {day}", ["Present Value", value], header, *lines)


def equity(value, *rows, day=DAY):
    return workbook(Equity=zerodha_sheet(["Sector"], value, *rows, day=day))


BOUGHT = {TRADEBOOK: tradebook(fill(1), fill(2, symbol="BOLT", isin=BOLT))}


def events(files):
    return Pipeline(BOUGHT | files).rows("f_Investment_Reconciliation_Events", "isin", "difference")


@pytest.mark.parametrize(("value", "expected"), [(1200, [(ACME, 2), (BOLT, -10)]), (2200, [(ACME, 2)])])
def test_only_a_whole_statement_shows_that_a_holding_is_gone(value, expected):
    assert events({"h.xlsx": equity(value, (ACME, 12))}) == expected


def test_a_split_that_a_partial_statement_shows_is_not_held_twice():
    renumbered = "INEZ00101028"
    assert events({"h.xlsx": equity(9000, (renumbered, 20))}) == [(ACME, -10), (renumbered, 20)]


@pytest.mark.parametrize("order", [1, -1])
def test_a_whole_statement_counts_before_a_partial_one_of_its_day(order):
    both = [("a.xlsx", equity(2000, (ACME, 10), (BOLT, 10))), ("b.xlsx", equity(2000, (FUND, 1)))]
    built = Pipeline(dict(both[::order]))
    assert built.rows("w_Statement_Holdings", "isin") == [(ACME,), (BOLT,)]
    assert built.rows("w_Statements", "is_partial") == [(False,)]


@pytest.mark.parametrize(
    ("funds", "value"),
    [
        pytest.param([(FUND, 5)], 1500, id="whole"),
        pytest.param([], None, id="a fund deleted"),
        pytest.param(None, None, id="the sheet of funds deleted"),
    ],
)
def test_every_sheet_of_zerodhas_holdings_is_checked(funds, value):
    sheets = {"Equity": zerodha_sheet(["Sector"], 1000, (ACME, 10))}
    if funds is not None:
        sheets["Mutual Funds"] = zerodha_sheet(["Instrument Type"], 500, *funds)
    sheets["Combined"] = zerodha_sheet(["Sector", "Instrument Type"], 1500, (ACME, 10), (FUND, 5))
    reading = read(workbook(**sheets))
    assert (reading.stated_value, reading.is_partial) == (value, value is None)
    assert ["read as partial" in warning for warning in reading.warnings] == [True] * reading.is_partial


def test_the_list_of_files_says_which_is_partial(tiny_home):
    homes.put(tiny_home, {"holdings.xlsx": equity(2200, (ACME, 12))})
    homes.publish(tiny_home, tiny.TINY)
    assert "Partial" in " ".join(homes.pfetl(tiny_home, "files").stdout.split())
