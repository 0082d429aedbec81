import pytest

from pfetl_assets.privacy import masked, pan_account


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("PAN: ABCDE1234F.", "PAN: ******234F."),
        ("orders_abcde1234f.xlsx", "orders_******234f.xlsx"),
        ("ABCDE1234F,ABCDE1234G,ABCDE1234H", "******234F,******234G,******234H"),
        ("9876543210", "******3210"),
        ("call +91 98765 43210", "call ******3210"),
        ("919876543210 098765-43211", "******3210 ******3211"),
        ("UPI/9876543210@bank", "UPI/******3210@bank"),
    ],
)
def test_pans_and_mobile_numbers_keep_only_their_last_four(text, shown):
    assert masked(text) == shown
    assert masked(shown) == shown


@pytest.mark.parametrize(
    "text",
    ["INE002A01018", "US0378331005", "1000000001", "1300000098765432", "2024-03-31", "98,76,54,321.00"],
)
def test_isins_order_numbers_dates_and_amounts_are_untouched(text):
    assert masked(text) == text


def test_a_client_code_that_looks_like_a_phone_number_is_kept():
    assert masked("7000000001_9876543210.xlsx", keep="7000000001") == "7000000001_******3210.xlsx"


def test_a_pan_cannot_be_kept():
    assert masked("ABCDE1234F", keep="ABCDE1234F") == "******234F"


def test_an_account_known_by_pan_is_named_after_its_last_four():
    assert pan_account(" abcde1234f ") == "pan-234F"
