"""Harm that a spreadsheet program does to a file that is opened and saved again."""

import re
from collections.abc import Iterator

from pfetl_assets.sources.tabular.dates import moment_readings
from pfetl_assets.sources.tabular.grid import place, quoted
from pfetl_assets.sources.tabular.layout import DATES, Cell
from pfetl_assets.sources.tabular.sections import Section


def resaving_warnings(section: Section) -> Iterator[str]:
    for name in section.cells.columns:
        holds = section.layout.columns.get(name)
        if holds is Cell.ID:
            yield from _rounded_ids(section, name)
        elif holds in DATES and section.sheet is not None:
            yield from _swapped_dates(section, name)


def _rounded_ids(section: Section, name: str) -> Iterator[str]:
    cells = section.cells[name]
    rounded = cells.str.contains(r"^[0-9](\.[0-9]+)?[eE]\+[0-9]+$")
    if (is_long := cells.str.contains("^[0-9]{16,}$")).any():
        rounded |= is_long & section.stored_numbers(name)
    for index in rounded.arg_true().head(1):
        yield (
            f"In {place(section.sheet, section.rows[index])}, the {name} {quoted(cells[index])} was saved "
            "as a number and may have lost digits, so an overlapping download could count the order twice. "
            "Download the file again, and do not save it from a spreadsheet."
        )


def _swapped_dates(section: Section, name: str) -> Iterator[str]:
    """A month-first spreadsheet turns 05/01/2025 into 1 May, and leaves 13/01/2025 as text."""
    values = section.cells[name].drop_nulls().unique(maintain_order=True).to_list()
    converted = [text for text in values if re.match(r"[0-9]{4}-[0-9]{2}-[0-9]{2} ", text)]
    if not converted or any(int(text[8:10]) > 12 for text in converted):
        return
    left = [found for found in map(moment_readings, set(values) - set(converted)) if found]
    swappable = [text for text in converted if text[5:7] != text[8:10]]
    if swappable and left and all(("dmy" in found) != ("mdy" in found) for found in left):
        row = section.rows[section.cells[name].to_list().index(swappable[0])]
        yield (
            f"The {name} column mixes date cells with text, as when a spreadsheet swaps days and months. "
            f"Check {place(section.sheet, row)}, which is read as {swappable[0][:10]}."
        )
