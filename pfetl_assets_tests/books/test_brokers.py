import pytest

from pfetl_assets_tests.books.cases import (
    BANK,
    FOREIGN_SHARE,
    FUND,
    bank,
    case,
    cases,
    corrections,
    home,
    outcome,
    quotes,
    trades,
)

SENT = ("06/01", "UPI-ZERODHA BROKING-FUNDS", -50_000)
BOUGHT, SOLD = ("07/01", "buy", 100, 450), ("10/06", "sell", 40, 600)
ALL_IN = ("07/01", "buy", 100, 500)
TO_GROWW = ("08/01", "UPI-GROWW INVEST TECH-FUNDS", -30_000)
SIP = ("06/01", "ACH D- INDIAN CLEARING CORP-77001", -7000)
DIVIDEND = ("10/03", "dividend", 100, 80)


def payout(day, amount):
    return day, "NEFT CR-YESB0000001-ZERODHA BROKING LTD-PAYOUT", amount


def abroad(*lines):
    return trades(*lines, account="Shares abroad", isin=FOREIGN_SHARE, currency="USD", fx_rate=80)


@cases(
    case("a broker with no files", bank(SENT), owns={"Zerodha": 50_000}, asks=["no_files"]),
    case("funds that name no platform", bank(SIP), owns={"Sent to brokers": 7000}, asks=["no_files"]),
    case(
        "cash waits, and buys at cost",
        bank(SENT),
        trades(BOUGHT),
        owns={"Zerodha": 45_000, "Zerodha cash": 5000},
    ),
    case(
        "a sale is a gain, and its payout no income",
        bank(SENT, payout("12/06", 24_000)),
        trades(ALL_IN, SOLD),
        owns={"Zerodha": 30_000},
        gains=4000,
    ),
    case(
        "one broker's file leaves the money at another alone",
        bank(SENT, TO_GROWW),
        trades(ALL_IN),
        owns={"Zerodha": 50_000, "Groww": 30_000},
        asks=["no_files"],
    ),
    case(
        "a fund's purchase is the mandate that paid for it",
        bank(SIP),
        trades(("07/01", "buy", 70, 100), account="Folio", isin=FUND, name="Opal Flexi Cap Fund"),
        owns={"Folio": 7000},
    ),
    case(
        "a purchase that no statement paid for",
        bank((*SENT[:2], -20_000)),
        trades(ALL_IN),
        owns={"Zerodha": 50_000},
        adjusts=30_000,
        asks=["paid_from_outside"],
    ),
    case(
        "a purchase paid for two days later",
        bank(("09/01", *SENT[1:])),
        trades(ALL_IN),
        owns={"Zerodha": 50_000},
    ),
    case(
        "a payout beyond what was put in",
        bank(SENT, payout("12/06", 65_000)),
        adjusts=15_000,
        asks=["paid_out_beyond"],
    ),
    case(
        "cash left idle while the broker's files go on",
        bank(SENT, payout("12/06", 24_000)),
        trades(BOUGHT, SOLD),
        owns={"Zerodha": 27_000},
        gains=6000,
        adjusts=-5000,
        asks=["idle_cash"],
    ),
    case(
        "a dividend that both files have",
        bank(SENT, ("14/03", "ACH C- ZENITH LOOMS DIVIDEND", 8000)),
        trades(ALL_IN, DIVIDEND),
        owns={"Zerodha": 50_000},
        earns={"Dividends": 8000},
    ),
    case(
        "a dividend that arrives less its tax",
        bank(SENT, ("14/03", "ACH C- ZENITH LOOMS DIVIDEND", 7200)),
        trades(ALL_IN, DIVIDEND),
        owns={"Zerodha": 50_000},
        earns={"Dividends": 8000},
        spends={"Taxes / Advance tax and TDS": 800},
    ),
    case(
        "another company's dividend counts too",
        bank(SENT, ("14/03", "ACH C- ZENITH LOOMS DIVIDEND", 8000), ("15/03", "ACH C- OPAL DIVIDEND", 350)),
        trades(ALL_IN, DIVIDEND),
        owns={"Zerodha": 50_000},
        earns={"Dividends": 8350},
    ),
    case(
        "proceeds wired home are the sale's, less the cost of the exchange",
        bank(("18/03", "INWARD REMITTANCE USD 3000", 237_500)),
        abroad(("07/01", "buy", 20, 100), ("10/03", "sell", 20, 150)),
        spends={"Bank charges / Currency exchange": 2500},
        adjusts=160_000,
        gains=80_000,
        asks=["paid_from_outside"],
    ),
    case(
        "a correction sends a payment to the broker's own account",
        bank(("06/01", "CHQ PAID 000412", -50_000)),
        trades(ALL_IN, account="QX4410"),
        corrections(("06/01", 50_000, {"transfer_to": "QX4410"})),
        owns={"QX4410": 50_000},
    ),
)
def test_money_at_brokers(files, wanted):
    assert outcome(home(*files)) == wanted


def test_a_rule_that_names_a_brokers_account_opens_no_second_account():
    books = home(
        bank(("06/01", "TO MY TRADING", -50_000), ("12/06", "FROM MY TRADING", 24_000)),
        trades(ALL_IN, SOLD, account="QX4410"),
        rules=[{"contains": "my trading", "transfer_to": "qx4410"}],
    )
    assert (books.owned(), books.earned()) == ({BANK: 874_000, "QX4410": 30_000}, {})


@pytest.mark.parametrize(
    ("traded", "last_day", "gone_on"),
    [
        pytest.param(trades(BOUGHT, SOLD), "15/04", "16/04", id="100 days for a deposit"),
        pytest.param(trades(ALL_IN, DIVIDEND), "24/03", "25/03", id="15 for a dividend"),
        pytest.param(
            abroad(("07/01", "buy", 2, 9), ("08/01", "sell", 2, 9)), "06/07", "07/07", id="180 abroad"
        ),
    ],
)
def test_how_long_idle_cash_is_owned(traded, last_day, gone_on):
    books = home(bank(SENT, period=("01/01", "31/07")), traded)
    has_cash = [any(name.endswith(" cash") for name in books.owned(day)) for day in (last_day, gone_on)]
    assert has_cash == [True, False]


def test_a_brokers_cash_is_never_negative():
    statement = bank(("09/01", SENT[1], -20_000), payout("03/02", 9000), payout("12/06", 31_000))
    postings = home(statement, trades(ALL_IN, SOLD))["f_Journal"].filter(account="Zerodha cash")
    by_day = postings["date", "amount"].group_by("date").sum().sort("date")
    assert by_day["amount"].cum_sum().min() == 0


def test_gains_are_in_the_bridge_and_never_in_income():
    prices = quotes(("31/01", 520), ("30/06", 610))
    books = home(bank(SENT, payout("12/06", 24_000)), trades(ALL_IN, SOLD), prices)
    gains = books["Wealth_Bridge"]["investment_gain"].to_list()
    assert (gains[0], sum(gains), sum(books.monthly("income"))) == (2000, 4000 + 60 * 110, 0)
    assert books.latest("net_worth_book", "net_worth_market") == (904_000, 910_600)
    assert books.rows("d_Account", "side", kind="gain") == [("equity",)]


def test_money_sent_to_a_broker_is_an_investing_flow():
    assert home(bank(SENT), trades(BOUGHT)).rows("Cashflow_Activity_Summary", "investing")[0] == (-50_000,)
