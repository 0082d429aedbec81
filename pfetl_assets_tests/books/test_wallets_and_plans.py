"""Wallets, payment apps, cards' instalment plans, and credits that are taken back."""

from pfetl_assets_tests.books.cases import BANK, VISA, bank, card, case, cases, home, outcome

FOOD, WALLET = "Food / Eating out", "Paytm wallet"


def wallet(*rows):
    lines = (
        f"{day}/2025 10:00,{text},Main Wallet,1,{max(-n, 0) or ''},{max(n, 0) or ''},{state}"
        for day, text, n, state in rows
    )
    return "\n".join(["Date,Activity,Source/Destination,Wallet Txn ID,Debit,Credit,Status", *lines, ""])


def app(*rows):
    lines = (
        f"{day}/2025,Paid to {payee},{reference},DEBIT,{amount}" for day, payee, reference, amount in rows
    )
    return "\n".join(["PhonePe", "Date,Transaction Details,UTR No.,Type,Amount", *lines, ""])


LOADED, ORDER = (
    ("13/01", "Added to wallet", 500, "SUCCESS"),
    ("14/01", "Paid for order at Swiggy", -300, "SUCCESS"),
)
QUIET = bank(("02/01", "NEFT CR-EXAMPLE LLP-SALARY", 0))
BOUGHT = ("13/01", "CROMA RETAIL", -60_000)


@cases(
    case(
        "topped up by the bank",
        bank(("13/01", "UPI-PAYTM-ADD MONEY", -500)),
        wallet(LOADED, ORDER),
        owns={WALLET: 200},
        spends={FOOD: 300},
    ),
    case(
        "topped up by a card",
        QUIET,
        card(("13/01", "PAYTM NOIDA", -500)),
        wallet(LOADED, ORDER),
        owns={WALLET: 200, VISA: -500},
        spends={FOOD: 300},
    ),
    case(
        "topped up from elsewhere",
        QUIET,
        wallet(LOADED, ORDER),
        owns={WALLET: 200},
        spends={FOOD: 300},
        adjusts=500,
        asks=["card_paid"],
    ),
    case(
        "a payment that failed, and money moved within it",
        bank(("13/01", "UPI-PAYTM-ADD MONEY", -500)),
        wallet(
            LOADED, (*ORDER[:3], "FAILED"), ("15/01", "Money moved across user toll wallet", 29, "SUCCESS")
        ),
        owns={WALLET: 500},
    ),
    case(
        "an app tells a bank's row again",
        bank(("13/01", "UPI-Q81726-501312345678", -300)),
        app(("13/01", "Swiggy", "501312345678", 300)),
        spends={FOOD: 300},
    ),
    case(
        "a day later, with no reference",
        bank(("14/01", "UPI-Q81726", -300)),
        app(("13/01", "Swiggy", "501312345678", 300)),
        spends={FOOD: 300},
    ),
    case(
        "an app's row that the bank lacks",
        bank(("13/01", "UPI-ZOMATO-501300000001", -300)),
        app(("13/01", "Swiggy", "501312345678", 300)),
        spends={FOOD: 600},
        adjusts=300,
        asks=["app_paid"],
    ),
    case(
        "a purchase turned into instalments is spent once, and owed",
        QUIET,
        card(
            BOUGHT,
            ("15/01", "CONVERTED TO EMI CROMA", 60_000),
            ("15/02", "EMI PRINCIPAL 1/6 CROMA", -9700),
            ("15/02", "EMI INTEREST 1/6", -750),
        ),
        owns={VISA: -10_450, f"{VISA} instalments": -50_300},
        spends={"Shopping": 60_000, "Bank charges / Interest": 750},
    ),
    case(
        "a bill paid through an app that takes a little off",
        bank(("15/02", "UPI-CRED CLUB-CREDIT CARD BILL", -6950)),
        card(("13/01", "SWIGGY", -7000), ("16/02", "PAYMENT RECEIVED", 7000)),
        spends={FOOD: 7000},
        earns={"Cashback": 50},
    ),
    case(
        "a cheque that bounces",
        bank(("13/01", "CHQ DEP 000412", 9000), ("15/01", "CHQ RETURN 000412", -9000)),
    ),
)
def test_where_the_money_goes(files, wanted):
    assert outcome(home(*files)) == wanted


def test_an_app_gives_a_banks_row_its_payee():
    books = home(
        bank(("13/01", "UPI-Q81726-501312345678", -300)), app(("13/01", "Omkar Patil", "501312345678", 300))
    )
    assert books.rows("f_Journal", "payee", account=BANK, rule="unexplained") == [("OMKAR PATIL",)]
