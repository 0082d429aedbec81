"""NSE's and SBI's files, and hand-kept corporate actions."""

import io
import zipfile

import pytest

from pfetl_assets.settings.files import FileSettings
from pfetl_assets.sources.model import Rejected, Unrecognised
from pfetl_assets.sources.read import read_file


def read(text, name="file.csv", **options):
    return read_file(text.encode(), name, FileSettings(**options))


def sbi(rate):
    return f"DATE,PDF FILE,TT BUY,TT SELL\r\n2024-06-04 11:30,card.pdf,{rate},99\r\n"


@pytest.mark.parametrize(
    ("text", "isin"),
    [
        ("TradDt,ISIN,TckrSymb,SctySrs,HghPric,ClsPric,LastPric\n2018-01-31,X,NIL,EQ,53.10,52,9\n", "X"),
        ("SYMBOL,SERIES,OPEN,HIGH,LOW,CLOSE,TIMESTAMP,ISIN,\nNIL,EQ,1,53.1,1,52,31-JAN-2018,X,\n", "X"),
        (
            "SYMBOL, SERIES, DATE1, HIGH_PRICE, LAST_PRICE, CLOSE_PRICE\nNIL, EQ, 31-Jan-2018, 53.1, -, 52\n",
            None,
        ),
    ],
)
def test_each_daily_layout_gives_the_same_row_zipped_or_not(text, isin):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        archive.writestr("folder/day.csv", text)
    for reading in (read(text), read_file(packed.getvalue(), "day.zip", FileSettings())):
        rows = reading.tables["nse_prices_raw"].select("symbol", "series", "isin", "date", "high", "close")
        assert rows.rows() == [("NIL", "EQ", isin, "2018-01-31", "53.1", "52")]
        assert str(reading.latest) == "2018-01-31"


@pytest.mark.parametrize("extra", ["name", "price"])
def test_actions_are_never_taken_for_instruments_or_prices(extra):
    reading = read(f"date,isin,kind,new,old,{extra}\n2024-01-15,X,split,2,1,5\n")
    assert (reading.kind, reading.latest) == ("hand_kept_actions", None)
    with pytest.raises(Unrecognised, match=r"corporate actions.*kind"):
        read(f"date,isin,knid,new,old,{extra}\n2024-01-15,X,split,2,1,5\n")


@pytest.mark.parametrize(
    ("name", "options", "rate", "currency", "warnings"),
    [
        ("SBI_REFERENCE_RATES_EUR (1).csv", {}, 90, "EUR", 0),
        ("rates.csv", {"ticker": "gbp"}, 105, "GBP", 0),
        ("rates.csv", {}, 83, "USD", 1),
    ],
)
def test_sbi_currency(name, options, rate, currency, warnings):
    reading = read(sbi(rate), name, **options)
    assert reading.tables["sbi_rates_raw"]["currency"].to_list() == [currency]
    assert (len(reading.warnings), reading.latest) == (warnings, None)


@pytest.mark.parametrize(
    ("name", "options", "message"),
    [
        ("rates.csv", {}, "which currency"),
        ("rates.csv", {"ticker": "EURINR=X"}, "not a currency"),
        ("SBI_REFERENCE_RATES_EUR.csv", {"ticker": "USD"}, "Make them agree"),
    ],
)
def test_euros_are_never_taken_for_dollars(name, options, message):
    with pytest.raises(Rejected, match=message):
        read(sbi(90), name, **options)
