import tomllib

import pytest

from pfetl_assets_tests.books.cases import bank, card, corrections, home, on, other_bank, stated

STRANGER = ("10/03", "UPI-OMKAR P-506912340002", -9000)
AGAIN = ("10/04", "UPI-OMKAR P-510012340003", -8000)
CREDIT = ("12/03", "UPI-FARIDA S-507187650003", 30_000)
EMIS = [(f"05/0{month}", "ACH D- BAJAJ FINANCE EMI", -11_000) for month in (2, 3)]
PAID_OUT = ("08/01", "PERSONAL LOAN DISBURSEMENT 660004417", 120_000)
TO_HERSELF = ("10/03", "NEFT DR-HDFC0000009-NILA VARMA", -40_000)


def pasted(files, item, blanks):
    """The same home once the user has filled in the item's lines, and saved them where it says."""
    lines = item["lines"]
    for blank, value in blanks.items():
        assert blank in lines
        lines = lines.replace(blank, value)
    if "pfetl.toml" in item["remedy"]:
        return home(*files, **tomllib.loads(lines)["banks"])
    return home(*files, lines + "\n")


def test_the_largest_doubt_is_first_and_what_has_no_amount_last():
    books = home(
        bank(*EMIS, STRANGER, CREDIT, AGAIN), rules=[{"contains": "no such shop", "category": "Pets"}]
    )
    assert books.rows("Review_Queue", "rank", "question", "amount", "entries") == [
        (1, "unexplained", 30_000, 1),
        (2, "unknown_loan", 22_000, 2),
        (3, "uncategorised", 17_000, 2),
        (4, "rule", None, 0),
    ]
    assert not any(books["Review_Queue"]["what", "why", "remedy"].null_count().row(0))


def test_a_clean_household_has_nothing_to_review():
    rows, saved, charged = [], [], []
    for month in range(1, 7):
        rows += [
            (f"01/0{month}", "NEFT CR-KITE LABS-SALARY", 140_000),
            (f"03/0{month}", "IMPS-LEELA N-RENT", -28_000),
            (f"05/0{month}", "CAR LOAN EMI", -14_000),
            (f"07/0{month}", "PPF DEPOSIT", -5000),
            (f"09/0{month}", "RD INSTALLMENT 50300000007301", -4000),
            (f"12/0{month}", "UPI-BIGBASKET", -6100),
            (f"14/0{month}", "UPI-OMKAR P", -120),
            (f"20/0{month}", "CREDIT CARD PAYMENT XX9876", -5200),
            (f"25/0{month}", TO_HERSELF[1], -20_000),
        ]
        saved.append((f"26/0{month}", "NEFT CR-HDFC0000009-NILA VARMA", 20_000))
        charged += [(f"02/0{month}", "SWIGGY PUNE", -5200), (f"21/0{month}", "PAYMENT RECEIVED", 5200)]
    balances = stated(("01/01", "Car loan", 500_000, "9%"), ("01/01", "PPF", 200_000))
    assert home(bank(*rows), other_bank(*saved), card(*charged), balances).asked() == []


def test_many_small_payees_are_one_item():
    names = ("OMKAR P", "FARIDA S", "TENZIN D", "JOSEPH M")
    books = home(bank(*(("10/03", f"UPI-{name}", -1500) for name in names)))
    assert books.rows("Review_Queue", "what", "amount") == [("Spending at 4 smaller payees", 6000)]


SPENT, LOAN = {"CATEGORY / SUBCATEGORY": "Pets"}, {"OWED": "100000", "RATE%": "12%"}
VALUE = {"ITS VALUE": "52000"}


