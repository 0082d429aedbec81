"""What a refusal says that a file is like."""

import pytest

from pfetl_assets.sources.model import Unrecognised
from pfetl_assets_tests.sources.files import read


def refusal(header, **settings):
    with pytest.raises(Unrecognised) as raised:
        read(header + "\n", **settings)
    return str(raised.value)


@pytest.mark.parametrize(
    "header",
    [
        "ISIN,Scrip,Qty,Buy Date,Sell Date,Buy Value,Sell Value,Cost,Gain",
        "Date,Description,Amount\nSymbol,Qty,Proceeds",
    ],
)
def test_common_headers_make_no_likeness(header):
    assert refusal(header) == "It has no header that pfetl knows."


@pytest.mark.parametrize(
    ("header", "label", "columns"),
    [
        ("Scheme Name,Transaction Type,NAV,Amount,Date", "Groww fund order history", "Units"),
        ("date,isin,side,quantty,price", "trades file", "quantity"),
        ("date,acount,balance,bank,branch,why", "balances file", "account"),
        ("date,ammount,category", "corrections file", "amount"),
        ("date,amount,catgory", "corrections file", "one of category, transfer_to, part, payee, person"),
        ("date,amount,contains,transfer_to,description", "corrections file", "description"),
    ],
)
def test_a_real_likeness_names_the_columns(header, label, columns):
    assert label in refusal(header)
    assert refusal(header).endswith(f"these columns: {columns}.")
