import pytest

from pfetl_assets_tests.books.cases import (
    OTHER_BANK,
    VISA,
    bank,
    card,
    case,
    cases,
    corrections,
    home,
    other_bank,
    outcome,
)

HEALTH = "Health"
BOUGHT = ("10/01", "UPI-APOLLO PHARMACY-501012340001", -2400)
WORDINGS = {
    ("NEFT CR-KITE LABS-SALARY JAN", 90_000): "Income: Salary",
    ("CREDIT INTEREST CAPITALISED", 410): "Income: Interest",
    ("UPI-SWIGGY-501012340002", -311): "Expense: Food",
    ("ATW-4000-MG RD PUNE", -2000): "Expense: Cash",
    ("UPI-paytmqr28fd3a@paytm", -15): "Expense: Uncategorised",
    ("BLUEBELL ACADEMY/FEES", -18_000): "Expense: Education",
    ("POS 400000XXXXXX0001 SIP N SAVOUR CAFE", -340): "Expense: Food / Eating out",
    ("SMS ALERT CHARGES", -18): "Expense: Bank charges",
}


def test_whole_words_give_the_category_and_every_posting_says_why():
    journal = home(bank(*(("10/01", *row) for row in WORDINGS)))["f_Journal"]
    found = dict(journal.drop_nulls("category")["narration", "account"].rows())
    wanted = {text: account for (text, _), account in WORDINGS.items()}
    assert {text: found[text][: len(account)] for text, account in wanted.items()} == wanted
    assert journal["reason"].str.ends_with(".").all(ignore_nulls=False)


@cases(
    case("a refund of a part", bank(BOUGHT, ("20/01", "REFUND APOLLO PHARMACY", 900)), spends={HEALTH: 1500}),
    case("a reversal that gives only the reference", bank(BOUGHT, ("11/01", "UPI-REV-501012340001", 2400))),
    case(
        "a refund to a card",
        bank(BOUGHT),
        card(("12/01", "APOLLO PHARMACY PUNE", -700), ("15/01", "APOLLO PHARMACY PUNE", 200)),
        owns={VISA: -500},
        spends={HEALTH: 2900},
    ),
    case(
        "a bounced mandate for a fund",
        bank(("05/01", "ACH D- INDIAN CLEARING CORP-77001", -7000), ("06/01", "ACH RETURN 77001", 7000)),
    ),
    case(
        "a purchase turned into instalments counts once",
        bank(BOUGHT),
        card(
            ("10/01", "APOLLO PHARMACY PUNE", -60_000),
            ("14/01", "TRANSFER TO FLEXIPAY INSTALLMENT", 60_000),
            ("10/02", "FP EMI 01/06", -10_700),
        ),
        owns={VISA: -10_700, f"{VISA} instalments": -49_300},
        spends={HEALTH: 62_400},
    ),
    case(
        "a public issue, partly allotted",
        bank(("10/02", "IPO APPLICATION SWIGGY LTD", -192_660), ("16/02", "IPO REFUND SWIGGY LTD", 177_840)),
        owns={"Sent to brokers": 14_820},
        asks=["no_files"],
    ),
    case(
        "a broker's refund was never spending",
        bank(("05/01", "UPI-GROWW INVEST TECH", -50_000), ("08/01", "IMPS-GROWW INVEST TECH-REFUND", 20_000)),
        owns={"Groww": 30_000},
        asks=["no_files"],
    ),
    case(
        "a redemption that no file shows",
        bank(("10/03", "NEFT CR-PPFAS MUTUAL FUND REDEMPTION", 80_000)),
        adjusts=80_000,
        asks=["paid_out_beyond"],
    ),
    case(
        "a large refund of nothing known",
        bank(("05/02", "NEFT CR-KITE LABS-BOOKING REFUND", 500_000)),
        spends={"Uncategorised": -500_000},
        asks=["refund"],
    ),
    case(
        "a sum that could buy an asset",
        bank(("05/02", "RTGS DR-HDFC0000001-BLUEBELL APARTMENTS-FLAT 402", -800_000)),
        spends={"Housing / Maintenance": 800_000},
        asks=["large"],
    ),
    case(
        "a reimbursement",
        bank(BOUGHT, ("31/01", "NEFT CR-KITE LABS-REIMBURSEMENT", 2000)),
        spends={HEALTH: 2400, "Reimbursed": -2000},
    ),
    case(
        "a refund follows the correction of its payment",
        bank(BOUGHT, ("11/01", "UPI-REV-501012340001", 2400)),
        corrections(("10/01", 2400, {"category": "Pets"})),
    ),
    case(
        "a stranger's credit of the same amount undoes nothing",
        bank(BOUGHT, ("11/01", "UPI-FARIDA S-501187650002", 2400)),
        spends={HEALTH: 2400},
        earns={"Uncategorised": 2400},
        asks=["unexplained"],
    ),
)
def test_money_back_lowers_the_spending_that_it_undoes(files, wanted):
    assert outcome(home(*files)) == wanted