@pytest.mark.parametrize(
    ("question", "rows", "blanks", "figure", "name", "amount"),
    [
        pytest.param("uncategorised", [STRANGER], SPENT, "spent", "Pets", 9000, id="one payment"),
        pytest.param("uncategorised", [STRANGER, AGAIN], SPENT, "spent", "Pets", 17_000, id="a payee"),
        pytest.param(
            "uncategorised",
            [("10/03", "UPI-BIGBASKET", -9000), STRANGER],
            SPENT,
            "spent",
            "Pets",
            9000,
            id="one of two alike",
        ),
        pytest.param(
            "uncategorised",
            [
                ("10/03", "UPI-OM-506912340002", -9000),
                ("11/03", "UPI-OM-5070", -80),
                ("12/03", "UPI-ZOMATO", -7),
            ],
            SPENT,
            "spent",
            "Pets",
            9080,
            id="a payee whose name is inside another's",
        ),
        pytest.param(
            "unexplained", [CREDIT], {"CATEGORY": "Tutoring"}, "earned", "Tutoring", 30_000, id="a credit"
        ),
        pytest.param(
            "unknown_loan", EMIS, LOAN, "owned", "Bajaj Finance loan", -79_900, id="an unknown loan"
        ),
        pytest.param(
            "unknown_loan",
            [(day, "LBPUN00007704417 MEERA RAO", amount) for day, _, amount in EMIS],
            LOAN | {"ITS NAME AND NUMBER": "Home loan 4417"},
            "owned",
            "Home loan 4417",
            -79_900,
            id="a loan with no lender's name",
        ),
        pytest.param(
            "deposit_interest",
            [("10/05", "FD MATURITY 50300000007301", 81_900)],
            {"INTEREST": "1900"},
            "earned",
            "Interest / Deposits",
            1900,
            id="a deposit's interest",
        ),
        pytest.param(
            "no_statement", [TO_HERSELF], VALUE, "owned", "Own account elsewhere", 52_000, id="an own account"
        ),
        pytest.param(
            "no_files",
            [("06/01", "UPI-ZERODHA BROKING", -50_000)],
            VALUE,
            "owned",
            "Zerodha",
            52_000,
            id="a broker",
        ),
        pytest.param(
            "no_value", [("04/02", "PPF DEPOSIT", -15_000)], VALUE, "owned", "PPF", 52_000, id="a scheme"
        ),
    ],
)
def test_the_lines_that_an_item_gives_settle_it(question, rows, blanks, figure, name, amount):
    files = [bank(*rows)]
    before = home(*files)
    after = pasted(files, before.item(question), blanks)
    assert getattr(after, figure)().get(name) == amount
    assert set(after.asked()) <= set(before.asked()) - {question}


def test_the_line_for_a_loans_rate_settles_it():
    files = [bank(PAID_OUT, *((day, "EMI 660004417", amount) for day, _, amount in EMIS))]
    item = home(*files).item("no_rate")
    owed = "110200" if "2025-02-05" in item["lines"] else "120000"  # after the first instalment, or before it
    after = pasted(files, item, LOAN | {"OWED": owed})
    assert (after.owned()["Personal loan 4417"], after.spent()) == (-100_302, {"Loans / Interest": 2302})
    assert (after.asked(), any(after.monthly("is_provisional"))) == ([], False)


def test_a_correction_is_offered_for_the_payees_other_entries_and_its_rule_settles_them():
    files = [bank(STRANGER, AGAIN), corrections(("10/03", 9000, {"category": "Pets"}))]
    before = home(*files)
    assert before.spent() == {"Pets": 9000, "Uncategorised": 8000}
    assert before.rows("Review_Queue", "question", "amount") == [("same_payee", 8000)]
    after = pasted(files, before.item("same_payee"), {})
    assert (after.spent(), after.asked()) == ({"Pets": 17_000}, [])


def test_a_correction_that_fits_several_entries_is_shown_each():
    books = home(
        bank(("10/03", "UPI-BIGBASKET", -9000), STRANGER), corrections(("10/03", 9000, {"payee": "X"}))
    )
    header, first, second = books.item("correction")["lines"].splitlines()
    assert "nth" in header
    assert (",1," in first, "BigBasket" in first, ",2," in second, "OMKAR P" in second) == (True,) * 4


@pytest.mark.parametrize(
    ("words", "why"),
    [("no such shop", "No narration has those words."), ("omkar p", "An earlier rule")],
    ids=["matches nothing", "is never reached"],
)
def test_an_idle_rule_is_reported(words, why):
    rules = [{"contains": "omkar", "category": "Pets"}, {"contains": words, "category": "Gifts"}]
    books = home(bank(STRANGER), rules=rules)
    assert (books.item("rule")["what"], books.item("rule")["why"][: len(why)]) == (
        f'The rule for "{words}"',
        why,
    )
    assert len(books.messages("Review_Queue", "corrections_and_rules_apply")) == 1


def test_an_item_points_at_its_statement_row():
    statement = bank(("02/03", "UPI-BIGBASKET", -70), STRANGER)
    item = home(statement).item("uncategorised")
    assert item["date"] == on("10/03")
    assert "OMKAR" in statement.splitlines()[item["_source_row"] - 1]
