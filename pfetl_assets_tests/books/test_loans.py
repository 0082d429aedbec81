from datetime import date
from decimal import Decimal

import pytest

from pfetl_assets_tests.books.cases import bank, case, cases, corrections, home, on, outcome, stated

INTEREST, EMI = "Loans / Interest", "Loans / EMI"
PAID_OUT = ("08/01", "PERSONAL LOAN DISBURSEMENT 660004417", 120_000)
PERSONAL = "Personal loan 4417"
FROM_LENDER = ("08/01", "NEFT CR-HDFC0000001-BAJAJ FINANCE LIMITED-MEERA RAO-N008251234567", 120_000)
TO_LENDER = "ACH D- BAJAJ FINANCE LTD"
OWED = ("01/01", "Home loan", 1_200_000, "12%")  # 1% a month


def instalments(*months, text="HOME LOAN EMI", amount=20_000):
    return [(f"05/0{month}", text, -amount) for month in months]


@cases(
    case("paid out", bank(PAID_OUT), owns={PERSONAL: -120_000}),
    case(
        "a lender's credit before its first instalment is a loan",
        bank(FROM_LENDER, *instalments(2, 3, text=TO_LENDER, amount=11_000)),
        owns={"Bajaj Finance loan": -98_000},
        asks=["unnamed_payout", "no_rate"],
    ),
    case(
        "a lender's credit among instalments that were running is no loan",
        bank(
            *instalments(1, text=TO_LENDER, amount=11_000),
            FROM_LENDER,
            *instalments(2, text=TO_LENDER, amount=11_000),
        ),
        earns={"Uncategorised": 120_000},
        spends={EMI: 22_000},
        asks=["unexplained", "unknown_loan"],
    ),
    case(
        "a lender that pays every month is not lending",
        bank(FROM_LENDER, *instalments(2, text=TO_LENDER, amount=11_000), ("08/02", *FROM_LENDER[1:])),
        earns={"Uncategorised": 240_000},
        spends={EMI: 11_000},
        asks=["unexplained", "unknown_loan"],
    ),
    case(
        "an instalment that gives only the loan's number",
        bank(*instalments(1, text="LBPUN00007704417 JAN25 MEERA RAO")),
        stated(("01/01", "Home loan", 1_200_000, "12%")),
        owns={"Home loan": -1_192_000},
        spends={INTEREST: 12_000},
        adjusts=-1_200_000,
        asks=["which_loan"],
    ),
    case(
        "a mandate's number is not the loan's",
        bank(*instalments(1, text="ACH D- BAJAJ FINANCE LTD-77120093")),
        stated(("01/01", "Bajaj Finance loan 4417", 1_200_000, "12%")),
        owns={"Bajaj Finance loan 4417": -1_192_000},
        spends={INTEREST: 12_000},
        adjusts=-1_200_000,
        asks=["which_loan"],
    ),
    case(
        "instalments, with the balance and rate known",
        bank(*instalments(1, 2)),
        stated(OWED),
        owns={"Home loan": -1_183_920},
        spends={INTEREST: 12_000 + 11_920},
        adjusts=-1_200_000,
    ),
    case(
        "a part payment is all principal, and lowers the next interest",
        bank(*instalments(1), ("20/01", "HOME LOAN PART PAYMENT", -192_000), *instalments(2)),
        stated(OWED),
        owns={"Home loan": -990_000},
        spends={INTEREST: 12_000 + 10_000},
        adjusts=-1_200_000,
    ),
    case(
        "a later balance corrects the debt, and the difference is interest",
        bank(*instalments(1, 2)),
        stated(OWED, ("28/02", "Home loan", 1_184_100)),
        owns={"Home loan": -1_184_100},
        spends={INTEREST: 23_920 + 180},
        adjusts=-1_200_000,
    ),
    case(
        "a new rate holds from its day",
        bank(*instalments(1, 2)),
        stated(OWED, ("31/01", "Home loan", 1_192_000, "6%")),
        owns={"Home loan": -1_177_960},
        spends={INTEREST: 12_000 + 5960},
        adjusts=-1_200_000,
    ),
    case(
        "paid out, with no rate",
        bank(PAID_OUT, *instalments(2, 3, text="EMI 660004417", amount=11_000)),
        owns={PERSONAL: -98_000},
        asks=["no_rate"],
    ),
    case(
        "paid out and stated under another name, it is owed once",
        bank(PAID_OUT, *instalments(2, text="EMI 660004417", amount=11_000)),
        stated(("08/01", "Wedding loan", 120_000, "12%")),
        owns={"Wedding loan": -110_200},
        spends={INTEREST: 1200},
    ),
    *(
        case(
            f"known by its number: {text}",
            bank(*instalments(1, text=text)),
            stated(("01/01", "Home loan 4417", 1_200_000, "12%")),
            owns={"Home loan 4417": -1_192_000},
            spends={INTEREST: 12_000},
            adjusts=-1_200_000,
        )
        for text in (
            "EMI 660004417 CHQ S6600044171 0125660004417",
            "WITHDRAWAL TRANSFER--TRANSFER TO 39876544417 Mrs. NILA VARMA",
        )
    ),
    case(
        "a lump sum late in a month takes no instalment's interest",
        bank(*instalments(1), ("25/01", "CHQ PAID 000412", -92_000), *instalments(2)),
        stated(OWED),
        corrections(("25/01", 92_000, {"transfer_to": "Home loan"})),
        owns={"Home loan": -1_091_000},
        spends={INTEREST: 12_000 + 11_000},
        adjusts=-1_200_000,
    ),
    case(
        "a foreclosure leaves nothing owed",
        bank(*instalments(1), ("20/01", "HOME LOAN FORECLOSURE", -1_190_500)),
        stated(OWED),
        spends={INTEREST: 10_500},
        adjusts=-1_200_000,
    ),
    case(
        "a foreclosure well short of the debt still ends it",
        bank(*instalments(1), ("20/01", "HOME LOAN FORECLOSURE", -1_100_000)),
        stated(OWED),
        spends={INTEREST: 12_000},
        adjusts=-1_200_000 + 92_000,
        asks=["foreclosed"],
    ),
    case(
        "a foreclosure far above the debt is not interest",
        bank(*instalments(1), ("20/01", "HOME LOAN FORECLOSURE", -1_500_000), opening=2_000_000),
        stated(OWED),
        spends={INTEREST: 12_000},
        adjusts=-1_200_000 - 308_000,
        asks=["foreclosed"],
    ),
    case(
        "a balance of nothing settles that",
        bank(*instalments(1), ("20/01", "HOME LOAN FORECLOSURE", -1_500_000), opening=2_000_000),
        stated(OWED, ("20/01", "Home loan", 0)),
        spends={INTEREST: 12_000},
        adjusts=-1_200_000 - 308_000,
    ),
    *(
        case(
            f"{text} does not end the loan",
            bank(*instalments(1), ("20/01", f"HOME LOAN {text}", -amount)),
            stated(OWED),
            owns={"Home loan": amount - 1_192_000},
            spends={INTEREST: 12_000},
            adjusts=-1_200_000,
        )
        for text, amount in (("PART FORECLOSURE", 800_000), ("FORECLOSURE LETTER", 500))
    ),
    *(
        case(
            f"{text} is owed again",
            bank(*instalments(1), ("25/01", text, 3_000)),
            stated(OWED),
            owns={"Home loan": -1_195_000},
            spends={INTEREST: 12_000},
            adjusts=-1_200_000,
        )
        for text in ("EXCESS EMI REFUND HOME LOAN", "HOME LOAN EXCESS REFUND")
    ),
    case(
        "a foreclosure's fee and its GST are a cost of the loan",
        bank(*instalments(1), ("20/01", "HOME LOAN FORECLOSURE", -1_262_328), opening=2_000_000),
        stated(OWED),
        spends={INTEREST: 12_000 + 70_328},
        adjusts=-1_200_000,
    ),
    case(
        "one more instalment does not keep a foreclosed loan open",
        bank(*instalments(1), ("01/02", "HOME LOAN FORECLOSURE", -1_100_000), *instalments(2)),
        stated(OWED),
        spends={INTEREST: 12_000 + 20_000},
        adjusts=-1_200_000 + 92_000,
        asks=["foreclosed", "repaid"],
    ),
    case(
        "an instalment taken after a foreclosure and given back is no interest",
        bank(
            *instalments(1),
            ("20/01", "HOME LOAN FORECLOSURE", -1_190_500),
            *instalments(2),
            ("25/02", "EXCESS EMI REFUND HOME LOAN", 20_000),
        ),
        stated(OWED),
        spends={INTEREST: 10_500},
        adjusts=-1_200_000,
        asks=["repaid"],
    ),
    case(
        "only the interest is paid",
        bank(*instalments(1, 2, amount=12_000)),
        stated(OWED),
        owns={"Home loan": -1_200_000},
        spends={INTEREST: 24_000},
        adjusts=-1_200_000,
    ),
    case(
        "months with no instalment since the balance",
        bank(*instalments(5)),
        stated(OWED),
        owns={"Home loan": -1_192_000},
        spends={INTEREST: 12_000},
        adjusts=-1_200_000,
        asks=["unseen_instalments"],
    ),
    case(
        "instalments that outlast the debt",
        bank(*instalments(1, 2)),
        stated(("01/01", "Home loan", 19_700, "12%")),
        spends={INTEREST: 20_300},
        adjusts=-19_700,
        asks=["repaid"],
    ),
    case("an unknown loan", bank(*instalments(1, 2)), spends={EMI: 40_000}, asks=["unknown_loan"]),
    case(
        "a lender is no insurer",
        bank(*instalments(1, text="ACH D- LIC HOUSING FINANCE-77120045")),
        stated(OWED),
        owns={"Home loan": -1_192_000},
        spends={INTEREST: 12_000},
        adjusts=-1_200_000,
    ),
    case(
        "each of two loans gets its own instalments",
        bank(*instalments(1), *instalments(1, text="CAR LOAN EMI", amount=9000)),
        stated(OWED, ("01/01", "Car loan", 300_000, "6%")),
        owns={"Home loan": -1_192_000, "Car loan": -292_500},
        spends={INTEREST: 12_000 + 1500},
        adjusts=-1_500_000,
    ),
    case(
        "an instalment that bounces and is paid again counts once",
        bank(
            *instalments(1), ("06/01", "HOME LOAN EMI REVERSAL", 20_000), ("12/01", "HOME LOAN EMI", -20_000)
        ),
        stated(OWED),
        owns={"Home loan": -1_192_000},
        spends={INTEREST: 12_000},
        adjusts=-1_200_000,
    ),
    case(
        "the last instalment never makes the loan an asset",
        bank(*instalments(1)),
        stated(("01/01", "Home loan", 19_700, "12%")),
        spends={INTEREST: 300},
        adjusts=-19_700,
    ),
)
def test_a_loan_is_an_account(files, wanted):
    assert outcome(home(*files)) == wanted