# The same row, with one more kind of evidence each time.
SILENT, WORDED = "IMPS-506912340001-OMKAR P", "IMPS-506912340001-OMKAR P-RENT"
OTHER_LEG = other_bank(("10/03", "IMPS/506912340001/OMKAR P", 9000))
RULES = [{"contains": "omkar", "category": "Gifts"}, {"contains": "OMKAR P", "category": "Travel"}]
CORRECTION = corrections(("10/03", "-9000", {"category": "Pets"}))


@pytest.mark.parametrize(
    ("text", "files", "rules", "account", "rule"),
    [
        (SILENT, [], [], "Expense: Uncategorised", "unexplained"),
        (WORDED, [], [], "Expense: Housing / Rent", "wording"),
        (WORDED, [OTHER_LEG], [], OTHER_BANK, "match"),
        (WORDED, [OTHER_LEG], RULES, "Expense: Gifts", "rule"),
        (WORDED, [OTHER_LEG, CORRECTION], RULES, "Expense: Pets", "correction"),
    ],
    ids=["nothing", "wording", "a match", "the first rule", "a correction"],
)
def test_precedence(text, files, rules, account, rule):
    books = home(bank(("10/03", text, -9000)), *files, rules=rules)
    assert books.rows("f_Journal", "other_account", "rule", narration=text, amount=-9000) == [(account, rule)]


def test_rules_give_categories_and_accounts():
    rows = [("10/01", "TO GOLD SHOP", -5000), ("11/01", "UPI-FLATMATE", 4000), ("12/01", "UPI-PUPIL", 1500)]
    rules = [
        {"contains": "gold shop", "transfer_to": "Gold"},
        {"contains": "flatmate", "category": "Housing / Rent", "kind": "expense"},
        {"contains": "pupil", "category": "Tutoring"},
    ]
    books = home(bank(*rows), rules=rules)
    assert (books.owned()["Gold"], books.spent()) == (5000, {"Housing / Rent": -4000})
    assert (books.earned(), books.asked()) == ({"Tutoring": 1500}, [])


def test_a_rule_that_names_an_account_with_statements_takes_its_row_for_the_other_leg():
    files = bank(("10/03", "MY SAVINGS", -2000)), other_bank(("11/03", "BY CLEARING", 2000))
    books = home(*files, rules=[{"contains": "my savings", "transfer_to": OTHER_BANK}])
    assert (books.owned()[OTHER_BANK], books.totals()) == (2000, (0, 0, 900_000))


@pytest.mark.parametrize(
    ("files", "taxed"),
    [([], 400), ([corrections(("12/05", 30_000, {"category": "Tutoring"}))], 30_400)],
    ids=["unexplained", "explained"],
)
def test_a_credit_is_income_but_is_taxed_only_once_it_is_explained(files, taxed):
    books = home(
        bank(("12/05", "UPI-FARIDA S", 30_000), ("13/05", "CREDIT INTEREST CAPITALISED", 400)), *files
    )
    assert (books.totals()[0], books["Tax_Income_Breakdown"]["ledger_amount"].sum()) == (30_400, taxed)
