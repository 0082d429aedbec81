import pytest

from pfetl_assets.privacy import masked, name_keys, pan_account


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


@pytest.mark.parametrize("name", ["MRS. MEERA  D'EXAMPLE", "Dexample, Meera", "Smt.Meera Dexample 1234"])
def test_a_names_key_ignores_case_titles_punctuation_and_order(name):
    assert name_keys(name) == name_keys("meera dexample") != name_keys("meera sample")
    assert [len(key) for key in name_keys(name)] == [12]


def test_a_longer_name_also_has_the_key_of_its_first_and_last_words():
    assert name_keys("Meera K. Example") == (name_keys("K Example Meera")[0], *name_keys("Example Meera"))


@pytest.mark.parametrize("text", ["", " - ", "Mr.", "N/A", "Y", "XXXX1234", "Not Registered"])
def test_text_with_no_name_has_no_key(text):
    assert name_keys(text) == ()
