import pytest

from pfetl_assets_tests.books.cases import (
    BANK,
    OTHER_BANK,
    VISA,
    bank,
    card,
    case,
    cases,
    home,
    other_bank,
    outcome,
    stated,
)

TO_HERSELF, FROM_HERSELF = "NEFT DR-HDFC0000009-NILA VARMA", "NEFT CR-HDFC0000009-NILA VARMA"
MOVED = {"owns": {OTHER_BANK: 800}}
UNRELATED = MOVED | {"spends": {"Uncategorised": 800}, "earns": {"Uncategorised": 800}}
BILL = ("05/02", "CREDIT CARD PAYMENT", -7000)
BOUGHT, PAID = ("10/01", "APOLLO PHARMACY PUNE", -7000), ("06/02", "PAYMENT RECEIVED", 7000)
CARD_BILL, HEALTH = "Credit card / Card bill", "Health"


def both(sent, received, on="10/03"):
    return bank(("10/03", sent, -800)), other_bank((on, received, 800))


@cases(
    case("a reference", *both("IMPS-506912340001-FOR LATER", "IMPS/506912340001/FOR LATER"), **MOVED),
    case("the receiver's number", *both("TRANSFER TO A/C XXXXXXXX5678", "BY TRANSFER"), **MOVED),
    case("the payer's number", *both("TO TRANSFER", "TRANSFER FROM A/C XXXXXXXX1234"), **MOVED),
    case("whole numbers", *both("NEFT DR-TO 50100000005678", "NEFT CR-FROM 50100000001234"), **MOVED),
    case("a holder's name", *both(TO_HERSELF, FROM_HERSELF), **MOVED),
    case("three days apart", *both(TO_HERSELF, FROM_HERSELF, "13/03"), **MOVED),
    case("the receiver dates it first", *both(TO_HERSELF, FROM_HERSELF, "09/03"), **MOVED),
    case("two strangers", *both("UPI-OMKAR P-506912340001", "UPI-FARIDA S-506987650002"), **UNRELATED),
    case("nothing but the amount", *both("CHQ PAID 000412", "CASH DEPOSIT"), **UNRELATED),
    case(
        "a stranger who shares a surname", *both("UPI-OMKAR VARMA-5069", "UPI-FARIDA VARMA-5070"), **UNRELATED
    ),
    case(
        "two of one amount, with one leg missing",
        bank(("10/03", "IMPS-506912340001-A", -800), ("10/03", "UPI-OMKAR P-506912340777", -800)),
        other_bank(("10/03", "IMPS/506912340001/A", 800)),
        spends={"Uncategorised": 800},
        **MOVED,
    ),
)
def test_equal_amounts_are_a_transfer_only_if_something_ties_them(files, wanted):
    assert outcome(home(*files)) == wanted


def test_money_on_its_way_over_a_months_end_is_still_owned():
    books = home(bank(("30/01", TO_HERSELF, -800)), other_bank(("02/02", FROM_HERSELF, 800)))
    assert books.owned("31/01") == {BANK: 899_200, f"In transit from {BANK}": 800}
    assert books.owned("02/02") == {BANK: 899_200, OTHER_BANK: 800}
    assert books.monthly("net_worth_market") == [900_000] * 6
    assert books.rows("f_Transfer_Transactions", "from_account", "to_account", "amount", "is_paired") == [
        (BANK, OTHER_BANK, 800, True)
    ]


@pytest.mark.parametrize(("day", "entries"), [("10/03", 1), ("11/03", 2)])
def test_a_transfer_is_an_entry_for_each_of_its_days(day, entries):
    journal = home(*both(TO_HERSELF, FROM_HERSELF, day))["f_Journal"]
    assert journal.filter(rule="match")["entry"].n_unique() == entries


@cases(
    case(
        "to a holder",
        bank(("10/03", TO_HERSELF, -40_000)),
        owns={"Own account elsewhere": 40_000},
        asks=["no_statement"],
    ),
    case(
        "to a holder's numbered account, and some back",
        bank(
            ("10/03", "IMPS-506912340001-NILA VARMA-CNRB-XXXXXXXX3302", -40_000),
            ("10/04", "IMPS-510012340002-NILA VARMA-CNRB-XXXXXXXX3302", 15_000),
        ),
        owns={"Own account 3302": 25_000},
        asks=["no_statement"],
    ),
    case("from a holder", bank(("10/03", FROM_HERSELF, 40_000)), adjusts=40_000, asks=["no_statement"]),
    case(
        "a stated balance tells what is left there",
        bank(("10/03", TO_HERSELF, -40_000)),
        stated(("31/03", "Own account elsewhere", 9000)),
        owns={"Own account elsewhere": 9000},
        adjusts=-31_000,
    ),
)
def test_an_own_account_with_no_statement_is_inferred(files, wanted):
    assert outcome(home(*files)) == wanted


@cases(
    case("no statement of the card", bank(BILL), spends={CARD_BILL: 7000}, asks=["card_bill"]),
    case("both statements", bank(BILL), card(BOUGHT, PAID), spends={HEALTH: 7000}),
    case("paid after the card's last statement", bank(BILL), card(BOUGHT), spends={HEALTH: 7000}),
    case(
        "bills beyond the card's statements are still spending",
        bank(BILL, ("05/04", BILL[1], -3100)),
        card(BOUGHT, PAID),
        spends={HEALTH: 7000, CARD_BILL: 3100},
        asks=["card_bill"],
    ),
    case(
        "bills before them too",
        bank(("02/01", BILL[1], -3100), BILL),
        card(BOUGHT, PAID),
        spends={HEALTH: 7000, CARD_BILL: 3100},
        asks=["card_bill"],
    ),
    case(
        "another card's bill",
        bank(("05/02", "CREDIT CARD PAYMENT XX1111", -3100)),
        card(BOUGHT),
        owns={VISA: -7000},
        spends={HEALTH: 7000, CARD_BILL: 3100},
        asks=["card_bill"],
    ),
    case(
        "a bill that may be a part of what is owed is a question",
        bank((*BILL[:2], -3100)),
        card(BOUGHT),
        owns={VISA: -3900},
        spends={HEALTH: 7000},
        asks=["which_card"],
    ),
    case(
        "paid from an account with no statement",
        bank(("02/01", "UPI-APOLLO PHARMACY", -100)),
        card(BOUGHT, PAID),
        spends={HEALTH: 7100},
        adjusts=7000,
        asks=["card_paid"],
    ),
)
def test_what_a_card_bought_counts_once(files, wanted):
    assert outcome(home(*files)) == wanted


@pytest.mark.parametrize(
    ("title", "accounts"),
    [
        pytest.param("Previous Balance: 26000\n", {}, id="its previous balance"),
        pytest.param("Total Amount Due: 26000\n", {}, id="its total due"),
        pytest.param("", {"visa 9876": {"opening_balance": -26_000}}, id="the settings"),
    ],
)
def test_a_card_owes_what_it_states(title, accounts):
    books = home(bank(BILL), card(BOUGHT, PAID, title=title), accounts=accounts)
    assert (books.owned("31/01")[VISA], books.accounts()[VISA]) == (-33_000, -26_000)
    assert books.spent() == {HEALTH: 7000}
