from pfetl_assets_tests.books.cases import BANK, bank, case, cases, corrections, home, outcome, stated

FD, INTEREST = "Fixed deposit 7301", "Interest / Deposits"
OPENED = ("10/01", "FD BOOKED 50300000007301", -80_000)
CLOSED = ("10/05", "FD MATURITY 50300000007301", 81_900)
SECOND = ("12/01", "FD BOOKED 50300000007302", -80_500)
TO_PPF = "PPF DEPOSIT"


@cases(
    case("opened", bank(OPENED), owns={FD: 80_000}),
    case("opened and closed", bank(OPENED, CLOSED), earns={INTEREST: 1900}),
    case(
        "two, told apart by their numbers",
        bank(OPENED, SECOND, CLOSED),
        owns={"Fixed deposit 7302": 80_500},
        earns={INTEREST: 1900},
    ),
    case(
        "renewed under a new number, as a correction says",
        bank(OPENED, ("10/05", "FD MATURITY 50300000007999", 81_900)),
        corrections(("10/05", 81_900, {"transfer_to": FD})),
        earns={INTEREST: 1900},
    ),
    case(
        "with no number",
        bank(("10/01", "FD BOOKED", -80_000), ("10/05", "FD MATURITY", 81_900)),
        earns={INTEREST: 1900},
    ),
    case(
        "interest paid along the way",
        bank(OPENED, ("10/04", "INTEREST ON FD 50300000007301", 1400)),
        owns={FD: 80_000},
        earns={INTEREST: 1400},
    ),
    case(
        "interest paid along the way, then the principal",
        bank(OPENED, ("10/04", "INTEREST ON FD 50300000007301", 1400), (*CLOSED[:2], 80_000)),
        earns={INTEREST: 1400},
    ),
    case(
        "renewed under the same number",
        bank(OPENED, CLOSED, ("10/05", OPENED[1], -81_900)),
        owns={FD: 81_900},
        earns={INTEREST: 1900},
    ),
    case(
        "a sweep, of which some comes back",
        bank(
            ("10/01", "AUTOSWEEP TO 50300000007301", -60_000),
            ("10/02", "SWEEP-IN CREDIT - 50300000007301", 25_000),
        ),
        owns={"Sweep deposit 7301": 35_000},
    ),
    case(
        "a recurring deposit",
        bank(*((f"05/0{month}", "RD INSTALLMENT 50300000007301", -4000) for month in (1, 2, 3))),
        owns={"Recurring deposit 7301": 12_000},
    ),
    case(
        "a recurring deposit that matures",
        bank(
            *((f"05/0{month}", "RD INSTALLMENT 50300000007301", -4000) for month in (1, 2, 3)),
            ("05/04", "RD MATURITY 50300000007301", 12_130),
        ),
        earns={INTEREST: 130},
    ),
    case("closed, and opened before the statements", bank(CLOSED), asks=["deposit_interest"]),
    case(
        "a recurring deposit begun before the statements is not all interest",
        bank(
            ("05/01", "RD INSTALLMENT 50300000007301", -5000), ("05/02", "RD CLOSURE 50300000007301", 62_300)
        ),
        asks=["deposit_interest"],
    ),
    case(
        "a smaller maturity is of an older deposit",
        bank(("10/01", "FD BOOKED", -200_000), ("10/05", "FD MATURITY", 53_500)),
        owns={f"Fixed deposits at {BANK}": 200_000},
        asks=["deposit_interest"],
    ),
    case(
        "a part withdrawn, by its number",
        bank(OPENED, ("10/05", "FD PARTIAL WITHDRAWAL 50300000007301", 50_000)),
        owns={FD: 30_000},
    ),
    case(
        "a sweep's interest, called proceeds",
        bank(
            ("10/01", "SWEEP TRANSFER TO [1811117301]", -50_000),
            ("10/02", "Sweep Trf From: 1811117301", 20_000),
            ("10/02", "FD PREMAT PROCEEDS: 1811117301", 110),
        ),
        owns={"Sweep deposit 7301": 30_000},
        earns={INTEREST: 110},
    ),
    *(
        case(
            f"closed with only its number: {text}",
            bank(OPENED, ("10/05", text, 81_900)),
            earns={INTEREST: 1900},
        )
        for text in (
            "BY TRANSFER-TRANSFER FROM 50300000007301 Mrs. NILA VARMA",
            "Repayment credit [50300000007301]",
        )
    ),
    case(
        "stated under another name",
        bank(OPENED),
        stated(("10/01", "My FD", 80_000)),
        owns={"My FD": 80_000},
    ),
    case(
        "stated with its interest so far, which is then earned once",
        bank(OPENED, CLOSED),
        stated(("10/01", "FD 7301", 80_000), ("31/03", "FD 7301", 81_200)),
        earns={INTEREST: 1900},
    ),
    case(
        "a stated deposit with another number is another deposit",
        bank(OPENED),
        stated(("31/01", "FD 4444", 80_000)),
        owns={FD: 80_000, "FD 4444": 80_000},
        adjusts=80_000,
    ),
)
def test_a_deposit_is_an_account(files, wanted):
    assert outcome(home(*files)) == wanted


