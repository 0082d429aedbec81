"""Market data that is put in the inbox by hand."""

import json
from decimal import Decimal
from io import BytesIO
from zipfile import ZipFile

import pytest

from pfetl_assets.sources.model import Rejected
from pfetl_assets_tests.instruments.files import FUND, NAMED_FUND, SHARE, trades
from pfetl_assets_tests.market.fetching import FIRST, fund, june
from pfetl_assets_tests.market.stand_ins import AMFI_LAYOUTS, Fund, amfi_text, mfapi_json
from pfetl_assets_tests.pipeline import Pipeline

HELD = Fund("900001", FUND, {june(3): "10.25", june(4): "N.A.", june(5): "0.0000", june(6): "11."})
UNHELD = Fund("900002", "INFZ00001029", {june(3): "99"})
NAV_FILES = {name: amfi_text([HELD, UNHELD], name) for name in AMFI_LAYOUTS} | {"mfapi": mfapi_json(HELD)}
BHAVCOPIES = {
    "udiff": "TradDt,ISIN,TckrSymb,SctySrs,HghPric,ClsPric,LastPric\n"
    f"2025-06-03,{SHARE},ZED,EQ,110,105,106\n2025-06-03,{SHARE},ZED,BL,90,90,90\n"
    "2025-06-03,INEY00101012,WYE,EQ,9,8,7\n",
    "old": "SYMBOL,SERIES,HIGH,CLOSE,LAST,TIMESTAMP,ISIN,\n"
    f"ZED,EQ,110,105,106,03-JUN-2025,{SHARE},\nZED,N1,999,999,999,03-JUN-2025,INEZ00107017,\n",
    "full": "SYMBOL, SERIES, DATE1, HIGH_PRICE, LAST_PRICE, CLOSE_PRICE\n"
    "ZED, EQ, 03-Jun-2025, 110, -, 105\nZED, N1, 03-Jun-2025, 999, -, 999\nWYE, EQ, 03-Jun-2025, 9, 7, 8\n",
}
SYMBOLS = f"SYMBOL,NAME OF COMPANY, SERIES, ISIN NUMBER, FACE VALUE\nZED,Zed Limited,EQ,{SHARE},10\n"


def zipped(text):
    packed = BytesIO()
    with ZipFile(packed, "w") as archive:
        archive.writestr("day/prices.csv", text)
    return packed.getvalue()


@pytest.mark.parametrize("layout", NAV_FILES)
def test_only_a_held_funds_real_navs_reach_silver(layout):
    files = NAMED_FUND | {"trades.csv": trades(f"{FIRST},{FUND},buy,1,10"), "download": NAV_FILES[layout]}
    assert Pipeline(files).rows("w_Published_Prices", "isin", "date", "price") == [
        (FUND, june(3), Decimal("10.25")),
        (FUND, june(6), 11),
    ]


@pytest.mark.parametrize("lost", [4, 16])
@pytest.mark.parametrize("write", [mfapi_json, lambda one: amfi_text([one])], ids=["mfapi", "amfi"])
def test_a_cut_download_is_rejected(write, lost):
    with pytest.raises(Rejected, match=r"cut.*Download it again"):
        Pipeline({"download": write(fund())[:-lost]})


@pytest.mark.parametrize(
    ("layout", "pack"), [("udiff", zipped), ("old", zipped), ("old", str), ("full", str)]
)
def test_a_bhavcopy_prices_only_the_held_share(layout, pack):
    files = {"trades.csv": trades(f"{FIRST},{SHARE},buy,1,100"), "EQUITY_L.csv": SYMBOLS}
    pipeline = Pipeline(files | {"download": pack(BHAVCOPIES[layout])})
    assert pipeline.rows("w_Published_Prices", "isin", "date", "price") == [(SHARE, june(3), 105)]
    assert pipeline.rows("d_Investment_Master", "name", "ticker") == [("Zed Limited", "ZED")]


def test_an_index_and_its_total_return_are_two_benchmarks():
    point = {
        "Index Name": "Nifty 50",
        "Date": "03 Jun 2025",
        "TotalReturnsIndex": "36000.5",
        "NTR_Value": "1",
    }
    pipeline = Pipeline(
        {
            "instruments.csv": f"isin,name,benchmark\n{SHARE},Zed,Nifty 50 TRI\n",
            "returns.json": json.dumps([point]),
            "prices.csv": '"Index Name","Date","Open","High","Low","Close"\n'
            '"NIFTY 50","03 Jun 2025","-","-","-","24000"\n"NIFTY IT","03 Jun 2025","-","-","-","5"\n',
        }
    )
    assert pipeline.rows("f_Investment_Benchmark_Data", "benchmark", "price") == [
        ("NIFTY50TRI", Decimal("36000.5")),
        ("^NSEI", 24000),
    ]
