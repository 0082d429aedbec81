from decimal import Decimal

import pytest

from pfetl_assets.demo.layouts.money_manager import Entry, backup
from pfetl_assets_tests.books.cases import (
    BANK,
    OTHER_BANK,
    bank,
    case,
    cases,
    corrections,
    home,
    on,
    other_bank,
    outcome,
    stated,
)

HEALTH, UNKNOWN = "Health", "Uncategorised"
CHEMIST = ("10/03", "UPI-APOLLO PHARMACY-506912340001", -900)
STRANGER = ("10/03", "UPI-OMKAR P-506912340002", -900)
CREDIT = ("10/03", "UPI-FARIDA S-506987650003", 900)


def mend(*cells, amount=900, day="10/03"):
    return corrections(*((day, amount, each) for each in cells))


def part(amount, category):
    return {"part": amount, "category": category}


PETS = {"category": "Pets"}
UNAPPLIED = {"spends": {HEALTH: 900}, "asks": ["correction"]}


@cases(
    case("recategorised", bank(CHEMIST), mend({"category": "Pets / Vet"}), spends={"Pets / Vet": 900}),
    case("by a signed amount", bank(CHEMIST), mend(PETS, amount=-900), spends={"Pets": 900}),
    case("a credit explained", bank(CREDIT), mend({"category": "Tutoring"}), earns={"Tutoring": 900}),
    case(
        "an expense's category on a credit",
        bank((*CHEMIST[:2], -2000), CREDIT),
        mend({"category": HEALTH}),
        spends={HEALTH: 1100},
    ),
    case(
        "split",
        bank(CHEMIST),
        mend(part(650, "Pets"), part(250, "Gifts")),
        spends={"Pets": 650, "Gifts": 250},
    ),
    case(
        "a blank part is the rest",
        bank(CHEMIST),
        mend({"category": "Gifts"}, part("650.25", "Pets")),
        spends={"Pets": Decimal("650.25"), "Gifts": Decimal("249.75")},
    ),
    case(
        "what the parts leave stays, and is asked about",
        bank(CHEMIST),
        mend(part(650, "Pets")),
        spends={"Pets": 650, HEALTH: 250},
        asks=["correction"],
    ),
    case(
        "split between spending and an account",
        bank(CHEMIST),
        mend({"part": 600, "transfer_to": "Lent to Omkar"}, PETS),
        owns={"Lent to Omkar": 600},
        spends={"Pets": 300},
    ),
    case("to a new account", bank(CHEMIST), mend({"transfer_to": "Gold coins"}), owns={"Gold coins": 900}),
    case(
        "to a stated account, however it is spelt",
        bank(STRANGER),
        stated(("01/01", "PPF", 5000)),
        mend({"transfer_to": "ppf"}),
        owns={"PPF": 5900},
        adjusts=5000,
    ),
    case(
        "to an account whose statement has the other leg",
        bank(STRANGER),
        other_bank(("12/03", "BY CLEARING", 900)),
        mend({"transfer_to": OTHER_BANK}),
        owns={OTHER_BANK: 900},
    ),
    case(
        "to an account whose statement lacks it",
        bank(STRANGER),
        other_bank(("12/03", "SALARY MAR", 70)),
        mend({"transfer_to": OTHER_BANK}),
        owns={OTHER_BANK: 70},
        earns={"Salary": 70},
        adjusts=-900,
        asks=["missing_leg"],
    ),
    case("the same line in two files", bank(CHEMIST), mend(PETS), mend(PETS) + "\n", spends={"Pets": 900}),
)
def test_a_correction_says_what_an_entry_was(files, wanted):
    assert outcome(home(*files)) == wanted


@cases(
    case("nth", bank(CHEMIST, STRANGER), mend(PETS | {"nth": 2}), spends={HEALTH: 900, "Pets": 900}),
    case(
        "contains",
        bank(CHEMIST, STRANGER),
        mend(PETS | {"contains": "apollo"}),
        spends={UNKNOWN: 900, "Pets": 900},
    ),
    case(
        "account",
        bank(CHEMIST),
        other_bank(STRANGER, opening=900),
        mend(PETS | {"account": "5678"}),
        spends={HEALTH: 900, "Pets": 900},
    ),
    case(
        "a plus sign",
        bank(CHEMIST, CREDIT),
        mend({"category": "Tutoring"}, amount="+900"),
        spends={HEALTH: 900},
        earns={"Tutoring": 900},
    ),
    case(
        "several entries",
        bank(CHEMIST, STRANGER),
        mend(PETS),
        spends={HEALTH: 900, UNKNOWN: 900},
        asks=["correction"],
    ),
    case("the wrong day", bank(CHEMIST), mend(PETS, day="11/03"), **UNAPPLIED),
    case("the wrong sign", bank(CHEMIST), mend(PETS, amount="+900"), **UNAPPLIED),
    case("an nth beyond the last", bank(CHEMIST), mend(PETS | {"nth": 2}), **UNAPPLIED),
    case("two lines that disagree", bank(CHEMIST), mend(PETS, {"category": "Gifts"}), **UNAPPLIED),
    case("parts beyond the whole", bank(CHEMIST), mend(part(650, "Pets"), part(650, "Gifts")), **UNAPPLIED),
)
def test_a_correction_is_applied_only_to_one_entry(files, wanted):
    assert outcome(home(*files)) == wanted