def test_opening_a_deposit_leaves_net_worth_alone_and_only_its_interest_raises_it():
    assert home(bank(OPENED, CLOSED)).monthly("net_worth_market") == [900_000] * 4 + [901_900] * 2


def test_a_deposit_older_than_the_statements_was_owned_all_along():
    books = home(bank(CLOSED))
    assert books.owned("31/01") == {BANK: 900_000, FD: 81_900}
    assert books.monthly("net_worth_market") == [981_900] * 6


@cases(
    case("PPF", bank(("04/02", TO_PPF, -15_000)), owns={"PPF": 15_000}, asks=["no_value"]),
    case(
        "a later transfer that gives only its number",
        bank(
            ("04/02", "TO TRANSFER-INB Deposit to PPF--TRANSFER TO 31234567890", -10_000),
            ("04/03", "TO TRANSFER-INB--TRANSFER TO 31234567890 Mrs. NILA VARMA", -10_000),
        ),
        owns={"PPF 7890": 20_000},
        asks=["no_value"],
    ),
    case("NPS", bank(("04/02", "NPS CONTRIBUTION", -6000)), owns={"NPS": 6000}, asks=["no_value"]),
    case(
        "Sukanya",
        bank(("04/02", "SUKANYA SAMRIDDHI DEPOSIT", -3000)),
        owns={"Sukanya Samriddhi": 3000},
        asks=["no_value"],
    ),
    case(
        "a withdrawal from a stated EPF",
        bank(("04/02", "EPF WITHDRAWAL", 70_000)),
        stated(("01/01", "EPF", 400_000)),
        owns={"EPF": 330_000},
        adjusts=400_000,
    ),
    case(
        "a withdrawal from an unknown EPF", bank(("04/02", "EPF WITHDRAWAL", 70_000)), asks=["owned_before"]
    ),
    case(
        "a stated value is of the same account, and includes what went in",
        bank(("04/02", TO_PPF, -15_000)),
        stated(("28/02", "Nila's PPF", 215_000)),
        owns={"Nila's PPF": 215_000},
        adjusts=200_000,
    ),
    case(
        "later transfers add to a stated value",
        bank(("04/02", TO_PPF, -15_000)),
        stated(("31/01", "PPF", 200_000)),
        owns={"PPF": 215_000},
        adjusts=200_000,
    ),
    case(
        "a transfer on the day of a stated value is in it",
        bank(("31/01", TO_PPF, -15_000)),
        stated(("31/01", "PPF", 200_000)),
        owns={"PPF": 200_000},
        adjusts=185_000,
    ),
    case(
        "a later difference is a gain",
        bank(("04/02", TO_PPF, -15_000)),
        stated(("31/01", "PPF", 200_000), ("31/03", "PPF", 229_000)),
        owns={"PPF": 229_000},
        adjusts=200_000,
        gains=14_000,
    ),
)
def test_a_scheme_is_an_account(files, wanted):
    assert outcome(home(*files)) == wanted


def test_balances_first_entered_late_are_an_adjustment_in_the_bridge_and_not_earnings():
    books = home(
        bank(("04/02", TO_PPF, -15_000)), stated(("20/04", "PPF", 215_000), ("20/04", "Flat", 3_000_000))
    )
    april = books.rows("Wealth_Bridge", "opening", "income", "investment_gain", "adjustments", "closing")[3]
    assert april == (900_000, 0, 0, 3_200_000, 4_100_000)
