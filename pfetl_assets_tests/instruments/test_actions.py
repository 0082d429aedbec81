"""Corporate actions: each once, from hand-kept lines and NSE's list."""

from decimal import Decimal

import pytest

from pfetl_assets.finance.investments.actions.announced import events
from pfetl_assets_tests.instruments.files import FUND, SHARE, US_SHARE, trades
from pfetl_assets_tests.pipeline import Pipeline

RENUMBERED, OTHER, THIRD = "INEZ00101028", "INEZ00201018", "INEZ00301016"
SPLIT_IN_FIVE = "Face Value Split (Sub-Division) - From Rs 10/- Per Share To Rs 2/- Per Share"
HELD = {
    "trades.csv": trades(f"2023-01-16,{SHARE},buy,10,500"),
    "instruments.csv": f"isin,name,ticker\n{SHARE},Nilgiri,NILGIRI.NS\n",
}


def lines(*rows):
    padded = (row + "," * (6 - row.count(",")) for row in rows)
    return "\n".join(["date,isin,kind,new,old,to_isin,cost_share", *padded, ""])


def nse(*purposes, day="14-Jun-2024"):
    return "\n".join(
        ["SYMBOL,SERIES,PURPOSE,EX-DATE", *(f"NILGIRI,EQ,{text},{day}" for text in purposes), ""]
    )


def built(**files):
    return Pipeline(HELD | {f"{name}.csv": text for name, text in files.items()}, as_of="2025-03-31")


def actions(pipeline, *columns):
    return pipeline.rows("w_Corporate_Actions", *(columns or ("kind", "new", "old", "source")))


@pytest.mark.parametrize(
    ("purpose", "expected"),
    [
        (" Bonus- 1: 3", [("bonus", 1, 3)]),
        ("Fv Splt Frm Rs10/- To Re 1", [("split", 10, 1)]),
        (f"Dividend - Rs 3/- Per Share/Bonus 1:2/{SPLIT_IN_FIVE}", [("bonus", 1, 2), ("split", 10, 2)]),
        (f"Interim Div - Rs 7/- Per Share + {SPLIT_IN_FIVE}", [("split", 10, 2)]),
        ("Consolidation Of Shares From Re 1 Per Share To Rs.10", [("split", 1, 10)]),
        ("Scheme Of Arrangement - Bonus Ncrps 4:1", []),
        ("Bonus - 1 Debenture For 1 Equity Share Held", []),
        ("Rights 1:5 @ Premium Rs 10/-", []),
        ("Bonus 0:1", [("bonus", None, None)]),
        ("Capital Reduction - From Rs 10/- To Rs 4/-", [("split", None, None)]),
        ("De-Merger", [("demerger", None, None)]),
    ],
)
def test_wordings(purpose, expected):
    assert events(purpose) == expected


def test_overlapping_lists_and_a_revised_date_give_one_action():
    pipeline = built(
        a=nse("Bonus 1:1"), b=nse("Bonus 1:1", "Buy Back"), c=nse("Bonus 1:1", day="18-Jun-2024")
    )
    assert [(str(day), kind) for day, kind in actions(pipeline, "date", "kind")] == [("2024-06-18", "bonus")]


@pytest.mark.parametrize(
    ("purposes", "typed", "expected"),
    [
        pytest.param(["Bonus 1:1"], "bonus,1,2", [("bonus", 1, 2, "hand_kept")], id="other terms"),
        pytest.param(["Bonus 1:1"], "split,2,1", [("split", 2, 1, "hand_kept")], id="other name"),
        pytest.param(["Bonus 1:1", SPLIT_IN_FIVE], "split,10,1", [("split", 10, 1, "hand_kept")], id="both"),
        pytest.param(
            ["Bonus 1:1", "Fv Splt Frm Rs 2 To Re 1"],
            "split,2,1",
            [("bonus", 1, 1, "nse"), ("split", 2, 1, "hand_kept")],
            id="one of two alike",
        ),
    ],
)
def test_a_hand_kept_line_replaces_the_announcement(purposes, typed, expected):
    line = f"2024-06-17,{SHARE},{typed}"
    assert actions(built(nse=nse(*purposes), own=lines(line, line))) == expected