def test_a_line_that_misses_is_told_of_the_entry_nearby():
    item = home(bank(CHEMIST), mend(PETS, day="12/03")).item("correction")
    assert (item["what"], item["amount"]) == ("The correction in row 2 of 1.csv", 900)
    assert f"{BANK} has -900.00 on 2025-03-10" in item["remedy"]


def test_a_new_name_and_a_note_change_no_figure():
    books = home(bank(CHEMIST), mend({"payee": "Corner chemist", "note": "for Ajji"}))
    assert books.rows("f_Journal", "payee", "note", "amount", category=HEALTH) == [
        ("Corner chemist", "for Ajji", 900)
    ]


def test_the_parts_of_a_split_are_one_entry():
    journal = home(bank(CHEMIST), mend(part(650, "Pets"), {"category": "Gifts"}))["f_Journal"]
    assert journal.filter(date=on("10/03"))["entry"].n_unique() == 1


@pytest.mark.parametrize(
    "cells",
    [PETS | {"transfer_to": "Gold"}, part(901, "Pets"), PETS | {"nth": 0}, {"person": "nobody"}],
    ids=["two meanings", "too large a part", "no such turn", "no such person"],
)
def test_a_bad_line_is_quarantined_and_changes_nothing(cells):
    books = home(bank(CHEMIST), mend(cells))
    assert (len(books.rejects("w_Corrections")), books.spent()) == (1, {HEALTH: 900})


def test_a_ledgers_entry_can_be_corrected():
    ledger = backup([Entry(on("10/03"), "expense", 900, category="Food")])
    assert home(ledger, mend(PETS)).spent() == {"Pets": 900}


@pytest.mark.parametrize("keeps_the_old", [True, False], ids=["beside the old", "in its place"])
def test_a_correction_survives_a_download_that_words_the_row_anew(keeps_the_old):
    old = bank(CHEMIST, STRANGER, period=("01/03", "15/03"))
    reworded = [(day, text.replace("-", "/"), amount) for day, text, amount in (CHEMIST, STRANGER)]
    new = bank(("02/02", "SALARY FEB", 500), *reworded, opening=899_500)
    books = home(*[old] * keeps_the_old, new, mend(PETS | {"nth": 2}))
    assert (books.spent(), books.asked()) == ({HEALTH: 900, "Pets": 900}, [])


def test_a_line_can_replace_another_and_keeps_its_note():
    statement = bank(("10/01", "UPI-SWIGGY", -900))
    first = corrections(("10/01", 900, {"category": "Gifts", "note": "Birthday"}))
    (earlier,) = home(statement, first)["w_Corrections"]["line_id"]
    later = corrections(("10/01", 900, {"category": "'=Health", "line_id": "b", "replaces": earlier}))
    books = home(statement, first, later)
    assert (books.spent(), books.asked()) == ({"=Health": 900}, [])
    assert set(books["f_Journal"]["note"].drop_nulls()) == {"Birthday"}
    unseen = corrections(("10/01", 900, {"category": "Pets"}))
    assert "correction" in home(statement, first, later, unseen).asked()


@pytest.mark.parametrize("typed", ["food / GROCERIES", "Expense: Food / Groceries"])
def test_a_category_keeps_its_known_spelling(typed):
    books = home(bank(("10/01", "UPI-SWIGGY", -900)), corrections(("10/01", 900, {"category": typed})))
    assert books.spent() == {"Food / Groceries": 900}


def test_the_reports_name_for_a_payee_beats_a_typed_one():
    saved, typed = (
        corrections(("10/01", 900, cells)) for cells in ({"payee": "New", "line_id": "a"}, {"payee": "Old"})
    )
    assert set(
        home(bank(("10/01", "UPI-SWIGGY", -900)), saved, typed)["f_Journal"]["payee"].drop_nulls()
    ) == {"New"}
