"""The values of 31 January 2018, and SBI's buying rates."""

from decimal import Decimal

import pytest

from pfetl_assets.reference.securities import connect
from pfetl_assets_tests.instruments.files import DOLLARS, SHARE, trades
from pfetl_assets_tests.instruments.test_actions import HELD, OTHER, RENUMBERED
from pfetl_assets_tests.pipeline import Pipeline


def daily(*rows):
    return "\n".join(["SYMBOL,SERIES,HIGH,CLOSE,TIMESTAMP,ISIN", *rows, ""])


@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        pytest.param([f"OLDNAME,EQ,53,50,31-JAN-2018,{RENUMBERED}"], [53], id="by ISIN"),
        pytest.param(
            ["NILGIRI,N1,999,990,31-JAN-2018,", "NILGIRI,BE,53,50,31-JAN-2018,"], [53], id="by symbol"
        ),
        pytest.param([f"NILGIRI,EQ,53,50,31-JAN-2018,{OTHER}"], [], id="another's symbol"),
        pytest.param(["X,EQ,9,9,31-JAN-2018,", "NILGIRI,EQ,51,50,29-JAN-2018,"], [51], id="not traded"),
        pytest.param(["NILGIRI,EQ,51,50,29-JAN-2018,"], [], id="the day's file is missing"),
    ],
)
def test_a_share_has_that_days_high(rows, expected):
    assert Pipeline(HELD | {"nse.csv": daily(*rows)})["w_Values_2018"]["price"].to_list() == expected


def test_a_stated_value_wins_and_a_fund_has_its_nav():
    with connect() as database:
        fund, nav = database.execute("SELECT isin, nav FROM nav20180131 ORDER BY isin").fetchone()
    stated = f"isin,name,tax_type,fmv_2018\n{SHARE},Nilgiri,,60\n{fund},Fund,equity_fund,\n"
    pipeline = Pipeline({"own.csv": stated, "nse.csv": daily(f"NILGIRI,EQ,53,50,31-JAN-2018,{SHARE}")})
    assert pipeline.rows("w_Values_2018", "price", "source") == [
        (60, "instruments_file"),
        (Decimal(nav), "nav"),
    ]


def test_the_days_last_rate_counts_and_yields_to_the_market():
    cards = ["2025-05-02 15:00,84.5", "2025-05-02 09:00,84", "2025-05-03 09:00,0.00", "2025-06-03 09:00,85"]
    files = {
        "SBI_REFERENCE_RATES_USD.csv": "\n".join(["DATE,TT BUY", *cards]),
        "SBI_REFERENCE_RATES_JPY.csv": "DATE,TT BUY\n2025-05-02 09:00,58\n",
        "trades.csv": trades(f"2025-06-30,{SHARE},buy,1,1"),
    }
    pipeline = Pipeline(files | DOLLARS)
    assert pipeline["f_TT_Buying_Rates"]["rate"].to_list() == [Decimal("0.58"), Decimal("84.5"), 85]
    assert pipeline.rows("f_Currency_FX_Rates", "source", "rate") == [("sbi", 84.5), ("market", 85.5)]
