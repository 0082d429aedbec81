from decimal import Decimal

import pytest

from pfetl_assets.text import escape_formula
from pfetl_assets.wording import counted, grouped, money, percent, plain, printable, suggestion


@pytest.mark.parametrize(
    ("amount", "places", "text"),
    [
        ("999", 0, "999"),
        ("1000", 0, "1,000"),
        ("99999.5", 0, "1,00,000"),
        ("-123456789", 0, "-12,34,56,789"),
        ("1234567.125", 2, "12,34,567.13"),
        ("1E+7", 0, "1,00,00,000"),
        ("-0.4", 0, "0"),
    ],
)
def test_digits_are_grouped_in_lakhs_and_crores(amount, places, text):
    assert grouped(Decimal(amount), places) == text


@pytest.mark.parametrize(
    ("amount", "currency", "text"),
    [
        (Decimal(-1234567), "INR", "-₹12,34,567"),
        (Decimal(0), "INR", "₹0"),
        (None, "INR", "unknown"),
        (Decimal("1234566.5"), "USD", "USD 1,234,567"),
        (Decimal("-0.4"), "USD", "USD 0"),
    ],
)
def test_money_is_written_as_its_currency_is(amount, currency, text):
    assert money(amount, currency) == text


@pytest.mark.parametrize(("rate", "text"), [(-0.1234, "-12.34%"), (-1e-9, "0.00%"), (None, "not defined")])
def test_a_rate_is_a_percentage(rate, text):
    assert percent(rate) == text


@pytest.mark.parametrize(
    ("value", "text"), [(Decimal("100.00"), "100"), (Decimal("1E-9"), "0.000000001"), (None, ""), (0, "0")]
)
def test_a_cell_has_no_trailing_zeros_or_exponent(value, text):
    assert plain(value) == text


def test_a_count_agrees_with_its_noun():
    assert [counted(n, "row") for n in (0, 1, 100000)] == ["0 rows", "1 row", "1,00,000 rows"]


def test_a_terminal_is_shown_control_characters_and_given_the_rest():
    assert printable("\x1b[2J\r\u202e") == r"\x1b[2J\r\u202e"
    assert printable("किराया\t₹5\n") == "किराया\t₹5\n"


def test_only_a_near_name_is_suggested():
    assert suggestion("GRAN", ["Grain", "owner"]) == ' Did you mean "Grain"?'
    assert suggestion("xyz", ["Grain", "owner"]) == ""


@pytest.mark.parametrize("text", ["=1+1", "+1+1", "-1e5", "-1+2", "@SUM(A1)", "\t=1"])
def test_a_formula_is_made_text(text):
    assert escape_formula(text) == f"'{text}"


@pytest.mark.parametrize("text", ["-12.50", "+5", "a=b", ""])
def test_numbers_and_ordinary_text_are_left_alone(text):
    assert escape_formula(text) == text