@pytest.mark.parametrize("own", [(), (f"2024-06-14,{SHARE},split,5,1", f"2024-06-14,{RENUMBERED},split,5,1")])
def test_an_announced_split_leads_to_the_isin_seen_next(own):
    sale = trades(f"2024-08-16,{RENUMBERED},sell,50,110")
    pipeline = built(nse=nse(SPLIT_IN_FIVE), sale=sale, own=lines(*own))
    assert actions(pipeline, "isin", "to_isin") == [(SHARE, RENUMBERED), (RENUMBERED, None)]


def test_a_symbol_is_never_a_us_ticker():
    files = {
        "trades.csv": trades(f"2023-01-16,{US_SHARE},buy,1,5"),
        "instruments.csv": f"isin,name,ticker\n{US_SHARE},Nilgiri ADR,NILGIRI\n",
    }
    assert actions(Pipeline(files | {"nse.csv": nse("Bonus 1:1")})) == []


def test_chains_reach_the_master_and_a_new_isin_inherits():
    successor = "INFZ00001029"
    pipeline = built(
        fund=f"isin,name,tax_type,fmv_2018\n{FUND},Crest,hybrid_fund,12\n",
        own=lines(
            f"2024-01-15,{FUND},split,10,1,{successor}",
            f"2024-01-15,{SHARE},demerger,1,2,{OTHER},40%",
            f"2026-01-15,{OTHER},merger,3,2,{THIRD}",
        ),
    )
    assert pipeline.rows("d_Investment_Master", "name", "tax_type", "fmv_2018", isin=successor) == [
        ("Crest", "hybrid_fund", None)
    ]
    assert actions(pipeline, "isin", "to_isin", "cost_share") == [
        (SHARE, OTHER, Decimal("0.4")),
        (FUND, successor, None),
        (successor, None, None),
        (OTHER, THIRD, None),
    ]


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        (["split,2,1", "split,5,1"], "row 3 of own.csv"),
        (["split,0,1"], "above zero"),
        (["split,two,1"], "two"),
        (["rights,1,1"], "rights"),
        (["merger,1,1"], "needs to_isin"),
        ([f"bonus,1,1,{OTHER}"], "has no to_isin"),
        (["split,2,1,,0.5"], "has no cost_share"),
        ([f"demerger,1,1,{OTHER},40"], "between 0 and 1"),
        ([f"demerger,1,1,{OTHER},0.6", f"demerger,1,1,{THIRD},0.4"], "total under 1"),
    ],
)
def test_bad_lines_are_quarantined(typed, message):
    rejects = built(own=lines(*(f"2024-06-14,{SHARE},{each}" for each in typed))).rejects("w_Action_Lines")
    assert len(rejects) == len(typed)
    assert message in " ".join(rejects[0].errors)


def test_an_event_without_terms_warns_until_a_line_answers_it():
    (message,) = built(nse=nse("Demerger")).messages("w_Announced_Actions")
    assert f"2024-06-14,{SHARE},demerger,<new>,<old>,<to_isin>,<cost_share>" in message
    answered = built(nse=nse("Demerger"), own=lines(f"2024-06-17,{SHARE},demerger,1,1,{OTHER},0.1"))
    assert answered.messages("w_Announced_Actions") == []
    assert built(nse=nse("Demerger", day="14-Jun-2022")).messages("w_Announced_Actions") == []


def test_announcements_that_disagree_are_not_applied():
    pipeline = built(nse=nse("Bonus 1:1", "Bonus 1:2"))
    assert (actions(pipeline), len(pipeline.messages("w_Announced_Actions"))) == ([], 1)


def test_a_line_for_an_unknown_isin_warns():
    pipeline = built(own=lines(f"2024-06-14,{OTHER},bonus,1,1"))
    assert actions(pipeline) == []
    assert OTHER in pipeline.messages("w_Unapplied_Actions")[0]
