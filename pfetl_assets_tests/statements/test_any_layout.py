"""Layouts that nobody has described are read rightly, and damage that their arithmetic shows is never passed."""

import re
from decimal import Decimal
from random import Random

import pytest

from pfetl_assets.settings.files import FileSettings
from pfetl_assets.sources.model import Rejected, Unrecognised
from pfetl_assets.sources.read import read_file
from pfetl_assets_tests.statements.layouts import CONTAINERS, account, as_pdf, sheet, with_rows


def read(content):
    return read_file(content, "download", FileSettings())


def rows_of(reading):
    (frame,) = reading.tables.values()
    rows = frame.sort("_turn")["_date", "narration", "amount"].rows()
    return [(day, narration.replace(" ", ""), Decimal(amount)) for day, narration, amount in rows]


@pytest.mark.parametrize("seed", range(24))
@pytest.mark.parametrize("container", CONTAINERS)
def test_any_layout_gives_the_rows_and_says_how_it_was_proved(container, seed):
    random = Random(seed)
    own = account(random, 40, is_card=seed % 3 == 0)
    reading = read(container(sheet(own, random), random))
    assert rows_of(reading) == [
        (day, narration.replace(" ", ""), amount) for day, narration, amount in own.rows
    ]
    assert (reading.account, reading.warnings) == ("Example card 4321" if own.is_card else "Example 4321", ())
    assert reading.proof.startswith("Proved by")


def without_a_row(own, random):
    rows = list(own.rows)
    del rows[random.randrange(len(rows))]
    return with_rows(own, rows)


def with_two_columns_swapped(own, random):
    one, other = random.sample(own.money, 2) if len(own.money) > 1 else (own.money[0], 1)
    rows = [list(row) for row in own.rows]
    for row in rows:
        row[one], row[other] = row[other], row[one]
    return with_rows(own, rows)


def with_a_digit_changed(own, random):
    """Of the rupees: a card's total due is rounded."""
    rows = [list(row) for row in own.rows]
    row = random.choice(rows)
    place = random.choice([place for place in own.money if re.search(r"[1-9]", row[place])])
    row[place] = re.sub(r"\d", lambda digit: str((int(digit[0]) + 3) % 9 + 1), row[place], count=1)
    return with_rows(own, rows)


def is_taken_for_sound(content):
    try:
        return not read(content).is_partial
    except (Rejected, Unrecognised):
        return False


@pytest.mark.parametrize("seed", range(16))
@pytest.mark.parametrize("damage", [without_a_row, with_two_columns_swapped, with_a_digit_changed])
def test_damage_is_never_taken_for_sound(damage, seed):
    random = Random(seed)
    whole = sheet(account(random, 16, is_card=seed % 3 == 0), random, has_summary=True)
    assert not is_taken_for_sound(CONTAINERS[seed % 4](damage(whole, random), random))


@pytest.mark.parametrize("seed", range(6))
def test_a_pdf_that_lacks_a_page_is_refused(seed):
    random = Random(seed)
    whole = sheet(account(random, 110, is_card=seed % 3 == 0), random, has_summary=False)
    with pytest.raises((Rejected, Unrecognised), match=r"lacks page|no statement"):
        read(as_pdf(whole, random, without_page=seed % 3 + 1))