def test_months_with_an_instalment_of_unknown_rate_are_provisional():
    books = home(bank(PAID_OUT, *instalments(2, 3, text="EMI 660004417", amount=11_000)))
    assert books.monthly("is_provisional")[:3] == [False, True, True]


def test_the_schedule_has_what_was_paid_and_what_is_to_come():
    statement = bank(*instalments(1, 2, amount=10_000), period=("01/01", "28/02"))
    books = home(statement, stated(("01/01", "Home loan", 30_000, "12%")))
    assert books.rows("Loan_Schedule", "date", "is_projected", "payment", "interest", "owed") == [
        (on("05/01"), False, 10_000, 300, 20_300),
        (on("05/02"), False, 10_000, 203, 10_503),
        (on("05/03"), True, 10_000, Decimal("105.03"), Decimal("608.03")),
        (on("05/04"), True, Decimal("614.11"), Decimal("6.08"), 0),
    ]
    assert set(books["Loan_Schedule"]["ends_on"]) == {on("05/04")}


@pytest.mark.parametrize(
    ("rows", "ends_on"),
    [
        # n = -log(1 - owed * 1% / instalment) / log(1.01), rounded up
        pytest.param(instalments(1), date(2032, 9, 5), id="93 instalments"),
        pytest.param(
            [*instalments(1), ("20/01", "HOME LOAN PART PAYMENT", -192_000)],
            date(2030, 11, 5),
            id="a part payment leaves 70 more",
        ),
        pytest.param(instalments(1, amount=12_000), None, id="only the interest is paid"),
    ],
)
def test_when_a_loan_ends(rows, ends_on):
    schedule = home(bank(*rows, period=("01/01", "31/01")), stated(OWED))["Loan_Schedule"]
    assert set(schedule["ends_on"]) == {ends_on}
    assert schedule["principal"].sum() == (1_200_000 if ends_on else 0)


def test_a_loan_with_no_rate_has_no_schedule():
    assert home(bank(PAID_OUT))["Loan_Schedule"].is_empty()


@pytest.mark.parametrize(
    "text",
    [
        "AMAZON EMI REFUND",
        "AMAZON EMI REFUND HDFC BANK",
        "NO COST EMI CASHBACK HDFC BANK",
        "HOME LOAN EXCESS EMI INTEREST REFUND",
        "HOME LOAN PROCESSING FEE REFUND",
    ],
)
def test_other_refunds_are_not_owed_again(text):
    loan = ("01/01", "HDFC Bank home loan", 1_200_000, "12%")
    assert home(bank(*instalments(1), ("25/01", text, 3_000)), stated(loan)).owned()[loan[1]] == -1_192_000
