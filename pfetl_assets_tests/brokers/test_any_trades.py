"""Tables of trades that no platform's module describes."""

import pytest

from pfetl_assets.sources.model import Rejected
from pfetl_assets_tests.investments.portfolios import figures, sales
from pfetl_assets_tests.pipeline import Pipeline
from pfetl_assets_tests.sources.files import read

INFOSYS = "INE009A01021"
LAYOUTS = {
    "by symbol": """Trade Date,Symbol,Buy/Sell,Qty,Rate,Value
14/04/2025,INFY-EQ,B,10,1400,14000
15/07/2025,INFY-EQ,S,10,1500,15000""",
    "by name, newest first": """Your trades

Date;Company;Action;Shares;Amount
15-Jul-25;Infosys Ltd;Sold;10;15000
14-Apr-25;Infosys Ltd;Bought;10;14000""",
    "signed": f"""Date,ISIN,Quantity,Price
2025-04-14,{INFOSYS},10,1400
2025-07-15,{INFOSYS},-10,1500""",
    "both sides": """Date,Scrip,Buy Qty,Buy Value,Sell Qty,Sell Value
14/04/2025,Infosys,10,14000,0,0
15/07/2025,Infosys,0,0,10,15000""",
    "with a cancelled order": """Date,Symbol,Side,Qty,Price,Status
2025-04-14,INFY,Buy,10,1400,Traded
2025-04-15,INFY,Buy,9,1300,Cancelled
2025-07-15,INFY,Sell,10,1500,Traded""",
}


@pytest.mark.parametrize("text", LAYOUTS.values(), ids=LAYOUTS)
def test_every_layout_gives_the_same_gain(text):
    assert sales(Pipeline({"book.csv": text + "\n"}), "isin", "acquired_on", "gain") == [
        (INFOSYS, "2025-04-14", 1000)
    ]


def test_charges_are_a_cost_and_stt_is_not():
    text = "Date,Symbol,Side,Qty,Price,Brokerage,GST,STT,Net Amount\n2025-04-14,INFY,Buy,10,1400,20,3.6,14,14037.6\n"
    book = Pipeline({"book.csv": text})
    assert figures(book.rows("w_Trades", "amount", "charges")) == [(14000, 23.6)]
    assert figures(book.rows("f_Expense_Transactions", "subcategory", "amount")) == [
        ("Securities transaction tax", 14)
    ]


def test_a_row_that_does_not_multiply_out_rejects_the_file():
    with pytest.raises(Rejected, match="row 3, 10 at 1500 does not come to 1500"):
        read(LAYOUTS["by symbol"].replace("15000", "1500") + "\n")


def test_a_doubtful_name_is_a_question_with_candidates():
    book = Pipeline({"book.csv": LAYOUTS["both sides"].replace("Infosys", "Infosis") + "\n"})
    assert INFOSYS in book.messages("d_Investment_Master", "isin_not_null")[0]
