"""A row of a CAS is what its description says."""

import re
from datetime import date
from decimal import Decimal

import pytest

from pfetl_assets.sources.cas.descriptions import row_type
from pfetl_assets_tests.cas.statements import FUND, OTHER, SPOUSE, cas, folio, outdated, row
from pfetl_assets_tests.cas.test_lots import BOUGHT, BUY, held, sales
from pfetl_assets_tests.pipeline import Pipeline
from pfetl_assets_tests.sources.files import only, read

DAY = "2023-06-01"
SOLD = row("2024-05-02", "Redemption", -100, -2000)


@pytest.mark.parametrize(
    ("description", "units", "expected"),
    [
        ("Purchase - via Online Transfer", 1, "PURCHASE"),
        ("Sys. Investment (3/60)", 1, "PURCHASE_SIP"),
        ("S I P Instalment 4", 1, "PURCHASE_SIP"),
        ("Systematic Investment (3/60)", -1, "REVERSAL"),
        ("Purchase - Insufficient Balance", -1, "REVERSAL"),
        ("*Redemption - NEFT, less STT", -1, "REDEMPTION"),
        ("Redemption in Demat", -1, "REDEMPTION"),
        ("Systematic Withdrawal", -1, "REDEMPTION"),
        ("Payment - Units Extinguished-Reversed", 1, "REVERSAL"),
        ("Switch-Out - To Acme Dividend Yield Fund", -1, "SWITCH_OUT"),
        ("Lateral Shift In (From Acme Children's Gift Fund)", 1, "SWITCH_IN"),
        ("Systematic Transfer Plan Switch Out", -1, "SWITCH_OUT"),
        ("Switch Over In", -1, "REVERSAL"),
        ("Lat. Shift Out Rej.", 1, "REVERSAL"),
        ("S T P In Rej", -1, "REVERSAL"),
        ("S T P In Rej Reversal", 1, "SWITCH_IN"),
        ("Switch Out - Scheme Merger", -1, "SWITCH_OUT_MERGER"),
        ("Consolidation Out", -1, "CONSOLIDATION_OUT"),
        ("Transmission Out", -1, "GIFT_OUT"),
        ("Transfer In - Change of Broker", 1, "TRANSFER_IN"),
        ("Transfer Out", 1, "REVERSAL"),
        ("Div. Reinvestment", 1, "DIVIDEND_REINVEST"),
        ("Div. Reinvestment", -1, "REVERSAL"),
        ("IDCW Sweep In", 1, "SWITCH_IN"),
        ("Gross Dividend", 0, "DIVIDEND_PAYOUT"),
        ("Gross Dividend Rejection", 0, "DIVIDEND_REVERSAL"),
        ("*** TDS on IDCW @ Rs.1 ***", 0, "TDS_TAX"),
        ("*** Stamp Duty ***", 0, "STAMP_DUTY_TAX"),
        ("Appropriation", -1, "UNKNOWN"),
        ("Compensation", 0, "UNKNOWN"),
    ],
)
def test_wordings(description, units, expected):
    assert row_type(description, Decimal(units), Decimal(10 * units or 10), {}) == expected


@pytest.mark.parametrize(
    ("word", "target", "arrived"),
    [
        ("Consolidation", {"number": "222"}, 100),
        ("Transfer", {"number": "222"}, 100),
        ("Transmission", {"number": "222", "pan": SPOUSE}, 100),
        ("Consolidation", {"isin": OTHER}, 80),
    ],
)
def test_units_that_move_keep_their_cost_and_date(word, target, arrived):
    old = folio(BUY, row(DAY, f"{word} Out", -100, -1200))
    new = folio(row(DAY, f"{word} In", arrived, 1200), SOLD | {"units": -arrived}, **target)
    built = Pipeline({"cas": cas(old, new)})
    assert sales(built) == [(BOUGHT, 1000, 1000)]
    assert built["f_Investment_Reconciliation_Events"].is_empty()


def test_a_transfer_within_a_folio_changes_nothing():
    out, back = row(DAY, "Transfer Out", -100, -1200), row(DAY, "Transfer In", 100, 1200)
    assert sales(Pipeline({"cas": cas(folio(BUY, out, back, SOLD))})) == [(BOUGHT, 1000, 1000)]


def test_units_that_leave_for_a_folio_not_shown_are_no_sale():
    built = Pipeline({"cas": cas(folio(BUY, row(DAY, "Consolidation Out", -40, -480)))})
    assert (sales(built), held(built)) == ([], [("pan-234F", FUND, 60)])
    assert built.rows("f_Investment_Reconciliation_Events", "difference") == [(-40,)]


def test_rejected_switches_are_no_trades():
    rows = [("Lateral Shift Out", -50), ("Lat. Shift Out Rej.", 50), ("S T P In", 7), ("S T P In Rej", -7)]
    built = Pipeline({"cas": cas(folio(BUY, *(row(DAY, text, units, 12 * units) for text, units in rows)))})
    assert built.rows("w_Trades", "side", "quantity") == [("buy", 100)]


def test_dividends_need_no_rate_and_can_be_taken_back():
    paid = [row(DAY, "Gross Dividend", amount=amount) for amount in (30, 70)]
    others = row("2023-06-05", "Gross Dividend", amount=-70), row("2023-08-01", "Div. Reinvestment", 4, 48)
    built = Pipeline({"cas": cas(folio(BUY, *paid, *others))})
    assert built.rows("f_Investment_Dividends", "amount") == [(30,), (48,)]
    assert "takes back a dividend of 70.00" in read(cas(folio(BUY, others[0]))).warnings[0]


def test_bonus_units_cost_nothing():
    built = Pipeline({"cas": cas(folio(row(DAY, "Bonus Units", 100), SOLD))})
    assert sales(built) == [(date(2023, 6, 1), 0, 2000)]


def test_unfamiliar_wording_is_asked_about_and_the_answer_is_used():
    files = {"cas.pdf": cas(folio(BUY, row("2024-05-02", "Appropriation No. 17", -100, -2000)))}
    (question,) = read(files["cas.pdf"]).warnings
    built = Pipeline(files)
    assert (sales(built), held(built)) == ([], [])
    answer = {re.search(r'set "(.+?)" to', question)[1]: "sale"}
    assert sales(Pipeline(files, settings={"files": {"*.pdf": {"wordings": answer}}})) == [
        (BOUGHT, 1000, 1000)
    ]


def test_a_description_is_kept_without_what_is_private():
    bought = row(DAY, "Purchase from a/c 123456789012 holder@okbank ABCDE1234F", 1, 10)
    found = only(read(cas(folio(bought, row(DAY, "***Address changed to 1 Test Lane***")))))["description"]
    assert found.to_list() == [None, "Purchase from a/c ******9012 ****** ******234F - ******", "", None]


@pytest.mark.parametrize("ends", ["31-Dec-2023", "31-Dec-2024"])
def test_a_worded_row_counts_before_the_same_row_of_an_outdated_copy(ends):
    moved = folio(BUY, row(DAY, "Transmission Out", -40, -480))
    built = Pipeline({"new": cas(moved), "old": outdated(cas(moved, period=("01-Jan-2023", ends)))})
    assert (sales(built), held(built)) == ([], [("pan-234F", FUND, 60)])
