"""What a refusal says that a file is like."""

import pytest

from pfetl_assets.settings.banks import BankLayout
from pfetl_assets.sources.model import Unrecognised
from pfetl_assets_tests.sources.files import read


def refusal(header, **settings):
    with pytest.raises(Unrecognised) as raised:
        read(header + "\n", **settings)
    return str(raised.value)


@pytest.mark.parametrize(
    "header",
    [
        "Date,Description,Debit,Credit,Balance",
        "Date,Narration,Debit Amt,Credit Amt,Closing Balance",
        "Date,Account,Narration,Debit,Credit,Balance",
        "Date,Activity,Wallet ID,Debit,Credit,Status",
        "Date,Transaction Details,Amount (INR),Debit/Credit",
        "Posting Date;Merchant;Billed;Sign",
    ],
)
def test_an_unknown_statement_is_sent_to_the_settings(header):
    assert "row 1 looks like a bank's or a card's statement" in refusal(header)
    assert "[banks.layouts]" in refusal(header)


@pytest.mark.parametrize(
    "header",
    [
        "Date,Folio,Fund,Order,Units,NAV,Paid",
        "ISIN,Scrip,Qty,Buy Date,Sell Date,Buy Value,Sell Value,Cost,Gain",
        "Date,Company,Amount,Exchange,Segment,Expiry,Side,Quantity,Price",
        "Date,Description,Amount\nSymbol,Qty,Proceeds",
    ],
)
def test_common_headers_make_no_likeness(header):
    assert refusal(header) == "It has no header that pfetl knows."


@pytest.mark.parametrize(
    ("header", "label", "columns"),
    [
        ("Date,Narration,Chq./Ref.No.,Withdrawal Amt.,Deposit Amt.", "statement of HDFC", "Closing Balance"),
        ("Scheme Name,Transaction Type,Units,Amount,Date", "Groww fund order history", "NAV"),
        ("date,isin,side,qty,price", "trades file", "quantity"),
        ("date,acount,balance,bank,branch,why", "balances file", "account"),
        ("date,ammount,category", "corrections file", "amount"),
        ("date,amount,catgory", "corrections file", "one of category, transfer_to, part, payee, person"),
        ("date,amount,contains,transfer_to,description", "corrections file", "description"),
    ],
)
def test_a_real_likeness_names_the_columns(header, label, columns):
    assert label in refusal(header)
    assert refusal(header).endswith(f"these columns: {columns}.")


def test_a_slip_in_a_mapping_is_named():
    layout = BankLayout(date="Date", narration="Details", amount="Amount")
    said = refusal("Date,Details,Amount (INR)", banks={"Mine": layout})
    assert said.endswith("resembles a statement of Mine, but lacks these columns: Amount.")
